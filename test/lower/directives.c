// springdamper, inheritrange, and what lowering takes out of classes.
#include "support/command.h"
#include "support/mjcf.h"

TEST(springdamper_follows_from_the_scaled_mass) {
  const char *xml =
      "<mujoco><compiler settotalmass='8'/><default><joint springdamper='0.5 "
      "2'/></default><worldbody>"
      "<body><joint type='slide' stiffness='1 7'/><geom size='1'/></body></worldbody></mujoco>";
  const mdl_model *m = test_model(xml);
  ck_assert_double_eq_tol(m->jnt_stiffness[0], 8 / (0.25 * 4), 1e-12);
  ck_assert_double_eq(m->jnt_stiffnesspoly[0], 7);
  ck_assert_double_eq_tol(m->dof_damping[0], 2 * 8 / 0.5, 1e-12);
  ASSERT_LACKS(test_saved(xml), "springdamper");
}

TEST(springdamper_needs_two_positive_values) {
  ASSERT_DIAG(test_errors(WORLD("<body><joint springdamper='1 0'/><geom size='1'/></body>")),
              "bad-value", "must be positive", 1);
}

#define SLIDER(range, actuators)                                                   \
  "<mujoco><default><default class='servo'><position inheritrange='1'/></default>" \
  "</default><worldbody><body><joint name='j' type='slide' " range                 \
  "/><geom size='1'/>"                                                             \
  "</body></worldbody><actuator>" actuators "</actuator></mujoco>"

TEST(inheritrange_is_baked) {
  const char *xml = SLIDER("range='1 3'",
                           "<position joint='j' inheritrange='2'/>"
                           "<general class='servo' joint='j' ctrlrange='7 8'/>"
                           "<intvelocity joint='j' inheritrange='0.5'/>");
  const mdl_model *m = test_model(xml);
  const double controls[] = {0, 4, 1, 3};
  ck_assert_mem_eq(m->actuator_ctrlrange, controls, sizeof controls);
  ck_assert_double_eq(m->actuator_actrange[4], 1.5);
  ck_assert_double_eq(m->actuator_actrange[5], 2.5);
}

TEST(inheritrange_needs_a_range) {
  ASSERT_DIAG(test_errors(SLIDER("", "<position class='servo' joint='j'/>")), "bad-reference",
              "joint 'j' has no range", 1);
}

TEST(a_value_that_cannot_be_undone_leaves_its_class) {
  const char *xml =
      "<mujoco><default><geom size='1' mass='2'/><default class='a'/></default><worldbody>"
      "<body><geom/></body><body><geom class='a' mass='nan' "
      "density='0'/></body></worldbody></mujoco>";
  const char *saved = test_saved(xml);
  ASSERT_CONTAINS(saved, "<geom size=\"1\"/>\n    <default class=\"a\"/>");
  ASSERT_CONTAINS(saved, "<geom mass=\"2\"/>");
  ASSERT_LACKS(saved, "nan");
  ck_assert_double_eq(test_model(xml)->body_mass[2], 0);
}

TEST(fovy_and_sensorsize_never_share_an_element) {
  const mdl_model *m = test_model(
      "<mujoco><default><camera fovy='30'/></default>"
      "<default><camera sensorsize='2 2' focal='1 1'/><default class='plain'>"
      "<camera sensorsize='0 0' focal='0 0'/></default></default>"
      "<worldbody><camera/><camera class='plain'/></worldbody></mujoco>");
  ck_assert_double_eq_tol(m->cam_fovy[0], 90, 1e-5);
  ck_assert_double_eq(m->cam_fovy[1], 30);
}
