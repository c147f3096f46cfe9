// A compiled model: the sizes and arrays of MuJoCo's mjModel, under the same names.
//
// A model never changes, so any number of threads may read it. Pointers into it last until it is
// freed. Unless a function says otherwise, pointer arguments must not be NULL.
#ifndef LIBMODEL_MODEL_H
#define LIBMODEL_MODEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "diagnostics.h"
#include "export.h"
#include "options.h"

typedef struct mdl_model mdl_model;

typedef enum mdl_scalar {
  MDL_SCALAR_DOUBLE = 1,
  MDL_SCALAR_FLOAT,
  MDL_SCALAR_INT32,
  MDL_SCALAR_INT64,
  MDL_SCALAR_BYTE,  // uint8_t
  MDL_SCALAR_BOOL,  // uint8_t, 0 or 1
  MDL_SCALAR_CHAR
} mdl_scalar;

// Release a model. Accepts NULL.
MDL_API void mdl_model_free(mdl_model *model);

#endif
