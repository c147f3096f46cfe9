// Where each joint, actuator and mocap body has its part of a keyframe, under an identity that
// lasts through edits.
#ifndef MDL_API_SPEC_LAYOUT_H
#define MDL_API_SPEC_LAYOUT_H

#include "lower/keyframes.h"
#include "spec/identity.h"

// An element of the caller's spec, and the one that stands for it in the spec that is lowered.
typedef struct mdl_twin {
  const mdl_element *original;
  const mdl_element *copy;
} mdl_twin;

typedef MDL_VECTOR(mdl_twin) mdl_twins;

typedef struct mdl_key_place {
  const char *identity;
  mdl_key_field field;  // the first of its two
  size_t addresses[MDL_HELD_FIELDS];
  size_t widths[MDL_HELD_FIELDS];
} mdl_key_place;

typedef struct mdl_key_layout {
  MDL_VECTOR(mdl_key_place) places;
  size_t sizes[MDL_KEY_FIELDS];
  double *rest[MDL_KEY_FIELDS];
} mdl_key_layout;

// Call this before `copy`, which may be `spec` itself, is lowered. Here and below, false means that
// memory was refused.
bool mdl_pair_holders(mdl_arena *arena, const mdl_spec *spec, const mdl_spec *copy,
                      mdl_twins *holders);

bool mdl_lay_out_keys(const mdl_context *context, mdl_arena *arena, const mdl_spec *lowered,
                      const mdl_twins *holders, mdl_key_layout *layout);

// Whether the element was in the spec when that was last indexed.
static inline bool mdl_is_enrolled(const mdl_spec *spec, const mdl_element *element) {
  const mdl_object kind = element->tag->kind;
  return (size_t)element->index < mdl_spec_count(spec, kind) &&
         mdl_spec_at(spec, kind, (size_t)element->index) == element;
}

#endif
