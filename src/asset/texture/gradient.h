// Built-in gradients, as RGB pixels that equal MuJoCo's.
#ifndef MDL_ASSET_TEXTURE_GRADIENT_H
#define MDL_ASSET_TEXTURE_GRADIENT_H

#include "asset/texture/pattern.h"

typedef struct mdl_gradient mdl_gradient;

// A flat gradient runs from the first colour in the middle to the second on the inscribed ellipse;
// a cube, from the first straight up to the second straight down. The size is that of one face.
// Returns a heap block that borrows `pattern`, or NULL.
mdl_gradient *mdl_gradient_new(mdl_heap *heap, const mdl_pattern *pattern, bool cube, size_t width,
                               size_t height);

// A flat gradient has only face 0.
void mdl_gradient_paint(const mdl_gradient *gradient, size_t face, uint8_t *pixels);

#endif
