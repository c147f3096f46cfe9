// Loading, compiling and freeing a spec.
#include "api/pipeline.h"
#include "api/spec_home.h"
#include "asset/cache.h"
#include "compile/compile.h"
#include "libmodel/spec.h"

mdl_spec_home *mdl_home_new(const mdl_context *context) {
  mdl_spec_home *home = mdl_heap_array(context->heap, 1, sizeof *home);
  if (home) {
    home->options = *context->options;
    mdl_heap_init(&home->heap, home->options.allocator, home->options.max_memory);
    home->arena.heap = &home->heap;
    home->directory.arena.heap = &home->heap;
    home->assets = mdl_asset_cache_new(&home->heap);
  }
  return home;
}

void mdl_home_free(mdl_spec_home *home) {
  mdl_asset_cache_free(home->assets);
  mdl_arena_free(&home->directory.arena);
  mdl_arena_free(&home->arena);
  mdl_heap heap;
  mdl_heap_init(&heap, &home->heap.allocator, 0);
  mdl_heap_free(&heap, home);
}

// `data` is NULL to read the file.
static mdl_job load(const char *path, const void *data, size_t size, mdl_goal goal,
                    const mdl_options *options, mdl_diags *diags) {
  mdl_job job = {.path = path ? path : "",
                 .data = data,
                 .size = size,
                 .goal = goal,
                 .takes_binary = goal == MDL_GOAL_COMPILE};
  mdl_call call;
  if (mdl_call_begin(&call, options, diags)) {
    mdl_call_end(&call, mdl_run_job(&call.context, &job));
  }
  return job;
}

mdl_spec *mdl_spec_load(const char *path, const mdl_options *options, mdl_diags *diags) {
  return load(path, NULL, 0, MDL_GOAL_LOWER, options, diags).spec;
}

mdl_spec *mdl_spec_load_memory(const void *data, size_t size, const char *path,
                               const mdl_options *options, mdl_diags *diags) {
  return load(path, data ? data : "", size, MDL_GOAL_LOWER, options, diags).spec;
}

mdl_model *mdl_model_load(const char *path, const mdl_options *options, mdl_diags *diags) {
  return load(path, NULL, 0, MDL_GOAL_COMPILE, options, diags).model;
}

mdl_model *mdl_model_load_memory(const void *data, size_t size, const char *path,
                                 const mdl_options *options, mdl_diags *diags) {
  return load(path, data ? data : "", size, MDL_GOAL_COMPILE, options, diags).model;
}

void mdl_spec_free(mdl_spec *spec) {
  if (spec) {
    mdl_home_free(mdl_home_of(spec));
  }
}

mdl_model *mdl_spec_compile(const mdl_spec *spec, mdl_diags *diags) {
  // Keeping finished meshes costs memory, and pays only for a spec that is compiled again.
  mdl_spec_home *home = mdl_home_of(spec);
  if (home->compiled || spec->edited) {
    mdl_asset_cache_retain(home->assets);
  }
  home->compiled = true;
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return NULL;
  }
  mdl_model *model = mdl_release_check_binary(view.context->diags, view.spec->release)
                         ? mdl_compile(view.context, view.spec)
                         : NULL;
  mdl_view_end(&view, model != NULL);
  return model;
}
