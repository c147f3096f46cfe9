// Foreseeing the size of the expanded tree, so that a huge one is refused before any is made.
#include <math.h>

#include "lower/compose/macros.h"

// A cable has at least a body, a geom and a joint for each point.
enum { CABLE_ELEMENTS = 3 };

// The running total of a file where an element starts and where it ends.
typedef struct extent {
  double start;
  double end;  // negative while the element is open
} extent;

typedef struct forecast {
  const mdl_spec *spec;
  mdl_names models;
  mdl_names bodies;
  mdl_names frames;
  double total;
} forecast;

typedef struct forecaster {
  const mdl_context *context;
  mdl_arena arena;
  MDL_VECTOR(forecast *) files;
  MDL_VECTOR(extent *) open;
} forecaster;

// What a macro generates or renames is not found, so this can be too low.
static double attached_size(const forecast *file, const mdl_attach *attach) {
  const forecast *child = attach->model ? mdl_names_find(&file->models, attach->model) : file;
  const char *name = attach->body ? attach->body : attach->frame;
  if (!child || !name) {
    return child && child != file ? child->total : 1;
  }
  const extent *found = mdl_names_find(attach->body ? &child->bodies : &child->frames, name);
  return !found ? 1 : (found->end < 0 ? child->total : found->end) - found->start;
}

static bool opens(const mdl_element *element) {
  return element->tag->kind == MDL_OBJ_BODY || element->tag->lax;
}

static bool open_element(forecaster *self, forecast *file, const mdl_element *element) {
  const double start = file->total;
  if (mdl_is(element, MDL_TAG_COMPOSITE)) {
    file->total += CABLE_ELEMENTS * fmax(((const mdl_composite *)element)->count[0] - 1.0, 0);
  } else if (mdl_is(element, MDL_TAG_ATTACH)) {
    file->total += attached_size(file, (const mdl_attach *)element);
  } else {
    file->total++;
  }
  if (!opens(element)) {
    return true;
  }
  extent *own = mdl_arena_copy(&self->arena, &(extent){start, -1}, 1, sizeof *own);
  mdl_names *names = mdl_is(element, MDL_TAG_FRAME) ? &file->frames : &file->bodies;
  return own && MDL_PUSH(&self->arena, &self->open, own) &&
         (!element->name || mdl_names_add(names, &self->arena, element->name, own));
}

static bool close_element(forecaster *self, forecast *file, const mdl_element *element) {
  if (opens(element) && self->open.count) {
    extent *own = self->open.items[--self->open.count];
    if (mdl_is(element, MDL_TAG_REPLICATE)) {
      file->total += (file->total - own->start) * fmax(((mdl_replicate *)element)->count - 1.0, 0);
    }
    own->end = file->total;
  }
  return mdl_elements_fit(self->context, element, file->total);
}

static bool walk(forecaster *self, forecast *file) {
  const mdl_element *world = &file->spec->root->world->base;
  for (const mdl_element *element = world; element;) {
    if (!open_element(self, file, element)) {
      return false;
    }
    const mdl_element *next = element->first_child;
    for (; !next && element; element = element == world ? NULL : element->parent) {
      if (!close_element(self, file, element)) {
        return false;
      }
      next = element == world ? NULL : element->next;
    }
    element = next;
  }
  return true;
}

// It recurses once for each level of files, which reading has limited.
static forecast *foresee(forecaster *self, const mdl_spec *spec) {
  for (size_t i = 0; i < self->files.count; i++) {
    if (self->files.items[i]->spec == spec) {
      return self->files.items[i];
    }
  }
  forecast *file = MDL_NEW(&self->arena, forecast, 1);
  if (!file || !MDL_PUSH(&self->arena, &self->files, file)) {
    return NULL;
  }
  file->spec = spec;
  MDL_EACH_CHILD (const mdl_model_asset, asset, spec->root->asset, MDL_TAG_MODEL) {
    const char *name = asset->base.name;
    forecast *child = foresee(self, asset->spec);
    if (!child || (name && !mdl_names_add(&file->models, &self->arena, name, child))) {
      return NULL;
    }
  }
  return walk(self, file) ? file : NULL;
}

static bool copies_anything(const mdl_spec *spec) {
  const mdl_element *top = &spec->root->base;
  const mdl_element *element = top;
  while (element && !mdl_is(element, MDL_TAG_REPLICATE) && !mdl_is(element, MDL_TAG_ATTACH) &&
         !mdl_is(element, MDL_TAG_MODEL)) {
    element = mdl_element_next(element, top);
  }
  return element != NULL;
}

bool mdl_check_expansion(const mdl_context *context, const mdl_spec *spec) {
  forecaster self = {.context = context, .arena = {.heap = context->heap}};
  const bool ok = !copies_anything(spec) || foresee(&self, spec);
  mdl_arena_free(&self.arena);
  return ok;
}
