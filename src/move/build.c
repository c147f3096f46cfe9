// Compiling a spec as its own release, and keeping the element behind each id.
#include "move/build.h"

#include "compile/compiler.h"

const mdl_context *mdl_enter_release(mdl_release_context *scope, const mdl_context *context,
                                     mdl_release release, mdl_diags *diags) {
  scope->options = *context->options;
  scope->options.release = release;
  scope->context = *context;
  scope->context.options = &scope->options;
  scope->context.diags = diags;
  return &scope->context;
}

bool mdl_build_run(mdl_build *build, const mdl_context *context, const mdl_spec *spec,
                   mdl_diags *diags) {
  *build = (mdl_build){.spec = spec};
  context = mdl_enter_release(&build->scope, context, spec->release, diags);
  mdl_compiler *c = build->compiler = mdl_heap_array(context->heap, 1, sizeof *c);
  if (c && mdl_compiler_run(c, context, spec, MDL_GOAL_MODEL) && c->sound &&
      mdl_model_finish(c->model)) {
    build->model = c->model;
  }
  return build->model != NULL;
}

void mdl_build_free(mdl_build *build) {
  if (build->compiler) {
    mdl_compiler_free(build->compiler);
    mdl_heap_free(build->scope.context.heap, build->compiler);
  }
  *build = (mdl_build){0};
}

size_t mdl_built_count(const mdl_build *build, mdl_object kind) {
  return mdl_count(build->compiler, kind);
}

void *mdl_built_at(const mdl_build *build, mdl_object kind, size_t id) {
  return (void *)mdl_at(build->compiler, kind, id);
}

int32_t mdl_built_id(const mdl_build *build, const mdl_element *element) {
  return mdl_id(build->compiler, element);
}
