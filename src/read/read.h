// From a file to a spec that still has its macros and directives. Includes are spliced in, classes
// are applied, and the files of model assets are read.
#ifndef MDL_READ_READ_H
#define MDL_READ_READ_H

#include <stddef.h>

#include "spec/spec.h"

// Read the model at `path` into `arena`. If `text` is not NULL it stands for the file's contents.
//
// A mistake in one element is reported and marks it broken. NULL means that the model could not be
// read as a whole.
mdl_spec *mdl_read(const mdl_context *context, mdl_arena *arena, struct mdl_asset_cache *assets,
                   const char *path, const void *text, size_t size);

#endif
