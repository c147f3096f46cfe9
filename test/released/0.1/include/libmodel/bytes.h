// Output that the library hands over in memory.
#ifndef LIBMODEL_BYTES_H
#define LIBMODEL_BYTES_H

#include <stdbool.h>
#include <stddef.h>

#include "diagnostics.h"
#include "export.h"
#include "options.h"

// A zero byte follows the data, so text can be used as a string.
typedef struct mdl_bytes {
  const char *data;
  size_t size;
} mdl_bytes;

// Read a whole file, as a model's would be read. The caller frees the result. On failure, return
// NULL and record why. `options` and `diags` may be NULL, here and below.
MDL_API mdl_bytes *mdl_bytes_load(const char *path, const mdl_options *options, mdl_diags *diags);

// Write them to a file, which keeps its permissions. A failure leaves an older file at `path`
// whole.
MDL_API bool mdl_bytes_save(const mdl_bytes *bytes, const char *path, const mdl_options *options,
                            mdl_diags *diags);

// Release what a function of the library returned. Accepts NULL.
MDL_API void mdl_bytes_free(mdl_bytes *bytes);

#endif
