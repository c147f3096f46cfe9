// How classes and repeated sections combine.
#include "spec/spec.h"
#include "support/mjcf.h"

static const mdl_geom *geom_named(const mdl_spec *spec, const char *name) {
  return mdl_spec_find(spec, MDL_OBJ_GEOM, name);
}

TEST(the_nearest_class_wins) {
  const mdl_spec *spec = test_spec(
      "<mujoco><worldbody><geom name='plain'/><body childclass='a'><geom name='child'/>"
      "<geom name='own' class='main'/><frame childclass='b'><body><geom "
      "name='deep'/></body></frame>"
      "</body></worldbody>"
      "<default><default class='a'><default class='b'><geom group='3'/></default><geom group='2'/>"
      "</default><geom group='1' size='1'/></default></mujoco>");
  ck_assert_int_eq(geom_named(spec, "plain")->group, 1);
  ck_assert_int_eq(geom_named(spec, "child")->group, 2);
  ck_assert_int_eq(geom_named(spec, "own")->group, 1);
  ck_assert_int_eq(geom_named(spec, "deep")->group, 3);
  ck_assert_double_eq(geom_named(spec, "deep")->size[0], 1);
}

TEST(a_class_keeps_its_parent_as_it_was_when_read) {
  const mdl_model *m = test_model(
      "<mujoco><default><default class='early'/></default><default><site group='4'/></default>"
      "<worldbody><site class='early'/><site/></worldbody></mujoco>");
  ck_assert_int_eq(m->site_group[0], 0);
  ck_assert_int_eq(m->site_group[1], 4);
}

TEST(short_vectors_keep_the_tail_but_lists_replace) {
  const mdl_spec *spec = test_spec(
      "<mujoco><default><geom size='1' friction='2 3 4' user='1 2 3' "
      "mass='5'/></default><worldbody>"
      "<geom name='g' friction='9' user='7' pos='' mass='nan'/></worldbody></mujoco>");
  const mdl_geom *geom = geom_named(spec, "g");
  ck_assert_double_eq(geom->friction[0], 9);
  ck_assert_double_eq(geom->friction[2], 4);
  ck_assert_uint_eq(geom->user.count, 1);
  ck_assert_ptr_null(geom->mass);
}

TEST(a_free_joint_ignores_joint_defaults) {
  const mdl_model *m = test_model(
      "<mujoco><default><joint damping='3'/><geom size='1'/></default><worldbody>"
      "<body><freejoint/><geom/></body><body><joint "
      "type='free'/><geom/></body></worldbody></mujoco>");
  ck_assert_double_eq(m->dof_damping[0], 0);
  ck_assert_double_eq(m->dof_damping[6], 3);
}

TEST(repeated_sections_add_up) {
  const mdl_model *m = test_model(
      "<mujoco><option timestep='1' actuatorgroupdisable='0 2'><flag gravity='disable'/></option>"
      "<size memory='3m'/><option density='2' actuatorgroupdisable='1'><flag energy='enable'/>"
      "</option><size memory='-1'/></mujoco>");
  ck_assert_double_eq(m->opt.timestep, 1);
  ck_assert_double_eq(m->opt.density, 2);
  ck_assert_int_eq(m->opt.disableactuator, 7);
  ck_assert_int_eq(m->opt.disableflags, 1 << 7);
  ck_assert_int_eq(m->opt.enableflags, 1 << 1);
  ck_assert_int_eq(m->narena, 3 << 20);
}

TEST(assetdir_yields_to_a_folder_beside_it) {
  const mdl_settings *settings =
      test_spec(
          "<mujoco><compiler texturedir='old'/><compiler meshdir='m/' assetdir='a'/></mujoco>")
          ->root->compiler;
  ck_assert_str_eq(settings->meshdir, "m");
  ck_assert_str_eq(settings->texturedir, "a");
}

TEST(inside_a_frame_class_stands_for_childclass) {
  const mdl_model *m = test_model(
      "<mujoco><default><default class='big'><geom size='3'/></default></default>"
      "<worldbody><frame><body class='big'><geom/></body></frame></worldbody></mujoco>");
  ck_assert_double_eq(m->geom_size[0], 3);
}

TEST(spaces_around_a_value_add_nothing_to_it) {
  ck_assert_int_eq(test_model("<mujoco><size memory=' 4M  '/></mujoco>")->narena, 4 << 20);
  ASSERT_DIAG(test_errors("<mujoco><option gravity='1 2 3 4 '/></mujoco>"), "wrong-count", "4", 1);
}
