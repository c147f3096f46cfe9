// What a spec owns once it is handed to a caller.
#ifndef MDL_API_SPEC_HOME_H
#define MDL_API_SPEC_HOME_H

#include "api/call.h"
#include "api/spec_keys.h"
#include "libmodel/model.h"
#include "spec/spec.h"

// Elements by name, for mdl_spec_lookup; made when first needed.
typedef struct mdl_directory {
  mdl_arena arena;
  mdl_names *names;  // for each kind; NULL while there is no directory
  bool has_repeats;  // some name hides a second element
} mdl_directory;

typedef struct mdl_spring {
  mdl_joint *joint;
  const double *springdamper;
} mdl_spring;

typedef struct mdl_spec_home {
  mdl_arena arena;  // first, so that the spec's pointer to it finds the home
  mdl_heap heap;
  mdl_options options;
  struct mdl_asset_cache *assets;
  mdl_directory directory;
  const struct mdl_archive *archive;  // whose entries `options` serves as files; or NULL
  mdl_key_bindings keys;
  mdl_names lists;  // that the caller has set; see spec_lists.c
  // What its file said, before lowering.
  mdl_angle_unit written_angle;
  char written_eulerseq[4];
  MDL_VECTOR(mdl_spring) springs;
  bool compiled;
  bool owns_cache;  // the one in `options`
  bool ruined;      // by a refusal of memory during a change that cannot be undone
} mdl_spec_home;

// An empty home with the context's options. If memory is refused, it or its `assets` is NULL.
mdl_spec_home *mdl_home_new(const mdl_context *context);
void mdl_home_free(mdl_spec_home *home);

// Free the lists that the caller has set. With `keep_values` they move into the arena, where
// elements may share them; false when memory is refused.
bool mdl_home_release_lists(mdl_spec_home *home, bool keep_values);

// Note the `springdamper` of each joint before lowering bakes it. False when memory is refused.
bool mdl_home_note_springs(mdl_spec_home *home, const mdl_spec *spec);

// Drop the directory and the bindings of keyframes.
void mdl_home_forget_edits(mdl_spec_home *home);

static inline mdl_spec_home *mdl_home_of(const mdl_spec *spec) {
  return (mdl_spec_home *)spec->arena;
}

// mdl_call_begin with the spec's own options and heap.
bool mdl_call_begin_on(mdl_call *call, const mdl_spec *spec, mdl_diags *diags);

// Lower `target`, which is the edited `spec` itself or a fresh copy, and report its mistakes.
bool mdl_lower_edited(const mdl_context *context, const mdl_spec *spec, mdl_spec *target);

// mdl_spec_compile, with the model's loans still open. If `repeats`, the spec is expected to be
// compiled again.
mdl_model *mdl_compile_with_loans(const mdl_spec *spec, bool repeats, mdl_diags *diags);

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
