// Encoding pixels as a PNG file.
#ifndef MDL_ASSET_TEXTURE_PNG_ENCODE_H
#define MDL_ASSET_TEXTURE_PNG_ENCODE_H

#include <stdint.h>

#include "base/buffer.h"

typedef struct mdl_picture {
  const uint8_t *pixels;  // from the top row down
  uint32_t width;
  uint32_t height;
  uint32_t channels;  // 1 to 4
} mdl_picture;

// Append the file to `out`. The picture is not empty. A failure sets `out->failed`.
void mdl_png_encode(mdl_buffer *out, const mdl_picture *picture);

#endif
