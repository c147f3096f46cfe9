// What a spec owns once it is handed to a caller.
#ifndef MDL_API_SPEC_HOME_H
#define MDL_API_SPEC_HOME_H

#include "api/call.h"
#include "spec/spec.h"

// Elements by name, for mdl_spec_lookup; made when first needed.
typedef struct mdl_directory {
  mdl_arena arena;
  mdl_names *names;  // for each kind; NULL while there is no directory
  bool has_repeats;  // some name hides a second element
} mdl_directory;

typedef struct mdl_spec_home {
  mdl_arena arena;  // first, so that the spec's pointer to it finds the home
  mdl_heap heap;
  mdl_options options;
  struct mdl_asset_cache *assets;
  mdl_directory directory;
  const struct mdl_archive *archive;  // whose entries `options` serves as files; or NULL
  bool compiled;
} mdl_spec_home;

// An empty home with the context's options. If memory is refused, it or its `assets` is NULL.
mdl_spec_home *mdl_home_new(const mdl_context *context);
void mdl_home_free(mdl_spec_home *home);

static inline mdl_spec_home *mdl_home_of(const mdl_spec *spec) {
  return (mdl_spec_home *)spec->arena;
}

// mdl_call_begin with the spec's own options and heap.
bool mdl_call_begin_on(mdl_call *call, const mdl_spec *spec, mdl_diags *diags);

// A call that reads a caller's spec. It must not move between begin and end.
typedef struct mdl_view {
  mdl_call call;
  const mdl_context *context;
  mdl_arena arena;       // also for the call's own use
  const mdl_spec *spec;  // lowered and indexed: the caller's own, or after edits a copy
} mdl_view;

// After a failure, which is reported, there is nothing to end.
bool mdl_view_begin(mdl_view *view, const mdl_spec *spec, mdl_diags *diags);

// Returns `ok`, as mdl_call_end does.
bool mdl_view_end(mdl_view *view, bool ok);

// Keep lookups true after an edit has succeeded. They cannot fail: at worst the next lookup makes
// the directory anew.
void mdl_directory_add(mdl_spec *spec, mdl_element *element);
void mdl_directory_remove(mdl_spec *spec, mdl_object kind, const char *name);

#endif
