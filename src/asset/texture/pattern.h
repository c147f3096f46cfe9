// Built-in textures, as RGB pixels that equal MuJoCo's.
#ifndef MDL_ASSET_TEXTURE_PATTERN_H
#define MDL_ASSET_TEXTURE_PATTERN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/context.h"

typedef enum mdl_pattern_ground {
  MDL_GROUND_NONE,
  MDL_GROUND_GRADIENT,
  MDL_GROUND_CHECKER,
  MDL_GROUND_FLAT,
} mdl_pattern_ground;

typedef enum mdl_pattern_overlay {
  MDL_OVERLAY_NONE,
  MDL_OVERLAY_EDGE,
  MDL_OVERLAY_CROSS,
  MDL_OVERLAY_RANDOM,
} mdl_pattern_overlay;

typedef struct mdl_pattern {
  mdl_pattern_ground ground;
  mdl_pattern_overlay overlay;
  double first[3];
  double second[3];
  double overlay_color[3];
  double chance;  // of a random mark on a pixel
} mdl_pattern;

// Paint one image, or the six faces of a cube one below the other. `height` counts all rows.
// Fails only when memory is refused.
bool mdl_pattern_paint(const mdl_context *context, const mdl_pattern *pattern, bool cube,
                       size_t width, size_t height, uint8_t *pixels);

#endif
