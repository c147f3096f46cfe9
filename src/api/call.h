// What every public entry point does first and last.
#ifndef MDL_API_CALL_H
#define MDL_API_CALL_H

#include <stdbool.h>

#include "base/context.h"

// It points into itself, so it must not move between begin and end.
typedef struct mdl_call {
  mdl_context context;
  mdl_options options;
  mdl_heap heap;
  mdl_diags *discarded;  // stands in for the caller's NULL
} mdl_call;

// Resolve the options and make a heap; `options` and `diags` may be NULL. After a failure there is
// nothing to end. A call on an object with a heap of its own may point `context.heap` at that.
bool mdl_call_begin(mdl_call *call, const mdl_options *options, mdl_diags *diags);

// Return `ok`. A failed call reports the fault of `context.heap`; either way the fault is cleared.
bool mdl_call_end(mdl_call *call, bool ok);

// Release a result that lives in its own arena, together with that arena's heap.
void mdl_free_own_arena(mdl_arena arena, const mdl_heap *heap);

#endif
