// One change to a caller's spec, which is undone if it fails.
#ifndef MDL_API_SPEC_EDIT_H
#define MDL_API_SPEC_EDIT_H

#include "api/spec_home.h"

// It must not move between begin and end.
typedef struct mdl_edit {
  mdl_call call;
  const mdl_context *context;
  mdl_spec *spec;
  mdl_arena arena;  // also for the edit's own use
  size_t errors;
  MDL_VECTOR(struct mdl_snapshot) snapshots;
} mdl_edit;

// After a failure there is nothing to end.
bool mdl_edit_begin(mdl_edit *edit, mdl_spec *spec, mdl_diags *diags);

// Call this before changing an element, or its links. NULL is passed over.
bool mdl_edit_touch(mdl_edit *edit, mdl_element *element);

// Unless `ok` and no error was reported, put back every touched element and return false.
bool mdl_edit_end(mdl_edit *edit, bool ok);

#endif
