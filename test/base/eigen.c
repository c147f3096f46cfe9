// Principal frames, against those measured on MuJoCo.
#include "base/eigen.h"

#include "base/arena.h"
#include "base/linalg.h"
#include "support/test.h"

static const struct {
  double tensor[9];
  double moments[3];
  double quat[4];
} cases[] = {
    {{2, 0, 0, 0, 2, 0, 0, 0, 2}, {2, 2, 2}, {1, 0, 0, 0}},
    {{2, 0, 0, 0, 3, 0, 0, 0, 4}, {4, 3, 2}, {0, 0.7071067811865489, 0, 0.7071067811865489}},
    {{3, 0, 0, 0, 2, 0, 0, 0, 4},
     {4, 3, 2},
     {0.5000000000000007, 0.5000000000000007, -0.5000000000000007, 0.5000000000000007}},
    {{3, 0.5, 0, 0.5, 3, 0, 0, 0, 4},
     {4, 3.5000000000000004, 2.5},
     {0.2705980500730991, 0.6532814824381896, -0.2705980500730991, 0.6532814824381896}},
    {{4, 0.5, -0.25, 0.5, 5, 1, -0.25, 1, 6},
     {6.61905005038439, 4.77912402200208, 3.601825927613528},
     {0.3968596638150788, 0.593817957908818, -0.021367993967731702, 0.6995899148325275}},
};

LOOP_TEST(frames_equal_mujocos_to_the_last_bit, MDL_COUNT_OF(cases)) {
  double moments[3];
  double quat[4];
  mdl_eigen3(moments, quat, cases[_i].tensor);
  for (size_t k = 0; k < 3; k++) {
    ck_assert_double_eq(moments[k], cases[_i].moments[k]);
  }
  for (size_t k = 0; k < 4; k++) {
    ck_assert_double_eq(quat[k], cases[_i].quat[k]);
  }
}

LOOP_TEST(each_axis_is_an_eigenvector, MDL_COUNT_OF(cases)) {
  double moments[3];
  double quat[4];
  mdl_eigen3(moments, quat, cases[_i].tensor);
  for (size_t k = 0; k < 3; k++) {
    double axis[3] = {0};
    double image[3];
    axis[k] = 1;
    mdl_quat_rotate(axis, quat, axis);
    mdl_matrix_apply(image, cases[_i].tensor, axis);
    mdl_scale3(axis, axis, moments[k]);
    ck_assert_double_lt(mdl_distance3(image, axis), 1e-5);
  }
}
