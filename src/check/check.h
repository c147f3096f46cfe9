// Warnings for what loads but is probably wrong. docs/checks.md gives the rules.
//
// Where a function returns a bool, false means that memory was refused.
#ifndef MDL_CHECK_CHECK_H
#define MDL_CHECK_CHECK_H

#include <stdbool.h>

#include "model/model.h"
#include "spec/report.h"

// What lowering would hide: a keyframe before it is padded.
typedef struct mdl_written_keys {
  MDL_VECTOR(mdl_key) keys;
  size_t own_positions;  // of the file's own joints, without those that macros will add
} mdl_written_keys;

// Check a spec that is not yet lowered, but whose assets have their names, and fill the empty
// `written` in the spec's arena.
bool mdl_check_source(const mdl_context *context, const mdl_spec *spec, mdl_written_keys *written);

typedef struct mdl_checked {
  const mdl_context *context;
  const mdl_model *model;
  const mdl_spec *spec;             // what the model was compiled from, or NULL
  const mdl_written_keys *written;  // NULL if the spec is
  mdl_loc file;                     // where to report if there is no spec
} mdl_checked;

bool mdl_check_model(const mdl_checked *checked);

#endif
