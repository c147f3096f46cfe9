// Height fields: measured first, then written once as heights from 0 to 1, bottom row first.
#ifndef MDL_ASSET_HFIELD_H
#define MDL_ASSET_HFIELD_H

#include "asset/media.h"
#include "asset/texture/png.h"
#include "base/context.h"

// A file, when there is one, overrides the rest.
typedef struct mdl_hfield_recipe {
  mdl_loc loc;
  mdl_media file;
  int32_t rows;
  int32_t columns;
  const float *elevation;  // top row first; a field without it is flat
  size_t elevation_count;
} mdl_hfield_recipe;

typedef struct mdl_hfield_shape {
  size_t rows;
  size_t columns;
  mdl_png_header header;
} mdl_hfield_shape;

bool mdl_hfield_measure(const mdl_context *context, const mdl_hfield_recipe *recipe,
                        mdl_hfield_shape *shape);

bool mdl_hfield_fill(const mdl_context *context, const mdl_hfield_recipe *recipe,
                     const mdl_hfield_shape *shape, float *heights);

#endif
