// Loading, compiling and freeing a spec.
#include "api/pipeline.h"
#include "api/spec_home.h"
#include "asset/cache.h"
#include "compile/compile.h"
#include "libmodel/cache.h"
#include "libmodel/spec.h"
#include "model/loans.h"

mdl_spec_home *mdl_home_new(const mdl_context *context) {
  mdl_spec_home *home = mdl_heap_array(context->heap, 1, sizeof *home);
  if (home) {
    home->options = *context->options;
    mdl_heap_init(&home->heap, home->options.allocator, home->options.max_memory);
    home->arena.heap = &home->heap;
    home->directory.arena.heap = &home->heap;
    home->keys.arena.heap = &home->heap;
    home->assets = mdl_asset_cache_new(&home->heap);
  }
  return home;
}

void mdl_home_forget_edits(mdl_spec_home *home) {
  mdl_arena_free(&home->directory.arena);
  mdl_arena_free(&home->keys.arena);
  home->directory = (mdl_directory){.arena = {.heap = &home->heap}};
  home->keys = (mdl_key_bindings){.arena = {.heap = &home->heap}};
}

void mdl_home_free(mdl_spec_home *home) {
  mdl_asset_cache_free(home->assets);
  mdl_cache_free(home->owns_cache ? home->options.cache : NULL);
  mdl_home_forget_edits(home);
  mdl_home_release_lists(home, false);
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

// The spec's own cache has room for the last model twice, and for the digests of its files.
static void fit_cache(mdl_cache *cache) {
  enum { ROOM_FOR_DIGESTS = 1 << 20 };
  mdl_cache_set_limit(cache, 2 * mdl_cache_size_in_use(cache) + ROOM_FOR_DIGESTS);
}

static bool make_own_cache(const mdl_spec *spec, mdl_diags *diags) {
  mdl_spec_home *home = mdl_home_of(spec);
  mdl_call call;
  if (!mdl_call_begin_on(&call, spec, diags)) {
    return false;
  }
  home->options.cache = mdl_cache_new(UINT64_MAX, &home->options);
  home->owns_cache = home->options.cache != NULL;
  home->heap.fault = home->owns_cache ? MDL_HEAP_OK : MDL_HEAP_EXHAUSTED;
  return mdl_call_end(&call, home->owns_cache);
}

mdl_model *mdl_compile_with_loans(const mdl_spec *spec, bool repeats, mdl_diags *diags) {
  mdl_spec_home *home = mdl_home_of(spec);
  if (repeats && !home->options.cache && !make_own_cache(spec, diags)) {
    return NULL;
  }
  home->compiled = true;
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return NULL;
  }
  mdl_model *model = mdl_release_check_binary(view.context->diags, view.spec->release)
                         ? mdl_compile_borrowing(view.context, view.spec)
                         : NULL;
  if (model && home->owns_cache) {
    fit_cache(home->options.cache);
  }
  mdl_view_end(&view, model != NULL);
  return model;
}

mdl_model *mdl_spec_compile(const mdl_spec *spec, mdl_diags *diags) {
  // Keeping finished assets costs memory, and pays only for a spec that is compiled again.
  mdl_model *model =
      mdl_compile_with_loans(spec, mdl_home_of(spec)->compiled || spec->edited, diags);
  if (model) {
    mdl_model_settle(model);
  }
  return model;
}
