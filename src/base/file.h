// Reading through the caller's callbacks or the file system. Safe from several threads, each with
// its own context.
#ifndef MDL_BASE_FILE_H
#define MDL_BASE_FILE_H

#include <stdbool.h>

#include "base/context.h"

// What the callbacks of an archive return, in place of an errno value, for a path outside it.
enum { MDL_OUTSIDE_ARCHIVE = -2 };

// Open the file that the XML at `loc` asks for; `what` is its role, static text such as "mesh". On
// failure, report the path tried and the cause. A file over the size limit, an empty file and a Git
// LFS pointer all fail here. A pipe is read only when `loc` is nowhere, that is, when the user
// named it.
bool mdl_file_open(const mdl_context *context, const char *path, mdl_loc loc, const char *what,
                   mdl_file *file);

// Also accepts a file that is all zero, as a failed open and this function leave it.
void mdl_file_close(const mdl_context *context, mdl_file *file);

// Reports nothing.
bool mdl_file_exists(const mdl_context *context, const char *path);

// An absolute, clean spelling of `path` with links resolved as far as it exists, so that two
// spellings of one file are equal. Under the caller's callbacks it is only cleaned.
char *mdl_file_identity(const mdl_context *context, mdl_arena *arena, const char *path);

// The folder from which the paths in the file at `path` start. It is absolute but keeps its links,
// because MuJoCo takes `..` as text: from `link/m.xml`, `../meshes` lies beside the link, and not
// beside its target. Under the caller's callbacks it is only cleaned.
char *mdl_file_folder(const mdl_context *context, mdl_arena *arena, const char *path);

#endif
