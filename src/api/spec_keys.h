// Keyframes that follow their joints, actuators and mocap bodies through edits.
//
// Before the first edit that can move addresses, each vector is bound: its values are noted with
// the elements that they belong to. Lowering then makes the vector anew from those, so edits cost
// nothing more, and a new joint gets the rest value that it has by then.
#ifndef MDL_API_SPEC_KEYS_H
#define MDL_API_SPEC_KEYS_H

#include "spec/spec.h"

enum { MDL_FOLLOWING_VECTORS = 6 };  // qpos, qvel, act, ctrl, mpos and mquat

typedef struct mdl_bound_key {
  mdl_reals vectors[MDL_FOLLOWING_VECTORS];  // empty unless bound
} mdl_bound_key;

// All zero, with a heap for the arena, has nothing bound.
typedef struct mdl_key_bindings {
  mdl_arena arena;
  mdl_names places;  // of the holders in the vectors, by identity
  mdl_names keys;    // of mdl_bound_key, by identity
} mdl_key_bindings;

// Call this before an edit that can move addresses. A vector that is too long for the model stays
// as it is written. False only when memory is refused.
bool mdl_keys_bind(const mdl_context *context, mdl_spec *spec);

// After the member `attr` of `element` was set, it is no longer bound.
void mdl_keys_unbind(mdl_spec *spec, const mdl_element *element, const mdl_attr *attr);

bool mdl_keys_are_bound(const mdl_spec *spec, const mdl_element *element, const mdl_attr *attr);

// Lower `target`, which is `spec` itself or a fresh copy, and give it the bound vectors. Returns as
// mdl_lower does.
bool mdl_lower_with_keys(const mdl_context *context, const mdl_spec *spec, mdl_spec *target);

// Give `copy`, a fresh copy of `spec`, the vectors that lowering would, in its own arena. If the
// spec cannot be lowered, they stay as they were written. False only when memory is refused.
bool mdl_keys_bring_up_to_date(const mdl_context *context, const mdl_spec *spec, mdl_spec *copy);

#endif
