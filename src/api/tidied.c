// The result of tidying: its parts, and saving them.
#include "api/tidied.h"

#include <errno.h>
#include <string.h>

#include "api/call.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "base/scratch_diags.h"

mdl_tidied *mdl_tidied_new(const mdl_context *context, const mdl_tidy_options *how) {
  mdl_heap heap;
  mdl_heap_init(&heap, context->options->allocator, context->options->max_memory);
  mdl_arena arena = {.heap = &heap};
  mdl_tidied *tidied = MDL_NEW(&arena, mdl_tidied, 1);
  if (!tidied) {
    context->heap->fault = heap.fault;
    return NULL;
  }
  mdl_heap_copy(&tidied->heap, &heap);
  tidied->arena = arena;
  tidied->arena.heap = &tidied->heap;
  if (how) {
    memcpy(&tidied->how, how, how->size && how->size < sizeof *how ? how->size : sizeof *how);
  }
  const char *path = tidied->how.path;
  tidied->how.path = path ? mdl_arena_string(&tidied->arena, path) : NULL;
  return tidied;
}

void mdl_tidied_free(mdl_tidied *tidied) {
  if (tidied) {
    mdl_free_own_arena(tidied->arena, &tidied->heap);
  }
}

bool mdl_tidied_set_text(mdl_tidied *tidied, const mdl_buffer *text) {
  tidied->text = (mdl_bytes){mdl_arena_text(&tidied->arena, text->data, text->size), text->size};
  return tidied->text.data != NULL;
}

bool mdl_tidied_add_asset(mdl_tidied *tidied, const char *path, const void *data, size_t size) {
  mdl_arena *arena = &tidied->arena;
  mdl_tidied_file *asset = MDL_NEW(arena, mdl_tidied_file, 1);
  const char *whole = mdl_path_join(arena, tidied->folder, path);
  if (!asset || !whole) {
    return false;
  }
  *asset =
      (mdl_tidied_file){mdl_arena_string(arena, path), {mdl_arena_text(arena, data, size), size}};
  return asset->path && asset->contents.data && MDL_PUSH(arena, &tidied->assets, asset) &&
         mdl_names_add(&tidied->assets_by_path, arena, whole, asset);
}

static int open_asset(void *user, const char *path, mdl_file *file) {
  const mdl_tidied_file *asset = mdl_names_find(&((mdl_tidied *)user)->assets_by_path, path);
  if (asset) {
    *file = (mdl_file){.data = asset->contents.data, .size = asset->contents.size};
  }
  return asset ? 0 : ENOENT;
}

static void close_asset(void *user, mdl_file *file) {
  (void)user;
  (void)file;
}

mdl_files mdl_tidied_files(mdl_tidied *tidied) {
  return (mdl_files){open_asset, close_asset, tidied};
}

const mdl_bytes *mdl_tidied_text(const mdl_tidied *tidied) { return &tidied->text; }

size_t mdl_tidied_asset_count(const mdl_tidied *tidied) { return tidied->assets.count; }

const char *mdl_tidied_asset_path(const mdl_tidied *tidied, size_t index) {
  return index < tidied->assets.count ? tidied->assets.items[index]->path : NULL;
}

const mdl_bytes *mdl_tidied_asset(const mdl_tidied *tidied, size_t index) {
  return index < tidied->assets.count ? &tidied->assets.items[index]->contents : NULL;
}

const char *mdl_tidied_change(const mdl_tidied *tidied, double *relative) {
  if (relative) {
    *relative = tidied->change_size;
  }
  return tidied->change;
}

typedef enum occupant { NO_FILE, SAME_FILE, OTHER_FILE } occupant;

// This asks the disk itself, whatever the caller reads models through.
static occupant occupant_of(const mdl_context *context, const mdl_output *asset) {
  mdl_options options = *context->options;
  options.files = NULL;
  options.root = NULL;
  options.inputs = NULL;
  mdl_context disk = {.options = &options, .heap = context->heap};
  if (!mdl_file_exists(&disk, asset->path)) {
    return NO_FILE;
  }
  disk.diags = mdl_scratch_diags(context->heap);
  mdl_file file = {0};
  const bool same = disk.diags && mdl_file_open(&disk, asset->path, (mdl_loc){0}, "asset", &file) &&
                    file.size == asset->contents.size &&
                    memcmp(file.data, asset->contents.data, file.size) == 0;
  mdl_file_close(&disk, &file);
  mdl_diags_free(disk.diags);
  return same ? SAME_FILE : OTHER_FILE;
}

// The text comes last, so a folder that has it is complete.
static bool save(const mdl_context *context, mdl_arena *arena, const mdl_tidied *tidied) {
  const char *path = tidied->how.path;
  if (!path) {
    return mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0},
                      "the text was tidied for no path, so it has no place to be saved");
  }
  const char *folder = mdl_path_folder(arena, path);
  mdl_output *files = folder ? MDL_NEW(arena, mdl_output, tidied->assets.count + 1) : NULL;
  size_t count = 0;
  for (size_t i = 0; files && i < tidied->assets.count; i++) {
    const mdl_tidied_file *asset = tidied->assets.items[i];
    files[count] = (mdl_output){mdl_arena_join(arena, folder, asset->path, ""),
                                {asset->contents.data, asset->contents.size}};
    if (!files[count].path) {
      return false;
    }
    const occupant there = occupant_of(context, &files[count]);
    if (there == OTHER_FILE) {
      mdl_report(context->diags, MDL_E_OVERWRITE, (mdl_loc){0},
                 "an asset would replace '%s', which has other contents", files[count].path);
      mdl_hint(context->diags, "write the model into another folder, or remove that file");
      return false;
    }
    count += there == NO_FILE;
  }
  if (files) {
    files[count++] = (mdl_output){path, {tidied->text.data, tidied->text.size}};
  }
  return files && mdl_output_write_all(context, files, count);
}

bool mdl_tidied_save(const mdl_tidied *tidied, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return false;
  }
  mdl_arena arena = {.heap = call.context.heap};
  const bool ok = save(&call.context, &arena, tidied);
  mdl_arena_free(&arena);
  return mdl_call_end(&call, ok);
}
