// What a caller can adjust: memory, file access, limits and threads.
#ifndef LIBMODEL_OPTIONS_H
#define LIBMODEL_OPTIONS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "export.h"

// Replaces malloc and free for specs, models and working memory. Both may be called from
// several threads at once. Blocks need malloc's alignment. `release` may be NULL, as for a pool.
typedef struct mdl_allocator {
  void *(*allocate)(void *user, size_t size);
  void (*release)(void *user, void *block);
  void *user;
} mdl_allocator;

// The contents of a file, lent to the library between `open` and `close`.
typedef struct mdl_file {
  const void *data;
  size_t size;
  void *handle;  // for the callbacks' own use
} mdl_file;

// Replaces the file system for every read. Both may be called from several threads at once.
typedef struct mdl_files {
  // Fill `file` and return 0, or return an errno value such as ENOENT.
  int (*open)(void *user, const char *path, mdl_file *file);
  void (*close)(void *user, mdl_file *file);
  void *user;
} mdl_files;

// Follows the one step that can take long: the simulation that finds actuators' length ranges.
// `report` is called with `done` at 0 first and at `total` last, and often in between. Calls come
// from any thread, but for one model one at a time.
typedef struct mdl_progress {
  void (*report)(void *user, size_t done, size_t total);
  void *user;
} mdl_progress;

// Told, on the calling thread, each time a stage of the work has ended, so that the caller can time
// it. A name such as "lower" or "meshes" is static text for people; it may change, and may recur.
typedef struct mdl_observer {
  void (*stage_ended)(void *user, const char *stage);
  void *user;
} mdl_observer;

typedef struct mdl_cache mdl_cache;
typedef struct mdl_inputs mdl_inputs;
typedef struct mdl_memory_files mdl_memory_files;
typedef struct mdl_plugins mdl_plugins;

// How a URDF is read. MJCF is not affected.
typedef enum mdl_urdf_flag {
  MDL_URDF_LIKE_MUJOCO = 1 << 0,   // as MuJoCo does, even where the URDF specification differs
  MDL_URDF_KEEP_VISUALS = 1 << 1,  // do not discard <visual> shapes
  MDL_URDF_KEEP_FIXED = 1 << 2,    // do not fuse fixed links into their parents
} mdl_urdf_flag;

// Start from MDL_OPTIONS_INIT. A zero member selects the default, and NULL options select all
// defaults. What the members point to must outlive everything made with them.
typedef struct mdl_options {
  size_t size;  // of this struct, so that it can grow
  const mdl_allocator *allocator;
  const mdl_files *files;
  uint64_t threads;            // most threads to use; default: one for each core
  uint64_t max_memory;         // bytes held by one spec, or by one compilation
  uint64_t max_file_size;      // bytes of one file, with all that it includes
  uint64_t max_depth;          // nesting of elements
  uint64_t max_file_depth;     // nesting of included and attached files
  uint64_t max_includes;       // files spliced into one file, counting repeats
  uint64_t max_elements;       // elements once every macro is expanded
  uint64_t max_asset_size;     // vertices, faces, pixels or cells of one asset or flex
  const mdl_plugins *plugins;  // see plugins.h; default: MuJoCo's own
  const mdl_progress *progress;
  // The one folder in which files may be read or sought, with links followed; default: anywhere.
  // It governs the file system, so `files` replaces it too.
  const char *root;
  uint64_t urdf_flags;  // of mdl_urdf_flag
  // Where the package:// paths of a URDF lead, tried in this order before the folders that enclose
  // the file. The library reads no environment variable.
  const char *const *packages;  // "NAME=DIR" for each, then NULL
  const char *package_path;     // folders that are or hold packages, as in ROS_PACKAGE_PATH
  const char *prefix_path;      // folders with packages under share/, as in AMENT_PREFIX_PATH
  const mdl_observer *observer;
  uint64_t max_expansion;  // times its own size that an archive expands to, past 32 MiB
  // The members below are read only if `size` is set.
  uint64_t release;    // of MuJoCo, as an mdl_release; see releases.h. Default: 3.12.0
  mdl_inputs *inputs;  // protects the files that are read; see inputs.h. Default: no protection
  mdl_cache *cache;    // of finished assets; see cache.h. Default: none
  const mdl_memory_files *memory_files;  // see memory_files.h. Default: none
  // Not zero to build every convex hull with qhull, in MuJoCo's order, which is much slower.
  uint64_t qhull;
} mdl_options;

#define MDL_OPTIONS_INIT MDL_SIZED_INIT(mdl_options)

// The most threads that a call with these options, which may be NULL, would use.
MDL_API uint64_t mdl_thread_count(const mdl_options *options);

#endif
