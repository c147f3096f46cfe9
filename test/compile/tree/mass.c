// The mass of whole bodies, under each compiler setting.
#include "compile/expect.h"

#define BODY_WITH(settings, contents) MODEL_WITH(settings, "<body>" contents "</body>", "")
#define INERTIAL(attributes) "<inertial pos='0 0 0' " attributes "/>"
#define BOTH_SOURCES INERTIAL("mass='7' diaginertia='1 1 1'") "<geom size='1' mass='5'/>"

TEST(geoms_add_up_about_their_centre_of_mass) {
  const mdl_model *m = test_model(
      BODY_WITH("", "<geom size='1' mass='5' pos='0 0 1'/><geom size='1' mass='15' pos='0 0 5'/>"));
  EXPECT_VALUES(m->body_mass, 0, 20);
  EXPECT_VALUES(m->body_ipos + 3, 0, 0, 4);
  EXPECT_VALUES(m->body_inertia + 3, 68, 68, 8);
  EXPECT_VALUES(m->body_iquat + 4, 1, 0, 0, 0);
}

TEST(a_full_tensor_is_diagonalised) {
  const mdl_model *m = test_model(BODY_WITH("", INERTIAL("mass='1' fullinertia='4 4 2.5 1 0 0'")));
  EXPECT_VALUES(m->body_inertia + 3, 5, 3, 2.5);
  double major[3];
  mdl_quat_rotate(major, m->body_iquat + 4, (const double[3]){1, 0, 0});
  ck_assert_double_eq_tol(major[0] * major[1], 0.5, 1e-9);
}

static const struct {
  const char *xml;
  double mass;
  double moment;
} sources[] = {
    {BODY_WITH("", BOTH_SOURCES), 7, 1},
    {BODY_WITH("inertiafromgeom='true'", BOTH_SOURCES), 5, 2},
    {BODY_WITH("inertiafromgeom='true' inertiagrouprange='1 2'", BOTH_SOURCES), 7, 1},
    {BODY_WITH("inertiafromgeom='false'", "<geom size='1'/>"), 0, 0},
    {BODY_WITH("", "<geom size='1' mass='5'/><geom size='2' group='6'/>"), 5, 2},
    {BODY_WITH("boundmass='9' boundinertia='3'", BOTH_SOURCES), 9, 3},
    {BODY_WITH("balanceinertia='true'", INERTIAL("mass='1' diaginertia='1 1 7'")), 1, 3},
    {BODY_WITH("settotalmass='14'", BOTH_SOURCES), 14, 2},
};

LOOP_TEST(settings_choose_and_correct_the_mass, MDL_COUNT_OF(sources)) {
  const mdl_model *m = test_model(sources[_i].xml);
  const double moment = sources[_i].moment;
  EXPECT_VALUES(m->body_mass, 0, sources[_i].mass);
  EXPECT_VALUES(m->body_inertia + 3, moment, moment, moment);
}

TEST(a_body_without_mass_has_its_own_pose_as_its_inertial_frame) {
  const mdl_model *m = test_model(WORLD("<body pos='1 2 3' quat='0 2 0 0'/>"));
  EXPECT_VALUES(m->body_ipos + 3, 1, 2, 3);
  EXPECT_VALUES(m->body_iquat + 4, 0, 1, 0, 0);
}

TEST(a_welded_descendant_can_carry_the_mass) {
  const mdl_model *m =
      test_model(BODY_WITH("", "<joint/><body><body><geom size='1' mass='2'/></body></body>"));
  EXPECT_VALUES(m->body_mass, 0, 0, 0, 2);
}

TEST(alignment_moves_the_frame_and_nothing_else) {
  const mdl_model *m = test_model(
      MODEL_WITH("alignfree='true'",
                 "<body pos='0 0 1'><freejoint/><geom size='1' pos='2 0 0' quat='0 1 0 0'/>"
                 "<site pos='2 1 0'/><camera pos='2 0 3'/><light/></body>"
                 "<body><freejoint align='false'/><geom size='1' pos='2 0 0'/></body>"
                 "<body><freejoint/><geom size='1' pos='3 0 0'/><body/></body>",
                 ""));
  EXPECT_VALUES(m->qpos0, 2, 0, 1, 0, 1, 0, 0);
  EXPECT_VALUES(m->body_ipos + 3, 0, 0, 0, 2, 0, 0, 3, 0, 0);
  EXPECT_VALUES(m->geom_pos, 0, 0, 0, 2, 0, 0);
  EXPECT_VALUES(m->site_pos, 0, -1, 0);
  EXPECT_VALUES(m->cam_pos, 0, 0, -3);
  EXPECT_VALUES(m->light_pos, -2, 0, 0);
  EXPECT_VALUES(m->light_dir, 0, 0, 1);
}

static const complaint mistakes[] = {
    {BODY_WITH("", "<joint/>"), "bad-inertia", "add a <geom> or an <inertial>"},
    {BODY_WITH("", "<joint/><body><joint/><geom size='1'/></body>"), "bad-inertia", "no mass"},
    {BODY_WITH("", "<joint/>" INERTIAL("mass='1'")), "bad-inertia", "no inertia to move"},
    {BODY_WITH("", "<joint/><geom size='1' group='6'/>"), "bad-inertia", "inertiagrouprange"},
    {BODY_WITH("", "<joint/><geom size='1' mass='0'/>"), "bad-inertia", "larger or denser"},
    {BODY_WITH("inertiafromgeom='false'", "<joint/><geom size='1'/>"), "bad-inertia",
     "inertiafromgeom is off"},
    {BODY_WITH("", INERTIAL("mass='1' diaginertia='1 1 3'")), "bad-inertia", "balanceinertia"},
    {BODY_WITH("", INERTIAL("mass='1' fullinertia='1 1 1 2 0 0'")), "bad-inertia",
     "positive definite"},
    {BODY_WITH("", INERTIAL("mass='1' fullinertia='1 1 1 0 0 0' diaginertia='1 1 1'")), "conflict",
     "not both"},
    {BODY_WITH("", "<geom size='1e-4'/><geom size='1e-4'/>"), "bad-inertia", "too little inertia"},
};

COMPLAINT_TEST(mistakes, test_errors)

static const complaint surprises[] = {
    {BODY_WITH("", INERTIAL("mass='-1'")), "surprise", "raised to boundmass"},
    {MODEL_WITH("boundmass='1' boundinertia='1'", "<body><joint/><body pos='1 0 0'/></body>", ""),
     "surprise", "offset from its origin"},
};

COMPLAINT_TEST(surprises, test_warnings)

TEST(the_place_of_a_mass_that_cannot_move_earns_no_warning) {
  ASSERT_DIAG_COUNT(test_warnings(MODEL_WITH("boundmass='1'", "<body pos='1 0 0'/>", "")), 0);
}
