// An exact hull in two steps: triangles that enclose the points, then the graph of their corners.
#ifndef MDL_ASSET_MESH_HULL_SURFACE_H
#define MDL_ASSET_MESH_HULL_SURFACE_H

#include "asset/mesh/hull.h"
#include "asset/mesh/hull_grid.h"

enum {
  MDL_HULL_NONE = -1,
  MDL_HULL_REMOVED = -2,
  // Edge k of face f runs from corner k to the next, and has the number 4 f + k.
  MDL_HULL_EDGE_STRIDE = 4,
};

typedef struct mdl_hull_face {
  mdl_grid_plane plane;
  int32_t corners[3];  // anticlockwise from outside
  int32_t twins[3];    // the edges that run the other way
  // The points that are listed as above it: the highest, and the ends of the list. See
  // hull_outside.h.
  int32_t top;  // MDL_HULL_NONE for no points; MDL_HULL_REMOVED in a slot that is not in use
  int32_t first;
  int32_t last;
  bool is_queued;
} mdl_hull_face;

// Closed and convex, without a degenerate triangle. A vertex may lie within a flat side or an edge.
typedef struct mdl_hull_surface {
  mdl_grid_point *points;
  size_t point_count;
  mdl_hull_face *faces;
  size_t slot_count;
} mdl_hull_surface;

static inline uint32_t mdl_hull_edge_face(int32_t edge) {
  return (uint32_t)edge / MDL_HULL_EDGE_STRIDE;
}

static inline uint32_t mdl_hull_edge_corner(int32_t edge) {
  return (uint32_t)edge % MDL_HULL_EDGE_STRIDE;
}

static inline uint32_t mdl_hull_corner_after(uint32_t corner) { return (1U << corner) & 3; }

static inline uint32_t mdl_hull_corner_before(uint32_t corner) {
  return mdl_hull_corner_after(mdl_hull_corner_after(corner));
}

static inline int32_t mdl_hull_edge_next(int32_t edge) { return edge + 1 - 3 * (edge >> 1 & 1); }

static inline int32_t mdl_hull_edge_start(const mdl_hull_face *faces, int32_t edge) {
  return faces[mdl_hull_edge_face(edge)].corners[mdl_hull_edge_corner(edge)];
}

static inline int32_t mdl_hull_edge_twin(const mdl_hull_face *faces, int32_t edge) {
  return faces[mdl_hull_edge_face(edge)].twins[mdl_hull_edge_corner(edge)];
}

// mdl_grid_side for a face.
static inline int mdl_hull_face_side(const mdl_grid_point *points, const mdl_hull_face *face,
                                     const double p[3]) {
  return mdl_grid_side(points[face->corners[0]].at, points[face->corners[1]].at,
                       points[face->corners[2]].at, p);
}

// Whether `p` is strictly above it.
static inline bool mdl_hull_face_sees(const mdl_grid_point *points, const mdl_hull_face *face,
                                      const double p[3]) {
  const double height = mdl_grid_height(&face->plane, p);
  return height > MDL_GRID_DOUBT ||
         (height >= -MDL_GRID_DOUBT && mdl_hull_face_side(points, face, p) > 0);
}

typedef enum mdl_quickhull_status {
  MDL_QUICKHULL_DONE,
  MDL_QUICKHULL_DECLINED,  // the points are flat on the grid, too many, or take too many steps
  MDL_QUICKHULL_NO_MEMORY,
} mdl_quickhull_status;

// Enough steps for any points that were not arranged to take quadratic time.
int64_t mdl_quickhull_budget(size_t point_count);

// Give the points of `surface` their faces. The caller frees those, after a failure too.
mdl_quickhull_status mdl_quickhull(mdl_heap *heap, int64_t max_steps, mdl_hull_surface *surface);

// Keep the true corners, and cut each flat side into a fan. False when memory is refused.
bool mdl_hull_of_surface(mdl_heap *heap, const mdl_hull_surface *surface, mdl_hull *hull);

#endif
