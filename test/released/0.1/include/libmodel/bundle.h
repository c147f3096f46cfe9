// A model with just its assets, ready to move: `model.xml`, which is canonical, and `assets/`.
// An invalid model is refused. `diags` may be NULL. docs/bundles.md has the details.
#ifndef LIBMODEL_BUNDLE_H
#define LIBMODEL_BUNDLE_H

#include <stdbool.h>

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "spec.h"

// Write the bundle into `folder`, which must be new or empty. A failure leaves nothing behind.
MDL_API bool mdl_spec_bundle_folder(const mdl_spec *spec, const char *folder, mdl_diags *diags);

// The bundle as an MJZ archive, which every function that loads a model reads. The caller frees
// the result. NULL on failure. libzip's working memory does not come from the spec's allocator.
MDL_API mdl_bytes *mdl_spec_bundle_archive(const mdl_spec *spec, mdl_diags *diags);

#endif
