// Inertias and inverse weights, against closed forms.
#include "base/buffer.h"
#include "derive/expect.h"

TEST(pendulum) {
  const mdl_model *m = test_model(WORLD("<body><joint armature='5'/>" BALL_AT_X "</body>"));
  EXPECT_REALS(m->dof_M0, 10);
  EXPECT_REALS(m->dof_invweight0, 0.1);
  EXPECT_REALS(m->body_invweight0, 0, 0, 0.1 / 3, 0.1 / 3);
}

TEST(free_body_averages_its_moments) {
  const mdl_model *m =
      test_model(WORLD("<body euler='10 20 30'><freejoint/>"
                       "<inertial pos='0 0 0' mass='4' diaginertia='2 4 5'/></body>"));
  const double turn = (0.5 + 0.25 + 0.2) / 3;
  EXPECT_REALS(m->dof_M0, 4, 4, 4, 2, 4, 5);
  EXPECT_REALS(m->dof_invweight0, 0.25, 0.25, 0.25, turn, turn, turn);
  EXPECT_REALS(m->body_invweight0 + 2, 0.25, turn);
}

TEST(simple_slider_is_a_point_mass) {
  const mdl_model *m =
      test_model(WORLD("<body><joint type='slide' armature='5'/>" INERTIAL "</body>"));
  EXPECT_REALS(m->dof_M0, 7);
  EXPECT_REALS(m->dof_invweight0, 0.5);
  EXPECT_REALS(m->body_invweight0 + 2, 0.5, 0);
}

// Stretched out, its mass matrix is [26 9; 9 5], of determinant 49.
#define ARM(rest)                                        \
  "<mujoco><worldbody><body><joint name='a'/>" BALL_AT_X \
  "<body pos='2 0 0'><joint name='b'/>" BALL_AT_X "</body></body></worldbody>" rest "</mujoco>"

TEST(double_pendulum) {
  const mdl_model *m = test_model(ARM("<actuator><motor joint='a' gear='2'/></actuator>"));
  EXPECT_REALS(m->dof_M0, 26, 5);
  EXPECT_REALS(m->dof_invweight0, 5.0 / 49, 26.0 / 49);
  EXPECT_REALS(m->body_invweight0 + 4, 17.0 / 49 / 3, 13.0 / 49 / 3);
  EXPECT_REALS(m->actuator_acc0, 2 * hypot(5, 9) / 49);
  EXPECT_REALS(&m->stat.meaninertia, 15.5);
}

// The tendon makes the matrix [27 11; 11 9], of determinant 122.
TEST(tendon_armature_couples_dofs) {
  const mdl_model *m =
      test_model(ARM("<tendon><fixed name='t' armature='0.5'><joint joint='a' coef='1'/>"
                     "<joint joint='b' coef='2'/></fixed></tendon>"
                     "<actuator><motor tendon='t' gear='0.5' armature='2'/></actuator>"));
  EXPECT_REALS(m->dof_M0, 26, 5);
  EXPECT_REALS(m->dof_invweight0, 9.0 / 122, 27.0 / 122);
  EXPECT_REALS(m->body_invweight0 + 4, 42.0 / 122 / 3, 14.0 / 122 / 3);
  EXPECT_REALS(m->tendon_invweight0, 73.0 / 122);
  EXPECT_REALS(m->actuator_acc0, 0.5 * hypot(13, 43) / 122);
  EXPECT_REALS(&m->stat.meaninertia, 18);
  EXPECT_INTS(m->tendon_actuatorid, 0);
}

TEST(actuators_reflect_their_armature) {
  const mdl_model *m =
      test_model(ARM("<actuator><motor joint='b' gear='3' armature='1'/>"
                     "<motor joint='b' armature='2'/></actuator>"));
  EXPECT_REALS(m->dof_M0, 26, 16);
  EXPECT_INTS(m->jnt_actuatorid, -1, -2);
}

TEST(total_mass_scales_everything) {
  const mdl_model *m = test_model(ARM("<compiler settotalmass='8'/>"));
  EXPECT_REALS(m->body_mass, 0, 4, 4);
  EXPECT_REALS(m->dof_M0, 52, 10);
}

TEST(redundant_joint_earns_a_warning_and_finite_weights) {
  const char *xml = WORLD("<body>\n<joint/>\n<joint/>" BALL_AT_X "</body>");
  ASSERT_DIAG(test_warnings(xml), "surprise", "singular", 2);
  const mdl_model *m = test_model(xml);
  ck_assert(isfinite(m->dof_invweight0[0]) && isfinite(m->body_invweight0[2]));
}

TEST(overflowing_inertia_is_an_error) {
  const mdl_diags *diags = test_errors(
      WORLD("<body>\n<joint/><inertial pos='1e200 0 0' mass='1' diaginertia='1 1 1'/></body>"));
  ASSERT_DIAG(diags, "bad-inertia", "positive and finite", 2);
}

// A hub and many two-link spokes, all on one axis and of inertia 3. A torque at a spoke's first
// joint turns that link and the hub in opposite senses, and no other link at all.
TEST(large_tree_responds_through_every_branch) {
  enum { SPOKES = 150 };
  test_env *env = test_env_new(NULL);
  mdl_buffer xml = {.heap = &env->heap};
  mdl_buffer_string(&xml, "<mujoco><worldbody><body><joint/>" INERTIAL);
  for (int i = 0; i < SPOKES; i++) {
    mdl_buffer_format(&xml,
                      "<body pos='0 0 %d'><joint name='j%d'/>" INERTIAL "<body><joint/>" INERTIAL
                      "</body></body>",
                      i, i);
  }
  mdl_buffer_string(&xml,
                    "</body></worldbody><actuator><motor joint='j7' gear='3'/></actuator>"
                    "</mujoco>");
  const mdl_model *m = test_model(mdl_buffer_text(&xml));
  EXPECT_REALS(m->actuator_acc0, sqrt(1 + 4 + 1 + (SPOKES - 1)));
  EXPECT_REALS(m->dof_invweight0, 1.0 / 3, 2.0 / 3, 2.0 / 3);
  mdl_buffer_free(&xml);
  test_env_free(env);
}
