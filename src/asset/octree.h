// The signed distance to a mesh, sampled on the adaptive grid that MuJoCo's `sdf` geoms use.
#ifndef MDL_ASSET_OCTREE_H
#define MDL_ASSET_OCTREE_H

#include "asset/bvh.h"
#include "base/context.h"

enum { MDL_OCTREE_DEPTH = 6, MDL_OCTREE_SIDE = 1 << MDL_OCTREE_DEPTH };

// Which cells are divided. All zero is empty.
typedef struct mdl_octree {
  size_t node_count;
  double planes[3][MDL_OCTREE_SIDE + 1];  // the finest grid along each axis
  uint8_t *divided;                       // a heap block; see mdl_octree_cell
} mdl_octree;

// The caller's arrays, from the tree's first node on. Every entry is written.
typedef struct mdl_octree_arrays {
  int32_t *depth;  // 1 per node
  int32_t *child;  // 8 per node, counted from the root; -1 in a leaf
  double *aabb;    // 6 per node: centre and half sizes
  double *coeff;   // 8 per node: the distances at its corners, negative inside
} mdl_octree_arrays;

// A finished mesh with at least one face, and the tree over its faces.
typedef struct mdl_solid {
  const float *vertices;
  const int32_t *faces;
  mdl_bvh tree;
} mdl_solid;

// Divide the space around a mesh with the bounds `lower` and `upper`, which gives the node count.
// This and mdl_octree_write fail only when memory is refused.
bool mdl_octree_divide(mdl_heap *heap, const double *points, const int32_t *faces,
                       size_t face_count, const double lower[3], const double upper[3],
                       mdl_octree *octree);

bool mdl_octree_write(const mdl_context *context, const mdl_octree *octree, const mdl_solid *solid,
                      const mdl_octree_arrays *out);

void mdl_octree_free(mdl_heap *heap, mdl_octree *octree);

// The place in `divided` of the cell at (x, y, z), each below 2 to the power of `depth`.
static inline size_t mdl_octree_cell(int depth, const int at[3]) {
  return (size_t)1 << 3 * depth | (size_t)(at[2] << 2 * depth | at[1] << depth | at[0]);
}

#endif
