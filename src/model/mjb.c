// Reads and writes MJB: a header, the sizes and settings as the struct has them, then the arrays.
#include "model/mjb.h"

#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/linalg.h"
#include "model/model.h"
#include "model/validate.h"

typedef struct header {
  int32_t magic;
  int32_t real_size;
  int32_t size_count;
  int32_t version;
  int32_t array_count;
} header;

static const header our_header = {.magic = MDL_MJB_MAGIC,
                                  .real_size = sizeof(double),
                                  .size_count = MDL_SIZE_COUNT,
                                  .version = MDL_MJB_VERSION,
                                  .array_count = MDL_ARRAY_COUNT};

enum {
  SCALAR_BYTES = (MDL_SIZE_COUNT * sizeof(int64_t)) + MDL_SETTING_BYTES,
  FIXED_BYTES = sizeof(header) + SCALAR_BYTES
};

static void add_piece(mdl_mjb_pieces *pieces, const void *data, size_t size) {
  if (size) {
    pieces->items[pieces->count++] = (mdl_piece){.data = data, .size = size};
    pieces->bytes += size;
  }
}

void mdl_mjb_gather(const mdl_model *model, mdl_mjb_pieces *pieces) {
  pieces->count = 0;
  pieces->bytes = 0;
  add_piece(pieces, &our_header, sizeof our_header);
  add_piece(pieces, model, SCALAR_BYTES);
  for (size_t i = 0; i < MDL_ARRAY_COUNT; i++) {
    add_piece(pieces, model->arrays[i], mdl_member_bytes(model, &mdl_array_table[i]));
  }
}

static void warn_of_losses(mdl_diags *diags, const mdl_model *model, size_t bytes, mdl_loc loc) {
  if (!mdl_all_zero(model->geom_adhesion, (size_t)model->ngeom) ||
      !mdl_all_zero(model->pair_adhesion, (size_t)model->npair)) {
    mdl_report(diags, MDL_W_DROPPED, loc, "MuJoCo ignores adhesion in a model loaded from MJB");
    mdl_hint(diags, "call mj_setConst after loading to turn it on");
  }
  if (model->nplugin) {
    mdl_report(diags, MDL_W_PLUGIN_SLOT, loc, "the binary refers to plugins by their load order");
    mdl_hint(diags, "MuJoCo must load its plugins in the order that the model was compiled for");
  }
  if (bytes > INT32_MAX) {
    mdl_report(diags, MDL_W_SURPRISE, loc, "MuJoCo cannot load a binary of 2 GiB or more");
  }
}

bool mdl_mjb_save(const mdl_context *context, const mdl_model *model, const char *path) {
  mdl_mjb_pieces pieces;
  mdl_mjb_gather(model, &pieces);
  if (!mdl_output_write(context, path, pieces.items, pieces.count)) {
    return false;
  }
  const mdl_source source = {.path = path};
  warn_of_losses(context->diags, model, pieces.bytes, (mdl_loc){.source = &source});
  return true;
}

bool mdl_mjb_recognize(const void *data, size_t size) {
  return size >= sizeof our_header.magic &&
         memcmp(data, &our_header.magic, sizeof our_header.magic) == 0;
}

typedef struct release {
  int major;
  int minor;
  int patch;
} release;

enum { VERSION_BASE = 1000 };

static release release_of(int32_t version) {
  return (release){.major = version / VERSION_BASE / VERSION_BASE,
                   .minor = version / VERSION_BASE % VERSION_BASE,
                   .patch = version % VERSION_BASE};
}

static bool reject_version(mdl_diags *diags, mdl_loc loc, int32_t version) {
  const release ours = release_of(MDL_MJB_VERSION);
  const release theirs = release_of(version);
  // Older headers have a much smaller number in this place.
  if (theirs.major > 0) {
    mdl_report(diags, MDL_E_BAD_BINARY, loc, "the binary is for MuJoCo %d.%d.%d, not %d.%d.%d",
               theirs.major, theirs.minor, theirs.patch, ours.major, ours.minor, ours.patch);
  } else {
    mdl_report(diags, MDL_E_BAD_BINARY, loc, "the binary is for a MuJoCo older than %d.%d.%d",
               ours.major, ours.minor, ours.patch);
  }
  mdl_hint(diags, "a binary suits only one version; compile its XML again");
  return false;
}

static bool check_header(mdl_diags *diags, mdl_loc loc, const void *data, size_t size) {
  if (!mdl_mjb_recognize(data, size)) {
    return mdl_report(diags, MDL_E_WRONG_FORMAT, loc, "this is not an MJB file");
  }
  header found = our_header;
  if (size >= sizeof found) {
    memcpy(&found, data, sizeof found);
  }
  if (found.version != our_header.version) {
    return reject_version(diags, loc, found.version);
  }
  if (found.real_size == sizeof(float)) {
    return mdl_report(diags, MDL_E_BAD_BINARY, loc,
                      "the binary is for a single-precision build of MuJoCo");
  }
  if (memcmp(&found, &our_header, sizeof found) != 0) {
    return mdl_report(diags, MDL_E_BAD_BINARY, loc, "the header does not fit the version it names");
  }
  if (size < FIXED_BYTES) {
    return mdl_report(diags, MDL_E_BAD_BINARY, loc, "the file is cut short after %zu bytes", size);
  }
  return true;
}

static bool check_length(mdl_diags *diags, mdl_loc loc, const mdl_model *model, size_t size) {
  if (model->nbuffer != mdl_model_buffer_size(model)) {
    return mdl_report(diags, MDL_E_BAD_BINARY, loc,
                      "nbuffer is %" PRId64 ", but the other sizes add up to %" PRId64,
                      model->nbuffer, mdl_model_buffer_size(model));
  }
  size_t expected = FIXED_BYTES;
  for (size_t i = 0; i < MDL_ARRAY_COUNT; i++) {
    expected += mdl_member_bytes(model, &mdl_array_table[i]);
  }
  return size == expected ||
         mdl_report(diags, MDL_E_BAD_BINARY, loc, "the file is %s: it has %zu bytes instead of %zu",
                    size < expected ? "cut short" : "too long", size, expected);
}

static bool read_into(mdl_model *model, mdl_diags *diags, mdl_loc loc, const char *data,
                      size_t size) {
  memcpy(model, data + sizeof(header), SCALAR_BYTES);
  if (!mdl_model_check_sizes(model, diags, MDL_E_BAD_BINARY, loc) ||
      !check_length(diags, loc, model, size) || !mdl_model_finish(model)) {
    return false;
  }
  data += FIXED_BYTES;
  for (size_t i = 0; i < MDL_ARRAY_COUNT; i++) {
    const size_t bytes = mdl_member_bytes(model, &mdl_array_table[i]);
    memcpy(model->arrays[i], data, bytes);
    data += bytes;
  }
  return mdl_model_validate(model, diags, loc);
}

mdl_model *mdl_mjb_read(const mdl_context *context, const void *data, size_t size,
                        const char *path) {
  const mdl_source source = {.path = path};
  const mdl_loc loc = {.source = path ? &source : NULL};
  if (!check_header(context->diags, loc, data, size)) {
    return NULL;
  }
  mdl_model *model = mdl_model_new(context);
  if (model && !read_into(model, context->diags, loc, data, size)) {
    mdl_model_free(model);
    return NULL;
  }
  return model;
}

mdl_model *mdl_mjb_load(const mdl_context *context, const char *path) {
  mdl_file file;
  if (!mdl_file_open(context, path, (mdl_loc){0}, "model", &file)) {
    return NULL;
  }
  mdl_model *model = mdl_mjb_read(context, file.data, file.size, path);
  mdl_file_close(context, &file);
  return model;
}
