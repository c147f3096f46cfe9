// Reads MJB: tells the release from the header, and checks the file before anything trusts it.
#include <inttypes.h>
#include <string.h>

#include "base/file.h"
#include "base/filetype.h"
#include "base/scratch_diags.h"
#include "model/mjb.h"
#include "model/model.h"
#include "model/projection.h"
#include "model/rows.h"
#include "model/validate.h"

typedef struct input {
  const char *data;
  size_t size;
  size_t used;
  mdl_diags *diags;
  mdl_loc loc;
} input;

static bool take(input *in, void *target, size_t bytes) {
  if (in->size - in->used < bytes) {
    return mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc, "the file is cut short after %zu bytes",
                      in->size);
  }
  memcpy(target, in->data + in->used, bytes);
  in->used += bytes;
  return true;
}

static bool take_scalars(input *in, mdl_model *model) {
  size_t place = 0;
  for (mdl_size_id size; (size = mdl_next_stored_size(model->release, &place)) != MDL_SIZE_NONE;) {
    int32_t narrow = 0;
    const size_t width = mdl_size_width(model->release, size);
    if (!take(in, width == sizeof narrow ? (void *)&narrow : &model->sizes[size], width)) {
      return false;
    }
    model->sizes[size] = width == sizeof narrow ? narrow : model->sizes[size];
  }
  mdl_complete_sizes(model);
  for (size_t i = 0; i < MDL_SETTING_PLACES; i++) {
    const mdl_setting_place *setting = &mdl_setting_places[i];
    if (mdl_releases_have(setting->releases, model->release) &&
        !take(in, (char *)model + setting->offset, setting->bytes)) {
      return false;
    }
  }
  return true;
}

static bool check_length(const input *in, const mdl_model *model) {
  if (model->nbuffer != mdl_model_buffer_size(model)) {
    return mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc,
                      "nbuffer is %" PRId64 ", but the other sizes add up to %" PRId64,
                      model->nbuffer, mdl_model_buffer_size(model));
  }
  size_t expected = in->used;
  mdl_stored_array stored = {0};
  while (mdl_next_stored_array(model, &stored)) {
    expected += stored.bytes;
  }
  return in->size == expected ||
         mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc,
                    "the file is %s: it has %zu bytes instead of %zu",
                    in->size < expected ? "cut short" : "too long", in->size, expected);
}

// Older files have these sizes without their arrays, so their length does not bound them.
static bool check_unstored_sizes(const input *in, const mdl_model *model) {
  return (model->ntree <= model->nv && model->nB <= model->nbody * model->nv &&
          model->nC <= model->nD && model->nD <= model->nv * model->nv) ||
         mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc,
                    "ntree, nB, nC or nD is too large for %" PRId64 " degrees of freedom",
                    model->nv);
}

// Everything between the header and the arrays. The model needs no storage for this.
static bool take_start(input *in, mdl_model *model) {
  return take_scalars(in, model) &&
         mdl_model_check_sizes(model, in->diags, MDL_E_BAD_BINARY, in->loc) &&
         check_length(in, model) && check_unstored_sizes(in, model);
}

static bool has_header_of(const mdl_mjb_header *header, mdl_release release) {
  const mdl_mjb_header expected = mdl_mjb_header_of(release);
  return memcmp(header, &expected, sizeof expected) == 0;
}

// How well a release explains a file with a counted header; 0 if not at all.
static int likelihood(const mdl_context *context, input in, const mdl_mjb_header *header,
                      mdl_release release) {
  enum { HEADER_FITS = 1, COMPILED = 2, CHOSEN = 4, LENGTH_FITS = 8 };
  if (!mdl_releases_have(mdl_counted_headers, release) || !has_header_of(header, release)) {
    return 0;
  }
  mdl_model trial = {.release = release};
  return HEADER_FITS + (mdl_release_has_binary(release) ? COMPILED : 0) +
         (release == mdl_release_of(context) ? CHOSEN : 0) +
         (take_start(&in, &trial) ? LENGTH_FITS : 0);
}

static mdl_release release_by_counts(const mdl_context *context, const input *in,
                                     const mdl_mjb_header *header) {
  input quiet = *in;
  quiet.diags = mdl_scratch_diags(context->heap);
  if (!quiet.diags) {
    return 0;
  }
  mdl_release found = 0;
  mdl_release lookalike = 0;
  int best = 0;
  for (size_t i = 0; mdl_release_at(i); i++) {
    const int score = likelihood(context, quiet, header, mdl_release_at(i));
    if (score && score >= best) {
      lookalike = score == best ? found : 0;
      found = mdl_release_at(i);
      best = score;
    }
  }
  mdl_diags_free(quiet.diags);
  if (!found) {
    mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc,
               "the binary names no version, and its counts are not those of MuJoCo %s",
               mdl_show_releases(mdl_counted_headers).text);
    mdl_hint(in->diags, "a binary suits only one version; compile its XML again");
  } else if (lookalike) {
    mdl_report(in->diags, MDL_W_RELEASE, in->loc,
               "binaries of MuJoCo %s and %s look alike; this one is taken for %s",
               mdl_release_name(lookalike), mdl_release_name(found), mdl_release_name(found));
    mdl_hint(in->diags, "say which it is, as in --mujoco %s", mdl_release_name(lookalike));
  }
  return found;
}

static mdl_release release_by_version(const input *in, const mdl_mjb_header *header) {
  const mdl_release release = (mdl_release)header->version;
  if (!mdl_release_name(release)) {
    mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc,
               "the binary is for MuJoCo %s, which is not a release that modelc knows",
               mdl_show_release(release).text);
    mdl_hint(in->diags, "a binary suits only one version; compile its XML again");
    return 0;
  }
  if (mdl_releases_have(mdl_counted_headers, release) || !has_header_of(header, release)) {
    mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc,
               "the header does not fit the version it names");
    return 0;
  }
  return release;
}

// The release of the file, or 0 after reporting why it has none.
static mdl_release take_header(const mdl_context *context, input *in) {
  mdl_mjb_header header = {0};
  if (mdl_filetype_of(in->data, in->size) != MDL_FILETYPE_MJB) {
    mdl_report(in->diags, MDL_E_WRONG_FORMAT, in->loc, "this is not an MJB file");
    return 0;
  }
  if (!take(in, &header, sizeof header)) {
    return 0;
  }
  if (header.real_size == sizeof(float)) {
    mdl_report(in->diags, MDL_E_BAD_BINARY, in->loc,
               "the binary is for a single-precision build of MuJoCo");
    return 0;
  }
  // A counted header has a much smaller number in this place.
  return header.version >= (int32_t)MDL_RELEASE(1, 0, 0) ? release_by_version(in, &header)
                                                         : release_by_counts(context, in, &header);
}

static bool take_model(input *in, mdl_model *model) {
  if (!take_start(in, model) || !mdl_model_allocate(model)) {
    return false;
  }
  mdl_stored_array stored = {0};
  while (mdl_next_stored_array(model, &stored)) {
    mdl_restore_array(model, &stored, in->data + in->used);
    in->used += stored.bytes;
  }
  mdl_complete_members(model);
  if (!mdl_model_finish(model) || !mdl_model_validate(model, in->diags, in->loc)) {
    return false;
  }
  if (!mdl_model_has(model, MDL_ARRAY_TREE_BODYADR)) {
    mdl_index_trees(model);
  }
  return true;
}

mdl_model *mdl_mjb_read(const mdl_context *context, const void *data, size_t size,
                        const char *path) {
  const mdl_source source = {.path = path};
  input in = {
      .data = data, .size = size, .diags = context->diags, .loc.source = path ? &source : NULL};
  const mdl_release release = take_header(context, &in);
  mdl_model *model = release ? mdl_model_new(context) : NULL;
  if (!model) {
    return NULL;
  }
  model->release = release;
  if (!take_model(&in, model)) {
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
