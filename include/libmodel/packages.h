// Finding the files that a URDF names, as loading it does. docs/urdf.md has the order of the
// search.
#ifndef LIBMODEL_PACKAGES_H
#define LIBMODEL_PACKAGES_H

#include "diagnostics.h"
#include "export.h"
#include "options.h"

// It remembers the folders that it has walked, and belongs to one thread at a time.
typedef struct mdl_packages mdl_packages;

// Start a search on behalf of a file in `folder`. The caller frees the result. NULL on failure.
// `options` and `diags` may be NULL.
MDL_API mdl_packages *mdl_packages_new(const char *folder, const mdl_options *options,
                                       mdl_diags *diags);

// The path for "package://NAME/FILE", a "file:" address or a plain path; "package://NAME" gives the
// package's folder. NULL if no package has it; any other path need not exist. `packages` owns the
// text.
MDL_API const char *mdl_packages_locate(mdl_packages *packages, const char *address);

// Accepts NULL.
MDL_API void mdl_packages_free(mdl_packages *packages);

#endif
