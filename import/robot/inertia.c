// The inertias of links: kept where they are possible, and otherwise repaired.
#include "robot/robot.h"

enum { SWEEPS = 12, DIGITS = 12 };

static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

typedef struct inertia {
  frame pose;  // of the principal axes
  double moments[3];
} inertia;

// `terms` are xx, yy, zz, xy, xz, yz.
static double between(const double terms[6], vec3 a, vec3 b) {
  return dot(a, (vec3){dot((vec3){terms[0], terms[3], terms[4]}, b),
                       dot((vec3){terms[3], terms[1], terms[5]}, b),
                       dot((vec3){terms[4], terms[5], terms[2]}, b)});
}

// Turn about each axis in turn, by the angle that clears the product of the other two.
static inertia principal_axes(frame pose, const double terms[6]) {
  quat turn = {1, {0, 0, 0}};
  for (size_t step = 0; step < 3 * (size_t)SWEEPS; step++) {
    const vec3 a = rotate(turn, axes[(step + 1) % 3]);
    const vec3 b = rotate(turn, axes[(step + 2) % 3]);
    const double product = between(terms, a, b);
    if (product != 0) {
      const double angle = atan(2 * product / (between(terms, a, a) - between(terms, b, b))) / 2;
      turn = compose(turn, turn_about(axes[step % 3], angle));
    }
  }
  inertia made = {{pose.position, compose(pose.turn, turn)}, {0}};
  for (size_t i = 0; i < 3; i++) {
    made.moments[i] = between(terms, rotate(turn, axes[i]), rotate(turn, axes[i]));
  }
  return made;
}

// No moment can exceed the sum of the others. If one does, move to the nearest three that are
// possible, and just inside. Returns the excess as a share of that moment.
static double make_possible(double moments[3]) {
  const double margin = 1e-9;
  for (size_t i = 0; i < 3; i++) {
    double *a = &moments[(i + 1) % 3];
    double *b = &moments[(i + 2) % 3];
    const double excess = moments[i] - (*a + *b);
    if (excess > 0) {
      const double shift = excess / 3 + margin * moments[i];
      *a = round_to(*a + shift, DIGITS);
      *b = round_to(*b + shift, DIGITS);
      moments[i] = round_to(moments[i] - excess / 3, DIGITS);
      return excess / moments[i];
    }
  }
  return 0;
}

static void store(robot *self, robot_link *owner, const inertia *found) {
  owner->inertial = add_element(self->memory, NULL, "inertial",
                                ATTRIBUTES("mass", NUMBERS(self, 0, owner->mass), "diaginertia",
                                           numbers_text(self, found->moments, 3, 0)));
  owner->inertial->origin = owner->element->origin;
  set_frame(self, owner->inertial, found->pose);
}

// The library weighs the geoms, in a model that has nothing else.
static bool take_from_shapes(robot *self, const robot_link *owner, const node *geoms,
                             inertia *found) {
  arena *memory = self->memory;
  node *probe = add_element(memory, NULL, "mujoco", NULL);
  node *assets = add_element(memory, probe, "asset", NULL);
  node *body = add_element(memory, add_element(memory, probe, "worldbody", NULL), "body", NULL);
  map meshes = {0};
  for (const node *geom = geoms->first; geom; geom = geom->next) {
    const char *mesh = attribute_of(geom, "mesh");
    add_element(
        memory, body, "geom",
        ATTRIBUTES("type", attribute_of(geom, "type"), "size", attribute_of(geom, "size"), "pos",
                   attribute_of(geom, "pos"), "quat", attribute_of(geom, "quat"), "mesh", mesh));
    if (mesh && !map_find(&meshes, mesh)) {
      map_enter(memory, &meshes, mesh)->value = add_element(
          memory, assets, "mesh", ATTRIBUTES("file", format(memory, "assets/%s.obj", mesh)));
    }
  }
  mdl_model *model = geoms->first ? compile_tree(self, probe, NULL) : NULL;
  const double mass = model ? mdl_model_doubles(model, "body_mass")[1] : 0;
  for (size_t i = 0; mass > 0 && i < 3; i++) {
    found->moments[i] =
        round_to(mdl_model_doubles(model, "body_inertia")[3 + i] * owner->mass / mass, 6);
    found->pose.turn = quat_at(mdl_model_doubles(model, "body_iquat") + 4);
  }
  mdl_model_free(model);
  return mass > 0;
}

static void replace_inertia(robot *self, const robot_link *owner, inertia *found) {
  const double water = 1000;
  const char *source = take_from_shapes(self, owner, owner->collisions, found)
                           ? "its collision shapes"
                       : take_from_shapes(self, owner, owner->visuals, found) ? "its visuals"
                                                                              : NULL;
  const double radius = cbrt(owner->mass / (water * 4 / 3 * M_PI));
  for (size_t i = 0; i < 3; i++) {
    found->moments[i] =
        fmax(source ? found->moments[i] : round_to(0.4 * owner->mass * radius * radius, 3), 1e-12);
  }
  make_possible(found->moments);
  note(self, TOPIC_INERTIAS,
       "%s has an inertia that is zero or negative; that of %s with its mass is used.",
       quoted(self, owner->name), source ? source : "a ball of water");
}

static void read_inertia(robot *self, robot_link *owner, const node *element) {
  static const char *const names[] = {"ixx", "iyy", "izz", "ixy", "ixz", "iyz"};
  const double least_moment = 2e-14;  // MuJoCo refuses tensors below half of this
  const double clearance = 1e-4;      // more than the error of MuJoCo's principal moments
  double terms[6];
  for (size_t i = 0; i < 6; i++) {
    terms[i] = number_or(self, child_named(element, "inertia"), names[i], 0);
  }
  const frame pose = read_origin(self, element);
  inertia found = principal_axes(pose, terms);
  const double *m = found.moments;
  const double largest = fmax(m[0], fmax(m[1], m[2]));
  const double least = fmin(m[0], fmin(m[1], m[2]));
  const bool is_clear = m[0] + m[1] + m[2] - 2 * largest > clearance * largest + 1e-11;
  if (least < least_moment) {
    replace_inertia(self, owner, &found);
  } else if (is_clear && norm(pose.turn.v) == 0 && norm(vec_at(terms + 3)) > 0) {
    store(self, owner, &found);
    owner->inertial->attributes.count = 0;
    set_attribute(self->memory, owner->inertial, "pos",
                  NUMBERS(self, 0, pose.position.x, pose.position.y, pose.position.z));
    set_attribute(self->memory, owner->inertial, "mass", NUMBERS(self, 0, owner->mass));
    set_attribute(self->memory, owner->inertial, "fullinertia", numbers_text(self, terms, 6, 0));
    return;
  } else {
    const char *before = numbers_text(self, m, 3, 4);
    if (make_possible(found.moments) > 1e-12) {
      note(self, TOPIC_INERTIAS,
           "%s has the principal moments %s, which no body can have; the nearest possible are "
           "used: %s.",
           quoted(self, owner->name), before, numbers_text(self, m, 3, 4));
    }
  }
  store(self, owner, &found);
}

static bool is_fixed(const robot_link *part) {
  return same(attribute_of(part->joint, "type"), "fixed");
}

static void give_moving_links_mass(robot *self) {
  const double token_mass = 0.0005;
  const double token_moment = 1e-7;
  // Older releases of MuJoCo look no further than a body's own children.
  EACH_VALUE (robot_link, part, self->links) {
    part->holds_mass |= part->mass > 0;
    if (part->mass > 0 && part->parent && is_fixed(part)) {
      part->parent->holds_mass = true;
    }
  }
  EACH_VALUE (robot_link, part, self->links) {
    const bool moves = (part->joint && !is_fixed(part)) || (part == self->root && self->is_free);
    if (moves && !part->holds_mass && !same(part->name, "world")) {
      part->mass = token_mass;
      store(self, part, &(inertia){{.turn.w = 1}, {token_moment, token_moment, token_moment}});
      note(self, TOPIC_INERTIAS, "%s moves but has no mass; it is given half a gram.",
           quoted(self, part->name));
    } else if (!part->inertial && part->collisions->first) {
      store(self, part, &(inertia){.pose.turn.w = 1});  // or MuJoCo would weigh the geoms
    }
  }
}

void read_inertias(robot *self) {
  const double least_mass = 1e-12;
  EACH_VALUE (robot_link, owner, self->links) {
    const node *element =
        same(owner->name, "world") ? NULL : child_named(owner->element, "inertial");
    const double mass = number_or(self, child_named(element, "mass"), "value", 0);
    if (mass < 0) {
      report(self->work, "bad-inertia", place_of(child_named(element, "mass"), "value"),
             "a mass cannot be negative");
    } else if (mass >= least_mass) {
      owner->mass = mass;
      read_inertia(self, owner, element);
    }
    if (element) {
      remove_children(owner->element, "inertial");
    }
  }
  give_moving_links_mass(self);
}
