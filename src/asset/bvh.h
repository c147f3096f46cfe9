// Bounding-volume trees in MuJoCo's layout. Node 0 is the root, parents precede their children, and
// each leaf holds one item. Trees are shallow enough for the engine's traversal stacks.
#ifndef MDL_ASSET_BVH_H
#define MDL_ASSET_BVH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "asset/bounds.h"
#include "base/context.h"

// The caller's arrays, from the tree's first node on. Every entry is written.
typedef struct mdl_bvh {
  int32_t *depth;   // 1 per node
  int32_t *child;   // 2 per node, counted from the root; -1 in a leaf
  int32_t *nodeid;  // 1 per node: the item of a leaf, otherwise -1
  double *aabb;     // 6 per node: centre and half sizes
} mdl_bvh;

// A geom or a flex element, in the frame of its tree.
typedef struct mdl_bvh_leaf {
  mdl_bounds bounds;
  double position[3];  // decides on which side of a split the leaf falls
  int32_t id;          // breaks ties
} mdl_bvh_leaf;

static inline size_t mdl_bvh_node_count(size_t leaves) { return leaves ? 2 * leaves - 1 : 0; }

// The leaf for a box given as centre and half sizes in the frame of the tree.
mdl_bvh_leaf mdl_bvh_aligned_leaf(int32_t id, const double aabb[6]);

// The leaf for a geom with the local box `aabb` and the pose (`pos`, `quat`), in a body whose
// inertial frame is (`ipos`, `iquat`).
mdl_bvh_leaf mdl_bvh_oriented_leaf(int32_t id, const double aabb[6], const double pos[3],
                                   const double quat[4], const double ipos[3],
                                   const double iquat[4]);

// Halve the leaves along the longest side of their box, again and again, which gives the tree that
// MuJoCo builds. Reorders `leaves` and allocates nothing. `tree->aabb` may be NULL, as for a flex.
void mdl_bvh_build(mdl_bvh_leaf *leaves, size_t count, const mdl_bvh *tree);

// The tree over a mesh's triangles, in linear time. Coordinates are finite and indices in range.
// Fails only when memory is refused.
bool mdl_bvh_build_mesh(const mdl_context *context, const float *vertices, size_t vertex_count,
                        const int32_t *faces, size_t face_count, const mdl_bvh *tree);

#endif
