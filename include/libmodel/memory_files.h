// Files in memory that come before those on disk, as with MuJoCo's virtual file system.
//
// Put a set in `mdl_options.memory_files`. A path finds the file with the same last step, in any
// letter case; among several, the one whose name ends most like the path. Any number of calls may
// share a set while nothing changes it.
#ifndef LIBMODEL_MEMORY_FILES_H
#define LIBMODEL_MEMORY_FILES_H

#include <stdbool.h>
#include <stddef.h>

#include "export.h"
#include "options.h"

// An empty set; NULL when memory is refused. Of `options`, which may be NULL, it takes the
// allocator.
MDL_API mdl_memory_files *mdl_memory_files_new(const mdl_options *options);

// Accepts NULL.
MDL_API void mdl_memory_files_free(mdl_memory_files *files);

// Add a file, or replace the one of that name. `data` is borrowed, and must not change. False when
// memory is refused.
MDL_API bool mdl_memory_files_add(mdl_memory_files *files, const char *name, const void *data,
                                  size_t size);

// The same for every file of `from`, without reading them again.
MDL_API bool mdl_memory_files_add_all(mdl_memory_files *files, const mdl_memory_files *from);

#endif
