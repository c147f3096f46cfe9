// Arithmetic on several faces or vertices at once. Each lane is rounded exactly as a scalar would
// be, so the number of lanes changes no bit. There are two, in the vector registers that every
// 64-bit processor has, or four in a file that defines MDL_WIDE_LANES; see kernels.h.
#ifndef MDL_ASSET_MESH_LANES_H
#define MDL_ASSET_MESH_LANES_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/processor.h"

#if defined(MDL_WIDE_LANES) && defined(__x86_64__)
enum { MDL_LANES = 4 };
#define MDL_KERNEL static inline MDL_AVX2
#define MDL_EACH_LANE(value) \
  { value(0), value(1), value(2), value(3) }
#else
enum { MDL_LANES = 2 };
#define MDL_KERNEL static inline
#define MDL_EACH_LANE(value) \
  { value(0), value(1) }
#endif

#define MDL_LANE_FUNCTION MDL_KERNEL __attribute__((always_inline))

typedef double mdl_lanes __attribute__((vector_size(MDL_LANES * sizeof(double))));
typedef int64_t mdl_lane_mask __attribute__((vector_size(MDL_LANES * sizeof(int64_t))));
typedef float mdl_float_lanes __attribute__((vector_size(MDL_LANES * sizeof(float))));

typedef struct mdl_lanes3 {
  mdl_lanes x;
  mdl_lanes y;
  mdl_lanes z;
} mdl_lanes3;

// Which point each lane holds.
typedef struct mdl_lane_indices {
  size_t at[MDL_LANES];
} mdl_lane_indices;

// The points from `first` on. Lanes that would pass `count` repeat the last.
MDL_LANE_FUNCTION mdl_lane_indices mdl_lanes_from(size_t first, size_t count) {
#define MDL_VALUE(lane) (first + (lane) < count ? first + (lane) : count - 1)
  return (mdl_lane_indices){MDL_EACH_LANE(MDL_VALUE)};
#undef MDL_VALUE
}

// A face for each lane, from `first` on. Past `count` they have no area, and lie in `spare`.
MDL_LANE_FUNCTION const int32_t *mdl_lanes_faces(const int32_t *faces, size_t first, size_t count,
                                                 int32_t spare[3 * MDL_LANES]) {
  if (first + MDL_LANES <= count) {
    return faces + 3 * first;
  }
  for (size_t i = 0; i < 3 * (size_t)MDL_LANES; i++) {
    spare[i] = faces[3 * first + (first + i / 3 < count ? i : 0)];
  }
  return spare;
}

MDL_LANE_FUNCTION mdl_lane_indices mdl_lanes_corner(const int32_t *faces, size_t corner) {
#define MDL_VALUE(lane) (size_t) faces[3 * (size_t)(lane) + corner]
  return (mdl_lane_indices){MDL_EACH_LANE(MDL_VALUE)};
#undef MDL_VALUE
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_all(double value) {
#define MDL_VALUE(lane) value
  return (mdl_lanes)MDL_EACH_LANE(MDL_VALUE);
#undef MDL_VALUE
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_repeat(const double point[3]) {
  return (mdl_lanes3){mdl_lanes_all(point[0]), mdl_lanes_all(point[1]), mdl_lanes_all(point[2])};
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_widen(mdl_float_lanes value) {
#define MDL_VALUE(lane) value[lane]
  return (mdl_lanes)MDL_EACH_LANE(MDL_VALUE);
#undef MDL_VALUE
}

MDL_LANE_FUNCTION mdl_float_lanes mdl_lanes_narrow(mdl_lanes value) {
  return __builtin_convertvector(value, mdl_float_lanes);
}

// An addition, product, quotient or root of floats that is worked out on doubles and then rounded
// has the bits of that operation on floats.
MDL_LANE_FUNCTION mdl_lanes mdl_lanes_round(mdl_lanes value) {
  mdl_float_lanes rounded = mdl_lanes_narrow(value);
  // gcc 12 can take the two conversions of a vector to cancel, so it must not see them together.
#if defined(__x86_64__) && !defined(__clang__)
  __asm__("" : "+x"(rounded));
#elif !defined(__clang__)
  __asm__("" : "+m"(rounded));
#endif
  return mdl_lanes_widen(rounded);
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_round3(mdl_lanes3 a) {
  return (mdl_lanes3){mdl_lanes_round(a.x), mdl_lanes_round(a.y), mdl_lanes_round(a.z)};
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_gather_axis(const double *axis, mdl_lane_indices points) {
#define MDL_VALUE(lane) axis[3 * points.at[lane]]
  return (mdl_lanes)MDL_EACH_LANE(MDL_VALUE);
#undef MDL_VALUE
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_gather(const double *points, mdl_lane_indices which) {
  return (mdl_lanes3){mdl_lanes_gather_axis(points, which),
                      mdl_lanes_gather_axis(points + 1, which),
                      mdl_lanes_gather_axis(points + 2, which)};
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_gather_float_axis(const float *axis,
                                                        mdl_lane_indices points) {
#define MDL_VALUE(lane) axis[3 * points.at[lane]]
  return mdl_lanes_widen((mdl_float_lanes)MDL_EACH_LANE(MDL_VALUE));
#undef MDL_VALUE
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_gather_floats(const float *points, mdl_lane_indices which) {
  return (mdl_lanes3){mdl_lanes_gather_float_axis(points, which),
                      mdl_lanes_gather_float_axis(points + 1, which),
                      mdl_lanes_gather_float_axis(points + 2, which)};
}

MDL_LANE_FUNCTION void mdl_lanes_scatter(double *points, mdl_lane_indices which, mdl_lanes3 a) {
#pragma GCC unroll 4
  for (size_t lane = 0; lane < MDL_LANES; lane++) {
    double *point = points + 3 * which.at[lane];
    point[0] = a.x[lane];
    point[1] = a.y[lane];
    point[2] = a.z[lane];
  }
}

MDL_LANE_FUNCTION void mdl_lanes_scatter_floats(float *points, mdl_lane_indices which,
                                                mdl_lanes3 a) {
  const mdl_float_lanes x = mdl_lanes_narrow(a.x);
  const mdl_float_lanes y = mdl_lanes_narrow(a.y);
  const mdl_float_lanes z = mdl_lanes_narrow(a.z);
#pragma GCC unroll 4
  for (size_t lane = 0; lane < MDL_LANES; lane++) {
    float *point = points + 3 * which.at[lane];
    point[0] = x[lane];
    point[1] = y[lane];
    point[2] = z[lane];
  }
}

// `value`, or zero in the lanes where `condition` holds.
MDL_LANE_FUNCTION mdl_lanes mdl_lanes_unless(mdl_lane_mask condition, mdl_lanes value) {
  return (mdl_lanes)(~condition & (mdl_lane_mask)value);
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_choose(mdl_lane_mask condition, mdl_lanes a, mdl_lanes b) {
  return (mdl_lanes)((condition & (mdl_lane_mask)a) | (~condition & (mdl_lane_mask)b));
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_choose3(mdl_lane_mask condition, mdl_lanes3 a,
                                               mdl_lanes3 b) {
  return (mdl_lanes3){mdl_lanes_choose(condition, a.x, b.x), mdl_lanes_choose(condition, a.y, b.y),
                      mdl_lanes_choose(condition, a.z, b.z)};
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_abs(mdl_lanes value) {
  return (mdl_lanes)((mdl_lane_mask)value & INT64_MAX);
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_sqrt(mdl_lanes value) {
#define MDL_VALUE(lane) sqrt(value[lane])
  return (mdl_lanes)MDL_EACH_LANE(MDL_VALUE);
#undef MDL_VALUE
}

// Add the lanes one after the other.
MDL_LANE_FUNCTION double mdl_lanes_add_to(double sum, mdl_lanes terms) {
#pragma GCC unroll 4
  for (size_t lane = 0; lane < MDL_LANES; lane++) {
    sum += terms[lane];
  }
  return sum;
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_sub(mdl_lanes3 a, mdl_lanes3 b) {
  return (mdl_lanes3){a.x - b.x, a.y - b.y, a.z - b.z};
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_scale(mdl_lanes3 a, mdl_lanes factor) {
  return (mdl_lanes3){a.x * factor, a.y * factor, a.z * factor};
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_divide(mdl_lanes3 a, mdl_lanes divisor) {
  return (mdl_lanes3){a.x / divisor, a.y / divisor, a.z / divisor};
}

MDL_LANE_FUNCTION mdl_lanes mdl_lanes_dot(mdl_lanes3 a, mdl_lanes3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

MDL_LANE_FUNCTION mdl_lanes3 mdl_lanes_cross(mdl_lanes3 a, mdl_lanes3 b) {
  return (mdl_lanes3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

// The squared length of a vector of floats, as single precision gives it.
MDL_LANE_FUNCTION mdl_lanes mdl_lanes_float_square(mdl_lanes3 a) {
  const mdl_float_lanes x = mdl_lanes_narrow(a.x);
  const mdl_float_lanes y = mdl_lanes_narrow(a.y);
  const mdl_float_lanes z = mdl_lanes_narrow(a.z);
  return mdl_lanes_widen(x * x + y * y + z * z);
}

#endif
