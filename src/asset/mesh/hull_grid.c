#include "asset/mesh/hull_grid.h"

#include "base/number_binary.h"

enum { GRID_BITS = 46, SIGN_BIT = 63 };

// For values below 2^51. Unlike rint, it needs no call on any processor.
static double nearest_whole(double value) {
  const double shift = 0x1.8p52;
  return (value + shift) - shift;
}

static void find_bounds(const float *vertices, size_t count, float lower[3], float upper[3]) {
  for (size_t k = 0; k < 3; k++) {
    lower[k] = upper[k] = vertices[k];
  }
  for (const float *v = vertices; v < vertices + 3 * count; v += 3) {
#pragma GCC unroll 3
    for (size_t k = 0; k < 3; k++) {
      lower[k] = lower[k] < v[k] ? lower[k] : v[k];
      upper[k] = upper[k] > v[k] ? upper[k] : v[k];
    }
  }
}

mdl_grid_point *mdl_grid_snap(mdl_heap *heap, const float *vertices, size_t count) {
  float lower[3];
  float upper[3];
  find_bounds(vertices, count, lower, upper);
  double longest = 0;
  for (size_t k = 0; k < 3; k++) {
    longest = fmax(longest, (double)upper[k] - lower[k]);
  }
  int exponent = 0;
  (void)frexp(longest, &exponent);
  const double scale = ldexp(1, GRID_BITS - exponent);
  double centre[3];
  for (size_t k = 0; k < 3; k++) {
    centre[k] = round(((double)lower[k] + upper[k]) / 2 * scale);
  }
  mdl_grid_point *points = mdl_heap_raw(heap, count, sizeof *points);
  for (size_t i = 0; points && i < count; i++) {
    const float *v = vertices + 3 * i;
    mdl_set3(points[i].at, nearest_whole(v[0] * scale - centre[0]),
             nearest_whole(v[1] * scale - centre[1]), nearest_whole(v[2] * scale - centre[2]));
  }
  return points;
}

// The arithmetic below is in two's complement, modulo 2^128.
static inline uint64_t if_negative(uint64_t sign, uint64_t value) {
  return -(sign >> SIGN_BIT) & value;
}

static inline mdl_u128 product(uint64_t a, uint64_t b) {
  mdl_u128 result = mdl_u128_product(a, b);
  result.high -= if_negative(a, b) + if_negative(b, a);
  return result;
}

// (a b - c d) e
static inline mdl_u128 cofactor_term(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t e) {
  const mdl_u128 left = product(a, b);
  const mdl_u128 right = product(c, d);
  const uint64_t low = left.low - right.low;
  const uint64_t high = left.high - right.high - (left.low < right.low);
  mdl_u128 result = mdl_u128_product(low, e);
  result.high += high * e - if_negative(e, low);
  return result;
}

static inline mdl_u128 sum(mdl_u128 a, mdl_u128 b) {
  const uint64_t low = a.low + b.low;
  return (mdl_u128){.high = a.high + b.high + (low < a.low), .low = low};
}

static inline void difference(uint64_t out[3], const double to[3], const double from[3]) {
  out[0] = (uint64_t)(int64_t)(to[0] - from[0]);
  out[1] = (uint64_t)(int64_t)(to[1] - from[1]);
  out[2] = (uint64_t)(int64_t)(to[2] - from[2]);
}

// The terms may wrap around, but a height in doubt is below 2^91, so their sum is the true one.
int mdl_grid_side(const double a[3], const double b[3], const double c[3], const double p[3]) {
  uint64_t u[3];
  uint64_t v[3];
  uint64_t w[3];
  difference(u, b, a);
  difference(v, c, a);
  difference(w, p, a);
  const mdl_u128 height = sum(
      sum(cofactor_term(u[1], v[2], u[2], v[1], w[0]), cofactor_term(u[2], v[0], u[0], v[2], w[1])),
      cofactor_term(u[0], v[1], u[1], v[0], w[2]));
  return height.high >> SIGN_BIT ? -1 : (height.high | height.low) != 0;
}
