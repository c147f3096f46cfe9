// Saving a model so that another release builds the same physics.
#include <math.h>

#include "libmodel.h"
#include "samples.h"
#include "spec/spec.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

// The text lasts until the test ends; NULL if the move fails.
static const char *try_move(const char *xml, const char *from, const char *to, mdl_diags *diags) {
  test_release(from);
  const char *path = test_scratch_path("moved.xml");
  const bool ok = mdl_spec_save_for(test_spec(xml), mdl_release_parse(to), path, diags);
  test_release(to);
  size_t size = 0;
  return ok ? test_read_file(path, &size) : NULL;
}

static const char *moved(const char *xml, const char *from, const char *to) {
  mdl_diags *diags = mdl_diags_new();
  const char *text = try_move(xml, from, to, diags);
  ASSERT_OK(diags, text);
  mdl_diags_free(diags);
  return text;
}

static void assert_refused(const char *xml, const char *from, const char *to, const char *text,
                           uint32_t line) {
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(try_move(xml, from, to, diags));
  ASSERT_DIAG(diags, "release", text, line);
  mdl_diags_free(diags);
}

static const mdl_model *built(const char *xml, const char *release) {
  test_release(release);
  return test_model(xml);
}

static const char *const directions[][2] = {{"3.3.1", "4.1"}, {"4.1", "3.3.1"}};

LOOP_TEST(a_damping_ratio_becomes_the_damping_that_it_gave, 2) {
  const char *from = directions[_i][0];
  const char *to = directions[_i][1];
  const double wanted = built(ARM(SERVO), from)->actuator_biasprm[2];
  ck_assert_double_gt(fabs(built(ARM(SERVO), to)->actuator_biasprm[2] - wanted), 1);
  ck_assert_double_eq(test_model(moved(ARM(SERVO), from, to))->actuator_biasprm[2], wanted);
}

TEST(what_both_work_out_alike_is_not_stated) {
  const char *text = moved(ARM(SERVO), "3.5", "3.12");
  ASSERT_CONTAINS(text, "biasprm=\"0 -9 1\"");
  ASSERT_LACKS(text, "<inertial");
}

TEST(defaults_that_have_changed_are_stated) {
  ASSERT_CONTAINS(moved(ARM(""), "3.3.1", "4.1"), "island=\"disable\" multiccd=\"disable\"");
  ASSERT_CONTAINS(moved(ARM(""), "4.1", "3.3.1"), "island=\"enable\" multiccd=\"enable\"");
}

TEST(a_renamed_attribute_keeps_its_value) {
  ASSERT_CONTAINS(moved(ARM("<option mpr_iterations='7'/>"), "3.2.0", "4.1"),
                  "ccd_iterations=\"7\"");
  ASSERT_CONTAINS(moved(ARM("<option ccd_iterations='7'/>"), "4.1", "3.2.0"),
                  "mpr_iterations=\"7\"");
}

TEST(bodies_that_were_not_fused_stay) {
  ck_assert_int_eq(built(FUSED("<camera/>"), "4.1")->nbody, 2);
  ck_assert_int_eq(test_model(moved(FUSED("<camera/>"), "3.3.1", "4.1"))->nbody, 3);
}

TEST(bodies_that_were_fused_are_fused_for_a_release_that_would_not) {
  const mdl_model *model = test_model(moved(FUSED("<camera/>"), "4.1", "3.3.1"));
  ck_assert_int_eq(model->nbody, 2);
  ck_assert_double_eq_tol(model->geom_pos[4], 0.5, 1e-12);
  ck_assert_double_eq_tol(model->site_pos[0], 1, 1e-12);
}

TEST(a_mass_that_fusing_misplaced_stays_there) {
  const double wanted = built(FUSED(""), "3.3.3")->body_ipos[3];
  ck_assert_double_gt(fabs(built(FUSED(""), "4.1")->body_ipos[3] - wanted), 0.1);
  ck_assert_double_eq(test_model(moved(FUSED(""), "3.3.3", "4.1"))->body_ipos[3], wanted);
}

TEST(a_symmetric_mesh_keeps_its_frame) {
  const char *xml =
      "<mujoco><asset><mesh name='m' refquat='3 1 2 0' scale='9 9 9' vertex='1 1 1 1 1 -1 "
      "1 -1 1 1 -1 -1 -1 1 1 -1 1 -1 -1 -1 1 -1 -1 -1' inertia='convex'/></asset>"
      "<worldbody><geom type='mesh' mesh='m' pos='1 0 0'/></worldbody></mujoco>";
  const mdl_model *wanted = built(xml, "3.12");
  ck_assert_double_gt(fabs(built(xml, "4.1")->geom_size[0] - wanted->geom_size[0]), 0.01);
  const mdl_model *model = test_model(moved(xml, "3.12", "4.1"));
  for (size_t i = 0; i < 3; i++) {
    ck_assert_double_eq_tol(model->geom_size[i], wanted->geom_size[i], 1e-4);
  }
}

#define PRISM(scale)                                                        \
  "<mujoco><asset><mesh name='m' builtin='cone' params='3 1' scale='" scale \
  "'/></asset>"                                                             \
  "<worldbody><geom type='mesh' mesh='m'/></worldbody></mujoco>"

static const char *const prisms[] = {PRISM(".6 .6 .7"), PRISM(".6 .6 .1"), PRISM("-.6 .6 .7")};

LOOP_TEST(a_symmetric_mesh_keeps_its_frame_under_an_uneven_scale, 3) {
  const mdl_model *wanted = built(prisms[_i], "3.12");
  const mdl_model *unmoved = built(prisms[_i], "4.1");
  ck_assert_double_gt(fabs(unmoved->geom_size[1] - wanted->geom_size[1]), 0.001);
  const mdl_model *model = test_model(moved(prisms[_i], "3.12", "4.1"));
  for (size_t i = 0; i < 3 * (size_t)wanted->nmeshvert; i++) {
    ck_assert_float_eq_tol(model->mesh_vert[i], wanted->mesh_vert[i], 1e-6F);
  }
}

TEST(a_margin_keeps_the_distance_at_which_contact_pushes) {
  const char *xml = WORLD("<geom size='1' margin='.03' gap='.01'/>");
  ASSERT_CONTAINS(moved(xml, "3.3.1", "4.1"), "margin=\"0.02\" gap=\"0.01\"");
  ASSERT_CONTAINS(moved(xml, "4.1", "3.3.1"), "margin=\"0.04\" gap=\"0.01\"");
}

TEST(what_the_release_cannot_say_is_an_error_at_the_element) {
  assert_refused(WORLD("<body><geom size='1'/>\n<joint name='j' springyield='1'/></body>"), "4.1",
                 "3.12", "joint 'j' cannot be written for MuJoCo 3.12.0", 2);
  assert_refused(WORLD("<geom size='1'/>\n<geom name='g' size='1' solmix='2' solref='.1'/>"),
                 "3.12", "4.1", "geom 'g' cannot be written for MuJoCo 4.1.0: 'solmix'", 2);
}

TEST(what_touches_no_physics_is_dropped_with_a_warning) {
  mdl_diags *diags = mdl_diags_new();
  const char *text = try_move(
      "<mujoco><default><geom castshadow='false'/></default><worldbody>\n<geom size='1'/>"
      "</worldbody></mujoco>",
      "4.1", "3.12", diags);
  ASSERT_OK(diags, text);
  ASSERT_LACKS(text, "castshadow");
  ASSERT_DIAG(diags, "dropped", "'castshadow' of <geom> is left out", 2);
  ASSERT_LACKS(moved(WORLD("<geom size='1' solmix='2'/><geom size='1'/>"), "3.12", "4.1"),
               "solmix");
  mdl_diags_free(diags);
}

LOOP_TEST(a_sheet_keeps_its_stiffness, 2) {
  const char *from = _i ? "3.12" : "4.1";
  const char *xml = SHEET("poisson='.2' elastic2d='both'");
  const mdl_model *wanted = built(xml, from);
  const mdl_model *model = test_model(moved(xml, from, _i ? "4.1" : "3.12"));
  ck_assert_double_ne(wanted->flex_stiffness[0], 0);
  for (size_t i = 0; i < 6; i++) {
    ck_assert_double_eq_tol(model->flex_stiffness[i], wanted->flex_stiffness[i],
                            1e-9 * fabs(wanted->flex_stiffness[0]));
  }
}

TEST(a_sheet_without_an_equivalent_is_refused) {
  assert_refused(SHEET("poisson='.3' elastic2d='stretch'"), "3.12", "4.1", "a 'poisson' of 0.6", 2);
}

TEST(an_elastic_cable_is_refused_with_what_to_write) {
  assert_refused(
      "<mujoco><extension>\n<plugin plugin='mujoco.elasticity.cable'/></extension><worldbody>"
      "<composite type='cable' curve='s' count='4 1 1' size='1'>"
      "<plugin plugin='mujoco.elasticity.cable'><config key='bend' value='1e6'/></plugin>"
      "<geom type='capsule' size='.01'/></composite></worldbody></mujoco>",
      "3.12", "4.1", "<flexcomp dim=\"1\"", 2);
}

TEST(a_texture_states_what_its_class_gave_it) {
  const char *text = moved(
      "<mujoco><default><default class='c'><texture type='2d' builtin='flat' width='2' height='3'/>"
      "</default></default><asset><texture name='t' class='c'/></asset></mujoco>",
      "4.1", "3.12");
  ASSERT_CONTAINS(text,
                  "<texture name=\"t\" type=\"2d\" builtin=\"flat\" width=\"2\" height=\"3\"/>");
  ck_assert_int_eq(test_model(text)->ntexdata, 18);
}
