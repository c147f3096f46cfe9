// Quaternions from the other ways in which MJCF gives an orientation.
#include "base/rotation.h"

#include <float.h>
#include <string.h>

#include "base/elementary.h"
#include "base/linalg.h"
#include "base/text.h"

void mdl_quat_about(double quat[4], const double axis[3], double angle) {
  const mdl_turn half = mdl_sincos(angle / 2);
  quat[0] = half.cosine;
  mdl_scale3(quat + 1, axis, half.sine);
}

bool mdl_is_euler_sequence(const char *sequence) {
  return sequence && strspn(sequence, "xyzXYZ") == 3 && !sequence[3];
}

void mdl_quat_from_euler(double quat[4], const char *sequence, const double angles[3]) {
  mdl_turn halves[3];
  mdl_sincos3((const double[]){angles[0] / 2, angles[1] / 2, angles[2] / 2}, halves);
  mdl_set4(quat, 1, 0, 0, 0);
  for (size_t i = 0; i < 3; i++) {
    const char letter = mdl_to_lower(sequence[i]);
    const double axis[3] = {letter == 'x', letter == 'y', letter == 'z'};
    double turn[4] = {halves[i].cosine};
    mdl_scale3(turn + 1, axis, halves[i].sine);
    const bool moving = letter == sequence[i];
    mdl_quat_compose(quat, moving ? quat : turn, moving ? turn : quat);
  }
}

void mdl_quat_toward(double quat[4], const double direction[3]) {
  double axis[3] = {-direction[1], direction[0], 0};
  const double sine = mdl_normalize(axis, 3);
  if (sine == 0) {
    mdl_set3(axis, 1, 0, 0);
  }
  mdl_quat_about(quat, axis, mdl_atan2(sine, direction[2]));
}

// The largest component comes from the diagonal and is positive; the others are divided by it.
void mdl_quat_from_axes(double quat[4], const double x[3], const double y[3], const double z[3]) {
  const double products[4][4] = {
      {1 + x[0] + y[1] + z[2], y[2] - z[1], z[0] - x[2], x[1] - y[0]},
      {y[2] - z[1], 1 + x[0] - y[1] - z[2], y[0] + x[1], z[0] + x[2]},
      {z[0] - x[2], y[0] + x[1], 1 - x[0] + y[1] - z[2], z[1] + y[2]},
      {x[1] - y[0], z[0] + x[2], z[1] + y[2], 1 - x[0] - y[1] + z[2]},
  };
  size_t largest = 0;
  if (!(x[0] + y[1] + z[2] > 0)) {
    largest = x[0] > y[1] && x[0] > z[2] ? 1 : y[1] > z[2] ? 2 : 3;
  }
  const double leading = 0.5 * sqrt(products[largest][largest]);
  for (size_t i = 0; i < 4; i++) {
    quat[i] = i == largest ? leading : 0.25 * products[largest][i] / leading;
  }
  mdl_normalize(quat, 4);
}

void mdl_flush_to_zero(double *values, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (fabs(values[i]) < DBL_MIN) {
      values[i] = 0;
    } else if (isnan(values[i])) {
      values[i] = NAN;
    }
  }
}
