// Three-vectors, quaternions (w first) and row-major 3 x 3 matrices. A result may alias an input.
#ifndef MDL_BASE_LINALG_H
#define MDL_BASE_LINALG_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define MDL_PI 3.14159265358979323846

// The thresholds at which MuJoCo's engine and its compiler take a quantity to be zero.
#define MDL_MINVAL 1e-15
#define MDL_EPS 1e-14

static inline void mdl_set3(double out[3], double x, double y, double z) {
  out[0] = x;
  out[1] = y;
  out[2] = z;
}

static inline void mdl_copy3(double out[3], const double v[3]) { mdl_set3(out, v[0], v[1], v[2]); }

static inline void mdl_copy4(double out[4], const double q[4]) { memmove(out, q, 4 * sizeof *q); }

static inline void mdl_add3(double out[3], const double a[3], const double b[3]) {
  mdl_set3(out, a[0] + b[0], a[1] + b[1], a[2] + b[2]);
}

static inline void mdl_sub3(double out[3], const double a[3], const double b[3]) {
  mdl_set3(out, a[0] - b[0], a[1] - b[1], a[2] - b[2]);
}

static inline void mdl_scale3(double out[3], const double v[3], double scale) {
  mdl_set3(out, v[0] * scale, v[1] * scale, v[2] * scale);
}

// a + b * scale
static inline void mdl_add_scaled3(double out[3], const double a[3], const double b[3],
                                   double scale) {
  mdl_set3(out, a[0] + b[0] * scale, a[1] + b[1] * scale, a[2] + b[2] * scale);
}

static inline double mdl_dot3(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void mdl_cross3(double out[3], const double a[3], const double b[3]) {
  mdl_set3(out, a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]);
}

static inline double mdl_norm3(const double v[3]) { return sqrt(mdl_dot3(v, v)); }

static inline double mdl_distance3(const double a[3], const double b[3]) {
  double difference[3];
  mdl_sub3(difference, a, b);
  return mdl_norm3(difference);
}

static inline bool mdl_all_zero(const double *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (values[i] != 0) {
      return false;
    }
  }
  return true;
}

// Scale to unit length and return the old length. A vector whose squared length is below MDL_EPS
// is left alone and gives 0. One within MDL_EPS of unit length is left alone too, which makes the
// operation idempotent, so that saved values reload to the same bits.
static inline double mdl_normalize(double *values, size_t count) {
  double square = 0;
  for (size_t i = 0; i < count; i++) {
    square += values[i] * values[i];
  }
  if (square < MDL_EPS) {
    return 0;
  }
  const double length = sqrt(square);
  if (fabs(length - 1) > MDL_EPS) {
    for (size_t i = 0; i < count; i++) {
      values[i] /= length;
    }
  }
  return length;
}

static inline void mdl_set4(double out[4], double w, double x, double y, double z) {
  out[0] = w;
  mdl_set3(out + 1, x, y, z);
}

static inline bool mdl_quat_is_identity(const double q[4]) {
  return q[0] == 1 && mdl_all_zero(q + 1, 3);
}

static inline void mdl_quat_conjugate(double out[4], const double q[4]) {
  mdl_set4(out, q[0], -q[1], -q[2], -q[3]);
}

// The Hamilton product, not normalised.
static inline void mdl_quat_product(double out[4], const double a[4], const double b[4]) {
  mdl_set4(out, a[0] * b[0] - a[1] * b[1] - a[2] * b[2] - a[3] * b[3],
           a[0] * b[1] + a[1] * b[0] + a[2] * b[3] - a[3] * b[2],
           a[0] * b[2] - a[1] * b[3] + a[2] * b[0] + a[3] * b[1],
           a[0] * b[3] + a[1] * b[2] - a[2] * b[1] + a[3] * b[0]);
}

// The rotation `b` followed by `a`, normalised.
static inline void mdl_quat_compose(double out[4], const double a[4], const double b[4]) {
  mdl_quat_product(out, a, b);
  mdl_normalize(out, 4);
}

static inline void mdl_quat_to_matrix(double out[9], const double q[4]) {
  const double w = q[0];
  const double x = q[1];
  const double y = q[2];
  const double z = q[3];
  mdl_set3(out, w * w + x * x - y * y - z * z, 2 * (x * y - w * z), 2 * (x * z + w * y));
  mdl_set3(out + 3, 2 * (x * y + w * z), w * w - x * x + y * y - z * z, 2 * (y * z - w * x));
  mdl_set3(out + 6, 2 * (x * z - w * y), 2 * (y * z + w * x), w * w - x * x - y * y + z * z);
}

static inline void mdl_matrix_apply(double out[3], const double m[9], const double v[3]) {
  mdl_set3(out, mdl_dot3(m, v), mdl_dot3(m + 3, v), mdl_dot3(m + 6, v));
}

static inline void mdl_matrix_apply_transposed(double out[3], const double m[9],
                                               const double v[3]) {
  mdl_set3(out, m[0] * v[0] + m[3] * v[1] + m[6] * v[2], m[1] * v[0] + m[4] * v[1] + m[7] * v[2],
           m[2] * v[0] + m[5] * v[1] + m[8] * v[2]);
}

static inline void mdl_quat_rotate(double out[3], const double q[4], const double v[3]) {
  double matrix[9];
  mdl_quat_to_matrix(matrix, q);
  mdl_matrix_apply(out, matrix, v);
}

// The same in the form v + 2 u x (w v + u x v), where q = (w, u). The two agree only if `q` has
// unit length, and then they round differently.
static inline void mdl_quat_turn(double out[3], const double q[4], const double v[3]) {
  double arm[3] = {q[0] * v[0] + q[2] * v[2] - q[3] * v[1], q[0] * v[1] + q[3] * v[0] - q[1] * v[2],
                   q[0] * v[2] + q[1] * v[1] - q[2] * v[0]};
  mdl_cross3(arm, q + 1, arm);
  mdl_add_scaled3(out, v, arm, 2);
}

// Re-express the pose (`pos`, `quat`), given in a frame, in that frame's parent.
static inline void mdl_pose_to_parent(double pos[3], double quat[4], const double frame_pos[3],
                                      const double frame_quat[4]) {
  double offset[3];
  mdl_quat_rotate(offset, frame_quat, pos);
  mdl_add3(pos, frame_pos, offset);
  mdl_quat_compose(quat, frame_quat, quat);
}

#endif
