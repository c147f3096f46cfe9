// The flat sides of a convex hull.
#ifndef MDL_ASSET_MESH_POLYGONS_H
#define MDL_ASSET_MESH_POLYGONS_H

#include "asset/mesh/hull.h"

typedef struct mdl_polygons {
  size_t count;
  size_t vertex_count;  // of all polygons together
  int32_t *sizes;
  int32_t *vertices;  // the mesh's indices, anticlockwise, one polygon after another
} mdl_polygons;

// Merge neighbouring faces of `hull` that point the same way. The caller frees both arrays, after
// a failure too.
bool mdl_polygons_merge(mdl_heap *heap, const mdl_mesh_data *data, const mdl_hull *hull,
                        mdl_polygons *polygons);

#endif
