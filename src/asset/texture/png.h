// PNG files of every colour type and depth, decoded to 8 bits a channel.
#ifndef MDL_ASSET_TEXTURE_PNG_H
#define MDL_ASSET_TEXTURE_PNG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "asset/media.h"
#include "asset/texture/pixels.h"
#include "base/context.h"

typedef struct mdl_png_header {
  size_t width;
  size_t height;
  size_t plain_channels;  // of an 8-bit colour image that is not interlaced; otherwise 0
  bool indexed;           // its pixels are entries of a palette
  bool colored;
  bool srgb;  // the file has an sRGB chunk
} mdl_png_header;

// Check the file's outline and its size against the limits, without decoding a pixel.
bool mdl_png_measure(const mdl_context *context, const mdl_media *file, mdl_png_header *header);

// Write the rows of a measured file, top first, with MDL_GREY, MDL_RGB or MDL_RGBA `channels`. As
// in MuJoCo, grey is the red channel, 16 bits lose their low byte, and gamma is ignored.
bool mdl_png_decode(const mdl_context *context, const mdl_media *file, const mdl_png_header *header,
                    size_t channels, uint8_t *pixels);

#endif
