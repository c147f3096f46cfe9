// The one warning that lists what a URDF says and the model does not.
#include <string.h>

#include "base/buffer.h"
#include "read/urdf/robot.h"
#include "xml/span.h"

enum { MOST_LISTED = 24 };

// What the reader takes in. Lists have a space after each word.
static const struct {
  const char *parents;
  const char *name;
  const char *attributes;  // NULL where nothing inside it needs a look
} vocabulary[] = {
    {"robot ", "link", "name "},
    {"robot ", "joint", "name type "},
    {"robot visual ", "material", "name "},
    {"robot ", "mujoco", ""},
    {"mujoco ", "compiler", NULL},
    {"mujoco ", "option", NULL},
    {"mujoco ", "size", NULL},
    {"link ", "inertial", ""},
    {"link ", "visual", "name "},
    {"link ", "collision", "name "},
    {"inertial visual collision joint ", "origin", "xyz rpy quat_xyzw "},
    {"inertial ", "mass", "value "},
    {"inertial ", "inertia", "ixx iyy izz ixy ixz iyz "},
    {"visual collision ", "geometry", ""},
    {"geometry ", "box", "size "},
    {"geometry ", "cylinder", "radius length "},
    {"geometry ", "capsule", "radius length "},
    {"geometry ", "sphere", "radius "},
    {"geometry ", "mesh", "filename scale "},
    {"material ", "color", "rgba "},
    {"joint ", "parent", "link "},
    {"joint ", "child", "link "},
    {"joint ", "axis", "xyz "},
    {"joint ", "dynamics", "damping friction "},
    {"joint ", "limit", "lower upper effort "},
    {"joint ", "mimic", "joint multiplier offset "},
};

static bool lists(const char *list, const char *word) {
  const size_t length = strlen(word);
  for (; *list; list += strcspn(list, " ") + 1) {
    if (strncmp(list, word, length) == 0 && list[length] == ' ') {
      return true;
    }
  }
  return false;
}

void mdl_urdf_lose(mdl_robot *robot, const char *what) {
  mdl_urdf_loss *loss = what ? mdl_names_find(&robot->loss_names, what) : NULL;
  if (what && !loss) {
    loss = MDL_NEW(robot->scratch, mdl_urdf_loss, 1);
    if (!loss || !mdl_names_add(&robot->loss_names, robot->scratch, what, loss)) {
      return;
    }
    loss->what = what;
    *(robot->last_loss ? &robot->last_loss->next : &robot->first_loss) = loss;
    robot->last_loss = loss;
  }
  if (loss) {
    loss->count++;
  }
}

static bool is_discarded(const mdl_robot *robot, const char *name) {
  return (robot->spec->root->compiler->discardvisual && strcmp(name, "visual") == 0) ||
         (!mdl_urdf_follows(robot, MDL_RULE_URDF_READS_MIMICS) && strcmp(name, "mimic") == 0);
}

static void count_attributes(mdl_robot *robot, const mdl_xml_node *node, const char *known) {
  for (uint32_t i = 0; i < node->attr_count; i++) {
    const char *name = node->attrs[i].name;
    if (!lists(known, name) && !mdl_span_starts(mdl_span_of(name), "xmlns")) {
      mdl_urdf_lose(robot, mdl_arena_format(robot->scratch, "'%s' of <%s>", name, node->name));
    }
  }
}

// Returns the next node to look at.
static const mdl_xml_node *count_node(mdl_robot *robot, const mdl_xml_node *node) {
  const char *parent = node->parent == robot->root ? "robot" : node->parent->name;
  for (size_t i = 0; i < MDL_COUNT_OF(vocabulary); i++) {
    if (strcmp(vocabulary[i].name, node->name) == 0 && lists(vocabulary[i].parents, parent) &&
        !is_discarded(robot, node->name)) {
      if (vocabulary[i].attributes) {
        count_attributes(robot, node, vocabulary[i].attributes);
      }
      return vocabulary[i].attributes ? mdl_xml_next(node) : mdl_xml_skip(node);
    }
  }
  const bool embedded = strcmp(parent, "mujoco") == 0;
  mdl_urdf_lose(robot,
                mdl_arena_join(robot->scratch, "<", node->name, embedded ? "> in <mujoco>" : ">"));
  return mdl_xml_skip(node);
}

// The links that are fused into their parent or the world.
static size_t count_fused_links(mdl_robot *robot) {
  const mdl_root *root = robot->spec->root;
  size_t count = 0;
  for (size_t i = 0; i < robot->link_count && root->compiler->fusestatic; i++) {
    const mdl_urdf_link *link = &robot->links[i];
    if (link->body != root->world && (!link->joint || link->joint->motion == MDL_URDF_FIXED)) {
      mdl_urdf_lose(robot, "name and frame of a fixed link");
      count++;
    }
  }
  return count;
}

static void list_losses(const mdl_robot *robot, mdl_buffer *list) {
  const mdl_urdf_loss *loss = robot->first_loss;
  for (size_t i = 0; loss && i < MOST_LISTED; i++, loss = loss->next) {
    mdl_buffer_format(list, "%s%s (%zu)", i ? ", " : "", loss->what, loss->count);
  }
  if (loss) {
    mdl_buffer_format(list, ", and %zu more kinds", robot->loss_names.count - MOST_LISTED);
  }
}

static void advise(const mdl_robot *robot, bool fused) {
  const bool visuals = mdl_names_find(&robot->loss_names, "<visual>") != NULL &&
                       robot->spec->root->compiler->discardvisual;
  mdl_diags *diags = robot->context->diags;
  if (robot->first_macro) {
    mdl_urdf_advise_xacro(robot, "if the macros matter, ");
  } else if (visuals || fused) {
    mdl_hint(diags, "%s%s%s", visuals ? "--keep-visuals keeps the visuals" : "",
             visuals && fused ? ", and " : "",
             fused ? "--keep-fixed keeps fixed links as bodies of their own" : "");
  }
}

void mdl_urdf_report_losses(mdl_robot *robot) {
  for (const mdl_xml_node *node = robot->root->first_child; node;) {
    node = count_node(robot, node);
  }
  const bool fused = count_fused_links(robot) > 0;
  if (!robot->first_loss) {
    return;
  }
  mdl_buffer list = {.heap = robot->context->heap};
  list_losses(robot, &list);
  const char *text = mdl_buffer_text(&list);
  if (text) {
    mdl_report(robot->context->diags, MDL_W_DROPPED, robot->root->loc, "left out: %s", text);
    advise(robot, fused);
  }
  mdl_buffer_free(&list);
}
