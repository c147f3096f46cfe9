// The kinematic tree of `modelc info --tree`.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "json.h"

// A long chain, such as a cable, is indented no further.
enum { DEEPEST_SHOWN = 24 };

typedef enum joint_type { FREE, BALL, SLIDE, HINGE } joint_type;

static const char *const joint_types[] = {"free", "ball", "slide", "hinge"};

typedef struct tree {
  const mdl_model *model;
  int32_t count;
  const int32_t *parents;
  const int32_t *first_joints;
  const int32_t *joint_counts;
  const double *masses;
  const int32_t *types;
  const uint8_t *limited;
  const double *ranges;
} tree;

static tree tree_of(const mdl_model *model) {
  return (tree){.model = model,
                .count = mdl_model_element_count(model, "body"),
                .parents = mdl_model_ints(model, "body_parentid"),
                .first_joints = mdl_model_ints(model, "body_jntadr"),
                .joint_counts = mdl_model_ints(model, "body_jntnum"),
                .masses = mdl_model_doubles(model, "body_mass"),
                .types = mdl_model_ints(model, "jnt_type"),
                .limited = mdl_model_bytes(model, "jnt_limited"),
                .ranges = mdl_model_doubles(model, "jnt_range")};
}

static void print_joint(const tree *bodies, int32_t joint) {
  const char *name = mdl_model_element_name(bodies->model, "joint", joint);
  const bool slides = bodies->types[joint] == SLIDE;
  const double unit = slides ? 1 : 180 / M_PI;
  printf("%s%s", joint_types[bodies->types[joint]], *name ? " " : "");
  cli_print_text(stdout, name);
  if (bodies->limited[joint]) {
    printf(" [%.4g, %.4g] %s", unit * bodies->ranges[2 * joint],
           unit * bodies->ranges[(2 * joint) + 1], slides ? "m" : "deg");
  }
}

static void print_body(const tree *bodies, int32_t body) {
  const char *name = mdl_model_element_name(bodies->model, "body", body);
  cli_print_text(stdout, name);
  if (!*name) {
    printf("(body %" PRId32 ")", body);
  }
  if (body) {
    printf("  %.4g kg", bodies->masses[body]);
  }
  for (int32_t i = 0; i < bodies->joint_counts[body]; i++) {
    (void)fputs(i ? ", " : "  ", stdout);
    print_joint(bodies, bodies->first_joints[body] + i);
  }
  (void)putchar('\n');
}

typedef struct place {
  int32_t depth;
  int32_t last_child;
} place;

// Ids run depth first.
void cli_print_tree(const mdl_model *model) {
  const tree bodies = tree_of(model);
  place *places = cli_allocate(NULL, (size_t)bodies.count, sizeof *places);
  places[0] = (place){0};
  for (int32_t body = 1; body < bodies.count; body++) {
    places[body] = (place){.depth = places[bodies.parents[body]].depth + 1};
    places[bodies.parents[body]].last_child = body;
  }
  bool continues[DEEPEST_SHOWN + 1] = {false};
  print_body(&bodies, 0);
  for (int32_t body = 1; body < bodies.count; body++) {
    const int32_t depth = places[body].depth;
    for (int32_t level = 1; level < depth && level <= DEEPEST_SHOWN; level++) {
      (void)fputs(continues[level] ? "│ " : "  ", stdout);
    }
    if (depth > DEEPEST_SHOWN) {
      printf("(depth %" PRId32 ") ", depth);
    } else {
      continues[depth] = places[bodies.parents[body]].last_child != body;
      (void)fputs(continues[depth] ? "├ " : "└ ", stdout);
    }
    print_body(&bodies, body);
  }
  free(places);
}

static void write_joint(cli_json *json, const tree *bodies, int32_t joint) {
  cli_json_open(json, NULL, '{');
  cli_json_text(json, "name", mdl_model_element_name(bodies->model, "joint", joint));
  cli_json_text(json, "type", joint_types[bodies->types[joint]]);
  if (bodies->limited[joint]) {
    cli_json_open(json, "range", '[');
    cli_json_double(json, NULL, bodies->ranges[2 * joint]);
    cli_json_double(json, NULL, bodies->ranges[(2 * joint) + 1]);
    cli_json_close(json, ']');
  } else {
    cli_json_text(json, "range", NULL);
  }
  cli_json_close(json, '}');
}

void cli_json_tree(cli_json *json, const mdl_model *model) {
  const tree bodies = tree_of(model);
  cli_json_open(json, "tree", '[');
  for (int32_t body = 0; body < bodies.count; body++) {
    cli_json_open_flat(json, NULL, '{');
    cli_json_text(json, "name", mdl_model_element_name(model, "body", body));
    cli_json_int(json, "parent", body ? bodies.parents[body] : -1);
    cli_json_double(json, "mass", bodies.masses[body]);
    cli_json_open(json, "joints", '[');
    for (int32_t i = 0; i < bodies.joint_counts[body]; i++) {
      write_joint(json, &bodies, bodies.first_joints[body] + i);
    }
    cli_json_close(json, ']');
    cli_json_close(json, '}');
  }
  cli_json_close(json, ']');
}
