// The random marks of a built-in texture. They fall on the pixels on which MuJoCo's do.
#ifndef MDL_ASSET_TEXTURE_RANDOM_MARKS_H
#define MDL_ASSET_TEXTURE_RANDOM_MARKS_H

#include "asset/texture/pixels.h"

// The size of the marks for `count` pixels.
size_t mdl_random_marks_words(size_t count);

// Choose each pixel with the given positive chance.
void mdl_random_marks_choose(uint64_t *marks, size_t count, double chance);

// Its twin for any processor.
void mdl_random_marks_choose_narrowly(uint64_t *marks, size_t count, double chance);

void mdl_random_marks_paint(const uint64_t *marks, size_t count, mdl_color color, uint8_t *pixels);

#endif
