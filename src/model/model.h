// Building a model: a pass sets the sizes that it knows, allocates, and fills its arrays.
//
// The members of mdl_model are in the generated model_struct.h. One thread at a time may call
// these functions on a model. A failure is reported to the context that the model was made with,
// as a diagnostic or as its heap's fault.
#ifndef MDL_MODEL_MODEL_H
#define MDL_MODEL_MODEL_H

#include <stdbool.h>

#include "base/context.h"
#include "model/layout.h"

// A model of the context's release that is all zero, settings included. It has a heap of its own,
// with the allocator and limit of the context's. The context's heap and diagnostics must last until
// mdl_model_finish().
mdl_model *mdl_model_new(const mdl_context *context);

// Give zeroed storage to every array that has none and is no longer empty. An array whose rows
// have grown since moves, and keeps its contents.
bool mdl_model_allocate(mdl_model *model);

// Give one array, whose sizes are set, storage that is not zeroed, and return it. The caller
// fills all of it. Call this before mdl_model_allocate().
void *mdl_model_allocate_raw(mdl_model *model, mdl_array_id array);

// The same for several. Each keeps the rows that it had.
bool mdl_model_allocate_all_raw(mdl_model *model, const mdl_array_id *arrays, size_t count);

// Allocate what remains, give empty arrays a pointer, set nbuffer, convert what the release stores
// in another way, and let go of the context.
bool mdl_model_finish(mdl_model *model);

// Whether every size is within its range and every array within reach of an address.
bool mdl_model_check_sizes(const mdl_model *model, mdl_diags *diags, mdl_code code, mdl_loc loc);

// The items of an array of a finished model, as its release stores them.
const void *mdl_model_stored(const mdl_model *model, mdl_array_id array);

#endif
