// Writing files so that a failure or an interrupt leaves the old ones whole, and nothing else.
//
// Links are followed, and an existing file keeps its permissions. A device or pipe is written in
// place. A file on record in `options->inputs` is protected.
#ifndef MDL_BASE_OUTPUT_H
#define MDL_BASE_OUTPUT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/context.h"

typedef struct mdl_piece {
  const void *data;
  size_t size;
} mdl_piece;

// Write the pieces, in order, as one file in a folder that exists.
bool mdl_output_write(const mdl_context *context, const char *path, const mdl_piece *pieces,
                      size_t count);

// The same for pieces in memory from malloc that are not needed afterwards, and may lose their
// contents. Their pages go back to the system as they are written, so the file can use them.
bool mdl_output_write_and_discard(const mdl_context *context, const char *path,
                                  const mdl_piece *pieces, size_t count);

typedef struct mdl_output {
  const char *path;
  mdl_piece contents;
} mdl_output;

// Write all of the files or none, making the folders that they need. They appear in this order.
bool mdl_output_write_all(const mdl_context *context, const mdl_output *files, size_t count);

// Whether `path` is a pipe or a device. What goes there lies in no folder, like standard output.
bool mdl_output_is_stream(const char *path);

// Whether an entry of a folder is a temporary one of ours, as SIGKILL or a power cut can leave.
bool mdl_output_is_temporary(const char *name);

#endif
