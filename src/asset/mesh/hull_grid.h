// Points with whole coordinates, for which the side of a plane is decided exactly.
//
// The grid has 2^45 to 2^46 steps along the longest side of the bounds. Every float above 2^-22 of
// that side is on it already. Smaller ones move by at most 2^-46 of it, which flattens a side whose
// exporter wrote 6e-17 for 0.
#ifndef MDL_ASSET_MESH_HULL_GRID_H
#define MDL_ASSET_MESH_HULL_GRID_H

#include "base/heap.h"
#include "base/points.h"

typedef struct mdl_grid_point {
  double at[3];  // whole numbers, at most 2^45 + 1 from zero
} mdl_grid_point;

// The height of `p` above it is normal . p - offset, which is not scaled to a distance.
typedef struct mdl_grid_plane {
  double normal[3];
  double offset;
} mdl_grid_plane;

// A height that is further from zero has the right sign. Each component of a normal is off by at
// most 2^41, which adds under 2^89 to a height, and each of the two dot products by under 2^88.
#define MDL_GRID_DOUBT 0x1p90

// A heap block, or NULL when memory is refused. The vertices must be finite, and not all equal.
mdl_grid_point *mdl_grid_snap(mdl_heap *heap, const float *vertices, size_t count);

// Above is where a, b and c are seen anticlockwise.
static inline mdl_grid_plane mdl_grid_plane_through(const double a[3], const double b[3],
                                                    const double c[3]) {
  mdl_grid_plane plane;
  mdl_area_normal(plane.normal, a, b, c);
  plane.offset = mdl_dot3(plane.normal, a);
  return plane;
}

static inline double mdl_grid_height(const mdl_grid_plane *plane, const double p[3]) {
  return mdl_dot3(plane->normal, p) - plane->offset;
}

// The exact sign of a height that mdl_grid_height leaves in doubt: -1, 0 or 1.
int mdl_grid_side(const double a[3], const double b[3], const double c[3], const double p[3]);

#endif
