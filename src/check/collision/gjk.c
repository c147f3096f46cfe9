// The Gilbert-Johnson-Keerthi search for the point of a difference that is nearest the origin.
#include "base/linalg.h"
#include "check/collision/convex.h"

void mdl_difference_support(double point[3], mdl_difference *difference,
                            const double direction[3]) {
  double back[3];
  double other[3];
  mdl_scale3(back, direction, -1);
  mdl_shape_support(point, difference->a, direction);
  mdl_shape_support(other, difference->b, back);
  mdl_sub3(point, point, other);
  const double move = mdl_dot3(point, direction) + difference->a->radius + difference->b->radius;
  if (move < difference->best.depth) {
    difference->best.depth = move;
    mdl_copy3(difference->best.normal, direction);
  }
}

// Each of these gives the point of a line, plane or space that is nearest the origin, and whether
// it lies between the corners.

static bool project_on_segment(double nearest[3], const double a[3], const double b[3]) {
  double edge[3];
  mdl_sub3(edge, b, a);
  const double share = -mdl_dot3(a, edge) / mdl_dot3(edge, edge);
  mdl_add_scaled3(nearest, a, edge, share);
  return share > 0 && share < 1;
}

static double triple_product(const double a[3], const double b[3], const double c[3]) {
  double cross[3];
  mdl_cross3(cross, b, c);
  return mdl_dot3(a, cross);
}

static bool project_on_triangle(double nearest[3], const double a[3], const double b[3],
                                const double c[3]) {
  double ab[3];
  double ac[3];
  double normal[3];
  mdl_sub3(ab, b, a);
  mdl_sub3(ac, c, a);
  mdl_cross3(normal, ab, ac);
  mdl_scale3(nearest, normal, mdl_dot3(a, normal) / mdl_dot3(normal, normal));
  return triple_product(normal, a, b) > 0 && triple_product(normal, b, c) > 0 &&
         triple_product(normal, c, a) > 0;
}

static bool project_in_tetrahedron(double nearest[3], const mdl_simplex *corners) {
  const double(*p)[3] = corners->points;
  const double volumes[] = {triple_product(p[1], p[2], p[3]), triple_product(p[0], p[3], p[2]),
                            triple_product(p[0], p[1], p[3]), triple_product(p[0], p[2], p[1])};
  mdl_set3(nearest, 0, 0, 0);
  return volumes[0] * volumes[1] > 0 && volumes[0] * volumes[2] > 0 && volumes[0] * volumes[3] > 0;
}

static bool project(double nearest[3], const mdl_simplex *corners) {
  const double(*p)[3] = corners->points;
  switch (corners->count) {
    case 1:
      mdl_copy3(nearest, p[0]);
      return true;
    case 2:
      return project_on_segment(nearest, p[0], p[1]);
    case 3:
      return project_on_triangle(nearest, p[0], p[1], p[2]);
    default:
      return project_in_tetrahedron(nearest, corners);
  }
}

// Add `point`, and keep the corners of the face that is then nearest the origin. That face has the
// new point, so there are at most eight to try.
static void advance(mdl_simplex *simplex, const double point[3], double nearest[3]) {
  const mdl_simplex old = *simplex;
  double least = INFINITY;
  for (unsigned subset = 0; subset < 1U << old.count; subset++) {
    mdl_simplex face = {.count = 1};
    mdl_copy3(face.points[0], point);
    for (size_t i = 0; i < old.count; i++) {
      if (subset >> i & 1) {
        mdl_copy3(face.points[face.count++], old.points[i]);
      }
    }
    double candidate[3];
    if (project(candidate, &face) && mdl_dot3(candidate, candidate) < least) {
      least = mdl_dot3(candidate, candidate);
      *simplex = face;
      mdl_copy3(nearest, candidate);
    }
  }
}

mdl_overlap mdl_convex_overlap(mdl_shape *a, mdl_shape *b, double min_depth) {
  enum { MAX_STEPS = 100 };
  mdl_difference difference = {a, b, min_depth, {.depth = INFINITY}};
  mdl_simplex simplex = {0};
  double direction[3];
  mdl_sub3(direction, b->pose->pos, a->pose->pos);
  if (mdl_normalize(direction, 3) == 0) {
    mdl_set3(direction, 0, 0, 1);
  }
  double distance = INFINITY;
  for (int step = 0; step < MAX_STEPS; step++) {
    double point[3];
    mdl_difference_support(point, &difference, direction);
    if (difference.best.depth <= min_depth ||
        distance + mdl_dot3(point, direction) < MDL_DEPTH_TOLERANCE) {
      return difference.best;
    }
    double nearest[3] = {0};
    advance(&simplex, point, nearest);
    const double before = distance;
    distance = mdl_norm3(nearest);
    // Rounding can stall the search close to the origin; EPA does not mind starting outside it.
    if (!(distance > MDL_DEPTH_TOLERANCE && distance < before)) {
      break;
    }
    mdl_scale3(direction, nearest, -1 / distance);
  }
  if (simplex.count) {
    mdl_expand_polytope(&difference, simplex);
  }
  return difference.best;
}
