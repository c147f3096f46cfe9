// Giving one index to vertices with the same bits.
#ifndef MDL_ASSET_MESH_WELD_H
#define MDL_ASSET_MESH_WELD_H

#include "asset/mesh/data.h"

// Triangles as nine floats each, at any alignment, `stride` bytes apart.
typedef struct mdl_triangle_soup {
  const char *first;
  size_t stride;
  size_t count;
} mdl_triangle_soup;

// Fill in the vertices, in order of first appearance, and the faces. `data` owns both.
bool mdl_weld_soup(mdl_heap *heap, mdl_triangle_soup soup, mdl_mesh_data *data);

#endif
