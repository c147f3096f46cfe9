// Checks that a model from outside can be read without leaving its arrays.
#ifndef MDL_MODEL_VALIDATE_H
#define MDL_MODEL_VALIDATE_H

#include <stdbool.h>

#include "base/diag.h"
#include "model/layout.h"

// Report, at `loc`, the first fault of every array that has one. Real numbers are not judged.
bool mdl_model_validate(const mdl_model *model, mdl_diags *diags, mdl_loc loc);

typedef struct mdl_validator {
  const mdl_model *model;
  mdl_diags *diags;
  mdl_loc loc;
} mdl_validator;

// Report that item `index` of an array is not as `expected` says. Returns false.
bool mdl_reject_item(const mdl_validator *validator, mdl_array_id array, int64_t index,
                     const char *expected);

// The rules that the schema cannot state. They rely on all those that it can.
bool mdl_validate_elements(const mdl_validator *validator);
bool mdl_validate_geometry(const mdl_validator *validator);

#endif
