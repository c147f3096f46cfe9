// Small helpers for arrays of points and triangles.
#ifndef MDL_BASE_POINTS_H
#define MDL_BASE_POINTS_H

#include <stdint.h>

#include "base/linalg.h"

static inline void mdl_widen3(double out[3], const float *points, size_t index) {
  mdl_set3(out, points[3 * index], points[3 * index + 1], points[3 * index + 2]);
}

static inline void mdl_narrow3(float out[3], const double point[3]) {
  out[0] = (float)point[0];
  out[1] = (float)point[1];
  out[2] = (float)point[2];
}

// Write this for `(double)(float)value`. gcc 12 can join two such roundings in a vector, and then
// drops them.
static inline double mdl_round_to_float(double value) {
  const volatile float rounded = (float)value;
  return rounded;
}

static inline void mdl_round_to_floats(double point[3]) {
  mdl_set3(point, mdl_round_to_float(point[0]), mdl_round_to_float(point[1]),
           mdl_round_to_float(point[2]));
}

// The normal of a triangle, as long as twice its area.
static inline void mdl_area_normal(double out[3], const double a[3], const double b[3],
                                   const double c[3]) {
  double to_b[3];
  double to_c[3];
  mdl_sub3(to_b, b, a);
  mdl_sub3(to_c, c, a);
  mdl_cross3(out, to_b, to_c);
}

static inline void mdl_face_area_normal(double out[3], const float *vertices,
                                        const int32_t face[3]) {
  double a[3];
  double b[3];
  double c[3];
  mdl_widen3(a, vertices, (size_t)face[0]);
  mdl_widen3(b, vertices, (size_t)face[1]);
  mdl_widen3(c, vertices, (size_t)face[2]);
  mdl_area_normal(out, a, b, c);
}

static inline void mdl_divide3(double out[3], const double v[3], double divisor) {
  mdl_set3(out, v[0] / divisor, v[1] / divisor, v[2] / divisor);
}

#endif
