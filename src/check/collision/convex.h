// How deep two convex shapes lie inside each other.
//
// The work is done on the difference of their cores, the set of all a - b. To part the shapes along
// a direction, b must move as far as the difference reaches that way, and both radii further. The
// depth is the least such move. GJK finds it if the cores are apart, and EPA if they are not.
#ifndef MDL_CHECK_COLLISION_CONVEX_H
#define MDL_CHECK_COLLISION_CONVEX_H

#include <stddef.h>

#include "check/collision/shape.h"

// The second shape is clear after a move of `depth` along the unit vector `normal`.
typedef struct mdl_overlap {
  double depth;
  double normal[3];
} mdl_overlap;

// The search ends as soon as the depth is known to be at most `min_depth`, and then gives a move
// that is no longer than that but need not be the shortest.
mdl_overlap mdl_convex_overlap(mdl_shape *a, mdl_shape *b, double min_depth);

// What follows is shared by the two searches.

typedef struct mdl_difference {
  mdl_shape *a;
  mdl_shape *b;
  double min_depth;
  mdl_overlap best;  // the shortest move found so far
} mdl_difference;

typedef struct mdl_simplex {
  double points[4][3];
  size_t count;
} mdl_simplex;

// In metres. The searches stop when the depth is known this well.
#define MDL_DEPTH_TOLERANCE 1e-9

// The point of the difference that is farthest along a unit `direction`. Improves `best` if it can.
void mdl_difference_support(double point[3], mdl_difference *difference, const double direction[3]);

// EPA: improve `best` by growing a polytope from points of the difference that enclose the origin.
void mdl_expand_polytope(mdl_difference *difference, mdl_simplex start);

#endif
