// A short cut for the kind of PNG file that nearly every texture is.
#ifndef MDL_ASSET_TEXTURE_PNG_PLAIN_H
#define MDL_ASSET_TEXTURE_PNG_PLAIN_H

#include "asset/texture/png.h"

// Decode a measured file that has `plain_channels`, into as many channels or into MDL_RGB. Gives up
// without a report on anything unexpected, which is then for libpng to judge.
bool mdl_png_decode_plain(mdl_heap *heap, const mdl_media *file, const mdl_png_header *header,
                          size_t channels, uint8_t *pixels);

#endif
