// Undoing the filters that PNG puts on each row of pixels.
#ifndef MDL_ASSET_TEXTURE_PNG_FILTERS_H
#define MDL_ASSET_TEXTURE_PNG_FILTERS_H

#include "asset/texture/png.h"

// The inflated data of an 8-bit RGB or RGBA image: rows that each start with their filter's number.
typedef struct mdl_png_lines {
  const uint8_t *bytes;
  size_t width;
  size_t height;
  size_t channels;
} mdl_png_lines;

// Write the pixels with `channels`, which may leave out alpha. False for a filter that does not
// exist, and when memory is refused.
bool mdl_png_undo_filters(mdl_heap *heap, const mdl_png_lines *lines, size_t channels,
                          uint8_t *pixels);

#endif
