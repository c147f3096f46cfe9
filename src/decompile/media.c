// Textures, materials and height fields, and the names of asset files.
#include <math.h>
#include <string.h>

#include "asset/texture/png_encode.h"
#include "base/text.h"
#include "bundle/bundle.h"
#include "decompile/decompiler.h"

enum { LONGEST_STEM = 96, CUBE_FACES = 6, WHITE = 255 };

// Windows opens a device for these, whatever follows the first dot.
static bool is_device(const char *stem) {
  static const char *const devices[] = {"con", "prn", "aux", "nul", "com", "lpt"};
  const char start[] = {stem[0], stem[1], stem[2], '\0'};
  bool found = false;
  for (size_t i = 0; i < MDL_COUNT_OF(devices); i++) {
    found = found || mdl_equal_ignoring_case(start, devices[i]);
  }
  return found && (!stem[3] || (mdl_is_digit(stem[3]) && !stem[4]));
}

// A name in a binary can be anything, so only letters, digits and inner hyphens pass.
static void make_stem(char stem[LONGEST_STEM + 2], const char *name) {
  size_t length = 0;
  for (; name[length] && length < LONGEST_STEM; length++) {
    const char lower = mdl_to_lower(name[length]);
    const bool is_safe =
        (lower >= 'a' && lower <= 'z') || mdl_is_digit(lower) || (lower == '-' && length);
    stem[length] = is_safe ? name[length] : '_';
  }
  if (is_device(stem)) {
    stem[length] = '_';
  }
}

const char *mdl_add_asset_file(mdl_decompiler *self, const char *name, const char *extension,
                               mdl_buffer *contents) {
  char stem[LONGEST_STEM + 2] = {0};
  make_stem(stem, name ? name : "unnamed");
  const char *wish = mdl_arena_join(self->arena, stem, extension, "");
  const char *file = wish ? mdl_places_invent(&self->places, wish) : NULL;
  const char *path = file ? mdl_arena_join(self->arena, MDL_BUNDLE_ASSETS, "/", file) : NULL;
  const bool ok = path && !contents->failed &&
                  self->sink->add(self->sink->user, path, contents->data, contents->size);
  mdl_buffer_free(contents);
  return ok ? file : NULL;
}

static const char *add_picture(mdl_decompiler *self, const char *name, const mdl_picture *picture) {
  mdl_buffer file = {.heap = self->context->heap};
  mdl_png_encode(&file, picture);
  return mdl_add_asset_file(self, name, ".png", &file);
}

// Its bytes are stored undecoded, as one row.
static bool is_ktx(const mdl_picture *picture) {
  static const char signature[] = "\xABKTX ";
  return picture->height == 1 && picture->channels == 1 && picture->width > strlen(signature) &&
         memcmp(picture->pixels, signature, strlen(signature)) == 0;
}

// A texture with `file` is named after it, so a skybox without a name takes a file for each face.
static void add_faces(mdl_decompiler *self, mdl_texture *texture, mdl_picture face) {
  static const char *const names[] = {"skybox_right", "skybox_left",  "skybox_up",
                                      "skybox_down",  "skybox_front", "skybox_back"};
  const char **files[] = {&texture->fileright, &texture->fileleft,  &texture->fileup,
                          &texture->filedown,  &texture->filefront, &texture->fileback};
  face.height = face.width;
  for (size_t i = 0; i < CUBE_FACES; i++) {
    *files[i] = add_picture(self, names[i], &face);
    face.pixels += (size_t)face.width * face.height * face.channels;
  }
}

static void recover_texture(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_texture *texture = mdl_recover(self, NULL, MDL_TAG_TEXTURE, id);
  const mdl_picture picture = {m->tex_data + m->tex_adr[id], (uint32_t)m->tex_width[id],
                               (uint32_t)m->tex_height[id], (uint32_t)m->tex_nchannel[id]};
  if (!texture || !picture.width || !picture.height || !picture.channels || picture.channels > 4) {
    return;  // compiling reports that it has no pixels
  }
  const char *name = texture->base.name;
  const bool has_faces =
      texture->type != MDL_TEXTURE_2D && picture.height == (uint64_t)CUBE_FACES * picture.width;
  texture->width = 0;
  texture->height = 0;
  if (is_ktx(&picture)) {
    mdl_buffer file = {.heap = self->context->heap};
    mdl_buffer_bytes(&file, picture.pixels, picture.width);
    texture->file = mdl_add_asset_file(self, name, ".ktx", &file);
    texture->nchannel = mdl_texture_defaults.nchannel;
    return;
  }
  const mdl_tag *tag = texture->base.tag;
  if (texture->colorspace == MDL_COLORSPACE_LINEAR ||
      !mdl_attr_exists(tag->attrs[mdl_tag_row(tag, "colorspace")], mdl_release_of(self->context))) {
    texture->colorspace = MDL_COLORSPACE_AUTO;  // as a plain PNG file is taken
  }
  if (has_faces && !name) {
    add_faces(self, texture, picture);
    return;
  }
  texture->file = add_picture(self, name, &picture);
  if (has_faces) {
    texture->gridsize[0] = CUBE_FACES;
    texture->gridlayout = "RLUDFB";
  }
}

static void recover_material(mdl_decompiler *self, int32_t id) {
  mdl_material *material = mdl_recover(self, NULL, MDL_TAG_MATERIAL, id);
  const size_t roles = MDL_COUNT_OF(material->layers);
  for (size_t role = 0; material && role < roles; role++) {
    material->layers[role] =
        mdl_name_in(self, MDL_OBJ_TEXTURE, self->model->mat_texid[roles * (size_t)id + role]);
  }
}

// The heights as a picture, from the far row down; false if they are not exactly its greys.
static bool to_greys(const float *heights, size_t rows, size_t columns, uint8_t *greys) {
  for (size_t i = 0; i < rows * columns; i++) {
    const float grey = roundf(heights[i] * WHITE);
    if (!(grey >= 0 && grey <= WHITE) || grey / WHITE != heights[i]) {
      return false;
    }
    greys[(rows - 1 - i / columns) * columns + i % columns] = (uint8_t)grey;
  }
  return rows * columns > 0;
}

static void recover_hfield(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_hfield *hfield = mdl_add_element(self, NULL, MDL_TAG_HFIELD);
  const int32_t counts[2] = {m->hfield_nrow[id], m->hfield_ncol[id]};
  const size_t cells = (size_t)counts[0] * (size_t)counts[1];
  uint8_t *greys = hfield ? mdl_arena_raw(self->arena, cells, 1) : NULL;
  if (!greys) {
    return;
  }
  const float *heights = m->hfield_data + m->hfield_adr[id];
  hfield->base.name = mdl_name_in(self, MDL_OBJ_HFIELD, id);
  memcpy(hfield->size, m->hfield_size + 4 * (size_t)id, sizeof hfield->size);
  if (to_greys(heights, (size_t)counts[0], (size_t)counts[1], greys)) {
    const mdl_picture picture = {greys, (uint32_t)counts[1], (uint32_t)counts[0], 1};
    hfield->file = add_picture(self, hfield->base.name, &picture);
    return;
  }
  mdl_buffer file = {.heap = self->context->heap};
  mdl_buffer_bytes(&file, counts, sizeof counts);
  mdl_buffer_bytes(&file, heights, cells * sizeof *heights);
  hfield->file = mdl_add_asset_file(self, hfield->base.name, ".bin", &file);
}

void mdl_recover_media(mdl_decompiler *self) {
  for (int32_t id = 0; id < self->model->ntex; id++) {
    recover_texture(self, id);
  }
  for (int32_t id = 0; id < self->model->nmat; id++) {
    recover_material(self, id);
  }
  for (int32_t id = 0; id < self->model->nhfield; id++) {
    recover_hfield(self, id);
  }
}
