// The part of flexes in MuJoCo's estimate of the memory that a simulation needs.
#ifndef MDL_DERIVE_FLEX_MEMORY_H
#define MDL_DERIVE_FLEX_MEMORY_H

#include "derive/steps.h"

typedef struct mdl_flex_memory {
  double dofs;   // that need no place in dense matrices
  double bytes;  // that they need instead
} mdl_flex_memory;

// For a model that may have `rows` constraint rows. False when memory is refused.
bool mdl_estimate_flex_memory(mdl_derivation *work, double rows, mdl_flex_memory *estimate);

#endif
