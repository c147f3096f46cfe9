// Built-in gradients, as RGB pixels that equal MuJoCo's.
#ifndef MDL_ASSET_TEXTURE_GRADIENT_H
#define MDL_ASSET_TEXTURE_GRADIENT_H

#include <stddef.h>
#include <stdint.h>

// From `centre` in the middle to `rim` on the inscribed ellipse and beyond.
void mdl_gradient_disc(const double centre[3], const double rim[3], size_t width, size_t height,
                       uint8_t *pixels);

// Six square faces, from `zenith` straight up to `nadir` straight down.
void mdl_gradient_cube(const double zenith[3], const double nadir[3], size_t width,
                       uint8_t *pixels);

#endif
