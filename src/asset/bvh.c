// Median-split trees over the geoms of a body or the elements of a flex.
#include "asset/bvh.h"

#include "base/linalg.h"

mdl_bvh_leaf mdl_bvh_aligned_leaf(int32_t id, const double aabb[6]) {
  mdl_bvh_leaf leaf = {.id = id};
  mdl_copy3(leaf.position, aabb);
  mdl_sub3(leaf.bounds.min, aabb, aabb + 3);
  mdl_add3(leaf.bounds.max, aabb, aabb + 3);
  return leaf;
}

mdl_bvh_leaf mdl_bvh_oriented_leaf(int32_t id, const double aabb[6], const double pos[3],
                                   const double quat[4], const double ipos[3],
                                   const double iquat[4]) {
  double to_body[9];
  double inertial[9];
  mdl_quat_to_matrix(to_body, quat);
  mdl_quat_to_matrix(inertial, iquat);

  double origin[3];
  mdl_sub3(origin, pos, ipos);
  mdl_matrix_apply_transposed(origin, inertial, origin);

  double box[6] = {origin[0], origin[1], origin[2], 0, 0, 0};
  for (size_t side = 0; side < 3; side++) {
    double direction[3] = {to_body[side], to_body[3 + side], to_body[6 + side]};
    mdl_matrix_apply_transposed(direction, inertial, direction);
    for (size_t axis = 0; axis < 3; axis++) {
      box[axis] += direction[axis] * aabb[side];
      box[3 + axis] += fabs(direction[axis] * aabb[3 + side]);
    }
  }
  mdl_bvh_leaf leaf = mdl_bvh_aligned_leaf(id, box);
  mdl_copy3(leaf.position, origin);
  return leaf;
}

// The box around the leaves, never quite flat.
static mdl_bounds enclose(const mdl_bvh_leaf *leaves, size_t count) {
  mdl_bounds all = leaves[0].bounds;
  for (size_t i = 1; i < count; i++) {
    const mdl_bounds *one = &leaves[i].bounds;
#pragma GCC unroll 3
    for (size_t axis = 0; axis < 3; axis++) {
      all.min[axis] = all.min[axis] < one->min[axis] ? all.min[axis] : one->min[axis];
      all.max[axis] = all.max[axis] > one->max[axis] ? all.max[axis] : one->max[axis];
    }
  }
  for (size_t axis = 0; axis < 3; axis++) {
    if (all.max[axis] - all.min[axis] < MDL_EPS) {
      all.min[axis] -= MDL_EPS;
      all.max[axis] += MDL_EPS;
    }
  }
  return all;
}

// Sides that differ only by rounding count as equal, and the first of them wins.
static size_t longest_axis(const mdl_bounds *bounds) {
  double sides[3];
  mdl_sub3(sides, bounds->max, bounds->min);
  size_t longest = 0;
  for (size_t axis = 1; axis < 3; axis++) {
    if (sides[axis] >= sides[longest] + MDL_EPS) {
      longest = axis;
    }
  }
  return longest;
}

// Positions that differ only by rounding go by id. That is not transitive, so in a turned grid the
// tree also depends on how the leaves are moved about.
static bool precedes(const mdl_bvh_leaf *a, const mdl_bvh_leaf *b, size_t axis) {
  const double gap = b->position[axis] - a->position[axis];
  return fabs(gap) > MDL_EPS ? gap > 0 : a->id < b->id;
}

static void swap_leaves(mdl_bvh_leaf *a, mdl_bvh_leaf *b) {
  const mdl_bvh_leaf held = *a;
  *a = *b;
  *b = held;
}

// Arrange the leaves around the one at `pivot`, and return its new place.
static size_t partition(mdl_bvh_leaf *leaves, size_t count, size_t pivot, size_t axis) {
  mdl_bvh_leaf *last = &leaves[count - 1];
  swap_leaves(&leaves[pivot], last);
  size_t low = 0;
  size_t high = count - 1;
  while (low < high) {
    if (precedes(&leaves[low], last, axis)) {
      low++;
    } else if (precedes(&leaves[--high], last, axis)) {
      swap_leaves(&leaves[low++], &leaves[high]);
    }
  }
  swap_leaves(&leaves[low], last);
  return low;
}

// Bring the `wanted` lowest leaves to the front. Scattered pivots keep regular grids linear.
static void select_lowest(mdl_bvh_leaf *leaves, size_t count, size_t wanted, size_t axis) {
  uint64_t scatter = count;
  while (wanted > 0 && wanted < count) {
    scatter = scatter * 0x9e3779b97f4a7c15U + 1;
    const size_t place = partition(leaves, count, (size_t)(((scatter >> 32) * count) >> 32), axis);
    if (place < wanted) {
      leaves += place + 1;
      count -= place + 1;
      wanted -= place + 1;
    } else {
      count = place;
    }
  }
}

static void build_node(const mdl_bvh *tree, size_t node, int32_t depth, mdl_bvh_leaf *leaves,
                       size_t count) {
  const mdl_bounds bounds = enclose(leaves, count);
  for (size_t axis = 0; tree->aabb && axis < 3; axis++) {
    tree->aabb[6 * node + axis] = (bounds.max[axis] + bounds.min[axis]) / 2;
    tree->aabb[6 * node + 3 + axis] = (bounds.max[axis] - bounds.min[axis]) / 2;
  }
  tree->depth[node] = depth;
  if (count == 1) {
    tree->nodeid[node] = leaves->id;
    tree->child[2 * node] = -1;
    tree->child[2 * node + 1] = -1;
    return;
  }
  const size_t half = count / 2;
  const size_t second = node + 2 * half;
  tree->nodeid[node] = -1;
  tree->child[2 * node] = (int32_t)(node + 1);
  tree->child[2 * node + 1] = (int32_t)second;
  select_lowest(leaves, count, half, longest_axis(&bounds));
  build_node(tree, node + 1, depth + 1, leaves, half);
  build_node(tree, second, depth + 1, leaves + half, count - half);
}

void mdl_bvh_build(mdl_bvh_leaf *leaves, size_t count, const mdl_bvh *tree) {
  if (count > 0) {
    build_node(tree, 0, 0, leaves, count);
  }
}
