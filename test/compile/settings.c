// Options, visual settings, sizes and statistics reach the model.
#include "compile/expect.h"
#include "model/names.h"

TEST(options_are_copied) {
  const mdl_model *m = test_model(
      "<mujoco><option timestep='0.01' wind='1 2 3' solver='CG' iterations='7' o_solimp='0.5'"
      " actuatorgroupdisable='0 3'/></mujoco>");
  ck_assert(m->opt.timestep == 0.01);
  EXPECT_VALUES(m->opt.wind, 1, 2, 3);
  EXPECT_VALUES(m->opt.gravity, 0, 0, -9.81);
  EXPECT_VALUES(m->opt.o_solimp, 0.5, 0.95, 0.001, 0.5, 2);
  ck_assert_int_eq(m->opt.solver, MDL_SOLVER_CG);
  ck_assert_int_eq(m->opt.iterations, 7);
  ck_assert_int_eq(m->opt.disableactuator, 9);
}

TEST(flags_become_bits) {
  const mdl_model *m = test_model(
      "<mujoco><option><flag constraint='disable' gravity='disable' multiccd='disable'"
      " override='enable' diagexact='enable'/></option></mujoco>");
  ck_assert_int_eq(m->opt.disableflags, 1 << 0 | 1 << 7 | 1 << 19);
  ck_assert_int_eq(m->opt.enableflags, 1 << 0 | 1 << 5);
}

TEST(visual_settings_of_one_name_stay_apart) {
  const mdl_model *m = test_model(
      "<mujoco><visual><global orthographic='true'/><map force='2'/><rgba force='0 0 1 1'/>"
      "</visual></mujoco>");
  ck_assert_int_eq(m->vis.global.orthographic, 1);
  ck_assert_int_eq(m->vis.global.cameraid, -1);
  ck_assert(m->vis.map.force == 2);
  EXPECT_VALUES(m->vis.rgba.force, 0, 0, 1, 1);
}

TEST(only_authored_statistics_replace_computed_ones) {
  const mdl_model *m = test_model(
      "<mujoco><statistic extent='9' center='1 2 3'/>"
      "<worldbody><body><geom size='1' mass='4'/></body></worldbody></mujoco>");
  ck_assert(m->stat.extent == 9);
  ck_assert(m->stat.meanmass == 4);
  EXPECT_VALUES(m->stat.center, 1, 2, 3);
}

TEST(user_rows_are_as_wide_as_the_longest_or_as_given) {
  const mdl_model *m = test_model(
      "<mujoco><size nuser_site='3' nuserdata='5'/><worldbody><geom size='1' user='7'/>"
      "<geom size='1' user='8 9'/><site user='4'/></worldbody></mujoco>");
  ck_assert_int_eq(m->nuserdata, 5);
  ck_assert_int_eq(m->nuser_geom, 2);
  EXPECT_VALUES(m->geom_user, 7, 0, 8, 9);
  EXPECT_VALUES(m->site_user, 4, 0, 0);
}

TEST(user_rows_are_limited) {
  const mdl_diags *diags = test_errors("<mujoco><size nuser_body='2000000000'/></mujoco>");
  ASSERT_DIAG(diags, "limit", "user values", 1);
}

TEST(a_size_that_no_binary_holds_is_located) {
  const mdl_diags *diags =
      test_errors("<mujoco>\n<size nuserdata='-1' nuser_cam='2147483647'/></mujoco>");
  ASSERT_DIAG(diags, "bad-value", "'nuserdata' must be from 0", 2);
  ASSERT_DIAG(diags, "bad-value", "'nuser_cam' must be from 0", 2);
}

TEST(names_find_their_ids) {
  const mdl_model *m =
      test_model(WORLD("<body name='a'><geom size='1'/><geom name='a' size='1'/></body>"));
  ck_assert_int_eq(mdl_entity_find(m, MDL_ENTITY_BODY, "world"), 0);
  ck_assert_int_eq(mdl_entity_find(m, MDL_ENTITY_BODY, "a"), 1);
  ck_assert_int_eq(mdl_entity_find(m, MDL_ENTITY_GEOM, "a"), 1);
}

TEST(independent_mistakes_are_reported_together) {
  const mdl_diags *diags = test_errors(
      "<mujoco><size nuser_body='1'/><worldbody>\n"
      "<body user='1 2'/>\n"
      "<body><joint/><geom/></body>\n"
      "<light dir='0 0 0'/></worldbody></mujoco>");
  ASSERT_DIAG(diags, "wrong-count", "makes room for 1", 2);
  ASSERT_DIAG(diags, "bad-value", "radius", 3);
  ASSERT_DIAG(diags, "bad-value", "'dir'", 4);
  ASSERT_DIAG_COUNT(diags, 3);
}
