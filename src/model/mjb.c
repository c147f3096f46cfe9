// Writes MJB: a header, then the sizes, settings and arrays of the model's release.
#include "model/mjb.h"

#include <string.h>

#include "base/linalg.h"
#include "base/rules.h"
#include "model/model.h"
#include "model/projection.h"
#include "model/storage.h"

mdl_mjb_header mdl_mjb_header_of(mdl_release release) {
  const bool counted = mdl_releases_have(mdl_counted_headers, release);
  mdl_mjb_header header = {.magic = MDL_MJB_MAGIC,
                           .real_size = sizeof(double),
                           .version = counted ? 0 : (int32_t)release};
  for (mdl_size_id size = 0; size < MDL_SIZE_COUNT; size++) {
    if (mdl_releases_have(mdl_size_table[size].releases, release)) {
      ++*(counted && mdl_size_table[size].counts_bytes ? &header.version : &header.size_count);
    }
  }
  for (mdl_array_id array = 0; array < MDL_ARRAY_COUNT; array++) {
    for (const mdl_member *form = &mdl_array_table[array]; form; form = form->next_form) {
      header.array_count += mdl_releases_have(form->releases, release);
    }
  }
  return header;
}

static char *put(char *next, const void *data, size_t size) {
  return (char *)memcpy(next, data, size) + size;
}

// Returns the end of what it wrote.
static char *put_start(const mdl_model *model, char *next) {
  const mdl_mjb_header header = mdl_mjb_header_of(model->release);
  next = put(next, &header, sizeof header);
  size_t place = 0;
  for (mdl_size_id size; (size = mdl_next_stored_size(model->release, &place)) != MDL_SIZE_NONE;) {
    const int32_t narrow = (int32_t)model->sizes[size];
    const size_t width = mdl_size_width(model->release, size);
    next = put(next, width == sizeof narrow ? (const void *)&narrow : &model->sizes[size], width);
  }
  for (size_t i = 0; i < MDL_SETTING_PLACES; i++) {
    const mdl_setting_place *setting = &mdl_setting_places[i];
    if (mdl_releases_have(setting->releases, model->release)) {
      next = put(next, (const char *)model + setting->offset, setting->bytes);
    }
  }
  return next;
}

static void add_piece(mdl_mjb_pieces *pieces, const void *data, size_t size) {
  if (size) {
    pieces->items[pieces->count++] = (mdl_piece){.data = data, .size = size};
    pieces->bytes += size;
  }
}

void mdl_mjb_gather(const mdl_model *model, mdl_mjb_pieces *pieces) {
  pieces->count = 0;
  pieces->bytes = 0;
  add_piece(pieces, pieces->start, (size_t)(put_start(model, pieces->start) - pieces->start));
  mdl_stored_array stored = {0};
  while (mdl_next_stored_array(model, &stored)) {
    add_piece(pieces, mdl_model_stored(model, stored.member->id), stored.bytes);
  }
}

static bool loses_adhesion(const mdl_model *model) {
  return !mdl_holds_in(model->release, MDL_RULE_BINARY_KEEPS_ADHESION) &&
         (!mdl_all_zero(model->geom_adhesion, (size_t)model->ngeom) ||
          !mdl_all_zero(model->pair_adhesion, (size_t)model->npair));
}

// It reads no array.
static void warn_of_losses(mdl_diags *diags, const mdl_model *model, bool of_adhesion, size_t bytes,
                           mdl_loc loc) {
  if (of_adhesion) {
    mdl_report(diags, MDL_W_DROPPED, loc, "MuJoCo ignores adhesion in a model loaded from MJB");
    mdl_hint(diags, "call mj_setConst after loading to turn it on");
  }
  if (model->nplugin) {
    mdl_report(diags, MDL_W_PLUGIN_SLOT, loc, "the binary refers to plugins by their load order");
    mdl_hint(diags, "MuJoCo must load its plugins in the order that the model was compiled for");
  }
  if (bytes > INT32_MAX && !mdl_holds_in(model->release, MDL_RULE_LARGE_BINARIES)) {
    mdl_report(diags, MDL_W_SURPRISE, loc, "MuJoCo cannot load a binary of 2 GiB or more");
  }
}

static bool save(const mdl_context *context, const mdl_model *model, const char *path,
                 bool discards) {
  mdl_mjb_pieces pieces;
  mdl_mjb_gather(model, &pieces);
  const bool adhesion = loses_adhesion(model);
  if (!(discards ? mdl_output_write_and_discard : mdl_output_write)(context, path, pieces.items,
                                                                    pieces.count)) {
    return false;
  }
  const mdl_source source = {.path = path};
  warn_of_losses(context->diags, model, adhesion, pieces.bytes, (mdl_loc){.source = &source});
  return true;
}

bool mdl_mjb_save(const mdl_context *context, const mdl_model *model, const char *path) {
  return save(context, model, path, false);
}

bool mdl_mjb_save_and_discard(const mdl_context *context, mdl_model *model, const char *path) {
  // The pages of a caller's allocator are not ours to give away.
  return save(context, model, path, !model->storage->heap.allocator.allocate);
}
