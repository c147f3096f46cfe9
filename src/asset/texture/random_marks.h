// The random marks of a built-in texture. They fall on the pixels on which MuJoCo's do.
#ifndef MDL_ASSET_TEXTURE_RANDOM_MARKS_H
#define MDL_ASSET_TEXTURE_RANDOM_MARKS_H

#include "asset/texture/pixels.h"

// The marks are a set with one bit for each pixel.
enum { MDL_MARKS_PER_WORD = 64 };

static inline size_t mdl_random_marks_words(size_t count) { return count / MDL_MARKS_PER_WORD + 1; }

// Add each of `count` pixels to an empty set with the given positive chance.
void mdl_random_marks_choose(uint64_t *marked, size_t count, double chance);

void mdl_random_marks_paint(const uint64_t *marked, size_t count, mdl_color color, uint8_t *pixels);

#endif
