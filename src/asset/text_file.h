// The text of an OBJ, STL or Gmsh file, without what editors and file transfers put around it.
#ifndef MDL_ASSET_TEXT_FILE_H
#define MDL_ASSET_TEXT_FILE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"

typedef struct mdl_text_file {
  const char *text;  // not terminated
  size_t size;
  size_t padding;        // NUL and Ctrl-Z bytes that followed it
  mdl_buffer converted;  // holds the text of a UTF-16 file; the caller frees it
} mdl_text_file;

// Leave out a byte-order mark and padding. UTF-16 is converted as far as it is valid. False only
// when memory is refused.
bool mdl_text_file_of(mdl_heap *heap, const char *bytes, size_t size, mdl_text_file *file);

#endif
