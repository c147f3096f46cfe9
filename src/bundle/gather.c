// Collects a spec's assets under one folder, and writes XML that finds them there.
#include "base/file.h"
#include "bundle/bundle.h"
#include "bundle/places.h"
#include "spec/copy.h"
#include "spec/files.h"
#include "spec/report.h"
#include "spec/value.h"
#include "write/write.h"

static const char asset_folder[] = MDL_BUNDLE_ASSETS;

// One file, however many attributes name it.
typedef struct source_file {
  const mdl_file_use *first_use;
  const char *file;  // from the asset folder; NULL until it has a place
} source_file;

static const char **file_of(const mdl_file_use *use) { return mdl_field(use->element, use->attr); }

// A renamed file changes the binary, which stores each `file`. So the paths that can stay as they
// are get their places before any new name is made up.
static bool keep_paths(mdl_places *places, const mdl_file_uses *uses, mdl_names *sources) {
  for (size_t i = 0; i < uses->count; i++) {
    const mdl_file_use *use = &uses->items[i];
    source_file *fresh = MDL_NEW(places->arena, source_file, 1);
    source_file *source = fresh ? mdl_names_add(sources, places->arena, use->path, fresh) : NULL;
    if (!source) {
      return false;
    }
    if (source == fresh) {
      *source = (source_file){use, mdl_places_keep(places, *file_of(use)) ? *file_of(use) : NULL};
    }
  }
  return !places->arena->heap->fault;
}

static bool add_asset(const mdl_context *context, mdl_places *places, source_file *source,
                      mdl_bundle *bundle) {
  const mdl_file_use *use = source->first_use;
  if (!source->file) {
    source->file = mdl_places_invent(places, *file_of(use));
  }
  const char *name =
      source->file ? mdl_arena_join(places->arena, asset_folder, "/", source->file) : NULL;
  return name && MDL_PUSH(places->arena, &bundle->assets, (mdl_bundled_file){.name = name}) &&
         mdl_file_open(context, use->path, mdl_field_loc(use->element, file_of(use)),
                       use->element->tag->name,
                       &bundle->assets.items[bundle->assets.count - 1].contents);
}

static bool move_assets(const mdl_context *context, mdl_spec *spec, mdl_bundle *bundle) {
  mdl_file_uses uses = {0};
  mdl_places places = {.arena = spec->arena};
  mdl_names sources = {0};
  if (!mdl_spec_file_uses(spec, spec->arena, &uses) || !keep_paths(&places, &uses, &sources)) {
    return false;
  }
  mdl_settings *settings = spec->root->compiler;
  settings->meshdir = NULL;
  settings->texturedir = NULL;
  bool ok = true;
  for (size_t i = 0; i < uses.count && !context->heap->fault; i++) {
    const mdl_file_use *use = &uses.items[i];
    source_file *source = mdl_names_find(&sources, use->path);
    if (source->first_use == use) {
      ok &= add_asset(context, &places, source, bundle);
    }
    *file_of(use) = source->file;
    *(use->attr->folder == MDL_FOLDER_TEXTUREDIR ? &settings->texturedir : &settings->meshdir) =
        asset_folder;
  }
  return ok;
}

bool mdl_bundle_gather(const mdl_context *context, mdl_arena *arena, const mdl_spec *spec,
                       mdl_bundle *bundle) {
  bundle->xml.heap = context->heap;
  mdl_spec *moved = mdl_spec_copy(arena, spec);
  return moved && mdl_spec_index(context, moved) && move_assets(context, moved, bundle) &&
         mdl_write(context, moved, moved->folder, &bundle->xml);
}

void mdl_bundle_free(const mdl_context *context, mdl_bundle *bundle) {
  for (size_t i = 0; i < bundle->assets.count; i++) {
    mdl_file_close(context, &bundle->assets.items[i].contents);
  }
  mdl_buffer_free(&bundle->xml);
}
