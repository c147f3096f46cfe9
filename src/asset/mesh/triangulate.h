// Cutting an OBJ polygon into the triangles that MuJoCo gets from it.
#ifndef MDL_ASSET_MESH_TRIANGULATE_H
#define MDL_ASSET_MESH_TRIANGULATE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct mdl_triangulator {
  const float *vertices;
  const int32_t *corners;  // the vertex of each corner
  uint32_t *links;         // working space for the largest polygon's corners
  int64_t steps_left;      // work stops when this falls below zero
  bool by_area;  // ears turn as the polygon's area says, and a quadrilateral is no special case
} mdl_triangulator;

// Write three corner numbers for each triangle of the polygon with `size` corners from `first` on,
// and return how many triangles there are. Fewer than `size` - 2 means that a part is left open.
size_t mdl_triangulate(mdl_triangulator *triangulator, uint32_t first, uint32_t size,
                       uint32_t *triangles);

#endif
