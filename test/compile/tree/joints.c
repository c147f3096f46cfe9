// Joints, their limits and the reference pose.
#include "compile/expect.h"

#define BODY(joints) "<body>" joints "<geom size='1'/></body>"
#define JOINT(attributes) WORLD(BODY("<joint " attributes "/>"))

TEST(each_type_takes_its_coordinates) {
  const mdl_model *m = test_model(
      WORLD("<body pos='1 2 3' quat='0 0 2 0'><joint type='free' pos='1 1 1'/><geom "
            "size='1'/></body>" BODY(
                "<joint type='slide' axis='0 3 4' ref='5' springref='6' damping='1 2 3'/>"
                "<joint type='ball' pos='7 0 0' axis='1 0 0' armature='8'/>")));
  ck_assert_int_eq(m->nq, 12);
  ck_assert_int_eq(m->nv, 10);
  EXPECT_VALUES(m->jnt_qposadr, 0, 7, 8);
  EXPECT_VALUES(m->jnt_dofadr, 0, 6, 7);
  EXPECT_VALUES(m->body_jntadr, -1, 0, 1);
  EXPECT_VALUES(m->qpos0, 1, 2, 3, 0, 0, 1, 0, 5, 1, 0, 0, 0);
  EXPECT_VALUES(m->qpos_spring, 1, 2, 3, 0, 0, 1, 0, 6, 1, 0, 0, 0);
  EXPECT_VALUES(m->jnt_pos, 0, 0, 0, 0, 0, 0, 7, 0, 0);
  EXPECT_VALUES(m->jnt_axis, 0, 0, 1, 0, 0.6, 0.8, 0, 0, 1);
  EXPECT_VALUES(m->dof_armature + 6, 0, 8, 8, 8);
  EXPECT_VALUES(m->dof_damping + 6, 1, 0);
  EXPECT_VALUES(m->dof_dampingpoly + 12, 2, 3, 0);
}

TEST(a_range_limits_the_types_that_can_be_limited) {
  const mdl_model *m = test_model(
      "<mujoco><default><joint range='0 1' actuatorfrcrange='-1 1'/></default><worldbody>" BODY(
          "<joint/><joint limited='false' axis='1 0 0'/>") BODY("<joint type='ball'/>")
          BODY("<joint type='free'/>") "</worldbody></mujoco>");
  EXPECT_VALUES(m->jnt_limited, 1, 0, 1, 0);
  EXPECT_VALUES(m->jnt_actfrclimited, 1, 1, 0, 0);
}

TEST(too_many_bodies_are_refused) {
  enum { BODIES = 65533 };
  static const char body[] = "<body/>";
  static char xml[BODIES * sizeof body];
  char *end = stpcpy(xml, "<mujoco><worldbody>");
  for (int i = 0; i < BODIES; i++) {
    end = stpcpy(end, body);
  }
  (void)stpcpy(end, "</worldbody></mujoco>");
  const mdl_diags *diags = test_errors(xml);
  ASSERT_DIAG(diags, "bad-tree", "65534 bodies and flexes", 1);
}

static const complaint mistakes[] = {
    {JOINT("axis='0 0 0'"), "bad-value", "'axis' is too short"},
    {JOINT("limited='true'"), "bad-value", "'range' that goes from low to high"},
    {JOINT("actuatorfrclimited='true' actuatorfrcrange='1 1'"), "bad-value", "'actuatorfrcrange'"},
    {JOINT("type='ball' range='1 2'"), "bad-value", "must start at 0"},
    {MODEL_WITH("autolimits='false'", BODY("<joint range='0 1'/>"), ""), "missing",
     "'range' needs 'limited'"},
    {WORLD(BODY("<freejoint/><joint/><joint/>")), "bad-tree", "the only joint"},
    {WORLD(BODY("<joint/><joint/><joint/><joint/><joint type='ball'/>")), "bad-tree", "six"},
    {WORLD(BODY("<joint type='ball'/><joint/>")), "bad-tree", "follow a ball joint"},
    {WORLD("<body>" BODY("<freejoint/>") "</body>"), "bad-tree", "only a child of the world"},
    {WORLD("<body mocap='true'><joint/><geom size='1'/></body>"), "bad-tree",
     "cannot have a joint"},
    {WORLD("<body name='a'><body mocap='true'/></body>"), "bad-tree", "not of body 'a'"},
};

COMPLAINT_TEST(mistakes, test_errors)

static const complaint surprises[] = {
    {JOINT("range='1 -1'"), "surprise", "sets no limit"},
};

COMPLAINT_TEST(surprises, test_warnings)
