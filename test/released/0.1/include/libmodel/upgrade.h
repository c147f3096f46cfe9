// Rewriting MJCF that was written for an older MuJoCo. Only what is obsolete changes: comments,
// layout and includes stay as they are. The new text is UTF-8.
//
// Each change is recorded in `diags` as a warning with the code "upgraded". What no rewriting can
// keep the meaning of stays in the text, and is recorded as an error with the code "obsolete"; the
// call still succeeds. `options` and `diags` may be NULL.
#ifndef LIBMODEL_UPGRADE_H
#define LIBMODEL_UPGRADE_H

#include <stdbool.h>
#include <stddef.h>

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "options.h"

// The new text of the model at `path`. A migration that would change an included file is not made.
// The caller frees the result. NULL on failure.
MDL_API mdl_bytes *mdl_upgrade(const char *path, const mdl_options *options, mdl_diags *diags);

// The same with `data` as the contents of the file at `path`, which need not exist.
MDL_API mdl_bytes *mdl_upgrade_memory(const void *data, size_t size, const char *path,
                                      const mdl_options *options, mdl_diags *diags);

// Replace the model's file, and the files that it includes, where they change.
MDL_API bool mdl_upgrade_in_place(const char *path, const mdl_options *options, mdl_diags *diags);

#endif
