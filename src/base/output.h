// Writing a file so that a failure leaves the old one whole.
#ifndef MDL_BASE_OUTPUT_H
#define MDL_BASE_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/context.h"

typedef struct mdl_piece {
  const void *data;
  size_t size;
} mdl_piece;

// Write the pieces, in order, to a temporary file and rename it to `path`, following links and
// keeping an existing file's permissions. A device or pipe is written in place.
bool mdl_output_write(const mdl_context *context, const char *path, const mdl_piece *pieces,
                      size_t count);

#endif
