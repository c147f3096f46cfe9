// The shape of an octree: cells that the surface touches are divided down to the full depth, and
// others as far as it takes for cells that share a face to differ by one level at most.
#include "asset/octree.h"

#include "base/linalg.h"

enum { LAST_DIVIDED = MDL_OCTREE_DEPTH - 1, CELL_PLACES = 2 << 3 * LAST_DIVIDED };

// The root reaches this much further than the mesh.
static const double root_scale = 1.1;

typedef struct triangle {
  const double *corners[3];
  int first[3];  // the range of the smallest divisible cells that its bounds touch
  int last[3];
} triangle;

static void place_planes(double lower, double upper, double planes[MDL_OCTREE_SIDE + 1]) {
  const double centre = (lower + upper) / 2;
  const double reach = root_scale * ((upper - lower) / 2);
  planes[0] = centre - reach;
  planes[MDL_OCTREE_SIDE] = centre + reach;
  for (int step = MDL_OCTREE_SIDE / 2; step > 0; step /= 2) {
    for (int i = step; i < MDL_OCTREE_SIDE; i += 2 * step) {
      planes[i] = (planes[i - step] + planes[i + step]) / 2;
    }
  }
}

static void find_range(const mdl_octree *octree, triangle *t, size_t axis) {
  const double a = t->corners[0][axis];
  const double b = t->corners[1][axis];
  const double c = t->corners[2][axis];
  const double low = fmin(a, fmin(b, c));
  const double high = fmax(a, fmax(b, c));
  int first = 0;
  int last = 0;
  for (int step = MDL_OCTREE_SIDE / 2; step > 1; step /= 2) {
    first += octree->planes[axis][first + step] < low ? step : 0;
    last += octree->planes[axis][last + step] <= high ? step : 0;
  }
  t->first[axis] = first / 2;
  t->last[axis] = last / 2;
}

// Whether the triangle and the box about the origin cast separate shadows on `direction`.
static bool separates(const double direction[3], double corners[3][3], const double half[3]) {
  const double reach =
      fabs(direction[0]) * half[0] + fabs(direction[1]) * half[1] + fabs(direction[2]) * half[2];
  int above = 0;
  int below = 0;
  for (size_t i = 0; i < 3; i++) {
    const double shadow = mdl_dot3(direction, corners[i]);
    above += shadow > reach;
    below += shadow < -reach;
  }
  return above == 3 || below == 3;
}

// The separating-axis test, for a cell that the triangle's bounds are known to touch.
static bool touches(const mdl_octree *octree, const triangle *t, int depth, const int at[3]) {
  const int span = MDL_OCTREE_SIDE >> depth;
  double half[3];
  double corners[3][3];
  for (size_t axis = 0; axis < 3; axis++) {
    const double *low = &octree->planes[axis][(ptrdiff_t)at[axis] * span];
    half[axis] = (low[span] - low[0]) / 2;
    for (size_t i = 0; i < 3; i++) {
      corners[i][axis] = t->corners[i][axis] - low[span / 2];
    }
  }
  double edges[3][3];
  for (size_t i = 0; i < 3; i++) {
    mdl_sub3(edges[i], corners[(i + 1) % 3], corners[i]);
  }
  double direction[3];
  mdl_cross3(direction, edges[0], edges[1]);
  bool apart = separates(direction, corners, half);
  for (size_t i = 0; !apart && i < 9; i++) {
    const double unit[3] = {i % 3 == 0, i % 3 == 1, i % 3 == 2};
    mdl_cross3(direction, edges[i / 3], unit);
    apart = separates(direction, corners, half);
  }
  return !apart;
}

// Mark the smallest divisible cells that the triangle touches within the given cell.
static void mark_touched(mdl_octree *octree, const triangle *t, int depth, const int at[3]) {
  if (depth == LAST_DIVIDED) {
    uint8_t *divided = &octree->divided[mdl_octree_cell(depth, at)];
    *divided = *divided || touches(octree, t, depth, at);
    return;
  }
  const int shift = LAST_DIVIDED - depth - 1;
  int from[3];
  int to[3];
  int children = 1;
  for (size_t axis = 0; axis < 3; axis++) {
    from[axis] = 2 * at[axis] + (t->first[axis] >> shift > 2 * at[axis]);
    to[axis] = 2 * at[axis] + (t->last[axis] >> shift > 2 * at[axis]);
    children *= to[axis] - from[axis] + 1;
  }
  if (children > 2 && shift > 0 && !touches(octree, t, depth, at)) {
    return;
  }
  for (int z = from[2]; z <= to[2]; z++) {
    for (int y = from[1]; y <= to[1]; y++) {
      for (int x = from[0]; x <= to[0]; x++) {
        mark_touched(octree, t, depth + 1, (const int[3]){x, y, z});
      }
    }
  }
}

// A divided cell needs itself and the cells across its faces to exist.
static void divide_parents(mdl_octree *octree, int depth, const int at[3]) {
  int parent[3] = {at[0] / 2, at[1] / 2, at[2] / 2};
  octree->divided[mdl_octree_cell(depth - 1, parent)] = true;
  for (size_t axis = 0; axis < 3; axis++) {
    const int beside = at[axis] % 2 ? at[axis] + 1 : at[axis] - 1;
    if (beside >= 0 && beside < 1 << depth) {
      parent[axis] = beside / 2;
      octree->divided[mdl_octree_cell(depth - 1, parent)] = true;
      parent[axis] = at[axis] / 2;
    }
  }
}

// Returns the number of divided cells.
static size_t divide_upwards(mdl_octree *octree) {
  size_t count = 0;
  for (int depth = LAST_DIVIDED; depth > 0; depth--) {
    const int side = 1 << depth;
    for (int i = 0; i < side * side * side; i++) {
      const int at[3] = {i & (side - 1), i >> depth & (side - 1), i >> 2 * depth};
      if (octree->divided[mdl_octree_cell(depth, at)]) {
        divide_parents(octree, depth, at);
        count++;
      }
    }
  }
  return count + (count > 0);
}

bool mdl_octree_divide(mdl_heap *heap, const double *points, const int32_t *faces,
                       size_t face_count, const double lower[3], const double upper[3],
                       mdl_octree *octree) {
  *octree = (mdl_octree){.divided = mdl_heap_array(heap, CELL_PLACES, 1)};
  if (!octree->divided) {
    return false;
  }
  for (size_t axis = 0; axis < 3; axis++) {
    place_planes(lower[axis], upper[axis], octree->planes[axis]);
  }
  for (size_t face = 0; face < face_count; face++) {
    triangle t;
    for (size_t i = 0; i < 3; i++) {
      t.corners[i] = points + 3 * (size_t)faces[3 * face + i];
    }
    for (size_t axis = 0; axis < 3; axis++) {
      find_range(octree, &t, axis);
    }
    mark_touched(octree, &t, 0, (const int[3]){0, 0, 0});
  }
  octree->node_count = 1 + 8 * divide_upwards(octree);
  return true;
}

void mdl_octree_free(mdl_heap *heap, mdl_octree *octree) {
  mdl_heap_free(heap, octree->divided);
  *octree = (mdl_octree){0};
}
