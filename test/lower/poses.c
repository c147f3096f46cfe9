// Orientations, fromto, degrees and frames.
#include <math.h>
#include <stdio.h>

#include "base/linalg.h"
#include "support/mjcf.h"
#include "support/values.h"

#define ROOT_HALF 0.70710678118654752

#define ASSERT_NEAR(got, ...) ASSERT_WITHIN(1e-14, 0, got, __VA_ARGS__)

static const struct {
  const char *compiler;
  const char *attribute;
  double quat[4];
} orientations[] = {
    {"", "quat='2 0 0 2'", {ROOT_HALF, 0, 0, ROOT_HALF}},
    {"", "axisangle='0 3 0 90'", {ROOT_HALF, 0, ROOT_HALF, 0}},
    {"angle='radian'", "axisangle='1 0 0 3.141592653589793'", {0, 1, 0, 0}},
    {"", "euler='90 90 0'", {0.5, 0.5, 0.5, 0.5}},
    {"eulerseq='XYZ'", "euler='90 90 0'", {0.5, 0.5, 0.5, -0.5}},
    {"eulerseq='zxz'", "euler='90 0 90'", {0, 0, 0, 1}},
    {"", "zaxis='2 0 0'", {ROOT_HALF, 0, ROOT_HALF, 0}},
    {"", "zaxis='0 0 -1'", {0, 1, 0, 0}},
    {"", "xyaxes='0 1 0 -1 5 0'", {ROOT_HALF, 0, 0, ROOT_HALF}},
    {"", "xyaxes='1 0 0 0 -1 0'", {0, 1, 0, 0}},
    {"", "xyaxes='-1 0 0 0 1 0'", {0, 0, 1, 0}},
    {"", "xyaxes='-1 0 0 0 -1 0'", {0, 0, 0, 1}},
};

LOOP_TEST(every_orientation_becomes_its_quaternion, MDL_COUNT_OF(orientations)) {
  const char *turn = orientations[_i].attribute;
  char xml[1024];
  (void)snprintf(
      xml, sizeof xml,
      "<mujoco><compiler %s/><worldbody><body %s><geom size='1' %s/><site %s/><camera %s/>"
      "<inertial pos='0 0 0' mass='1' diaginertia='2 3 4' %s/><frame %s><site/></frame>"
      "</body></worldbody></mujoco>",
      orientations[_i].compiler, turn, turn, turn, turn, turn, turn);
  const mdl_model *m = test_model(xml);
  const double *quats[] = {m->body_quat + 4, m->geom_quat,      m->site_quat,
                           m->cam_quat,      m->body_iquat + 4, m->site_quat + 4};
  for (size_t i = 0; i < MDL_COUNT_OF(quats); i++) {
    const double *want = orientations[_i].quat;
    ASSERT_NEAR(quats[i], want[0], want[1], want[2], want[3]);
  }
}

TEST(the_orientation_of_a_class_beats_only_a_quaternion) {
  const mdl_model *m = test_model(
      "<mujoco><default><site euler='180 0 0'/></default>"
      "<worldbody><site quat='1 0 0 0'/><site zaxis='0 0 1'/></worldbody></mujoco>");
  ASSERT_NEAR(m->site_quat, 0, 1, 0, 0, 1, 0, 0, 0);
}

TEST(fromto_sets_pose_and_length) {
  const mdl_model *m =
      test_model(WORLD("<geom type='capsule' size='0.1 7 8' fromto='4 1 0 0 1 0'/>"
                       "<site type='box' size='0.2' fromto='0 0 6 0 0 0'/>"));
  ASSERT_NEAR(m->geom_size, 0.1, 2, 8);
  ASSERT_NEAR(m->geom_pos, 2, 1, 0);
  ASSERT_NEAR(m->geom_quat, ROOT_HALF, 0, ROOT_HALF, 0);
  ASSERT_NEAR(m->site_size, 0.2, 0.2, 3);
}

TEST(only_angles_that_count_are_converted) {
  const mdl_model *m = test_model(
      "<mujoco><default><joint range='-90 90' ref='45'/></default><worldbody><body><geom size='1'/>"
      "<joint/><joint type='slide'/><joint limited='false' axis='1 0 "
      "0'/></body></worldbody></mujoco>");
  ASSERT_NEAR(m->jnt_range, -MDL_PI / 2, MDL_PI / 2, -90, 90, -90, 90);
  ASSERT_NEAR(m->qpos0, MDL_PI / 4, 45, MDL_PI / 4);
}

TEST(frames_move_what_they_hold) {
  const mdl_model *m = test_model(WORLD(
      "<body><frame pos='1 0 0' euler='0 0 90'><inertial pos='5 0 0' mass='1' diaginertia='1 1 1'/>"
      "<frame pos='2 0 0'><joint axis='1 0 0' pos='1 0 0'/><light pos='1 0 0' dir='1 0 0'/>"
      "<body pos='1 0 0'/></frame></frame><joint name='last'/></body>"));
  ASSERT_NEAR(m->jnt_pos, 1, 3, 0);
  ASSERT_NEAR(m->jnt_axis, 0, 1, 0);
  ck_assert_int_eq(mdl_model_element_id(m, "joint", "last"), 1);
  ASSERT_NEAR(m->light_pos, 1, 3, 0);
  ASSERT_NEAR(m->light_dir, 0, 1, 0);
  ASSERT_NEAR(m->body_pos + 6, 1, 3, 0);
  // An inertial ignores frames, and a body without one takes its pose as written.
  ASSERT_NEAR(m->body_ipos + 3, 5, 0, 0, 1, 0, 0);
}

TEST(a_tiny_geom_gives_its_body_no_inertial_frame) {
  const mdl_model *m =
      test_model(WORLD("<frame pos='0 0 1'><body pos='2 0 0'><geom size='1e-6'/></body></frame>"));
  ASSERT_NEAR(m->body_ipos + 3, 2, 0, 0);
}

#define NEGATIVE_IN_FRAME \
  "<frame quat='1 .09 .1 .8'><body><geom size='1' mass='-1'/></body></frame>"

TEST(a_frame_does_not_hide_a_negative_mass) {
  ASSERT_DIAG(test_errors(WORLD(NEGATIVE_IN_FRAME)), "bad-inertia", "cannot be negative", 1);
  const char *unweighed = "<mujoco><compiler inertiafromgeom='false'/><worldbody>" NEGATIVE_IN_FRAME
                          "</worldbody></mujoco>";
  ASSERT_DIAG(test_errors(unweighed), "bad-inertia", "cannot be negative", 1);
}

static const char *const mistakes[][2] = {
    {WORLD("<site axisangle='0 0 0 1'/>"), "no length"},
    {WORLD("<site xyaxes='1 0 0 2 0 0'/>"), "parallel"},
    {WORLD("<geom size='1' fromto='0 0 0 1 0 0'/>"), "needs the type capsule"},
    {WORLD("<geom type='box' size='1' fromto='1 0 0 1 0 0'/>"), "coincide"},
    {WORLD("<geom type='box' size='1' pos='1 0 0' fromto='0 0 0 1 0 0'/>"), "exclude each other"},
};

LOOP_TEST(an_impossible_pose_is_refused, MDL_COUNT_OF(mistakes)) {
  const mdl_diags *diags = test_errors(mistakes[_i][0]);
  ASSERT_DIAG(diags, _i == 2 || _i == 4 ? "conflict" : "bad-value", mistakes[_i][1], 1);
  ASSERT_DIAG_COUNT(diags, 1);
}
