// Binding keyframes, and making their vectors anew.
#include "api/spec_keys.h"

#include <string.h>

#include "api/spec_home.h"
#include "api/spec_layout.h"
#include "base/scratch_diags.h"
#include "lower/lower.h"
#include "spec/copy.h"

_Static_assert((int)MDL_FOLLOWING_VECTORS == (int)MDL_KEY_FIELDS, "one for each field of a key");

typedef struct key_pair {
  const mdl_element *original;
  mdl_key *lowered;  // NULL if lowering has dropped it
} key_pair;

// One spec, lowered for the sake of its keys.
typedef struct lowering {
  mdl_arena arena;
  MDL_VECTOR(key_pair) keys;
  mdl_key_layout layout;
} lowering;

static mdl_bound_key *binding_of(const mdl_spec *spec, const mdl_element *key) {
  return mdl_names_find(&mdl_home_of(spec)->keys.keys, mdl_identify(key).text);
}

static mdl_reals *bound_vector(const mdl_spec *spec, const mdl_element *element,
                               const mdl_attr *attr) {
  mdl_bound_key *bound = mdl_is(element, MDL_TAG_KEY) ? binding_of(spec, element) : NULL;
  for (mdl_key_field field = 0; bound && field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
    if (mdl_element_row(element, mdl_key_vector((mdl_key *)element, field))->member ==
        attr->member) {
      return &bound->vectors[field];
    }
  }
  return NULL;
}

bool mdl_keys_are_bound(const mdl_spec *spec, const mdl_element *element, const mdl_attr *attr) {
  const mdl_reals *vector = bound_vector(spec, element, attr);
  return vector && vector->count;
}

void mdl_keys_unbind(mdl_spec *spec, const mdl_element *element, const mdl_attr *attr) {
  mdl_reals *vector = bound_vector(spec, element, attr);
  if (vector) {
    *vector = (mdl_reals){0};
  }
}

// Lowering would take a bound vector for the new model's, so it must not see one.
static bool take_out_bound(lowering *self, const mdl_spec *spec, mdl_spec *target) {
  mdl_element *twin = target->root->keyframe->first_child;
  for (const mdl_element *key = spec->root->keyframe->first_child; key;
       key = key->next, twin = twin->next) {
    const mdl_bound_key *bound = binding_of(spec, key);
    for (mdl_key_field field = 0; bound && field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      if (bound->vectors[field].count) {
        *mdl_key_vector((mdl_key *)twin, field) = (mdl_reals){0};
      }
    }
    if (!MDL_PUSH(&self->arena, &self->keys, (key_pair){key, (mdl_key *)twin})) {
      return false;
    }
  }
  return true;
}

// The part of a holder whose width has changed is at rest, as a new holder's is.
static bool remake(const mdl_key_layout *layout, const mdl_names *old_places, mdl_key_field field,
                   mdl_reals old, mdl_arena *arena, mdl_reals *vector) {
  const size_t size = layout->sizes[field];
  double *values = mdl_arena_copy(arena, layout->rest[field], size, sizeof *values);
  const size_t half = field % MDL_HELD_FIELDS;
  for (size_t i = 0; values && i < layout->places.count; i++) {
    const mdl_key_place *now = &layout->places.items[i];
    const mdl_key_place *then =
        now->field == field - half ? mdl_names_find(old_places, now->identity) : NULL;
    if (then && then->widths[half] == now->widths[half]) {
      memcpy(values + now->addresses[half], old.items + then->addresses[half],
             now->widths[half] * sizeof *values);
    }
  }
  *vector = (mdl_reals){size ? values : NULL, values ? size : 0};
  return values != NULL;
}

static bool put_back_bound(lowering *self, const mdl_spec *spec, mdl_spec *target) {
  for (key_pair *pair = self->keys.items; pair < self->keys.items + self->keys.count; pair++) {
    // A replicate replaces each key by a copy.
    if (!mdl_is_enrolled(target, &pair->lowered->base)) {
      pair->lowered = mdl_spec_find(target, MDL_OBJ_KEY, pair->original->name);
    }
    const mdl_bound_key *bound = pair->lowered ? binding_of(spec, pair->original) : NULL;
    for (mdl_key_field field = 0; bound && field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      if (bound->vectors[field].count &&
          !remake(&self->layout, &mdl_home_of(spec)->keys.places, field, bound->vectors[field],
                  target->arena, mdl_key_vector(pair->lowered, field))) {
        return false;
      }
    }
  }
  return true;
}

static bool lower(lowering *self, const mdl_context *context, const mdl_spec *spec,
                  mdl_spec *target) {
  mdl_twins holders = {0};
  return mdl_pair_holders(&self->arena, spec, target, &holders) &&
         take_out_bound(self, spec, target) && mdl_lower(context, target) &&
         mdl_lay_out_keys(context, &self->arena, target, &holders, &self->layout) &&
         (!self->keys.count || put_back_bound(self, spec, target));
}

bool mdl_lower_with_keys(const mdl_context *context, const mdl_spec *spec, mdl_spec *target) {
  if (!mdl_home_of(spec)->keys.keys.count) {
    return mdl_lower(context, target);
  }
  lowering self = {.arena = {.heap = context->heap}};
  const bool ok = lower(&self, context, spec, target);
  mdl_arena_free(&self.arena);
  return ok;
}

// The model may be half built, so its mistakes are no news.
static bool lower_quietly(lowering *self, const mdl_context *context, const mdl_spec *spec) {
  mdl_context quiet = *context;
  quiet.diags = mdl_scratch_diags(context->heap);
  mdl_spec *copy = quiet.diags ? mdl_spec_copy(&self->arena, spec) : NULL;
  const bool ok = copy && lower(self, &quiet, spec, copy);
  mdl_diags_free(quiet.diags);
  return ok;
}

static bool has_unbound_vector(const mdl_spec *spec) {
  MDL_EACH_CHILD (mdl_key, key, spec->root->keyframe, MDL_TAG_KEY) {
    const mdl_bound_key *bound = binding_of(spec, &key->base);
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      if (mdl_key_vector(key, field)->count && !(bound && bound->vectors[field].count)) {
        return true;
      }
    }
  }
  return false;
}

static bool note_places(const mdl_key_layout *layout, mdl_key_bindings *bindings) {
  mdl_arena *arena = &bindings->arena;
  for (size_t i = 0; i < layout->places.count; i++) {
    mdl_key_place *place = mdl_arena_copy(arena, &layout->places.items[i], 1, sizeof *place);
    const char *identity = place ? mdl_arena_string(arena, place->identity) : NULL;
    if (!identity || !mdl_names_add(&bindings->places, arena, identity, place)) {
      return false;
    }
    place->identity = identity;
  }
  return true;
}

static bool note_key(const mdl_spec *spec, const mdl_key_layout *layout, key_pair pair,
                     mdl_key_bindings *bindings) {
  mdl_arena *arena = &bindings->arena;
  mdl_bound_key *bound = MDL_NEW(arena, mdl_bound_key, 1);
  const char *identity = mdl_arena_string(arena, mdl_identify(pair.original).text);
  if (!bound || !identity || !mdl_names_add(&bindings->keys, arena, identity, bound)) {
    return false;
  }
  const mdl_bound_key *earlier = binding_of(spec, pair.original);
  for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
    const mdl_reals *vector = mdl_key_vector(pair.lowered, field);
    if (vector->count == layout->sizes[field] && vector->count) {
      bound->vectors[field] = (mdl_reals){
          mdl_arena_copy(arena, vector->items, vector->count, sizeof(double)), vector->count};
    } else if (earlier && earlier->vectors[field].count) {
      // All its holders are gone, and what it was written with must not come back.
      *mdl_key_vector((mdl_key *)pair.original, field) = (mdl_reals){0};
    }
  }
  return !arena->heap->fault;
}

bool mdl_keys_bind(const mdl_context *context, mdl_spec *spec) {
  if (!has_unbound_vector(spec)) {
    return true;
  }
  lowering self = {.arena = {.heap = context->heap}};
  mdl_key_bindings fresh = {.arena = {.heap = context->heap}};
  bool ok = lower_quietly(&self, context, spec) && note_places(&self.layout, &fresh);
  for (size_t i = 0; ok && i < self.keys.count; i++) {
    ok = !self.keys.items[i].lowered || note_key(spec, &self.layout, self.keys.items[i], &fresh);
  }
  mdl_spec_home *home = mdl_home_of(spec);
  mdl_arena_free(ok ? &home->keys.arena : &fresh.arena);
  if (ok) {
    home->keys = fresh;
    spec->root->owner = spec;
  }
  mdl_arena_free(&self.arena);
  return !context->heap->fault;
}

bool mdl_keys_bring_up_to_date(const mdl_context *context, const mdl_spec *spec, mdl_spec *copy) {
  lowering self = {.arena = {.heap = context->heap}};
  const bool lowered = mdl_home_of(spec)->keys.keys.count && lower_quietly(&self, context, spec);
  mdl_element *twin = copy->root->keyframe->first_child;
  for (size_t i = 0; lowered && i < self.keys.count; i++, twin = twin->next) {
    const key_pair pair = self.keys.items[i];
    const mdl_bound_key *bound = pair.lowered ? binding_of(spec, pair.original) : NULL;
    for (mdl_key_field field = 0; bound && field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      const mdl_reals *now = mdl_key_vector(pair.lowered, field);
      if (bound->vectors[field].count) {
        *mdl_key_vector((mdl_key *)twin, field) = (mdl_reals){
            mdl_arena_copy(copy->arena, now->items, now->count, sizeof(double)), now->count};
      }
    }
  }
  mdl_arena_free(&self.arena);
  return !context->heap->fault && !copy->arena->heap->fault;
}
