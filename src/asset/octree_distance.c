// Nearest faces, found through a mesh's bounding-volume tree.
#include "asset/octree_distance.h"

#include "base/elementary.h"
#include "base/linalg.h"

enum { STACK_SIZE = 64 };  // more than the depth of any tree

// Squared distances within this ratio differ only by rounding.
static const double tie = 1 + 1e-12;

typedef struct nearest {
  double square;  // of the distance
  double side;    // the weighted sum of the point's heights over the faces that tie
  int32_t face;
} nearest;

// From the origin to the segment that starts at `start`.
static inline double square_to_segment(const double start[3], const double along[3]) {
  const double ahead = -mdl_dot3(start, along);
  const double whole = mdl_dot3(along, along);
  double fraction = 0;
  if (ahead > 0) {
    fraction = ahead < whole ? ahead / whole : 1;
  }
  double closest[3];
  mdl_add_scaled3(closest, start, along, fraction);
  return mdl_dot3(closest, closest);
}

// The angle that a face spans about its nearest point. `span` is twice its area.
static double angle_at_nearest(double corners[3][3], double edges[3][3], double square,
                               double span) {
  for (size_t i = 0; i < 3; i++) {
    if (mdl_dot3(corners[i], corners[i]) <= square * tie) {
      return mdl_atan2(span, -mdl_dot3(edges[i], edges[(i + 2) % 3]));
    }
  }
  return MDL_PI;
}

// When an edge or a vertex is nearest, several faces tie, and at a sharp one any single normal may
// give the wrong side. Their sum, weighted by angle, never does.
static void try_face(const mdl_solid *solid, const double point[3], int32_t face, nearest *best) {
  double corners[3][3];
  for (size_t i = 0; i < 3; i++) {
    const float *vertex = solid->vertices + 3 * (size_t)solid->faces[3 * (size_t)face + i];
    mdl_set3(corners[i], vertex[0] - point[0], vertex[1] - point[1], vertex[2] - point[2]);
  }
  double edges[3][3];
  mdl_sub3(edges[0], corners[1], corners[0]);
  mdl_sub3(edges[1], corners[2], corners[1]);
  mdl_sub3(edges[2], corners[0], corners[2]);
  double normal[3];
  mdl_cross3(normal, edges[0], edges[1]);
  const double area = mdl_dot3(normal, normal);
  const double volume = -mdl_dot3(normal, corners[0]);
  if (volume * volume > best->square * tie * area) {
    return;
  }
  double square = HUGE_VAL;
  for (size_t i = 0; i < 3; i++) {
    double turn[3];
    mdl_cross3(turn, corners[i], edges[i]);
    if (mdl_dot3(turn, normal) <= 0) {
      const double to_edge = square_to_segment(corners[i], edges[i]);
      square = to_edge < square ? to_edge : square;
    }
  }
  square = square < HUGE_VAL ? square : volume * volume / area;
  if (square > best->square * tie) {
    return;
  }
  if (square * tie < best->square) {
    *best = (nearest){square, 0, face};
  }
  if (area > 0) {
    best->side += volume / sqrt(area) * angle_at_nearest(corners, edges, square, sqrt(area));
  }
}

static inline double square_to_box(const double aabb[6], const double point[3]) {
  double square = 0;
#pragma GCC unroll 3
  for (size_t axis = 0; axis < 3; axis++) {
    const double gap = fabs(point[axis] - aabb[axis]) - aabb[3 + axis];
    square += (gap + fabs(gap)) * gap;
  }
  return square / 2;
}

typedef struct pending {
  size_t node;
  double square;
} pending;

static inline pending look_at(const mdl_bvh *tree, int32_t node, const double point[3]) {
  return (pending){(size_t)node, square_to_box(tree->aabb + 6 * (size_t)node, point)};
}

double mdl_solid_distance(const mdl_solid *solid, const double point[3], int32_t *face) {
  const mdl_bvh *tree = &solid->tree;
  nearest best = {HUGE_VAL, 0, *face};
  try_face(solid, point, *face, &best);
  pending stack[STACK_SIZE];
  size_t count = 0;
  stack[count++] = (pending){0, 0};
  while (count > 0) {
    pending next = stack[--count];
    const double reach = best.square * tie;
    while (next.square <= reach && tree->nodeid[next.node] < 0) {
      const pending first = look_at(tree, tree->child[2 * next.node], point);
      const pending second = look_at(tree, tree->child[2 * next.node + 1], point);
      const bool first_is_nearer = first.square < second.square;
      next = first_is_nearer ? first : second;
      stack[count] = first_is_nearer ? second : first;
      count += stack[count].square <= reach;
    }
    if (next.square <= reach && tree->nodeid[next.node] != *face) {
      try_face(solid, point, tree->nodeid[next.node], &best);
    }
  }
  *face = best.face;
  return best.side < 0 ? -sqrt(best.square) : sqrt(best.square);
}
