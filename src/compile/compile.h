// From a canonical spec to a model. Compiling changes neither the spec nor any asset.
#ifndef MDL_COMPILE_COMPILE_H
#define MDL_COMPILE_COMPILE_H

#include <stdbool.h>

#include "model/model.h"
#include "spec/spec.h"

// Each needs a lowered, indexed spec. It reports every independent mistake, and fails also when
// the spec has a broken element.

// The finished model, or NULL.
mdl_model *mdl_compile(const mdl_context *context, const mdl_spec *spec);

// The same, with its assets left in the context's cache; see model/loans.h.
mdl_model *mdl_compile_borrowing(const mdl_context *context, const mdl_spec *spec);

// Find the same mistakes without the work that only the binary needs: hulls, bounding-volume
// trees, pixels, length ranges, and whatever takes a plugin's own code.
bool mdl_compile_check(const mdl_context *context, const mdl_spec *spec);

#endif
