// A spec that can be lowered without changing the original.
#ifndef MDL_SPEC_COPY_H
#define MDL_SPEC_COPY_H

#include "spec/spec.h"

// Copy the elements, classes and model assets into `arena`. Strings, lists and sources are shared,
// so the original must outlive the copy. NULL when memory is refused.
mdl_spec *mdl_spec_copy(mdl_arena *arena, const mdl_spec *spec);

// Make such a copy independent of the original, with `assets` for its decoded files. False when
// memory is refused.
bool mdl_spec_detach(mdl_spec *copy, struct mdl_asset_cache *assets);

#endif
