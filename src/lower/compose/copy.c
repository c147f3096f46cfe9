// Copying elements under new names, by the schema's rows.
#include "lower/compose/copy.h"

#include <string.h>

#include "base/rules.h"
#include "base/sort.h"
#include "lower/compose/budget.h"
#include "lower/keyframes.h"
#include "spec/value.h"

void mdl_copier_start(mdl_copier *self, mdl_assembly *into, mdl_assembly *from,
                      const mdl_element *macro) {
  *self = (mdl_copier){.into = into,
                       .from = from,
                       .macro = macro,
                       .prefix = "",
                       .suffix = "",
                       .scratch = {.heap = into->context->heap},
                       .holders = {.arena = {.heap = into->context->heap}}};
}

void mdl_copier_finish(mdl_copier *self) {
  mdl_buffer_free(&self->scratch);
  mdl_arena_free(&self->holders.arena);
}

// The chain of origins is copied as far as the text that holds the macro, or the attached file.
// From there it leads to the macro.
mdl_loc mdl_copied_loc(mdl_copier *self, mdl_loc loc) {
  const mdl_source *last =
      mdl_is_foreign(self) ? self->from->spec->root->base.loc.source : self->macro->loc.source;
  for (const mdl_source **link = &loc.source; *link;) {
    const mdl_source *original = *link;
    const size_t slot = (uintptr_t)original / sizeof *original % MDL_RELOCATIONS;
    if (self->relocations[slot].original == original) {
      *link = self->relocations[slot].copy;
      break;
    }
    mdl_source *copy = mdl_arena_copy(self->into->spec->arena, original, 1, sizeof *original);
    if (!copy) {
      break;
    }
    self->relocations[slot].original = original;
    self->relocations[slot].copy = copy;
    *link = copy;
    if (original == last || !original->origin.source) {
      copy->origin = self->macro->loc;
      copy->origin_note = mdl_is(self->macro, MDL_TAG_ATTACH) ? "in the copy that is attached here"
                                                              : "in a copy that is replicated here";
      break;
    }
    link = &copy->origin.source;
  }
  return loc;
}

const char *mdl_copied_name(const mdl_copier *self, const char *name) {
  return mdl_arena_join(self->into->spec->arena, self->prefix, name, self->suffix);
}

const mdl_symbol *mdl_find_copied(mdl_copier *self, mdl_object kind, const char *name) {
  self->scratch.size = 0;
  mdl_buffer_string(&self->scratch, self->prefix);
  mdl_buffer_string(&self->scratch, name);
  mdl_buffer_string(&self->scratch, self->suffix);
  const char *text = mdl_buffer_text(&self->scratch);
  return text ? mdl_assembly_find(self->into, kind, text) : NULL;
}

static bool prefixes_all(const mdl_copier *self) {
  return mdl_holds(self->into->context, MDL_RULE_ATTACH_PREFIXES_ALL);
}

// Assets are not copied within a model. Earlier releases also leave out the prefix from the
// materials of tendons, meshes and skins.
static bool keeps_name(const mdl_copier *self, const mdl_element *element, const mdl_attr *row) {
  const mdl_object owner = element->tag->kind;
  if (row->kind_offset) {
    return false;
  }
  if (row->kind == MDL_OBJ_MATERIAL) {
    const bool overlooked = owner == MDL_OBJ_TENDON || owner == MDL_OBJ_MESH ||
                            owner == MDL_OBJ_SKIN || element->tag->defaults_for == MDL_OBJ_TENDON;
    return !mdl_is_foreign(self) || (overlooked && !prefixes_all(self));
  }
  return (owner == MDL_OBJ_GEOM || owner == MDL_OBJ_SITE) && !mdl_is_foreign(self);
}

static void warn_of_material(const mdl_copier *self, const mdl_element *copy,
                             const char *const *name) {
  const mdl_context *context = self->into->context;
  if (*name && *self->prefix && mdl_is_foreign(self) && !copy->tag->defaults_for &&
      mdl_report_at(context, copy, name, MDL_W_SURPRISE,
                    "MuJoCo gives the material of an attached %s no prefix, so this is the "
                    "parent's '%s'",
                    mdl_kind_name(copy->tag->kind), *name)) {
    mdl_hint(context->diags, "define that material in the parent, or use 'rgba'");
  }
}

static bool want_instance(mdl_copier *self, const mdl_element *copy, const char *old_name,
                          const char *name) {
  const mdl_element *user = mdl_is(copy, MDL_TAG_PLUGIN) ? copy->parent : copy;
  while (user->tag->macro && user->parent) {
    user = user->parent;
  }
  const mdl_wanted_instance wanted = {mdl_assembly_find(self->from, MDL_OBJ_PLUGIN, old_name), name,
                                      user->tag->kind};
  return !wanted.original || MDL_PUSH(&self->into->history->arena, &self->instances, wanted);
}

bool mdl_names_world(const mdl_copier *self, const mdl_element *element, mdl_object kind,
                     const char *name) {
  const mdl_object owner = element->tag->kind;
  return (owner == MDL_OBJ_EQUALITY || owner == MDL_OBJ_FLEX) && kind == MDL_OBJ_BODY &&
         strcmp(name, "world") == 0 && mdl_holds(self->into->context, MDL_RULE_COPIES_REACH_WORLD);
}

// A dependency that `may_stay` keeps its name if the copy has nothing of that name.
static bool rename_row(mdl_copier *self, mdl_element *copy, const mdl_attr *row, bool may_stay) {
  mdl_values values = mdl_values_of(copy, row);
  const char **names = mdl_field(copy, row);
  if (row->storage == MDL_STORED_LIST && values.count) {
    names = mdl_arena_copy(self->into->spec->arena, values.items, values.count, sizeof *names);
    if (!names) {
      return false;
    }
    *(mdl_texts *)mdl_field(copy, row) = (mdl_texts){names, values.count};
  }
  for (size_t i = 0; i < values.count; i++) {
    const char *old_name = names[i];
    if (!old_name || mdl_names_world(self, copy, mdl_reference_kind(copy, row), old_name)) {
      continue;
    }
    const mdl_symbol *found = mdl_find_copied(self, mdl_reference_kind(copy, row), old_name);
    names[i] = found ? found->name : may_stay ? old_name : mdl_copied_name(self, old_name);
    if (!names[i] || (row->kind == MDL_OBJ_PLUGIN && !row->kind_offset &&
                      !want_instance(self, copy, old_name, names[i]))) {
      return false;
    }
  }
  return true;
}

static bool rename_references(mdl_copier *self, mdl_element *copy, bool keep_dependencies) {
  const mdl_object kind = copy->tag->kind;
  const bool loose = kind == MDL_OBJ_PAIR || kind == MDL_OBJ_EXCLUDE || kind == MDL_OBJ_SENSOR;
  const mdl_attr *const *rows = mdl_reference_rows(self->into->history, copy);
  for (const mdl_attr *const *row = rows; rows && *row; row++) {
    const bool needed = mdl_row_is_dependency(*row);
    if (keeps_name(self, copy, *row)) {
      warn_of_material(self, copy, mdl_field(copy, *row));
    } else if (!(needed && keep_dependencies) && !rename_row(self, copy, *row, needed && loose)) {
      return false;
    }
  }
  return rows != NULL;
}

bool mdl_adapt_copy(mdl_copier *self, mdl_element *copy, bool keep_dependencies) {
  copy->loc = mdl_copied_loc(self, copy->loc);
  if (!mdl_spend_names(self->into->history, copy, strlen(self->prefix) + strlen(self->suffix))) {
    return false;
  }
  if (self->classes && copy->default_class) {
    copy->default_class = self->classes[copy->default_class->base.index];
  }
  if (copy->name && (!mdl_is(copy, MDL_TAG_SKIN) || prefixes_all(self))) {
    copy->name = mdl_copied_name(self, copy->name);
    if (!copy->name) {
      return false;
    }
  }
  return rename_references(self, copy, keep_dependencies);
}

static bool adapt_all(mdl_copier *self, mdl_element *top) {
  for (mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (!mdl_adapt_copy(self, element, false)) {
      return false;
    }
  }
  return true;
}

mdl_element *mdl_copy_plain(mdl_copier *self, const mdl_element *original, mdl_element *section) {
  mdl_element *copy = mdl_element_copy(self->into->spec->arena, original);
  if (!copy || !adapt_all(self, copy) || !mdl_assembly_enter_all(self->into, copy)) {
    return NULL;
  }
  mdl_element_append(section, copy);
  return copy;
}

// Whether the element belongs to the body around the `depth` frames that are being copied.
static bool stays_behind(const mdl_element *element, int32_t depth) {
  return mdl_is(element, MDL_TAG_INERTIAL) || mdl_is(element, MDL_TAG_PLUGIN) ||
         (mdl_is(element, MDL_TAG_FLEXCOMP) && element->index >= depth);
}

static void prune_frame(const mdl_copier *self, mdl_element *frame, int32_t depth) {
  for (mdl_element *child = mdl_element_take_children(frame); child;) {
    mdl_element *next = child->next;
    if (!stays_behind(child, depth)) {
      mdl_element_append(frame, child);
    } else {
      mdl_report_at(self->into->context, child, NULL, MDL_W_DROPPED,
                    "this <%s> belongs to the body around what is copied, so <%s> leaves it out",
                    child->tag->name, self->macro->tag->name);
    }
    child = next;
  }
}

// The frames of a world are all within it, so it does not count as one.
static void prune_frames(const mdl_copier *self, mdl_element *top, bool is_world) {
  int32_t depth = is_world ? 0 : 1;
  for (mdl_element *frame = top; frame;) {
    prune_frame(self, frame, is_world ? INT32_MAX : depth);
    mdl_element *next = mdl_seek_tag(frame->first_child, MDL_TAG_FRAME);
    depth++;
    while (!next && frame != top) {
      next = mdl_seek_tag(frame->next, MDL_TAG_FRAME);
      frame = frame->parent;
      depth--;
    }
    frame = next;
  }
}

static mdl_element *frame_of_contents(mdl_arena *arena, const mdl_element *original) {
  mdl_element *frame =
      mdl_element_new(arena, MDL_TAG_FRAME, original->default_class, original->loc);
  for (const mdl_element *child = original->first_child; frame && child; child = child->next) {
    mdl_element *copy = mdl_element_copy(arena, child);
    if (!copy) {
      return NULL;
    }
    mdl_element_append(frame, copy);
  }
  return frame;
}

mdl_element *mdl_copy_subtree(mdl_copier *self, mdl_element *original, bool as_frame,
                              mdl_element *parent) {
  mdl_arena *arena = self->into->spec->arena;
  mdl_element *copy = as_frame && !mdl_is(original, MDL_TAG_FRAME)
                          ? frame_of_contents(arena, original)
                          : mdl_element_copy(arena, original);
  if (!copy) {
    return NULL;
  }
  if (as_frame) {
    prune_frames(self, copy, mdl_is(original, MDL_TAG_WORLDBODY));
  } else {
    copy->tag = &mdl_tags[MDL_TAG_BODY];
  }
  if (!adapt_all(self, copy) || !mdl_assembly_enter_all(self->into, copy)) {
    return NULL;
  }
  mdl_keys_unload_bodies(self->from, original, !as_frame);
  mdl_element_append(parent, copy);
  return copy;
}

static int instance_order(const void *a, const void *b, void *user) {
  (void)user;
  const mdl_wanted_instance *first = a;
  const mdl_wanted_instance *second = b;
  if (first->user != second->user) {
    return first->user > second->user;
  }
  return first->original->serial > second->original->serial;
}

// Each copied <instance> gets a <plugin> of its own, so that instances keep their order.
static bool copy_instance(mdl_copier *self, const mdl_element *original) {
  mdl_spec *spec = self->into->spec;
  mdl_element *declaration = mdl_element_clone(spec->arena, original->parent);
  if (!declaration || !mdl_assembly_enter(self->into, declaration)) {
    return false;
  }
  mdl_element_append(spec->root->extension, declaration);
  return mdl_copy_plain(self, original, declaration) != NULL;
}

bool mdl_copy_instances(mdl_copier *self) {
  bool ok = mdl_sort(self->into->context->heap, self->instances.items, self->instances.count,
                     sizeof *self->instances.items, instance_order, NULL);
  for (size_t i = 0; ok && i < self->instances.count; i++) {
    const mdl_wanted_instance *wanted = &self->instances.items[i];
    ok = mdl_assembly_find(self->into, MDL_OBJ_PLUGIN, wanted->name) ||
         copy_instance(self, wanted->original->element);
  }
  self->instances.count = 0;
  return ok;
}
