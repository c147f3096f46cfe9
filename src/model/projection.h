// What one release sees of a model: which sizes and arrays, in what order, and stored how.
#ifndef MDL_MODEL_PROJECTION_H
#define MDL_MODEL_PROJECTION_H

#include "model/layout.h"

// The bytes that a size takes in a file.
size_t mdl_size_width(mdl_release release, mdl_size_id size);

// The size at the first place from `*place` on that the release has; none past the last.
mdl_size_id mdl_next_stored_size(mdl_release release, size_t *place);

// An array as the model's release has it.
typedef struct mdl_stored_array {
  size_t next_place;
  const mdl_member *member;
  const char *name;
  mdl_scalar type;
  size_t bytes;
  bool converted;  // its items differ from those in memory, by type or by the numbers of keywords
} mdl_stored_array;

// Step to the next array of the model's file; start from a zeroed struct. Requires checked sizes.
bool mdl_next_stored_array(const mdl_model *model, mdl_stored_array *stored);

// Copy an array from the model to the bytes of a file, or back. These need no alignment.
void mdl_store_array(const mdl_model *model, const mdl_stored_array *stored, void *bytes);
void mdl_restore_array(mdl_model *model, const mdl_stored_array *stored, const void *bytes);

// Give what the model's release lacks the values that mean the same: first the sizes, and the rest
// once it is allocated.
void mdl_complete_sizes(mdl_model *model);
void mdl_complete_members(mdl_model *model);

// The value that nbuffer must have. Requires checked sizes.
int64_t mdl_model_buffer_size(const mdl_model *model);

#endif
