// The random marks of a built-in texture.
#ifndef MDL_ASSET_TEXTURE_SPECKLE_H
#define MDL_ASSET_TEXTURE_SPECKLE_H

#include "asset/texture/pixels.h"

// Give each of `count` RGB pixels `color` with the given chance. The choice is always MuJoCo's.
void mdl_speckle(uint8_t *pixels, size_t count, mdl_color color, double chance);

#endif
