// Height fields from PNG files, binary files and inline values.
#include "asset/hfield.h"

#include <string.h>

#include "base/linalg.h"
#include "base/rules.h"
#include "xml/locate.h"

// A binary file is the numbers of rows and columns as int32, then the heights as floats.
enum { BINARY_HEADER_SIZE = 2 * sizeof(int32_t) };

// `heights` need not be aligned.
static bool check_finite(const mdl_context *context, mdl_loc loc, const void *heights,
                         const mdl_hfield_shape *shape) {
  for (size_t i = 0; i < shape->rows * shape->columns; i++) {
    float height = 0;
    memcpy(&height, (const char *)heights + i * sizeof height, sizeof height);
    if (!isfinite(height)) {
      return mdl_report(context->diags, MDL_E_BAD_ASSET, loc,
                        "the height in row %zu, column %zu is not a finite number",
                        i / shape->columns, i % shape->columns);
    }
  }
  return true;
}

static bool set_size(const mdl_context *context, mdl_loc loc, int32_t rows, int32_t columns,
                     mdl_hfield_shape *shape) {
  shape->rows = (size_t)rows;
  shape->columns = (size_t)columns;
  if ((rows < 2 || columns < 2) && mdl_holds(context, MDL_RULE_HFIELDS_HAVE_AREA)) {
    return mdl_report(context->diags, MDL_E_BAD_VALUE, loc,
                      "a height field needs at least 2 rows and 2 columns, not %d and %d", rows,
                      columns);
  }
  return mdl_within_limit(context, loc, (uint64_t)shape->rows * shape->columns, "cells",
                          context->options->max_asset_size, "max_asset_size");
}

static bool measure_inline(const mdl_context *context, const mdl_hfield_recipe *recipe,
                           mdl_hfield_shape *shape) {
  if (recipe->rows < 1 || recipe->columns < 1) {
    return mdl_report(context->diags, MDL_E_MISSING, recipe->loc,
                      "a height field needs a file, or a positive nrow and ncol");
  }
  if (!set_size(context, recipe->loc, recipe->rows, recipe->columns, shape)) {
    return false;
  }
  if (recipe->elevation_count == 0) {
    return true;
  }
  const mdl_loc loc = mdl_loc_value(recipe->loc, "elevation");
  if (recipe->elevation_count != shape->rows * shape->columns) {
    return mdl_report(context->diags, MDL_E_WRONG_COUNT, loc,
                      "%zu rows of %zu columns need %zu heights, not %zu", shape->rows,
                      shape->columns, shape->rows * shape->columns, recipe->elevation_count);
  }
  return check_finite(context, loc, recipe->elevation, shape);
}

static bool measure_binary(const mdl_context *context, const mdl_media *file,
                           mdl_hfield_shape *shape) {
  int32_t counts[2] = {0, 0};
  if (file->size >= sizeof counts) {
    memcpy(counts, file->bytes, sizeof counts);
  }
  if (counts[0] < 1 || counts[1] < 1 ||
      file->size - BINARY_HEADER_SIZE !=
          sizeof(float) * (uint64_t)counts[0] * (uint64_t)counts[1]) {
    mdl_report(context->diags, MDL_E_BAD_ASSET, file->loc,
               "the %zu bytes of '%s' are not the height field of %d by %d that it announces",
               file->size, file->path, counts[0], counts[1]);
    mdl_hint(context->diags, "unless marked as PNG, a file holds two int32 counts, then floats");
    return false;
  }
  return set_size(context, file->loc, counts[0], counts[1], shape) &&
         check_finite(context, file->loc, file->bytes + BINARY_HEADER_SIZE, shape);
}

bool mdl_hfield_measure(const mdl_context *context, const mdl_hfield_recipe *recipe,
                        mdl_hfield_shape *shape) {
  *shape = (mdl_hfield_shape){0};
  const mdl_media *file = &recipe->file;
  if (!file->path) {
    return measure_inline(context, recipe, shape);
  }
  if (file->type == MDL_MEDIA_UNSTATED || file->type == MDL_MEDIA_HFIELD) {
    return measure_binary(context, file, shape);
  }
  if (file->type != MDL_MEDIA_PNG) {
    mdl_report(context->diags, MDL_E_WRONG_FORMAT, file->loc,
               "'%s' is marked as a format that cannot hold a height field", file->path);
    mdl_hint(context->diags, "the content types are image/png and image/vnd.mujoco.hfield");
    return false;
  }
  const bool ok = mdl_png_measure(context, file, &shape->header);
  shape->rows = shape->header.height;
  shape->columns = shape->header.width;
  return ok;
}

static bool read_png(const mdl_context *context, const mdl_media *file,
                     const mdl_hfield_shape *shape, float *heights) {
  uint8_t *grey = mdl_heap_raw(context->heap, shape->rows, shape->columns);
  const bool ok = grey && mdl_png_decode(context, file, &shape->header, MDL_GREY, grey);
  for (size_t row = 0; ok && row < shape->rows; row++) {
    const uint8_t *from = grey + (shape->rows - 1 - row) * shape->columns;
    for (size_t column = 0; column < shape->columns; column++) {
      heights[row * shape->columns + column] = from[column];
    }
  }
  mdl_heap_free(context->heap, grey);
  return ok;
}

static void normalize(float *heights, size_t count) {
  float lowest = 1e10F;  // as in MuJoCo, the range reaches at least this far in
  float highest = -lowest;
  for (size_t i = 0; i < count; i++) {
    lowest = heights[i] < lowest ? heights[i] : lowest;
    highest = heights[i] > highest ? heights[i] : highest;
  }
  const float range = highest - lowest > MDL_EPS ? highest - lowest : 1;
  for (size_t i = 0; i < count; i++) {
    heights[i] = (heights[i] - lowest) / range;
  }
}

bool mdl_hfield_fill(const mdl_context *context, const mdl_hfield_recipe *recipe,
                     const mdl_hfield_shape *shape, float *heights) {
  const size_t count = shape->rows * shape->columns;
  if (recipe->file.path && recipe->file.type == MDL_MEDIA_PNG) {
    if (!read_png(context, &recipe->file, shape, heights)) {
      return false;
    }
  } else if (recipe->file.path) {
    memcpy(heights, recipe->file.bytes + BINARY_HEADER_SIZE, count * sizeof *heights);
  } else if (recipe->elevation_count > 0) {
    for (size_t row = 0; row < shape->rows; row++) {
      memcpy(heights + row * shape->columns, recipe->elevation + count - (row + 1) * shape->columns,
             shape->columns * sizeof *heights);
    }
  } else {
    memset(heights, 0, count * sizeof *heights);
  }
  normalize(heights, count);
  return true;
}
