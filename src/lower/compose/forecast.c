// Estimating the size of the expanded tree, so that a huge one is refused before any is made.
#include <math.h>

#include "lower/compose/macros.h"
#include "spec/capacity.h"

// A cable has at least a body, a geom and a joint for each point.
enum { CABLE_ELEMENTS = 3 };

typedef struct amount {
  double elements;
  double bodies;  // without the world
} amount;

// The running total of a file where an element starts and where it ends.
typedef struct extent {
  amount start;
  amount end;
  bool closed;
} extent;

typedef struct forecast {
  const mdl_spec *spec;
  mdl_names models;
  mdl_names bodies;
  mdl_names frames;
  amount total;
  double baggage;  // classes and assets, which every attachment copies and no replicate does
  const mdl_element *crowding;  // the element with which the bodies became too many
} forecast;

typedef struct forecaster {
  const mdl_context *context;
  mdl_arena arena;
  MDL_VECTOR(forecast *) files;
  MDL_VECTOR(extent *) open;
} forecaster;

static amount between(amount start, amount end) {
  return (amount){end.elements - start.elements, end.bodies - start.bodies};
}

// What a macro generates or renames is not found, so this can be too low.
static amount attached_size(const forecast *file, const mdl_attach *attach) {
  const amount unknown = {.elements = 1};
  const forecast *child = attach->model ? mdl_names_find(&file->models, attach->model) : file;
  const char *name = attach->body ? attach->body : attach->frame;
  if (!child || !name) {
    return child && child != file ? child->total : unknown;
  }
  const extent *found = mdl_names_find(attach->body ? &child->bodies : &child->frames, name);
  return !found ? unknown : between(found->start, found->closed ? found->end : child->total);
}

static bool opens(const mdl_element *element) {
  return element->tag->kind == MDL_OBJ_BODY || element->tag->lax;
}

static amount own_size(const forecast *file, const mdl_element *element) {
  if (mdl_is(element, MDL_TAG_COMPOSITE)) {
    const double links = fmax(((const mdl_composite *)element)->count[0] - 1.0, 0);
    return (amount){.elements = CABLE_ELEMENTS * links};
  }
  return mdl_is(element, MDL_TAG_ATTACH) ? attached_size(file, (const mdl_attach *)element)
                                         : (amount){1, mdl_is(element, MDL_TAG_BODY)};
}

static bool open_element(forecaster *self, forecast *file, const mdl_element *element) {
  const amount start = file->total;
  const amount added = own_size(file, element);
  file->total.elements += added.elements;
  file->total.bodies += added.bodies;
  const char *model = mdl_is(element, MDL_TAG_ATTACH) ? ((const mdl_attach *)element)->model : NULL;
  const forecast *child = model ? mdl_names_find(&file->models, model) : NULL;
  file->baggage += child ? child->baggage : 0;
  if (!opens(element)) {
    return true;
  }
  extent *own = mdl_arena_copy(&self->arena, &(extent){.start = start}, 1, sizeof *own);
  mdl_names *names = mdl_is(element, MDL_TAG_FRAME) ? &file->frames : &file->bodies;
  return own && MDL_PUSH(&self->arena, &self->open, own) &&
         (!element->name || mdl_names_add(names, &self->arena, element->name, own));
}

static bool close_element(forecaster *self, forecast *file, const mdl_element *element) {
  if (opens(element) && self->open.count) {
    extent *own = self->open.items[--self->open.count];
    if (mdl_is(element, MDL_TAG_REPLICATE)) {
      const amount contents = between(own->start, file->total);
      const double more = fmax(((const mdl_replicate *)element)->count, 0) - 1;
      // Contents that get no copy are expanded all the same, and only then left out.
      file->total.elements += contents.elements * fmax(more, 0);
      file->total.bodies += contents.bodies * more;
    }
    own->end = file->total;
    own->closed = true;
  }
  if (file->total.bodies <= MDL_MAX_BODIES_AND_FLEXES) {
    file->crowding = NULL;
  } else if (!file->crowding) {
    file->crowding = element;
  }
  return mdl_elements_fit(self->context, element, file->total.elements + file->baggage);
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
static forecast *forecast_of(forecaster *self, const mdl_spec *spec) {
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
  file->baggage = (double)spec->classes.count - 1;
  for (const mdl_element *each = spec->root->asset->first_child; each; each = each->next) {
    file->baggage += !mdl_is(each, MDL_TAG_MODEL);
  }
  MDL_EACH_CHILD (const mdl_model_asset, asset, spec->root->asset, MDL_TAG_MODEL) {
    const char *name = asset->base.name;
    forecast *child = forecast_of(self, asset->spec);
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
  if (!copies_anything(spec)) {
    return true;
  }
  forecaster self = {.context = context, .arena = {.heap = context->heap}};
  const forecast *root = forecast_of(&self, spec);
  const bool ok =
      root && (!root->crowding || mdl_bodies_fit(context, root->crowding->loc, root->total.bodies));
  mdl_arena_free(&self.arena);
  return ok;
}
