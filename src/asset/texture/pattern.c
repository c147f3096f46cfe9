// Built-in textures: a ground, then marks on it.
#include "asset/texture/pattern.h"

#include "asset/texture/gradient.h"
#include "asset/texture/pixels.h"
#include "asset/texture/speckle.h"

typedef struct canvas {
  uint8_t *pixels;
  size_t width;
  size_t height;
} canvas;

static uint8_t *pixel_at(const canvas *face, size_t row, size_t column) {
  return face->pixels + MDL_RGB * (row * face->width + column);
}

static void fill_rows(const canvas *face, size_t first, size_t count, mdl_color left,
                      mdl_color right) {
  if (count == 0) {
    return;
  }
  const size_t half = face->width / 2;
  const size_t stride = MDL_RGB * face->width;
  mdl_fill_pixels(pixel_at(face, first, 0), half, MDL_RGB, left);
  mdl_fill_pixels(pixel_at(face, first, half), face->width - half, MDL_RGB, right);
  mdl_repeat_bytes(pixel_at(face, first, 0), stride, count * stride);
}

// A flat cube has its second colour below. A checkered one swaps the colours front and back.
static void paint_ground(const mdl_pattern *pattern, size_t index, const canvas *face) {
  const bool flat = pattern->ground == MDL_GROUND_FLAT;
  const bool swapped = flat ? index == MDL_CUBE_DOWN : index >= MDL_CUBE_FRONT;
  const mdl_color one = mdl_color_of(swapped ? pattern->second : pattern->first);
  const mdl_color other = flat ? one : mdl_color_of(swapped ? pattern->first : pattern->second);
  const size_t half = face->height / 2;
  fill_rows(face, 0, half, one, other);
  fill_rows(face, half, face->height - half, other, one);
}

static void draw_lines(const canvas *face, size_t row, size_t column, mdl_color color) {
  fill_rows(face, row, 1, color, color);
  for (size_t i = 0; i < face->height; i++) {
    memcpy(pixel_at(face, i, column), color.bytes, MDL_RGB);
  }
}

void mdl_pattern_paint(const mdl_pattern *pattern, bool cube, size_t width, size_t height,
                       uint8_t *pixels) {
  const bool gradient = pattern->ground == MDL_GROUND_GRADIENT;
  if (gradient && cube) {
    mdl_gradient_cube(pattern->first, pattern->second, width, pixels);
  } else if (gradient) {
    mdl_gradient_disc(pattern->first, pattern->second, width, height, pixels);
  }
  const mdl_color mark = mdl_color_of(pattern->overlay_color);
  const size_t faces = cube ? MDL_CUBE_FACES : 1;
  const size_t rows = height / faces;
  for (size_t index = 0; index < faces; index++) {
    const canvas face = {pixels + MDL_RGB * width * rows * index, width, rows};
    if (!gradient) {
      paint_ground(pattern, index, &face);
    }
    if (pattern->overlay == MDL_OVERLAY_EDGE) {
      draw_lines(&face, 0, 0, mark);
      draw_lines(&face, rows - 1, width - 1, mark);
    } else if (pattern->overlay == MDL_OVERLAY_CROSS) {
      draw_lines(&face, rows / 2, width / 2, mark);
    }
  }
  if (pattern->overlay == MDL_OVERLAY_RANDOM) {
    mdl_speckle(pixels, width * height, mark, pattern->chance);
  }
}
