// Built-in textures, as RGB pixels that equal MuJoCo's.
#ifndef MDL_ASSET_TEXTURE_PATTERN_H
#define MDL_ASSET_TEXTURE_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/context.h"
#include "mjcf_enums.h"

typedef struct mdl_pattern {
  mdl_texture_builtin ground;
  mdl_texture_mark mark;
  double first[3];
  double second[3];
  double mark_color[3];
  double chance;       // of a random mark on a pixel
  bool centred_cross;  // on an even size, its lines are two pixels wide
} mdl_pattern;

// Paint one image, or the six faces of a cube one below the other. `height` counts all rows.
// Fails only when memory is refused.
bool mdl_pattern_paint(const mdl_context *context, const mdl_pattern *pattern, bool cube,
                       size_t width, size_t height, uint8_t *pixels);

#endif
