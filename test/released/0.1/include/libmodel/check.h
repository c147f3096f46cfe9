// Every error of a model, and warnings for what loads but is probably wrong.
#ifndef LIBMODEL_CHECK_H
#define LIBMODEL_CHECK_H

#include <stdbool.h>
#include <stddef.h>

#include "diagnostics.h"
#include "export.h"
#include "options.h"

// Record what loading the model would, and the warnings that docs/checks.md describes. Return
// whether it loads; warnings do not change that. `options` and `diags` may be NULL.
MDL_API bool mdl_check(const char *path, const mdl_options *options, mdl_diags *diags);

// The same with `data` as the contents of the file at `path`, which need not exist.
MDL_API bool mdl_check_memory(const void *data, size_t size, const char *path,
                              const mdl_options *options, mdl_diags *diags);

#endif
