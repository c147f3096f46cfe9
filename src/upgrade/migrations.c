// The rewriting of each obsolete part of MJCF.
#include <string.h>

#include "spec/value.h"
#include "upgrade/marks.h"
#include "upgrade/upgrader.h"

static const mdl_outcome deleted = {.deed = "it is deleted"};
static const mdl_outcome unknown_value = {.obstacle = "it never took this value"};
static const mdl_outcome has_successor = {.obstacle = "what replaces it is given too"};

static mdl_outcome drop(mdl_upgrader *self, const mdl_obsolete_use *use, const char *deed) {
  mdl_splice_unset(&self->splices, use->node->loc, use->entry->name);
  return deed ? (mdl_outcome){.deed = deed} : deleted;
}

static mdl_outcome replace(mdl_upgrader *self, const mdl_obsolete_use *use, const char *text) {
  mdl_splice_replace(&self->splices, use->node->loc, use->entry->name, text);
  return (mdl_outcome){.deed =
                           mdl_arena_join(self->splices.arena, "it is now ", text ? text : "", "")};
}

static mdl_outcome rename_obsolete(mdl_upgrader *self, const mdl_obsolete_use *use) {
  const mdl_obsolete *entry = use->entry;
  if (entry->form == MDL_OBSOLETE_ELEMENT) {
    mdl_splice_retag(&self->splices, use->node->loc, entry->detail);
  } else if (mdl_xml_value(use->node, entry->detail)) {
    return has_successor;
  } else {
    mdl_splice_rename(&self->splices, use->node->loc, entry->name, entry->detail);
  }
  return (mdl_outcome){.deed =
                           mdl_arena_join(self->splices.arena, "it is now '", entry->detail, "'")};
}

static mdl_outcome make_layer(mdl_upgrader *self, const mdl_obsolete_use *use) {
  mdl_splice_retag(&self->splices, use->node->loc, mdl_tags[MDL_TAG_LAYER].name);
  mdl_splice_set(&self->splices, use->node->loc, "role", use->entry->name);
  return (mdl_outcome){.deed = "it is now a <layer> with that role"};
}

static bool is_one_of(const char *value, const char *first, const char *second) {
  return strcmp(value, first) == 0 || strcmp(value, second) == 0;
}

static mdl_outcome split_passive(mdl_upgrader *self, const mdl_obsolete_use *use) {
  if (!is_one_of(use->value, "enable", "disable")) {
    return unknown_value;
  }
  if (mdl_xml_value(use->node, "spring") || mdl_xml_value(use->node, "damper")) {
    return has_successor;
  }
  return replace(
      self, use,
      mdl_arena_format(self->splices.arena, "spring=\"%s\" damper=\"%s\"", use->value, use->value));
}

static mdl_outcome name_projection(mdl_upgrader *self, const mdl_obsolete_use *use) {
  if (!is_one_of(use->value, "true", "false")) {
    return unknown_value;
  }
  if (mdl_xml_value(use->node, "projection")) {
    return has_successor;
  }
  return replace(
      self, use,
      use->value[0] == 't' ? "projection=\"orthographic\"" : "projection=\"perspective\"");
}

// A setting may be repeated, as by several included files. The rest of the model is changed once.
static bool is_done(const mdl_upgrader *self, const mdl_obsolete_use *use) {
  return self->done >> use->entry->migration & 1;
}

// Of repeated settings the last holds.
static const char *final_value(const mdl_upgrader *self, const mdl_obsolete_use *use) {
  size_t i = self->obsolete_uses.count - 1;
  while (self->obsolete_uses.items[i].entry != use->entry) {
    i--;
  }
  return self->obsolete_uses.items[i].value;
}

// A class copies what the <default> sections before it have set, so a new first section reaches
// all.
static void set_in_all_classes(mdl_upgrader *self, const char *element) {
  const char *section = mdl_arena_join(self->splices.arena, "<default>", element, "</default>");
  mdl_splice_prepend(&self->splices, self->root->loc, section ? section : "");
}

static mdl_outcome move_mesh_inertia(mdl_upgrader *self, const mdl_obsolete_use *use) {
  const char *value = is_done(self, use) ? "false" : final_value(self, use);
  if (strcmp(value, "true") != 0) {
    return strcmp(value, "false") == 0 ? drop(self, use, NULL) : unknown_value;
  }
  set_in_all_classes(self, "<mesh inertia=\"exact\"/>");
  return drop(self, use, "meshes now have inertia=\"exact\" by default");
}

static mdl_outcome keep_only_pairs(mdl_upgrader *self, const mdl_obsolete_use *use) {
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
  return drop(self, use, "every geom now has contype and conaffinity 0, so only pairs collide");
}

static mdl_outcome choose_collisions(mdl_upgrader *self, const mdl_obsolete_use *use) {
  const char *value = is_done(self, use) ? "all" : final_value(self, use);
  if (strcmp(value, "predefined") == 0) {
    return keep_only_pairs(self, use);
  }
  if (strcmp(value, "dynamic") != 0) {
    return strcmp(value, "all") == 0 ? drop(self, use, NULL) : unknown_value;
  }
  for (size_t i = 0; i < self->nodes.count; i++) {
    if (self->nodes.items[i].tag->id == MDL_TAG_PAIR) {
      mdl_splice_delete(&self->splices, self->nodes.items[i].node->loc);
    }
  }
  return drop(self, use, "it is deleted, and so is every <pair>, which it switched off");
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

static mdl_outcome rename_main_class(mdl_upgrader *self, const mdl_obsolete_use *use) {
  static const mdl_outcome renamed = {.deed =
                                          "the class, and each reference to it, now says 'main'"};
  if (is_done(self, use)) {
    return renamed;
  }
  mdl_names old_names = {0};
  for (size_t i = 0; i < self->obsolete_uses.count; i++) {
    mdl_obsolete_use *other = &self->obsolete_uses.items[i];
    if (other->entry == use->entry) {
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

static mdl_outcome convert_coordinates(mdl_upgrader *self, const mdl_obsolete_use *use) {
  const char *obstacle = is_done(self, use) ? NULL : mdl_localize(self);
  if (obstacle) {
    return (mdl_outcome){.obstacle = obstacle};
  }
  mdl_mark_setting_removed(self, use->node->loc.source);
  return drop(self, use, "each pose is now in the frame of the enclosing body");
}

mdl_outcome mdl_migrate(mdl_upgrader *upgrader, const mdl_obsolete_use *use) {
  switch (use->entry->migration) {
    case MDL_MIGRATE_MANUAL:
      break;
    case MDL_MIGRATE_DROP:
      return drop(upgrader, use, NULL);
    case MDL_MIGRATE_RENAME:
      return rename_obsolete(upgrader, use);
    case MDL_MIGRATE_COLLISION:
      return choose_collisions(upgrader, use);
    case MDL_MIGRATE_LAYER:
      return make_layer(upgrader, use);
    case MDL_MIGRATE_LOCALIZE:
      return convert_coordinates(upgrader, use);
    case MDL_MIGRATE_MAIN_CLASS:
      return rename_main_class(upgrader, use);
    case MDL_MIGRATE_MESH_INERTIA:
      return move_mesh_inertia(upgrader, use);
    case MDL_MIGRATE_NOISE:
      return drop(upgrader, use,
                  strcmp(use->value, "enable") == 0
                      ? "it is deleted, and the application must now add each sensor's noise itself"
                      : NULL);
    case MDL_MIGRATE_PASSIVE:
      return split_passive(upgrader, use);
    case MDL_MIGRATE_PROJECTION:
      return name_projection(upgrader, use);
  }
  return (mdl_outcome){0};
}
