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

// Read a child into `parent`. NULL after a failure, which is reported.
mdl_element *mdl_edit_add(mdl_edit *edit, mdl_element *parent, const char *tag,
                          const char *const *attributes);

// Take an element out of the tree.
bool mdl_edit_unlink(mdl_edit *edit, mdl_element *element);

// Give what has changed in a class's defaults to the classes and elements that inherit it.
bool mdl_edit_pass_on(mdl_edit *edit, const mdl_element *before, const mdl_element *after);

// Such a list is read into the edit's arena, and kept as the edit's last step, which frees the list
// that it replaces.
bool mdl_is_replaceable_list(const mdl_element *element, const mdl_attr *attr);
bool mdl_edit_keep_list(mdl_edit *edit, mdl_element *element, const mdl_attr *attr);

// Whether no error has been reported since the edit began.
bool mdl_edit_is_sound(const mdl_edit *edit);

// Unless `ok` and no error was reported, put back every touched element and return false.
bool mdl_edit_end(mdl_edit *edit, bool ok);

#endif
