// Paths as text. Nothing here touches the file system. Results are NULL when memory is refused.
#ifndef MDL_BASE_PATH_H
#define MDL_BASE_PATH_H

#include <stdbool.h>

#include "base/arena.h"

// Whether the path starts with a slash, a backslash, a drive letter or a scheme.
bool mdl_path_is_absolute(const char *path);

// With forward slashes, and without the `.` and `dir/..` steps, as MuJoCo stores paths.
char *mdl_path_clean(mdl_arena *arena, const char *path);

// `path` cleaned, under `folder` unless it is absolute. `folder` may be NULL or empty. It is the
// system's text and not a model's, so a backslash in it is part of a name.
char *mdl_path_join(mdl_arena *arena, const char *folder, const char *path);

// Everything up to and including the last separator; empty if there is none.
char *mdl_path_folder(mdl_arena *arena, const char *path);

// What follows the last separator.
const char *mdl_path_name(const char *path);

// The name without its extension.
char *mdl_path_stem(mdl_arena *arena, const char *path);

// Whether the name ends in `extension`, such as ".stl", in any letter case.
bool mdl_path_has_extension(const char *path, const char *extension);

// The way from `folder` to `target`, both absolute and clean; empty when they are the same.
char *mdl_path_relative(mdl_arena *arena, const char *folder, const char *target);

#endif
