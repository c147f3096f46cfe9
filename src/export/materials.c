// Colours, materials and textures in glTF's terms.
#include "asset/texture/png_encode.h"
#include "base/elementary.h"
#include "base/linalg.h"
#include "export/exporter.h"
#include "mjcf_records.h"
#include "model/names.h"

enum { RGB_CHANNELS = 3, RGBA_CHANNELS = 4 };

// How much of glTF's roughness MuJoCo's greatest shininess takes away.
static const double full_gloss = 0.7;
static const double plain_shininess = 0.5;

static double to_unit(double value) { return fmin(fmax(value, 0), 1); }

// MJCF's colours are those on the screen, which is sRGB; glTF's factors are linear.
static double to_linear(double shown) {
  const double value = to_unit(shown);
  return value <= 0.04045 ? value / 12.92 : mdl_pow((value + 0.055) / 1.055, 2.4);
}

const float *mdl_shown_color(const mdl_model *model, int32_t material, const float rgba[4]) {
  const float *unset = mdl_geom_defaults.rgba;
  for (int i = 0; i < RGBA_CHANNELS; i++) {
    if (material < 0 || rgba[i] != unset[i]) {
      return rgba;
    }
  }
  return model->mat_rgba + RGBA_CHANNELS * (size_t)material;
}

static int32_t add_texture(mdl_gltf *gltf, const char *name, const mdl_picture *picture) {
  mdl_buffer file = {.heap = gltf->context->heap};
  mdl_png_encode(&file, picture);
  const int32_t view =
      file.size ? mdl_gltf_add_view(gltf, file.data, file.size, MDL_GLTF_OTHER_DATA) : 0;
  mdl_buffer_free(&file);
  mdl_gltf_name(gltf, name);
  mdl_gltf_index(gltf, "bufferView", view);
  mdl_buffer_string(&gltf->item, "\"mimeType\":\"image/png\",");
  mdl_gltf_index(gltf, "source", mdl_gltf_add(gltf, MDL_GLTF_IMAGES));
  return mdl_gltf_add(gltf, MDL_GLTF_TEXTURES);
}

static void find_mean(double mean[3], const mdl_picture *picture) {
  const size_t count = (size_t)picture->width * picture->height;
  for (size_t channel = 0; channel < RGB_CHANNELS; channel++) {
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
      sum += picture->pixels[i * picture->channels + channel];
    }
    mean[channel] = (double)sum / (double)count / UINT8_MAX;
  }
}

static const mdl_texture_use *use_texture(mdl_exporter *exporter, int32_t texture) {
  static const mdl_texture_use blank = {true, MDL_GLTF_NONE, {1, 1, 1}};
  if (texture < 0) {
    return &blank;
  }
  mdl_texture_use *use = &exporter->textures[texture];
  if (use->visited) {
    return use;
  }
  *use = blank;
  const mdl_model *model = exporter->model;
  const char *name = mdl_entity_name(model, MDL_ENTITY_TEXTURE, texture);
  const mdl_picture picture = {
      model->tex_data + model->tex_adr[texture], (uint32_t)model->tex_width[texture],
      (uint32_t)model->tex_height[texture], (uint32_t)model->tex_nchannel[texture]};
  if (!picture.width || !picture.height || picture.channels < RGB_CHANNELS ||
      picture.channels > RGBA_CHANNELS) {
    mdl_report(exporter->gltf.context->diags, MDL_W_DROPPED, (mdl_loc){0},
               "texture '%s' is left out: it is not made of RGB or RGBA pixels", name);
  } else if (model->tex_type[texture] == MDL_TEXTURE_2D) {
    use->index = add_texture(&exporter->gltf, name, &picture);
  } else {
    find_mean(use->mean, &picture);
  }
  return use;
}

// A material's properties as glTF has them.
typedef struct pbr_material {
  double color[RGBA_CHANNELS];
  double emission[RGB_CHANNELS];
  double metallic;
  double roughness;
  int32_t color_map;
  int32_t normal_map;
  int32_t emission_map;
  int32_t orm_map;  // occlusion, roughness and metalness
  bool translucent;
} pbr_material;

static void apply_material(mdl_exporter *exporter, int32_t material, pbr_material *self) {
  const mdl_model *model = exporter->model;
  const int32_t *layers = model->mat_texid + MDL_TEXROLE_COUNT * (size_t)material;
  const bool has_alpha = layers[MDL_TEXROLE_RGBA] >= 0;
  const mdl_texture_use *base =
      use_texture(exporter, layers[has_alpha ? MDL_TEXROLE_RGBA : MDL_TEXROLE_RGB]);
  self->color_map = base->index;
  self->normal_map = use_texture(exporter, layers[MDL_TEXROLE_NORMAL])->index;
  self->emission_map = use_texture(exporter, layers[MDL_TEXROLE_EMISSIVE])->index;
  self->orm_map = use_texture(exporter, layers[MDL_TEXROLE_ORM])->index;
  self->translucent |= has_alpha;
  for (int i = 0; i < RGB_CHANNELS; i++) {
    self->color[i] *= base->mean[i];
    self->emission[i] =
        self->emission_map != MDL_GLTF_NONE ? 1 : self->color[i] * model->mat_emission[material];
  }
  // A negative value is unset.
  const bool mapped = self->orm_map != MDL_GLTF_NONE;
  const float metallic = model->mat_metallic[material];
  const float roughness = model->mat_roughness[material];
  const double matte = 1 - full_gloss * to_unit(model->mat_shininess[material]);
  self->metallic = metallic >= 0 ? to_unit(metallic) : mapped;
  self->roughness = roughness >= 0 ? to_unit(roughness) : mapped ? 1 : matte;
}

static void write_map(mdl_gltf *gltf, const char *key, int32_t texture, mdl_appearance *look) {
  if (texture != MDL_GLTF_NONE) {
    mdl_buffer_format(&gltf->item, "\"%s\":{\"index\":%ld},", key, (long)texture);
    look->mapping.textured = true;
  }
}

static void write_material(mdl_gltf *gltf, pbr_material *self, mdl_appearance *look) {
  for (int i = 0; i < RGB_CHANNELS; i++) {
    self->color[i] = to_linear(self->color[i]);
    self->emission[i] = to_linear(self->emission[i]);
  }
  mdl_gltf_numbers(gltf, "baseColorFactor", self->color, RGBA_CHANNELS);
  mdl_gltf_numbers(gltf, "metallicFactor", &self->metallic, 1);
  mdl_gltf_numbers(gltf, "roughnessFactor", &self->roughness, 1);
  write_map(gltf, "baseColorTexture", self->color_map, look);
  write_map(gltf, "metallicRoughnessTexture", self->orm_map, look);
  mdl_buffer_format(&gltf->item, "\"pbrMetallicRoughness\":{%s},", mdl_gltf_take(gltf));
  write_map(gltf, "occlusionTexture", self->orm_map, look);
  write_map(gltf, "normalTexture", self->normal_map, look);
  write_map(gltf, "emissiveTexture", self->emission_map, look);
  if (!mdl_all_zero(self->emission, RGB_CHANNELS)) {
    mdl_gltf_numbers(gltf, "emissiveFactor", self->emission, RGB_CHANNELS);
  }
  mdl_buffer_string(&gltf->item, self->translucent ? "\"alphaMode\":\"BLEND\"," : "");
}

mdl_appearance mdl_export_material(mdl_exporter *exporter, int32_t material, const float rgba[4],
                                   bool two_sided) {
  const mdl_model *model = exporter->model;
  mdl_gltf *gltf = &exporter->gltf;
  const float *color = mdl_shown_color(model, material, rgba);
  pbr_material self = {.color = {color[0], color[1], color[2], to_unit(color[3])},
                       .roughness = 1 - full_gloss * plain_shininess,
                       .color_map = MDL_GLTF_NONE,
                       .normal_map = MDL_GLTF_NONE,
                       .emission_map = MDL_GLTF_NONE,
                       .orm_map = MDL_GLTF_NONE,
                       .translucent = color[3] < 1};
  mdl_appearance look = {0};
  if (material >= 0) {
    apply_material(exporter, material, &self);
    look.per_length = model->mat_texuniform[material];
    for (size_t i = 0; i < 2; i++) {
      const float repeat = model->mat_texrepeat[2 * (size_t)material + i];
      look.mapping.repeat[i] = repeat > 0 ? repeat : 1;
    }
  }
  look.mapping.has_normal_map = self.normal_map != MDL_GLTF_NONE;
  write_material(gltf, &self, &look);
  mdl_buffer_string(&gltf->item, two_sided ? "\"doubleSided\":true," : "");
  mdl_gltf_name(gltf, material >= 0 ? mdl_entity_name(model, MDL_ENTITY_MATERIAL, material) : "");
  look.material = mdl_gltf_add(gltf, MDL_GLTF_MATERIALS);
  return look;
}
