// Loading one file as several releases.
#ifndef MDL_API_MOVE_LOAD_H
#define MDL_API_MOVE_LOAD_H

#include "move/build.h"
#include "move/causes.h"

typedef struct mdl_subject_file {
  const mdl_context *context;
  const char *path;
  const void *data;  // stands for the file's contents, unless it is NULL
  size_t size;
  mdl_usage *usage;  // gains what each loaded spec uses; may be NULL
} mdl_subject_file;

// All zero is an empty one. It must not move.
typedef struct mdl_loaded {
  mdl_spec *spec;
  mdl_build build;
} mdl_loaded;

// The lowered spec, which the caller frees; NULL after a failure.
mdl_spec *mdl_load_as(const mdl_subject_file *file, mdl_release release, mdl_diags *diags);

// Also compile it. `diags`, which may be NULL, hears only of a failure. Free the result either way.
bool mdl_build_as(const mdl_subject_file *file, mdl_release release, mdl_loaded *loaded,
                  mdl_diags *diags);
void mdl_loaded_free(mdl_loaded *loaded);

// `file` must have a usage.
mdl_inquiry mdl_inquire(mdl_subject_file *file, const mdl_loaded *before, const mdl_loaded *after,
                        double tolerance);

#endif
