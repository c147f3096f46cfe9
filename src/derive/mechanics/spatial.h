// Six-vectors in world axes: an angular part, then a linear part. A motion is a spin and the
// velocity of a reference point; a load is a torque about that point and a force.
#ifndef MDL_DERIVE_MECHANICS_SPATIAL_H
#define MDL_DERIVE_MECHANICS_SPATIAL_H

#include "base/elementary.h"
#include "base/linalg.h"

enum { MDL_LINEAR = 3, MDL_SPATIAL = 6 };

// A rigid body's inertia about the reference point.
typedef struct mdl_spatial_inertia {
  double mass;
  double moment[3];  // mass times centre of mass
  double rotational[9];
} mdl_spatial_inertia;

static inline double mdl_dot6(const double a[6], const double b[6]) {
  return mdl_dot3(a, b) + mdl_dot3(a + MDL_LINEAR, b + MDL_LINEAR);
}

// a + b * scale
static inline void mdl_add_scaled6(double out[6], const double a[6], const double b[6],
                                   double scale) {
  mdl_add_scaled3(out, a, b, scale);
  mdl_add_scaled3(out + MDL_LINEAR, a + MDL_LINEAR, b + MDL_LINEAR, scale);
}

// sum += a x b
static inline void mdl_add_cross3(double sum[3], const double a[3], const double b[3]) {
  double product[3];
  mdl_cross3(product, a, b);
  mdl_add3(sum, sum, product);
}

// Refer a motion, or a load, to the point `offset` away from its present reference.
static inline void mdl_shift_motion(double motion[6], const double offset[3]) {
  mdl_add_cross3(motion + MDL_LINEAR, motion, offset);
}

static inline void mdl_shift_load(double load[6], const double offset[3]) {
  mdl_add_cross3(load, load + MDL_LINEAR, offset);
}

// `out` must not be `motion`.
static inline void mdl_momentum(double out[6], const mdl_spatial_inertia *inertia,
                                const double motion[6]) {
  mdl_matrix_apply(out, inertia->rotational, motion);
  mdl_add_cross3(out, inertia->moment, motion + MDL_LINEAR);
  mdl_scale3(out + MDL_LINEAR, motion + MDL_LINEAR, inertia->mass);
  mdl_add_cross3(out + MDL_LINEAR, motion, inertia->moment);
}

// Scale to unit length and return the old length. As in MuJoCo's engine, a vector too short to have
// a direction gets that of the first axis, so a null quaternion becomes the identity.
static inline double mdl_make_unit(double *values, int count) {
  double square = 0;
  for (int i = 0; i < count; i++) {
    square += values[i] * values[i];
  }
  const double length = sqrt(square);
  if (length < MDL_MINVAL) {
    for (int i = 0; i < count; i++) {
      values[i] = i == 0;
    }
  } else if (fabs(length - 1) > MDL_MINVAL) {
    const double scale = 1 / length;
    for (int i = 0; i < count; i++) {
      values[i] *= scale;
    }
  }
  return length;
}

// The axis of a rotation, times its angle the short way round.
static inline void mdl_rotation_vector(double out[3], const double quat[4]) {
  mdl_copy3(out, quat + 1);
  const double angle = 2 * mdl_atan2(mdl_make_unit(out, 3), quat[0]);
  mdl_scale3(out, out, angle > MDL_PI ? angle - 2 * MDL_PI : angle);
}

#endif
