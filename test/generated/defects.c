// What MuJoCo itself gets wrong, so that a comparison would say nothing. Each is a row of
// docs/differences.md.
#include <string.h>

#include "base/path.h"
#include "base/rules.h"
#include "generated/draft.h"
#include "generated/generate.h"
#include "spec/value.h"

// What a model contains, where that decides about other elements.
typedef struct survey {
  bool has_wide_actuator;
  bool has_dcmotor;
  bool has_own_instance;  // on an actuator or sensor
  bool has_keys;
  bool has_replicate;
  bool mirrors_mesh;
  bool weighs_hull;
  bool uses_pad;
} survey;

static bool says(const draft_node *node, const char *attr, const char *value) {
  return mdl_text_equal(draft_get(node, attr), value);
}

static bool is_named(const draft_node *node, const char *tag) {
  return strcmp(node->tag->name, tag) == 0;
}

static bool is_actuator_of_type(const draft_node *node, const char *tag, const char *gain) {
  return is_named(node, tag) || says(node, "gaintype", gain);
}

static bool is_muscle(const draft_node *node) {
  return is_actuator_of_type(node, "muscle", "muscle") || says(node, "biastype", "muscle");
}

static bool has_several_controls(const draft_node *node) {
  return is_actuator_of_type(node, "orientation", "so3") ||
         is_actuator_of_type(node, "pid", "pid") || is_actuator_of_type(node, "dcmotor", "dcmotor");
}

static bool lies_in(const draft_node *node, mdl_tag_id tag) {
  while (node && node->tag->id != tag) {
    node = node->parent;
  }
  return node != NULL;
}

static survey take_survey(const draft *self) {
  survey found = {0};
  for (size_t i = 0; i < self->nodes.count; i++) {
    const draft_node *node = self->nodes.items[i];
    const mdl_tag_id id = node->tag->id;
    if (draft_holds(node)) {
      found.has_wide_actuator |= is_actuator_of_type(node, "orientation", "so3");
      found.has_dcmotor |= is_named(node, "dcmotor") || says(node, "dyntype", "dcmotor");
      found.has_own_instance |= (id == MDL_TAG_ACTUATOR_PLUGIN || id == MDL_TAG_SENSOR_PLUGIN) &&
                                !draft_get(node, "instance");
      found.has_keys |= id == MDL_TAG_KEY;
      const char *scale = is_named(node, "mesh") ? draft_get(node, "scale") : NULL;
      found.mirrors_mesh |= scale && strchr(scale, '-');
      found.weighs_hull |= says(node, "inertia", "convex");
      found.has_replicate |= id == MDL_TAG_REPLICATE;
      found.uses_pad |= id == MDL_TAG_SENSOR_PLUGIN && says(node, "instance", "pad");
    }
  }
  return found;
}

static void keep_first_number(draft *self, draft_node *node, const char *attr) {
  const char *value = draft_get(node, attr);
  if (value) {
    draft_set(node, attr, mdl_arena_text(&self->arena, value, strcspn(value, " ")));
  }
}

// Whether it is a tuple that may name nothing with a place in the tree.
static bool is_placeless(const draft_node *tuple) {
  static const char *const kinds[] = {"mesh",   "skin",    "hfield", "texture", "material",
                                      "sensor", "numeric", "text",   "tuple",   "key"};
  for (const draft_node *item = tuple->first_child; item; item = item->next) {
    bool placeless = item->removed;
    for (size_t i = 0; i < MDL_COUNT_OF(kinds); i++) {
      placeless |= says(item, "objtype", kinds[i]);
    }
    if (!placeless) {
      return false;
    }
  }
  return true;
}

// Whether a replicate may double what names nothing that can be copied. A part may come to lie in
// one.
static bool copies_world(const draft *self, const survey *found) {
  return (found->has_replicate || self->is_part) &&
         mdl_holds_in(self->release, MDL_RULE_COPIES_REACH_WORLD);
}

static bool uses_mesh_with_normals(const draft *self, const draft_node *flexcomp) {
  const char *name = draft_get(flexcomp, "mesh");
  for (size_t i = 0; name && i < self->named.count; i++) {
    const draft_node *mesh = self->named.items[i];
    if (says(mesh, "name", name) && (draft_get(mesh, "normal") || draft_get(mesh, "builtin"))) {
      return true;
    }
  }
  return false;
}

static bool is_unwanted(const draft *self, const survey *found, const draft_node *node) {
  const bool spoils_simulation = found->has_wide_actuator || found->uses_pad;
  switch (node->tag->id) {
    case MDL_TAG_FLEX:
      return copies_world(self, found) && says(node, "body", "world world world world");
    case MDL_TAG_FLEXCOMP:
      return (found->mirrors_mesh && uses_mesh_with_normals(self, node)) ||
             (found->weighs_hull && draft_get(node, "mesh"));
    case MDL_TAG_PIN:  // it may take all three points of the triangle
      return copies_world(self, found) && !lies_in(node, MDL_TAG_BODY) &&
             says(node->parent, "type", "direct");
    case MDL_TAG_TUPLE:
      return copies_world(self, found) && is_placeless(node);
    case MDL_TAG_REPLICATE:
    case MDL_TAG_ATTACH:
    case MDL_TAG_MODEL:
      return self->has_plugins;
    case MDL_TAG_PLUGIN:  // instances are numbered in reading order
      return !self->has_plugins ||
             (!draft_get(node, "instance") &&
              (found->has_own_instance || node->parent->tag->id != MDL_TAG_COMPOSITE));
    case MDL_TAG_INSTANCE:
    case MDL_TAG_ACTUATOR_PLUGIN:
    case MDL_TAG_SENSOR_PLUGIN:
      return !self->has_plugins;
    case MDL_TAG_LENGTHRANGE:
      return spoils_simulation;
    default:
      return (self->has_plugins && has_several_controls(node)) ||
             (found->has_wide_actuator && draft_get(node, "cranksite")) ||
             (spoils_simulation && is_muscle(node));
  }
}

static bool may_be_rigid(const draft_node *flex) {
  return draft_get(flex, "vertex") || says(flex, "rigid", "true");
}

// Takes the attribute away if the condition holds.
static void drop_if(bool condition, draft_node *node, const char *attr) {
  if (condition) {
    draft_set(node, attr, NULL);
  }
}

static void avoid_in(draft *self, const survey *found, draft_node *node) {
  if (self->may_discard) {
    drop_if(!is_named(node, "geom"), node, "material");
    drop_if(!says(node, "type", "mesh") && is_named(node, "geom"), node, "mesh");
    draft_set(node, "gridlayout", NULL);
  } else {
    drop_if(says(node, "discardvisual", "true"), node, "discardvisual");
  }
  switch (node->tag->id) {
    case MDL_TAG_BODY:
      drop_if(lies_in(node, MDL_TAG_REPLICATE) && node->fixed, node, "name");
      break;
    case MDL_TAG_FLAG:  // the probes of `conform` do not work on sleeping bodies
      drop_if(says(node, "sleep", "enable"), node, "sleep");
      break;
    case MDL_TAG_DEFAULT_SITE:
    case MDL_TAG_COMPOSITE_SITE:
      drop_if(self->is_part, node, "material");
      break;
    case MDL_TAG_DEFAULT_JOINT:
      drop_if(found->has_keys || self->part || self->is_part, node, "type");
      break;
    case MDL_TAG_COMPOSITE_JOINT:
      draft_set(node, "type", NULL);
      keep_first_number(self, node, "stiffness");
      keep_first_number(self, node, "damping");
      break;
    case MDL_TAG_COMPOSITE_SKIN:
      drop_if(says(node, "subgrid", "2"), node, "subgrid");
      break;
    case MDL_TAG_MESH:
      drop_if(draft_get(node, "file"), node, "normal");
      break;
    case MDL_TAG_TEXTURE:
      drop_if(!says(node, "type", "2d"), node, "nchannel");
      break;
    case MDL_TAG_FLEXCOMP:
      drop_if(copies_world(self, found) && !lies_in(node, MDL_TAG_BODY), node, "rigid");
      if (draft_get(node, "file") && !generated_has_plugins(self->release)) {
        draft_set(node, "file", "spindle_41_binary.msh");  // WebAssembly cannot read 2.2 as text
      }
      break;
    case MDL_TAG_FLEX_EDGE:
    case MDL_TAG_FLEXCOMP_EDGE:
    case MDL_TAG_ELASTICITY:
      drop_if(may_be_rigid(node->parent), node, "damping");
      drop_if(may_be_rigid(node->parent), node, "stiffness");
      break;
    case MDL_TAG_KEY:
      drop_if(found->has_dcmotor || self->part, node, "act");
      break;
    default:
      break;
  }
  node->removed |= is_unwanted(self, found, node);
}

// MuJoCo's cache mixes up meshes that have one path, and `sub` is a link to its own folder.
static void give_own_path(draft *self, draft_node *mesh, size_t number) {
  const char *path = mdl_path_name(draft_get(mesh, "file"));
  for (size_t depth = 2 * number + self->is_part; depth; depth--) {
    path = mdl_arena_join(&self->arena, "sub/sub/", path, "");
  }
  draft_set(mesh, "file", path);
}

void draft_avoid_defects(draft *self) {
  const survey found = take_survey(self);
  size_t meshes = 0;
  for (size_t i = 0; i < self->nodes.count; i++) {
    draft_node *node = self->nodes.items[i];
    avoid_in(self, &found, node);
    if (node->tag->id == MDL_TAG_MESH && draft_get(node, "file")) {
      give_own_path(self, node, meshes++);
    }
  }
  self->lacks_pad = !self->has_plugins || !take_survey(self).uses_pad;
}

bool draft_warns_of_defect(const char *message) {
  static const char *const signs[] = {"the mass matrix is singular", "own compiler then mistakes",
                                      "mixes up the forces", "it has no copies"};
  for (size_t i = 0; i < MDL_COUNT_OF(signs); i++) {
    if (strstr(message, signs[i])) {
      return true;
    }
  }
  return false;
}
