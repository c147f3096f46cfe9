// The round-trip harness.
#ifndef MDL_API_ROUNDTRIP_H
#define MDL_API_ROUNDTRIP_H

#include "base/context.h"
#include "libmodel/spec.h"

// Whether `saved`, as a file beside the source of `spec`, reloads to `model` and to `spec`, and
// saves to itself. The context is the spec's.
mdl_verdict mdl_verify_saved(const mdl_context *context, const mdl_spec *spec,
                             const mdl_model *model, const mdl_bytes *saved, char *difference,
                             size_t size);

#endif
