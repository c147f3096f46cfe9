// The rewriting of each obsolete part of MJCF.
#include <string.h>

#include "spec/value.h"
#include "upgrade/upgrader.h"

static const mdl_outcome deleted = {.deed = "it is deleted"};
static const mdl_outcome unknown_value = {.obstacle = "it never took this value"};
static const mdl_outcome has_successor = {.obstacle = "what replaces it is given too"};

static mdl_outcome drop(mdl_upgrader *self, const mdl_relic *relic, const char *deed) {
  mdl_splice_unset(&self->splices, relic->node->loc, relic->entry->name);
  return deed ? (mdl_outcome){.deed = deed} : deleted;
}

static mdl_outcome replace(mdl_upgrader *self, const mdl_relic *relic, const char *text) {
  mdl_splice_replace(&self->splices, relic->node->loc, relic->entry->name, text);
  return (mdl_outcome){.deed =
                           mdl_arena_join(self->splices.arena, "it is now ", text ? text : "", "")};
}

static mdl_outcome rename_relic(mdl_upgrader *self, const mdl_relic *relic) {
  const mdl_obsolete *entry = relic->entry;
  if (entry->form == MDL_OBSOLETE_ELEMENT) {
    mdl_splice_retag(&self->splices, relic->node->loc, entry->detail);
  } else if (mdl_xml_value(relic->node, entry->detail)) {
    return has_successor;
  } else {
    mdl_splice_rename(&self->splices, relic->node->loc, entry->name, entry->detail);
  }
  return (mdl_outcome){.deed =
                           mdl_arena_join(self->splices.arena, "it is now '", entry->detail, "'")};
}

static mdl_outcome make_layer(mdl_upgrader *self, const mdl_relic *relic) {
  mdl_splice_retag(&self->splices, relic->node->loc, mdl_tags[MDL_TAG_LAYER].name);
  mdl_splice_set(&self->splices, relic->node->loc, "role", relic->entry->name);
  return (mdl_outcome){.deed = "it is now a <layer> with that role"};
}

static bool is_one_of(const char *value, const char *first, const char *second) {
  return strcmp(value, first) == 0 || strcmp(value, second) == 0;
}

static mdl_outcome split_passive(mdl_upgrader *self, const mdl_relic *relic) {
  if (!is_one_of(relic->value, "enable", "disable")) {
    return unknown_value;
  }
  if (mdl_xml_value(relic->node, "spring") || mdl_xml_value(relic->node, "damper")) {
    return has_successor;
  }
  return replace(self, relic,
                 mdl_arena_format(self->splices.arena, "spring=\"%s\" damper=\"%s\"", relic->value,
                                  relic->value));
}

static mdl_outcome name_projection(mdl_upgrader *self, const mdl_relic *relic) {
  if (!is_one_of(relic->value, "true", "false")) {
    return unknown_value;
  }
  if (mdl_xml_value(relic->node, "projection")) {
    return has_successor;
  }
  return replace(
      self, relic,
      relic->value[0] == 't' ? "projection=\"orthographic\"" : "projection=\"perspective\"");
}

// A setting may be repeated, as by several included files. The rest of the model is changed once.
static bool is_done(const mdl_upgrader *self, const mdl_relic *relic) {
  return self->done >> relic->entry->migration & 1;
}

// Of repeated settings the last holds.
static const char *final_value(const mdl_upgrader *self, const mdl_relic *relic) {
  size_t i = self->relics.count - 1;
  while (self->relics.items[i].entry != relic->entry) {
    i--;
  }
  return self->relics.items[i].value;
}

// Sections of defaults add up in the order of the text, so one that comes first reaches every
// class.
static void set_in_all_classes(mdl_upgrader *self, const char *element) {
  const char *section = mdl_arena_join(self->splices.arena, "<default>", element, "</default>");
  mdl_splice_prepend(&self->splices, self->root->loc, section ? section : "");
}

static mdl_outcome move_mesh_inertia(mdl_upgrader *self, const mdl_relic *relic) {
  const char *value = is_done(self, relic) ? "false" : final_value(self, relic);
  if (strcmp(value, "true") != 0) {
    return strcmp(value, "false") == 0 ? drop(self, relic, NULL) : unknown_value;
  }
  set_in_all_classes(self, "<mesh inertia=\"exact\"/>");
  return drop(self, relic, "meshes now have inertia=\"exact\" by default");
}

static mdl_outcome keep_only_pairs(mdl_upgrader *self, const mdl_relic *relic) {
  for (size_t i = 0; i < self->nodes.count; i++) {
    const mdl_xml_node *node = self->nodes.items[i].node;
    const mdl_tag_id tag = self->nodes.items[i].tag->id;
    if (tag == MDL_TAG_COMPOSITE || tag == MDL_TAG_FLEXCOMP || tag == MDL_TAG_FLEX ||
        tag == MDL_TAG_ATTACH) {
      return (mdl_outcome){.obstacle = "the model has shapes that its classes do not reach"};
    }
    if (tag == MDL_TAG_COMPILER && mdl_text_equal(mdl_xml_value(node, "discardvisual"), "true")) {
      return (mdl_outcome){.obstacle = "discardvisual would then remove geoms that it keeps now"};
    }
    if (tag == MDL_TAG_GEOM || tag == MDL_TAG_DEFAULT_GEOM) {
      mdl_splice_unset(&self->splices, node->loc, "contype");
      mdl_splice_unset(&self->splices, node->loc, "conaffinity");
    }
  }
  set_in_all_classes(self, "<geom contype=\"0\" conaffinity=\"0\"/>");
  return drop(self, relic, "every geom now has contype and conaffinity 0, so only pairs collide");
}

static mdl_outcome choose_collisions(mdl_upgrader *self, const mdl_relic *relic) {
  const char *value = is_done(self, relic) ? "all" : final_value(self, relic);
  if (strcmp(value, "predefined") == 0) {
    return keep_only_pairs(self, relic);
  }
  if (strcmp(value, "dynamic") != 0) {
    return strcmp(value, "all") == 0 ? drop(self, relic, NULL) : unknown_value;
  }
  for (size_t i = 0; i < self->nodes.count; i++) {
    if (self->nodes.items[i].tag->id == MDL_TAG_PAIR) {
      mdl_splice_delete(&self->splices, self->nodes.items[i].node->loc);
    }
  }
  return drop(self, relic, "it is deleted, and so is every <pair>, which it switched off");
}

// The tree is changed too, since the conversion of coordinates reads classes from it.
static void refer_to_main(mdl_upgrader *self, mdl_xml_node *node, const mdl_names *old_names) {
  const char *main_name = self->reader.spec->root->main_class->base.name;
  for (uint32_t i = 0; i < node->attr_count; i++) {
    mdl_xml_attr *attr = &node->attrs[i];
    if (is_one_of(attr->name, "class", "childclass") && mdl_names_find(old_names, attr->value)) {
      mdl_splice_set(&self->splices, node->loc, attr->name, main_name);
      *attr = (mdl_xml_attr){attr->name, main_name, strlen(main_name)};
    }
  }
}

static mdl_outcome rename_main_class(mdl_upgrader *self, const mdl_relic *relic) {
  static const mdl_outcome renamed = {.deed =
                                          "the class, and each reference to it, now says 'main'"};
  if (is_done(self, relic)) {
    return renamed;
  }
  mdl_names old_names = {0};
  for (size_t i = 0; i < self->relics.count; i++) {
    mdl_relic *other = &self->relics.items[i];
    if (other->entry == relic->entry) {
      (void)mdl_names_add(&old_names, self->splices.arena, other->value, other);
    }
  }
  const char *main_name = self->reader.spec->root->main_class->base.name;
  for (size_t i = 0; i < self->nodes.count; i++) {
    const mdl_known_node *at = &self->nodes.items[i];
    const bool nested = at->tag->id == MDL_TAG_DEFAULT && at->node->parent != self->root;
    const char *name = nested ? mdl_xml_value(at->node, "class") : NULL;
    if (name && (strcmp(name, main_name) == 0 || mdl_names_find(&old_names, name))) {
      return (mdl_outcome){.obstacle =
                               "an inner class is named 'main' or like this one; rename that"};
    }
  }
  for (size_t i = 0; i < self->nodes.count; i++) {
    refer_to_main(self, self->nodes.items[i].node, &old_names);
  }
  return renamed;
}

static mdl_outcome convert_coordinates(mdl_upgrader *self, const mdl_relic *relic) {
  const char *obstacle = is_done(self, relic) ? NULL : mdl_localize(self);
  return obstacle ? (mdl_outcome){.obstacle = obstacle}
                  : drop(self, relic, "each pose is now in the frame of the enclosing body");
}

mdl_outcome mdl_migrate(mdl_upgrader *upgrader, const mdl_relic *relic) {
  switch (relic->entry->migration) {
    case MDL_MIGRATE_MANUAL:
      break;
    case MDL_MIGRATE_DROP:
      return drop(upgrader, relic, NULL);
    case MDL_MIGRATE_RENAME:
      return rename_relic(upgrader, relic);
    case MDL_MIGRATE_COLLISION:
      return choose_collisions(upgrader, relic);
    case MDL_MIGRATE_LAYER:
      return make_layer(upgrader, relic);
    case MDL_MIGRATE_LOCALIZE:
      return convert_coordinates(upgrader, relic);
    case MDL_MIGRATE_MAIN_CLASS:
      return rename_main_class(upgrader, relic);
    case MDL_MIGRATE_MESH_INERTIA:
      return move_mesh_inertia(upgrader, relic);
    case MDL_MIGRATE_NOISE:
      return drop(upgrader, relic,
                  strcmp(relic->value, "enable") == 0
                      ? "it is deleted, and the application must now add each sensor's noise itself"
                      : NULL);
    case MDL_MIGRATE_PASSIVE:
      return split_passive(upgrader, relic);
    case MDL_MIGRATE_PROJECTION:
      return name_projection(upgrader, relic);
  }
  return (mdl_outcome){0};
}
