// From an MJB back to MJCF.
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

// The text that comes back from the binary of `xml`, which must lose nothing.
static const char *decompiled(const char *xml) {
  test_scratch_text("source.xml", xml);
  const test_outcome run = test_command(
      "modelc load source.xml -o m.mjb 2>/dev/null && modelc tidy m.mjb -o out/m.xml && cat "
      "out/m.xml");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.err, "");
  return run.out;
}

static const char *const exact[] = {"actuator_shortcuts",
                                    "cameras_and_lights",
                                    "contacts",
                                    "custom",
                                    "equalities",
                                    "keyframes",
                                    "sensors",
                                    "settings",
                                    "transmissions",
                                    "tendon_wrapping",
                                    "plugins",
                                    "mocap",
                                    "fluid",
                                    "flex_plain"};

LOOP_TEST(a_binary_comes_back_with_the_same_values, MDL_COUNT_OF(exact)) {
  test_scratch_text("name", exact[_i]);
  const test_outcome run = test_command(
      "modelc load $MODELS/$(cat name).xml -o m.mjb && modelc tidy m.mjb -o out/m.xml &&"
      "modelc diff m.mjb out/m.xml --tolerance 1e-5 >&2");
  ASSERT_STATUS(run, 0);
}

static const char *const others[] = {
    "mesh_files",     "mesh_inertia",     "mesh_placement", "hfields",         "skins",
    "textures_files", "textures_builtin", "muscles",        "flex_elasticity", "flex_interpolated"};

LOOP_TEST(assets_and_materials_come_back, MDL_COUNT_OF(others)) {
  test_scratch_text("name", others[_i]);
  const test_outcome run = test_command(
      "modelc load $MODELS/$(cat name).xml -o m.mjb && modelc tidy m.mjb -o out/m.xml &&"
      "mv out moved && modelc load moved/m.xml -o again.mjb");
  ASSERT_STATUS(run, 0);
  ASSERT_LACKS(run.err, "not recovered");
}

LOOP_TEST(a_binary_is_written_for_its_own_release, 2) {
  test_scratch_text("release", _i ? "4.1.0" : "3.3.1");
  const test_outcome run = test_command(
      "r=\"--mujoco $(cat release)\" && modelc load $MODELS/arm.xml $r -o m.mjb &&"
      "modelc tidy m.mjb -o out/m.xml && modelc load out/m.xml $r -o again.mjb &&"
      "modelc diff m.mjb again.mjb --tolerance 1e-5 >&2");
  ASSERT_STATUS(run, 0);
}

TEST(only_an_inertial_that_the_geoms_do_not_give_is_stated) {
  const char *text =
      decompiled(WORLD("<body name='plain'><geom size='.1'/></body>"
                       "<body name='dense'><geom size='.1' density='2700'/></body>"
                       "<body name='weighed'><geom size='.1' mass='2'/></body>"
                       "<body name='stated'><inertial pos='0 0 1' mass='3' diaginertia='1 1 "
                       "1'/><geom size='.2'/></body>"));
  ASSERT_CONTAINS(text, "density=\"2700\"");
  ASSERT_CONTAINS(text, "mass=\"2\"");
  ASSERT_CONTAINS(text, "<body name=\"stated\">\n      <inertial pos=\"0 0 1\" mass=\"3\"");
  ck_assert_ptr_null(strstr(strstr(text, "<inertial") + 1, "<inertial"));
  ASSERT_LACKS(text, "<statistic");
}

TEST(a_mesh_comes_back_in_its_authors_frame_under_a_safe_name) {
  const char *text = decompiled(
      "<mujoco><asset><mesh name='../../a b' scale='2 2 -2' vertex='1 0 0 4 0 0 1 2 0 1 0 1.5'/>"
      "<mesh name='NUL' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset><worldbody>"
      "<geom type='mesh' mesh='../../a b' pos='0 0 .5' euler='0 0 30'/></worldbody></mujoco>");
  ASSERT_CONTAINS(text, "pos=\"0 0 0.5\" euler=\"0 0 30\" mesh=\"../../a b\"");
  ASSERT_CONTAINS(text, "file=\"NUL_.obj\"");
  ASSERT_CONTAINS(test_read_file(test_scratch_path("out/assets/______a_b.obj"), NULL),
                  "v 1 0 0\nv 4 0 0\nv 1 2 0\nv 1 0 1.5\n");
}

TEST(a_mesh_that_does_not_collide_keeps_its_hull) {
  ASSERT_CONTAINS(
      decompiled(
          "<mujoco><asset><mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset></mujoco>"),
      "inertia=\"convex\"");
}

TEST(the_material_of_a_flex_is_found_again) {
  ASSERT_CONTAINS(
      decompiled(WORLD(
          "<flexcomp name='f' count='3 3 1' dim='2'>"
          "<elasticity young='3e4' poisson='.3' thickness='.02' elastic2d='both'/></flexcomp>")),
      "poisson=\"0.3\" thickness=\"0.02\" elastic2d=\"both\"");
}

TEST(an_asset_replaces_no_other_file) {
  decompiled("<mujoco><asset><mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/></asset></mujoco>");
  ASSERT_STATUS(test_command("modelc tidy m.mjb -o out/m.xml"), 0);
  test_scratch_text("out/assets/m.obj", "mine");
  const test_outcome run = test_command("modelc tidy m.mjb -o out/other.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "[overwrite]");
  ck_assert_str_eq(test_command("cat out/assets/m.obj; ls out").out, "mineassets\nm.xml\n");
}

TEST(what_is_lost_is_listed) {
  test_scratch_text("source.xml",
                    "<mujoco><default><general cranklength='2'/></default><worldbody><body>"
                    "<joint name='j'/><geom size='1'/></body></worldbody><actuator><general "
                    "joint='j'/></actuator></mujoco>");
  const test_outcome run = test_command("modelc load source.xml -o - | modelc tidy -");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.err, "not recovered: actuator 0: cranklength 2 -> 0");
}

TEST(save_and_bundle_point_to_tidy) {
  ASSERT_CONTAINS(test_command("modelc load $MODELS/arm.xml -o m.mjb; modelc save m.mjb").err,
                  "modelc tidy");
  ASSERT_CONTAINS(test_command("modelc bundle m.mjb -o b").err, "modelc tidy");
}
