// Global coordinates become the local ones that a hand calculation gives.
#include "read/urdf/robots.h"
#include "support/command.h"
#include "support/files.h"

#define GLOBAL(sections) "<mujoco><compiler coordinate='global'/>" sections "</mujoco>"
#define BODIES(contents) "<worldbody>" contents "</worldbody>"

// At (1, 0, 0), with its x axis along the world's y.
#define TURNED(contents) BODIES("<body name='b' pos='1 0 0' euler='0 0 90'>" contents "</body>")

static const double half_root = 0.7071067811865476;

static const char *upgraded(const char *xml) {
  test_scratch_text("old.xml", xml);
  const test_outcome run = test_command("modelc upgrade old.xml");
  ASSERT_STATUS(run, 0);
  return run.out;
}

TEST(upright_bodies_change_only_their_positions) {
  ck_assert_str_eq(
      upgraded(GLOBAL(BODIES("<site pos='1.0 0 0'/><body pos='0 0 1.25'><joint axis='0 1 0'/>"
                             "<geom fromto='0 0 1.45 0 0 1.05' type='capsule' size='.1'/>"
                             "<body pos='0 0 1.05' euler='0 0 5'/></body>"))),
      "<mujoco><compiler/>" BODIES(
          "<site pos='1.0 0 0'/><body pos='0 0 1.25'><joint axis='0 1 0' pos=\"0 0 -1.25\"/>"
          "<geom fromto='0 0 0.2 0 0 -0.2' type='capsule' size='.1'/>"
          "<body pos='0 0 -0.2' euler='0 0 5'/></body>") "</mujoco>");
}

TEST(a_turned_body_turns_all_that_it_holds) {
  const mdl_model *m = test_model(upgraded(GLOBAL(
      TURNED("<inertial pos='1 0 0' mass='1' fullinertia='2 3 4 0 0 0'/>"
             "<joint pos='1 2 0' axis='1 0 0'/><geom size='1' pos='2 0 0'/>"
             "<light pos='1 0 5' dir='0 1 0'/><camera pos='1 0 0' axisangle='0 0 1 90'/>"
             "<body pos='1 3 0'><site pos='1 3 1'/></body>") "<equality><connect body1='b' "
                                                             "anchor='1 1 0'/></equality>")));
  ASSERT_NEAR(m->jnt_pos, 2, 0, 0);
  ASSERT_NEAR(m->jnt_axis, 0, -1, 0);
  ASSERT_NEAR(m->geom_pos, 0, -1, 0);
  ASSERT_NEAR(m->geom_quat, half_root, 0, 0, -half_root);
  ASSERT_NEAR(m->light_pos, 0, 0, 5);
  ASSERT_NEAR(m->light_dir, 1, 0, 0);
  ASSERT_NEAR(m->cam_quat, 1, 0, 0, 0);
  ASSERT_NEAR(m->body_pos + 6, 3, 0, 0);
  ASSERT_NEAR(m->body_quat + 8, half_root, 0, 0, -half_root);
  ASSERT_NEAR(m->site_pos, 0, 0, 1);
  ASSERT_NEAR(m->eq_data, 1, 0, 0, 1, 1, 0);
  // The moment about the world's x axis, and the mass two units from it.
  ASSERT_NEAR(m->dof_M0, 2 + 4);
}

TEST(poses_from_a_class_are_global_too) {
  const mdl_model *m = test_model(
      upgraded(GLOBAL("<default><site pos='1 4 0' euler='0 0 180'/></default>" TURNED("<site/>"))));
  ASSERT_NEAR(m->site_pos, 4, 0, 0);
  ASSERT_NEAR(m->site_quat, half_root, 0, 0, half_root);
}

TEST(a_box_between_two_points_keeps_its_roll) {
  const mdl_model *m =
      test_model(upgraded(GLOBAL(TURNED("<geom type='box' size='1' fromto='1 0 4 1 0 0'/>"))));
  ASSERT_NEAR(m->geom_size, 1, 1, 2);
  ASSERT_NEAR(m->geom_pos, 0, 0, 2);
  ASSERT_NEAR(m->geom_quat, half_root, 0, 0, -half_root);
}

TEST(a_body_without_a_position_takes_its_inertial_frame) {
  const mdl_model *m =
      test_model(upgraded(GLOBAL(BODIES("<body><geom type='box' size='1 2 3' pos='0 0 5' euler='0 "
                                        "0 90'/><site pos='0 1 5'/></body>"))));
  ASSERT_NEAR(m->body_pos + 3, 0, 0, 5);
  ASSERT_NEAR(m->body_quat + 4, half_root, 0, 0, half_root);
  ASSERT_NEAR(m->geom_quat, 1, 0, 0, 0);
  ASSERT_NEAR(m->site_pos, 1, 0, 0);
}
