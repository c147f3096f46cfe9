// Jacobi's method, with the frame kept as a quaternion. Rounding decides the frames of symmetric
// shapes, so the order of the arithmetic here is part of the result. The choice of pivots, the
// tolerances and the final sort follow MuJoCo's method; see NOTICE.
#include "base/eigen.h"

#include "base/linalg.h"
#include "base/rules.h"

enum { MAX_TURNS = 500 };

static const double tolerance = 1e-12;

// About sixteen roundings, which is what expressing a tensor in a frame costs.
static const double rounding = 4e-15;

// A coordinate plane, with the axis and sense of a turn that takes `first` towards `second`.
typedef struct plane {
  size_t first;
  size_t second;
  size_t axis;
  double sense;
} plane;

static const plane plane_xy = {.first = 0, .second = 1, .axis = 2, .sense = 1};
static const plane plane_xz = {.first = 0, .second = 2, .axis = 1, .sense = -1};
static const plane plane_yz = {.first = 1, .second = 2, .axis = 0, .sense = 1};

// The tensor as seen from a frame.
static void express_in_frame(double local[3][3], const double tensor[9], const double quat[4]) {
  double frame[9];
  mdl_quat_to_matrix(frame, quat);
  for (size_t row = 0; row < 3; row++) {
    const double axis[3] = {frame[row], frame[3 + row], frame[6 + row]};
    mdl_matrix_apply_transposed(local[row], tensor, axis);
    mdl_matrix_apply_transposed(local[row], frame, local[row]);
  }
}

static const plane *most_coupled(double xy, double xz, double yz) {
  if (xy > xz && xy > yz) {
    return &plane_xy;
  }
  return xz > yz ? &plane_xz : &plane_yz;
}

static void turn(double quat[4], const double step[4]) {
  mdl_quat_compose(quat, quat, step);
  mdl_normalize(quat, 4);
}

// Turn the frame so that the largest product of inertia vanishes; false when it is negligible.
static bool decouple(double quat[4], double local[3][3]) {
  const plane *worst = most_coupled(fabs(local[0][1]), fabs(local[0][2]), fabs(local[1][2]));
  const double product = local[worst->first][worst->second];
  if (fabs(product) < tolerance) {
    return false;
  }
  const double gap = local[worst->second][worst->second] - local[worst->first][worst->first];
  const double cotangent_twice = gap / (2 * product);
  const double tangent = 1 / (fabs(cotangent_twice) + sqrt(1 + cotangent_twice * cotangent_twice));
  const double cosine = 1 / sqrt(1 + tangent * tangent);
  if (cosine > 1 - tolerance) {
    return false;
  }
  const double half_sine = sqrt(0.5 - 0.5 * cosine);
  double step[4] = {sqrt(1 - half_sine * half_sine), 0, 0, 0};
  step[1 + worst->axis] = half_sine * (cotangent_twice >= 0 ? -worst->sense : worst->sense);
  mdl_normalize(step, 4);
  turn(quat, step);
  return true;
}

// The same through the tangent of half the angle, which stays exact for the smallest turns.
static bool decouple_finely(double quat[4], double local[3][3], double negligible) {
  const plane *worst = most_coupled(fabs(local[0][1]), fabs(local[0][2]), fabs(local[1][2]));
  const double product = local[worst->first][worst->second];
  if (!(fabs(product) > negligible)) {
    return false;
  }
  const double gap = local[worst->second][worst->second] - local[worst->first][worst->first];
  const double cotangent_twice = gap / (2 * product);
  const double tangent = 1 / (fabs(cotangent_twice) + sqrt(1 + cotangent_twice * cotangent_twice));
  const double half_tangent = tangent / (1 + sqrt(1 + tangent * tangent));
  double step[4] = {1 / sqrt(1 + half_tangent * half_tangent), 0, 0, 0};
  step[1 + worst->axis] =
      half_tangent * step[0] * (cotangent_twice >= 0 ? -worst->sense : worst->sense);
  turn(quat, step);
  return true;
}

// Exchange the plane's two moments by a quarter turn if the second is clearly the larger.
static void order_pair(double moments[3], double quat[4], const plane *pair, double margin) {
  const double first = moments[pair->first];
  if (first + margin < moments[pair->second]) {
    // Fifteen digits of sqrt(1/2): the correctly rounded value gives other last bits.
    const double root_half = 0.707106781186548;
    double step[4] = {root_half, 0, 0, 0};
    step[1 + pair->axis] = root_half;
    turn(quat, step);
    moments[pair->first] = moments[pair->second];
    moments[pair->second] = first;
  }
}

static void order_moments(double moments[3], double quat[4], double local[3][3], double margin) {
  mdl_set3(moments, local[0][0], local[1][1], local[2][2]);
  order_pair(moments, quat, &plane_xy, margin);
  order_pair(moments, quat, &plane_yz, margin);
  order_pair(moments, quat, &plane_xy, margin);
}

void mdl_eigen3(double moments[3], double quat[4], const double tensor[9]) {
  double local[3][3];
  int turns = 0;
  mdl_set4(quat, 1, 0, 0, 0);
  do {
    express_in_frame(local, tensor, quat);
  } while (decouple(quat, local) && ++turns < MAX_TURNS);
  order_moments(moments, quat, local, tolerance);
}

void mdl_principal_axes(mdl_release release, double moments[3], double quat[4],
                        const double tensor[9], double noise) {
  if (!mdl_holds_in(release, MDL_RULE_RELATIVE_PRINCIPAL_AXES)) {
    mdl_eigen3(moments, quat, tensor);
    return;
  }
  double largest = 0;
  for (size_t i = 0; i < 9; i++) {
    largest = fmax(largest, fabs(tensor[i]));
  }
  double local[3][3];
  int turns = 0;
  mdl_set4(quat, 1, 0, 0, 0);
  do {
    express_in_frame(local, tensor, quat);
  } while (decouple_finely(quat, local, largest * fmax(noise, rounding)) && ++turns < MAX_TURNS);
  order_moments(moments, quat, local, largest * fmax(noise, tolerance));
}
