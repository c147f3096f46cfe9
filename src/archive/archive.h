// An MJZ archive as a folder in memory: the entry `a.stl` of `arm.mjz` is the file `arm.mjz/a.stl`.
// For meshdir="../meshes", MuJoCo writes entries such as `../meshes/a.stl`. That is the file
// `meshes/a.stl`, in memory like the rest: no path leads from an archive to the disk.
#ifndef MDL_ARCHIVE_ARCHIVE_H
#define MDL_ARCHIVE_ARCHIVE_H

#include <stdbool.h>
#include <stddef.h>

#include "base/context.h"
#include "base/names.h"

typedef struct mdl_archive {
  mdl_files files;     // serve the entries, and refuse every other path
  const char *root;    // the path of the model's own file
  const char *folder;  // the archive's path and a slash
  const char *path;
  mdl_names entries;  // by the path of the file that each stands for
  const struct mdl_archive_entry *listed;
  size_t count;
} mdl_archive;

// Expand the archive `data`, which is called `path`, into `arena`. NULL after a failure.
mdl_archive *mdl_archive_open(const mdl_context *context, mdl_arena *arena, const char *path,
                              const void *data, size_t size);

// Refuse each entry outside the root that has not been sought through `files`. Only an archive made
// to escape its folder has one.
bool mdl_archive_check_strays(const mdl_context *context, const mdl_archive *archive);

// Whether an archive of `packed` bytes may expand to `expanded`.
bool mdl_archive_expansion_fits(const mdl_options *options, uint64_t packed, uint64_t expanded);

#endif
