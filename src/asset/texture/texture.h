// Textures in two steps: measuring checks everything that can be known without pixels, and
// painting writes the pixels once, into their final place.
#ifndef MDL_ASSET_TEXTURE_TEXTURE_H
#define MDL_ASSET_TEXTURE_TEXTURE_H

#include "asset/media.h"
#include "asset/texture/pattern.h"
#include "asset/texture/pixels.h"
#include "asset/texture/png.h"
#include "base/context.h"

enum { MDL_MAX_GRID_CELLS = 12 };

// The first source that is present counts: the pattern, the file, or the files of the faces.
typedef struct mdl_texture_recipe {
  mdl_loc loc;
  bool cube;
  int32_t channels;

  mdl_pattern pattern;  // its first colour also fills the faces of a cube that no file gives
  int32_t width;        // of the pattern
  int32_t height;

  mdl_media file;
  int32_t grid_rows;  // how `file` is cut into the faces of a cube
  int32_t grid_columns;
  const char *grid_layout;  // one of ".RLUDFB" for each cell, row by row; may be NULL

  mdl_media faces[MDL_CUBE_FACES];

  bool mirror_columns;  // of each file
  bool mirror_rows;
} mdl_texture_recipe;

typedef struct mdl_texture_shape {
  size_t width;
  size_t height;  // of all faces together
  size_t channels;
  bool srgb;  // what the first file says of itself
  mdl_png_header headers[MDL_CUBE_FACES];
} mdl_texture_shape;

bool mdl_texture_measure(const mdl_context *context, const mdl_texture_recipe *recipe,
                         mdl_texture_shape *shape);

static inline size_t mdl_texture_bytes(const mdl_texture_shape *shape) {
  return shape->width * shape->height * shape->channels;
}

// Write all mdl_texture_bytes() of a measured texture.
bool mdl_texture_paint(const mdl_context *context, const mdl_texture_recipe *recipe,
                       const mdl_texture_shape *shape, uint8_t *pixels);

// The letters of a grid layout, in the order of mdl_cube_face.
#define MDL_CUBE_LETTERS "RLUDFB"

#endif
