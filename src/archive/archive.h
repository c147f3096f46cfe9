// An MJZ archive as a folder in memory: the entry `a.stl` of `arm.mjz` is the file `arm.mjz/a.stl`.
#ifndef MDL_ARCHIVE_ARCHIVE_H
#define MDL_ARCHIVE_ARCHIVE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/context.h"
#include "base/names.h"

typedef struct mdl_archive {
  mdl_files files;     // serve the entries, and refuse every path outside the archive
  const char *root;    // the path of the model's own file
  const char *folder;  // the archive's path and a slash
  mdl_names entries;
} mdl_archive;

// Expand the archive `data`, which is called `path`, into `arena`. NULL after a failure.
mdl_archive *mdl_archive_open(const mdl_context *context, mdl_arena *arena, const char *path,
                              const void *data, size_t size);

#endif
