// The files that the elements of a spec name.
#ifndef MDL_SPEC_FILES_H
#define MDL_SPEC_FILES_H

#include <stdbool.h>

#include "spec/spec.h"

// One attribute that names a file. Several may name the same.
typedef struct mdl_file_use {
  mdl_element *element;
  const mdl_attr *attr;
  const char *path;  // where it is sought; it need not exist
} mdl_file_use;

typedef MDL_VECTOR(mdl_file_use) mdl_file_uses;

// Append every use, in the order of the tree. In a canonical spec these are just the assets' files.
// False when memory is refused.
bool mdl_spec_file_uses(const mdl_spec *spec, mdl_arena *arena, mdl_file_uses *uses);

#endif
