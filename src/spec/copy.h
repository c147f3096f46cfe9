// A spec that can be lowered without changing the original.
#ifndef MDL_SPEC_COPY_H
#define MDL_SPEC_COPY_H

#include "spec/spec.h"

// Copy the elements, classes and model assets into `arena`. Strings, lists and sources are shared,
// so the original must outlive the copy. NULL when memory is refused.
mdl_spec *mdl_spec_copy(mdl_arena *arena, const mdl_spec *spec);

#endif
