// Warnings for what loads but is probably wrong. docs/checks.md gives the rules.
#ifndef MDL_CHECK_CHECK_H
#define MDL_CHECK_CHECK_H

#include <stdbool.h>

#include "model/model.h"
#include "spec/report.h"

// These three take a spec that is not yet lowered, but whose assets have their names.
void mdl_check_angles(const mdl_context *context, const mdl_spec *spec);
void mdl_check_effects(const mdl_context *context, const mdl_spec *spec);

// False when memory is refused.
bool mdl_check_uses(const mdl_context *context, const mdl_spec *spec);

typedef struct mdl_checked {
  const mdl_context *context;
  const mdl_model *model;
  const mdl_spec *spec;  // what the model was compiled from, or NULL
  mdl_loc file;          // where to report if there is no spec
} mdl_checked;

void mdl_check_physics(const mdl_checked *checked);

#endif
