// Colours as bytes, and runs of equal pixels.
#ifndef MDL_ASSET_TEXTURE_PIXELS_H
#define MDL_ASSET_TEXTURE_PIXELS_H

#include <math.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { MDL_GREY = 1, MDL_RGB = 3, MDL_RGBA = 4 };

// The order in which the faces of a cube are stored.
typedef enum mdl_cube_face {
  MDL_CUBE_RIGHT,
  MDL_CUBE_LEFT,
  MDL_CUBE_UP,
  MDL_CUBE_DOWN,
  MDL_CUBE_FRONT,
  MDL_CUBE_BACK,
  MDL_CUBE_FACES,
} mdl_cube_face;

typedef struct mdl_color {
  uint8_t bytes[MDL_RGBA];
} mdl_color;

// An opaque colour. As in MuJoCo, intensities round down, and wrap around outside 0 to 1.
static inline mdl_color mdl_color_of(const double rgb[3]) {
  mdl_color color = {{0, 0, 0, UINT8_MAX}};
  for (size_t i = 0; i < MDL_RGB; i++) {
    const double level = UINT8_MAX * rgb[i];
    color.bytes[i] = fabs(level) < INT32_MAX ? (uint8_t)(int32_t)level : 0;
  }
  return color;
}

// Fill `total` bytes with copies of their first `filled`.
static inline void mdl_repeat_bytes(uint8_t *bytes, size_t filled, size_t total) {
  while (filled < total) {
    const size_t size = filled < total - filled ? filled : total - filled;
    memcpy(bytes + filled, bytes, size);
    filled += size;
  }
}

static inline void mdl_fill_pixels(uint8_t *pixels, size_t count, size_t channels,
                                   mdl_color color) {
  if (count > 0) {
    memcpy(pixels, color.bytes, channels);
    mdl_repeat_bytes(pixels, channels, count * channels);
  }
}

#endif
