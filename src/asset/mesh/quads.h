// Arithmetic on four floats at once, as lanes.h has it for doubles. Where SSE2 has an
// instruction that compilers do not find, the plain code beside it gives the same bits.
#ifndef MDL_ASSET_MESH_QUADS_H
#define MDL_ASSET_MESH_QUADS_H

#include "asset/mesh/lanes.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { MDL_QUAD = 4 };

typedef float mdl_quad __attribute__((vector_size(MDL_QUAD * sizeof(float))));
typedef int32_t mdl_quad_ints __attribute__((vector_size(MDL_QUAD * sizeof(int32_t))));

typedef struct mdl_quad3 {
  mdl_quad x;
  mdl_quad y;
  mdl_quad z;
} mdl_quad3;

MDL_LANE_FUNCTION mdl_quad mdl_quad_repeat(float value) {
  return (mdl_quad){value, value, value, value};
}

MDL_LANE_FUNCTION mdl_quad_ints mdl_quad_repeat_int(int32_t value) {
  return (mdl_quad_ints){value, value, value, value};
}

// The first three lanes of each row.
MDL_LANE_FUNCTION mdl_quad3 mdl_quad_transpose(mdl_quad a, mdl_quad b, mdl_quad c, mdl_quad d) {
#ifdef __SSE2__
  _MM_TRANSPOSE4_PS(a, b, c, d);
  return (mdl_quad3){a, b, c};
#else
  return (mdl_quad3){{a[0], b[0], c[0], d[0]}, {a[1], b[1], c[1], d[1]}, {a[2], b[2], c[2], d[2]}};
#endif
}

MDL_LANE_FUNCTION mdl_quad mdl_quad_dot(mdl_quad3 a, mdl_quad3 b) {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

// `condition` is the result of a comparison.
MDL_LANE_FUNCTION mdl_quad mdl_quad_select(mdl_quad_ints condition, mdl_quad yes, mdl_quad no) {
  return (mdl_quad)((condition & (mdl_quad_ints)yes) | (~condition & (mdl_quad_ints)no));
}

MDL_LANE_FUNCTION mdl_quad mdl_quad_max(mdl_quad a, mdl_quad b) {
#ifdef __SSE2__
  return _mm_max_ps(a, b);
#else
  return mdl_quad_select(a > b, a, b);
#endif
}

MDL_LANE_FUNCTION mdl_quad mdl_quad_abs(mdl_quad value) {
  return (mdl_quad)((mdl_quad_ints)value & INT32_MAX);
}

MDL_LANE_FUNCTION mdl_quad mdl_quad_sqrt(mdl_quad value) {
#ifdef __SSE2__
  return _mm_sqrt_ps(value);
#else
  return (mdl_quad){sqrtf(value[0]), sqrtf(value[1]), sqrtf(value[2]), sqrtf(value[3])};
#endif
}

#endif
