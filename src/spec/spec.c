// Making a spec and adding to it.
#include "spec/spec.h"

#include <string.h>

#include "base/path.h"
#include "spec/value.h"

// A new element, and each of its parts, starts from the defaults of the default release.
static void take_release_defaults(mdl_element *top, mdl_release release) {
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    const mdl_record *record = element->tag->record;
    const mdl_element *defaults = mdl_record_defaults(record, release);
    for (size_t i = 0; defaults != record->defaults && i < record->member_count; i++) {
      if (record->members[i]->variant) {
        mdl_value_assign(element, defaults, record->members[i]);
      }
    }
  }
}

// What is classed gets the release's defaults through the outermost class.
static bool fill_main_class(mdl_spec *spec) {
  for (mdl_object kind = 0; kind < (mdl_object)MDL_OBJ_COUNT; kind++) {
    const mdl_tag *tag = mdl_class_tag(kind);
    if (tag && mdl_record_defaults(tag->record, spec->release) != tag->record->defaults) {
      mdl_element *defaults = mdl_class_edit(spec, spec->root->main_class, tag->id);
      if (!defaults) {
        return false;
      }
      take_release_defaults(defaults, spec->release);
    }
  }
  return true;
}

mdl_spec *mdl_spec_new_empty(mdl_arena *arena, mdl_release release, mdl_loc loc) {
  mdl_spec *spec = MDL_NEW(arena, mdl_spec, 1);
  mdl_root *root = (mdl_root *)mdl_element_new(arena, MDL_TAG_MUJOCO, NULL, loc);
  if (!spec || !root) {
    return NULL;
  }
  spec->arena = arena;
  spec->root = root;
  spec->release = release;
  take_release_defaults(&root->base, release);
  spec->folder = "";
  mdl_class *main_class = root->main_class;
  main_class->base.name = "main";
  root->world->base.name = "world";
  root->world->base.default_class = main_class;
  return mdl_names_add(&spec->classes, arena, main_class->base.name, main_class) &&
                 fill_main_class(spec)
             ? spec
             : NULL;
}

mdl_element *mdl_spec_section(const mdl_spec *spec, mdl_tag_id tag) {
  // Skins may stand in two sections; the later one is canonical.
  mdl_element *found = NULL;
  for (mdl_element *section = spec->root->base.first_child; section; section = section->next) {
    const mdl_child_rule *rule = mdl_tag_child(section->tag, mdl_tags[tag].name);
    found = rule && rule->tag->id == tag ? section : found;
  }
  return found;
}

const mdl_class *mdl_inherited_class(const mdl_spec *spec, const mdl_element *parent) {
  return parent->default_class ? parent->default_class : spec->root->main_class;
}

static bool carries_class(const mdl_tag *tag) {
  return tag->classed || tag->kind == MDL_OBJ_BODY || tag->lax;
}

mdl_element *mdl_spec_append(mdl_spec *spec, mdl_element *parent, mdl_tag_id tag,
                             const mdl_class *default_class, mdl_loc loc) {
  parent = parent ? parent : mdl_spec_section(spec, tag);
  if (!default_class) {
    default_class = mdl_inherited_class(spec, parent);
  }
  mdl_element *element =
      mdl_element_new(spec->arena, tag, carries_class(&mdl_tags[tag]) ? default_class : NULL, loc);
  if (element && !element->tag->classed) {
    take_release_defaults(element, spec->release);
  }
  if (element) {
    mdl_element_append(parent, element);
  }
  return element;
}

mdl_class *mdl_spec_add_class(mdl_spec *spec, mdl_class *parent, const char *name, mdl_loc loc) {
  mdl_class *added = (mdl_class *)mdl_element_new(spec->arena, MDL_TAG_DEFAULT, NULL, loc);
  if (!added || !mdl_names_add(&spec->classes, spec->arena, name, added)) {
    return NULL;
  }
  added->base.name = name;
  memcpy(added->defaults, parent->defaults, sizeof added->defaults);
  mdl_element_append(&parent->base, &added->base);
  return added;
}

const mdl_tag *mdl_class_tag(mdl_object kind) {
  const mdl_tag *class_tag = &mdl_tags[MDL_TAG_DEFAULT];
  for (size_t i = 0; kind != MDL_OBJ_UNKNOWN && i < class_tag->child_count; i++) {
    if (class_tag->children[i].tag->defaults_for == kind) {
      return class_tag->children[i].tag;
    }
  }
  return NULL;
}

// Classes share the defaults that they inherit, so every change starts from a copy.
mdl_element *mdl_class_edit(mdl_spec *spec, mdl_class *edited, mdl_tag_id tag) {
  const mdl_element *old = mdl_defaults_for(edited, &mdl_tags[tag]);
  const bool own = old->default_class == edited;
  mdl_element *copy = mdl_element_new(spec->arena, tag, edited, own ? old->loc : edited->base.loc);
  if (copy) {
    copy->given = own ? old->given : 0;
    edited->defaults[copy->tag->defaults_for] = copy;
  }
  return copy;
}

char *mdl_spec_path(const mdl_spec *spec, mdl_arena *arena, mdl_folder folder, const char *file) {
  const mdl_settings *settings = spec->root->compiler;
  const char *under = folder == MDL_FOLDER_MESHDIR      ? settings->meshdir
                      : folder == MDL_FOLDER_TEXTUREDIR ? settings->texturedir
                                                        : NULL;
  const bool is_under = under && *under && !mdl_path_is_absolute(file);
  const char *relative =
      is_under ? mdl_arena_join(arena, under, *mdl_path_name(under) ? "/" : "", file) : file;
  return relative ? mdl_path_join(arena, spec->folder, relative) : NULL;
}
