// Reading a model as its author wrote it, for the calls that look before it is lowered.
#ifndef MDL_API_SOURCE_H
#define MDL_API_SOURCE_H

#include <stdbool.h>
#include <stddef.h>

#include "spec/spec.h"

// What such a spec lives in. It must not move.
typedef struct mdl_as_written {
  mdl_arena arena;
  struct mdl_asset_cache *assets;
} mdl_as_written;

// Whether the bytes are a binary or an archive, and not a source file.
bool mdl_is_self_contained(const void *data, size_t size);

// Returns as mdl_read does. Free `holder` in either case.
mdl_spec *mdl_read_as_written(const mdl_context *context, mdl_as_written *holder, const char *path,
                              const void *data, size_t size);
void mdl_as_written_free(mdl_as_written *holder);

#endif
