// Writing the MJCF that a careful person would: one file, with classes for what elements share, and
// the author's comments and spellings. docs/tidy.md has the details.
//
// `how`, `options` and `diags` may be NULL. On failure a function records why in `diags`.
#ifndef LIBMODEL_TIDY_H
#define LIBMODEL_TIDY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "options.h"
#include "spec.h"

// Start from MDL_TIDY_OPTIONS_INIT. A zero member selects the default.
typedef struct mdl_tidy_options {
  size_t size;  // of this struct, so that it can grow
  // The file that the text is meant for. Its paths work from that file's folder, which need not
  // exist yet. Default: a file beside the source.
  const char *path;
  uint32_t digits;  // round real numbers to so many significant digits, 1 to 17; default: exact
  bool no_classes;  // infer no classes, and leave those that there are alone
} mdl_tidy_options;

#define MDL_TIDY_OPTIONS_INIT MDL_SIZED_INIT(mdl_tidy_options)

// The text, and the asset files that came out of an MJB or an MJZ.
typedef struct mdl_tidied mdl_tidied;

// Tidy an MJCF, URDF, MJZ or MJB file. Unless it is rounded, the text has been shown to compile to
// the same binary as the source; from an MJB, each difference is a warning. An MJB is written for
// its own release unless `options` name one. The caller frees the result. NULL on failure.
MDL_API mdl_tidied *mdl_tidy(const char *path, const mdl_tidy_options *how,
                             const mdl_options *options, mdl_diags *diags);

// The same from memory, with `path` as in mdl_spec_load_memory.
MDL_API mdl_tidied *mdl_tidy_memory(const void *data, size_t size, const char *path,
                                    const mdl_tidy_options *how, const mdl_options *options,
                                    mdl_diags *diags);

// The same for a spec, with its edits. Its macros are expanded, and its spellings chosen afresh.
MDL_API mdl_tidied *mdl_spec_tidy(const mdl_spec *spec, const mdl_tidy_options *how,
                                  mdl_diags *diags);

// The result owns what these return.
MDL_API const mdl_bytes *mdl_tidied_text(const mdl_tidied *tidied);

// An asset's path starts from the folder of the text, as "assets/base.obj" does. Both are NULL past
// the last.
MDL_API size_t mdl_tidied_asset_count(const mdl_tidied *tidied);
MDL_API const char *mdl_tidied_asset_path(const mdl_tidied *tidied, size_t index);
MDL_API const mdl_bytes *mdl_tidied_asset(const mdl_tidied *tidied, size_t index);

// The largest change that rounding has made to the model, in the words of mdl_model_diff; NULL if
// there is none. `relative` may be NULL, and gets its size against the largest value of its vector.
MDL_API const char *mdl_tidied_change(const mdl_tidied *tidied, double *relative);

// Write the text to the `path` that it was made for, and the assets beside it: all or nothing. An
// asset replaces no file that has other contents.
MDL_API bool mdl_tidied_save(const mdl_tidied *tidied, const mdl_options *options,
                             mdl_diags *diags);

// Accepts NULL.
MDL_API void mdl_tidied_free(mdl_tidied *tidied);

#endif
