// Loading, compiling and freeing a spec.
#include "api/spec_home.h"
#include "archive/archive.h"
#include "asset/cache.h"
#include "base/file.h"
#include "base/inputs.h"
#include "compile/compile.h"
#include "libmodel/spec.h"
#include "model/mjb.h"
#include "read/read.h"
#include "spec/files.h"

static void free_home(mdl_spec_home *home) {
  mdl_asset_cache_free(home->assets);
  mdl_arena_free(&home->directory.arena);
  mdl_arena_free(&home->arena);
  mdl_heap heap;
  mdl_heap_init(&heap, &home->heap.allocator, 0);
  mdl_heap_free(&heap, home);
}

// `context` has the home's options, so an archive's files replace the caller's from here on.
static mdl_spec *read_bytes(const mdl_context *context, mdl_spec_home *home, const char *path,
                            const void *data, size_t size) {
  if (!mdl_archive_recognize(data, size)) {
    return mdl_read(context, &home->arena, home->assets, path, data, size);
  }
  const mdl_archive *archive = mdl_archive_open(context, &home->arena, path, data, size);
  if (!archive) {
    return NULL;
  }
  home->options.files = &archive->files;
  home->archived = true;
  return mdl_read(context, &home->arena, home->assets, archive->root, NULL, 0);
}

static mdl_spec *read_path(const mdl_context *context, mdl_spec_home *home, const char *path) {
  const mdl_options given = home->options;
  mdl_context outside = *context;
  outside.options = &given;
  mdl_file file;
  if (!mdl_file_open(&outside, path, (mdl_loc){0}, "model", &file)) {
    return NULL;
  }
  mdl_spec *spec = read_bytes(context, home, path, file.data, file.size);
  mdl_file_close(&outside, &file);
  return spec;
}

// Protect what opening a file cannot tell: assets that this job never opens, and a URDF, which
// starts like the MJCF that would replace it.
static bool note_inputs(const mdl_context *context, const mdl_spec *spec) {
  if (!context->options->inputs) {
    return true;
  }
  mdl_arena scratch = {.heap = context->heap};
  mdl_file_uses uses = {0};
  const mdl_loc root = spec->root->base.loc;  // covers `<name`
  const char *name = mdl_arena_text(&scratch, root.source->text + root.offset + 1, root.length - 1);
  bool ok = name && mdl_spec_file_uses(spec, &scratch, &uses) &&
            (mdl_filetype_of_root(name) != MDL_FILETYPE_URDF ||
             mdl_note_input(context, root.source->path, "URDF"));
  for (size_t i = 0; ok && i < uses.count; i++) {
    ok = mdl_note_input(context, uses.items[i].path, uses.items[i].element->tag->name);
  }
  mdl_arena_free(&scratch);
  return ok;
}

static mdl_spec *fill_home(const mdl_context *context, mdl_spec_home *home, const char *path,
                           const void *data, size_t size) {
  const size_t errors = mdl_diags_errors(context->diags);
  home->assets = mdl_asset_cache_new(&home->heap);
  if (!home->assets) {
    return NULL;
  }
  mdl_spec *spec =
      data ? read_bytes(context, home, path, data, size) : read_path(context, home, path);
  return spec && mdl_spec_settle(context, spec, errors) && note_inputs(context, spec) ? spec : NULL;
}

mdl_spec *mdl_spec_open(const mdl_context *context, const char *path, const void *data,
                        size_t size) {
  mdl_spec_home *home = mdl_heap_array(context->heap, 1, sizeof *home);
  if (!home) {
    return NULL;
  }
  home->options = *context->options;
  mdl_heap_init(&home->heap, home->options.allocator, home->options.max_memory);
  home->arena.heap = &home->heap;
  home->directory.arena.heap = &home->heap;
  const mdl_context own = {.options = &home->options, .heap = &home->heap, .diags = context->diags};
  mdl_spec *spec = fill_home(&own, home, path, data, size);
  if (!spec) {
    mdl_diags_check_heap(context->diags, &home->heap);
    free_home(home);
  }
  return spec;
}

static mdl_spec *load_spec(const char *path, const void *data, size_t size,
                           const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_spec *spec = mdl_spec_open(&call.context, path, data, size);
  mdl_call_end(&call, spec != NULL);
  return spec;
}

mdl_spec *mdl_spec_load(const char *path, const mdl_options *options, mdl_diags *diags) {
  return load_spec(path, NULL, 0, options, diags);
}

mdl_spec *mdl_spec_load_memory(const void *data, size_t size, const char *path,
                               const mdl_options *options, mdl_diags *diags) {
  return load_spec(path ? path : "", data ? data : "", size, options, diags);
}

void mdl_spec_free(mdl_spec *spec) {
  if (spec) {
    free_home(mdl_home_of(spec));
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
  mdl_model *model = mdl_compile(view.context, view.spec);
  mdl_view_end(&view, model != NULL);
  return model;
}

mdl_model *mdl_model_load_memory(const void *data, size_t size, const char *path,
                                 const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_model *model = NULL;
  if (mdl_mjb_recognize(data, size)) {
    model = mdl_mjb_read(&call.context, data, size, path);
  } else {
    mdl_spec *spec = mdl_spec_load_memory(data, size, path, options, call.context.diags);
    model = spec ? mdl_spec_compile(spec, call.context.diags) : NULL;
    mdl_spec_free(spec);
  }
  mdl_call_end(&call, model != NULL);
  return model;
}

mdl_model *mdl_model_load(const char *path, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_file file;
  mdl_model *model = NULL;
  if (mdl_file_open(&call.context, path, (mdl_loc){0}, "model", &file)) {
    model = mdl_model_load_memory(file.data, file.size, path, options, call.context.diags);
    mdl_file_close(&call.context, &file);
  }
  mdl_call_end(&call, model != NULL);
  return model;
}
