// Compiling a spec as its own release, and keeping the element behind each id.
#ifndef MDL_MOVE_BUILD_H
#define MDL_MOVE_BUILD_H

#include "model/model.h"
#include "spec/spec.h"

// A context for another release. It points into itself, so it must not move.
typedef struct mdl_release_context {
  mdl_context context;
  mdl_options options;
} mdl_release_context;

// Fill `scope` from `context`, and return its context, which reports to `diags`.
const mdl_context *mdl_enter_release(mdl_release_context *scope, const mdl_context *context,
                                     mdl_release release, mdl_diags *diags);

// All zero is an empty one. It must not move.
typedef struct mdl_build {
  mdl_release_context scope;
  const mdl_spec *spec;
  struct mdl_compiler *compiler;
  mdl_model *model;  // NULL after a failure
} mdl_build;

// `spec` is lowered and indexed. Free the build whether or not this succeeds.
bool mdl_build_run(mdl_build *build, const mdl_context *context, const mdl_spec *spec,
                   mdl_diags *diags);
void mdl_build_free(mdl_build *build);

size_t mdl_built_count(const mdl_build *build, mdl_object kind);
void *mdl_built_at(const mdl_build *build, mdl_object kind, size_t id);

// -1 for an element that was fused or discarded. It holds until the spec is indexed anew.
int32_t mdl_built_id(const mdl_build *build, const mdl_element *element);

#endif
