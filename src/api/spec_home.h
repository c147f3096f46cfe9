// What a spec owns once it is handed to a caller.
#ifndef MDL_API_SPEC_HOME_H
#define MDL_API_SPEC_HOME_H

#include "api/call.h"
#include "spec/spec.h"

typedef struct mdl_spec_home {
  mdl_arena arena;  // first, so that the spec's pointer to it finds the home
  mdl_heap heap;
  mdl_options options;
  struct mdl_asset_cache *assets;
} mdl_spec_home;

static inline mdl_spec_home *mdl_home_of(const mdl_spec *spec) {
  return (mdl_spec_home *)spec->arena;
}

// mdl_call_begin with the spec's own options and heap.
bool mdl_call_begin_on(mdl_call *call, const mdl_spec *spec, mdl_diags *diags);

// Read and lower into a new home. `data` may be NULL, to read the file.
mdl_spec *mdl_spec_open(const mdl_context *context, const char *path, const void *data,
                        size_t size);

#endif
