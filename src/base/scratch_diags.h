// A list for the diagnostics of a step whose reports are merged later, or never shown.
#ifndef MDL_BASE_SCRATCH_DIAGS_H
#define MDL_BASE_SCRATCH_DIAGS_H

#include "base/diag.h"

// A list has memory of its own, but `heap` remembers a refusal of that like any other. The caller
// frees the result, which is NULL after one.
static inline mdl_diags *mdl_scratch_diags(mdl_heap *heap) {
  mdl_diags *diags = mdl_diags_new();
  if (!diags) {
    heap->fault = MDL_HEAP_EXHAUSTED;
  }
  return diags;
}

#endif
