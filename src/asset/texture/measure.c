// The size of a texture, and every check that needs no pixels.
#include <string.h>

#include "asset/texture/ktx.h"
#include "asset/texture/texture.h"
#include "base/rules.h"
#include "xml/locate.h"

static bool check_positive(const mdl_context *context, mdl_loc loc, const char *name,
                           int32_t value) {
  return value > 0 || mdl_report(context->diags, MDL_E_BAD_VALUE, mdl_loc_value(loc, name),
                                 "a built-in texture needs a positive %s, not %d", name, value);
}

static bool refuse_channels(const mdl_context *context, const mdl_texture_recipe *recipe,
                            const char *subject) {
  return mdl_report(context->diags, MDL_E_BAD_VALUE, mdl_loc_value(recipe->loc, "nchannel"),
                    "in MuJoCo %s, %s must have 3 channels, not %d",
                    mdl_show_releases(mdl_rules[MDL_RULE_THREE_CHANNEL_CUBES].releases).text,
                    subject, recipe->channels);
}

static bool measure_pattern(const mdl_context *context, const mdl_texture_recipe *recipe,
                            mdl_texture_shape *shape) {
  bool ok = check_positive(context, recipe->loc, "width", recipe->width);
  ok = (recipe->cube || check_positive(context, recipe->loc, "height", recipe->height)) && ok;
  if (recipe->channels < MDL_RGB) {
    ok = mdl_report(context->diags, MDL_E_BAD_VALUE, mdl_loc_value(recipe->loc, "nchannel"),
                    "a built-in texture has 3 channels, which do not fit in %d", recipe->channels);
    mdl_hint(context->diags, "remove nchannel");
  } else if (recipe->channels > MDL_RGB && mdl_holds(context, MDL_RULE_THREE_CHANNEL_CUBES)) {
    ok = refuse_channels(context, recipe, "a built-in texture");
  } else if (recipe->channels > MDL_RGB) {
    mdl_report(context->diags, MDL_W_SURPRISE, mdl_loc_value(recipe->loc, "nchannel"),
               "a built-in texture has 3 channels; read as %d, its pixels come out scrambled",
               recipe->channels);
    mdl_hint(context->diags, "remove nchannel");
  }
  shape->width = (size_t)recipe->width;
  shape->height = recipe->cube ? MDL_CUBE_FACES * shape->width : (size_t)recipe->height;
  return ok;
}

// A KTX file is passed on undecoded, as one row of bytes.
static bool measure_ktx(const mdl_context *context, const mdl_texture_recipe *recipe,
                        mdl_texture_shape *shape) {
  const mdl_media *file = &recipe->file;
  if (!mdl_holds(context, MDL_RULE_KTX_FILES)) {
    return mdl_report(context->diags, MDL_E_RELEASE, recipe->loc, "KTX file '%s' needs MuJoCo %s",
                      file->path, mdl_show_releases(mdl_rules[MDL_RULE_KTX_FILES].releases).text);
  }
  if (!mdl_ktx_check(context, file)) {
    return false;
  }
  if (recipe->mirror_columns || recipe->mirror_rows) {
    return mdl_report(context->diags, MDL_E_CONFLICT,
                      mdl_loc_attribute(recipe->loc, recipe->mirror_columns ? "hflip" : "vflip"),
                      "KTX file '%s' is stored undecoded, so it cannot be flipped", file->path);
  }
  *shape = (mdl_texture_shape){.width = file->size, .height = 1, .channels = 1};
  return true;
}

static bool measure_image(const mdl_context *context, const mdl_media *file,
                          mdl_png_header *header) {
  if (file->type == MDL_MEDIA_PNG) {
    return mdl_png_measure(context, file, header);
  }
  if (file->type == MDL_MEDIA_KTX) {
    mdl_report(context->diags, MDL_E_CONFLICT, file->loc,
               "KTX file '%s' is stored undecoded, so it cannot give the faces of a cube",
               file->path);
    mdl_hint(context->diags, "set type=\"2d\"");
  } else {
    mdl_report(context->diags, MDL_E_WRONG_FORMAT, file->loc,
               "texture file '%s' is marked as neither PNG nor KTX", file->path);
    mdl_hint(context->diags, "convert it to PNG; if it is one, set content_type=\"image/png\"");
  }
  return false;
}

static bool check_channels(const mdl_context *context, const mdl_texture_recipe *recipe) {
  const int32_t channels = recipe->channels;
  if (channels != MDL_RGB && recipe->cube && mdl_holds(context, MDL_RULE_THREE_CHANNEL_CUBES)) {
    return refuse_channels(context, recipe, "a cube or skybox");
  }
  if (channels != MDL_RGB && (recipe->mirror_columns || recipe->mirror_rows) &&
      !mdl_holds(context, MDL_RULE_FLIP_ANY_CHANNELS)) {
    return mdl_report(context->diags, MDL_E_RELEASE, mdl_loc_attribute(recipe->loc, "nchannel"),
                      "flipping an image that does not have 3 channels needs MuJoCo %s",
                      mdl_show_releases(mdl_rules[MDL_RULE_FLIP_ANY_CHANNELS].releases).text);
  }
  return channels == MDL_GREY || channels == MDL_RGB || channels == MDL_RGBA ||
         mdl_report(context->diags, MDL_E_BAD_VALUE, mdl_loc_value(recipe->loc, "nchannel"),
                    "a PNG file is read with 1, 3 or 4 channels, not %d", channels);
}

static bool check_grid(const mdl_context *context, const mdl_texture_recipe *recipe) {
  const int64_t cells = (int64_t)recipe->grid_rows * recipe->grid_columns;
  if (recipe->grid_rows < 1 || cells < 1 || cells > MDL_MAX_GRID_CELLS) {
    return mdl_report(context->diags, MDL_E_BAD_VALUE, mdl_loc_value(recipe->loc, "gridsize"),
                      "a grid has 1 to %d cells, not %d by %d", MDL_MAX_GRID_CELLS,
                      recipe->grid_rows, recipe->grid_columns);
  }
  const char *layout = recipe->grid_layout && cells > 1 ? recipe->grid_layout : "";
  if (layout[strspn(layout, "." MDL_CUBE_LETTERS)]) {
    mdl_report(context->diags, MDL_E_BAD_VALUE, mdl_loc_value(recipe->loc, "gridlayout"),
               "grid layout '%s' has a letter that names no face", layout);
    mdl_hint(context->diags, "use R, L, U, D, F and B, and a full stop for a cell to skip");
    return false;
  }
  return true;
}

// A grid of one cell is stored once and shown on every face.
static bool cut_grid(const mdl_context *context, const mdl_texture_recipe *recipe,
                     mdl_texture_shape *shape) {
  const size_t rows = (size_t)recipe->grid_rows;
  const size_t columns = (size_t)recipe->grid_columns;
  const size_t side = shape->width / columns;
  if (shape->width != side * columns || shape->height != side * rows) {
    mdl_report(context->diags, MDL_E_BAD_ASSET, recipe->file.loc,
               "'%s' is %zu wide and %zu high, which is not %zu by %zu square faces",
               recipe->file.path, shape->width, shape->height, columns, rows);
    mdl_hint(context->diags, "set type=\"2d\" for a plain image, or gridsize to rows and columns");
    return false;
  }
  shape->width = side;
  shape->height = rows * columns == 1 ? side : MDL_CUBE_FACES * side;
  return true;
}

static bool measure_file(const mdl_context *context, const mdl_texture_recipe *recipe,
                         mdl_texture_shape *shape) {
  if (recipe->file.type == MDL_MEDIA_KTX && !recipe->cube) {
    return measure_ktx(context, recipe, shape);
  }
  bool ok = check_channels(context, recipe);
  ok = (!recipe->cube || check_grid(context, recipe)) && ok;
  ok = measure_image(context, &recipe->file, &shape->headers[0]) && ok;
  shape->width = shape->headers[0].width;
  shape->height = shape->headers[0].height;
  shape->srgb = shape->headers[0].srgb;
  return ok && (!recipe->cube || cut_grid(context, recipe, shape));
}

// The first face sets the size and the colour space.
static bool measure_face(const mdl_context *context, const mdl_media *file, mdl_png_header *header,
                         mdl_texture_shape *shape) {
  if (!measure_image(context, file, header)) {
    return false;
  }
  if (header->width != header->height) {
    return mdl_report(context->diags, MDL_E_BAD_ASSET, file->loc,
                      "'%s' is %zu wide and %zu high, but the face of a cube is square", file->path,
                      header->width, header->height);
  }
  if (shape->width == 0) {
    shape->width = header->width;
    shape->height = MDL_CUBE_FACES * header->width;
    shape->srgb = header->srgb;
  }
  return header->width == shape->width ||
         mdl_report(context->diags, MDL_E_BAD_ASSET, file->loc,
                    "'%s' is %zu pixels wide, but an earlier face of this cube is %zu", file->path,
                    header->width, shape->width);
}

static bool measure_faces(const mdl_context *context, const mdl_texture_recipe *recipe,
                          mdl_texture_shape *shape) {
  bool ok = check_channels(context, recipe);
  bool any = false;
  for (size_t i = 0; recipe->cube && i < MDL_CUBE_FACES; i++) {
    if (recipe->faces[i].path) {
      any = true;
      ok = measure_face(context, &recipe->faces[i], &shape->headers[i], shape) && ok;
    }
  }
  if (!any) {
    ok = mdl_report(context->diags, MDL_E_MISSING, recipe->loc, "texture has no source of pixels");
    mdl_hint(context->diags, "set file or builtin; only a cube or skybox takes a file per face");
  }
  return ok;
}

static bool measure_source(const mdl_context *context, const mdl_texture_recipe *recipe,
                           mdl_texture_shape *shape) {
  if (recipe->pattern.ground != MDL_BUILTIN_NONE) {
    return measure_pattern(context, recipe, shape);
  }
  return recipe->file.path ? measure_file(context, recipe, shape)
                           : measure_faces(context, recipe, shape);
}

bool mdl_texture_measure(const mdl_context *context, const mdl_texture_recipe *recipe,
                         mdl_texture_shape *shape) {
  *shape = (mdl_texture_shape){.channels = (size_t)recipe->channels};
  if (!measure_source(context, recipe, shape)) {
    return false;
  }
  size_t bytes = 0;
  if (shape->width > INT32_MAX || shape->height > INT32_MAX ||
      __builtin_mul_overflow((uint64_t)shape->width * shape->height, shape->channels, &bytes)) {
    return mdl_report(context->diags, MDL_E_LIMIT, recipe->loc,
                      "a texture of %zu by %zu pixels with %zu channels is too large for a model",
                      shape->width, shape->height, shape->channels);
  }
  return mdl_within_limit(context, recipe->loc, (uint64_t)shape->width * shape->height, "pixels",
                          context->options->max_asset_size, "max_asset_size");
}
