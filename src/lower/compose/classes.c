// Copying the classes of an attached model.
#include <string.h>

#include "lower/compose/budget.h"
#include "lower/compose/macros.h"
#include "spec/value.h"

// MuJoCo lets classes share a name, as the outermost ones do under an empty prefix. A file cannot.
static const char *free_name(const mdl_copier *self, const char *original) {
  mdl_spec *spec = self->into->spec;
  const char *wanted = mdl_copied_name(self, original);
  if (!wanted || !mdl_spend_name_bytes(self->into->history, self->macro, (double)strlen(wanted))) {
    return NULL;
  }
  const char *name = wanted;
  for (size_t number = spec->classes.count; name && mdl_names_find(&spec->classes, name);
       number++) {
    name = mdl_arena_format(spec->arena, "%s_%zu", wanted, number);
  }
  return name;
}

static bool names_something(const mdl_attr *const *rows, const mdl_element *defaults) {
  for (; *rows; rows++) {
    const mdl_values names = mdl_values_of(defaults, *rows);
    for (size_t i = 0; i < names.count; i++) {
      if (((const char *const *)names.items)[i]) {
        return true;
      }
    }
  }
  return false;
}

// Defaults are shared unless they name an asset, whose name changes.
static bool copy_defaults(mdl_copier *self, const mdl_element **slot) {
  const mdl_attr *const *rows = mdl_reference_rows(self->into->history, *slot);
  if (!rows || !names_something(rows, *slot)) {
    return rows != NULL;
  }
  mdl_element *copy = mdl_element_clone(self->into->spec->arena, *slot);
  *slot = copy;
  return copy && mdl_adapt_copy(self, copy, false);
}

static bool copy_class(mdl_copier *self, const mdl_class *original) {
  mdl_spec *spec = self->into->spec;
  const mdl_class *inherited = mdl_class_parent(original);
  mdl_class *parent = inherited ? self->classes[inherited->base.index] : spec->root->main_class;
  const char *name = free_name(self, original->base.name);
  mdl_class *copy =
      name ? mdl_spec_add_class(spec, parent, name, mdl_copied_loc(self, original->base.loc))
           : NULL;
  self->classes[original->base.index] = copy;
  for (size_t kind = 0; copy && kind < MDL_OBJ_COUNT; kind++) {
    if (inherited && inherited->defaults[kind] == original->defaults[kind]) {
      continue;
    }
    copy->defaults[kind] = original->defaults[kind];
    if (copy->defaults[kind] && !copy_defaults(self, &copy->defaults[kind])) {
      return false;
    }
  }
  return copy != NULL;
}

void mdl_settle_borrowed_classes(const mdl_assembly *self) {
  const mdl_spec *spec = self->spec;
  mdl_element *world = &spec->root->world->base;
  for (mdl_element *each = world; self->models.count && each;
       each = mdl_element_next(each, world)) {
    if (each->default_class && !each->default_class->base.parent) {
      const mdl_class *copy = mdl_names_find(&spec->classes, each->default_class->base.name);
      each->default_class = copy ? copy : spec->root->main_class;
    }
  }
}

bool mdl_copy_classes(mdl_copier *self) {
  mdl_element *top = &self->from->spec->root->main_class->base;
  int32_t count = 0;
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    each->index = count++;
  }
  self->into->element_count += (uint64_t)count;
  self->classes = MDL_NEW(&self->into->history->arena, mdl_class *, (size_t)count);
  bool ok = self->classes != NULL;
  for (const mdl_element *each = top; ok && each; each = mdl_element_next(each, top)) {
    ok = copy_class(self, (const mdl_class *)each);
  }
  return ok;
}
