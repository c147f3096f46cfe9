// Upgrading files that models share, and what an exit status of 0 promises.
#include "support/files.h"
#include "read/urdf/robots.h"
#include "support/command.h"

#define SETTING "<compiler coordinate='global'/>"
#define ARM                                                                    \
  "<body name='arm' pos='0 0 1' euler='0 0 90'><body name='hand' pos='1 0 1'>" \
  "<site pos='1 0 1'/></body></body>"
#define CRATE "<body pos='5 0 0'><site pos='5 0 2'/></body>"
#define SCENE(setting, contents) "<mujoco>" setting "<worldbody>" contents "</worldbody></mujoco>"
#define PART "<include file='arm.xml'/>"
#define TETRAHEDRON "vertex='0 0 0 1 0 0 0 1 0 0 0 1'"

static const mdl_model *flat_model(const char *name) {
  test_scratch_text("name", name);
  const test_outcome run = test_command("modelc save $(cat name)");
  ASSERT_STATUS(run, 0);
  return test_model(run.out);
}

TEST(a_file_that_two_scenes_include_is_converted_once) {
  test_scratch_text("arm.xml", "<x>" ARM "</x>");
  test_scratch_text("a.xml", SCENE(SETTING, PART));
  test_scratch_text("b.xml",
                    "<mujoco>" SETTING "<worldbody>" PART CRATE
                    "</worldbody>"
                    "<equality><connect body1='hand' anchor='1 0 4'/></equality></mujoco>");
  ASSERT_STATUS(
      test_command("modelc upgrade -w a.xml && modelc fmt -w arm.xml && cp arm.xml once && "
                   "modelc upgrade -w b.xml && modelc upgrade -w a.xml && cmp once arm.xml"),
      0);
  const mdl_model *m = flat_model("b.xml");
  ASSERT_NEAR(m->body_pos + 6, 0, -1, 0);
  ASSERT_NEAR(m->site_pos, 0, 0, 0, 0, 0, 2);
  ASSERT_NEAR(m->eq_data, 0, 0, 3);
}

TEST(a_converted_file_is_refused_in_another_frame) {
  test_scratch_text("arm.xml", "<x>" ARM "</x>");
  test_scratch_text("a.xml", SCENE(SETTING, PART));
  test_scratch_text("b.xml", SCENE(SETTING, "<body pos='3 0 0'>" PART "</body>"));
  const char *before = test_command("modelc upgrade -w a.xml; cat *.xml").out;
  const test_outcome run = test_command("modelc upgrade -w b.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "'arm.xml' was converted for a model that includes it in another frame");
  ck_assert_str_eq(test_command("cat *.xml").out, before);
}

TEST(a_scene_that_lost_the_setting_of_its_include_is_refused_until_it_has_its_own) {
  test_scratch_text("arm.xml", SCENE(SETTING, ARM));
  test_scratch_text("a.xml", SCENE(PART, CRATE));
  const test_outcome run = test_command("modelc upgrade -w arm.xml && modelc upgrade -w a.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "cannot tell whether this pose is global");
  test_scratch_text("a.xml", SCENE(SETTING PART, CRATE));
  ASSERT_STATUS(test_command("modelc upgrade -w a.xml && modelc upgrade -w a.xml"), 0);
  const mdl_model *m = flat_model("a.xml");
  ASSERT_NEAR(m->body_pos + 6, 0, -1, 0);
  ASSERT_NEAR(m->site_pos, 0, 0, 0, 0, 0, 2);
}

TEST(a_file_that_cannot_be_written_keeps_the_others_unchanged) {
  test_scratch_text("arm.xml", "<x>" ARM "</x>");
  test_scratch_text("a.xml", SCENE(SETTING, PART));
  const char *before = test_command("printf '<!-- %9000s -->' x >>a.xml; cksum *.xml; ls -A").out;
  const test_outcome run = test_command(WITHOUT_COVERAGE "ulimit -f 8; modelc upgrade -w a.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "no file has been changed");
  ck_assert_str_eq(test_command("cksum *.xml; ls -A").out, before);
}

TEST(a_rewritten_file_is_named_however_many_changes_it_has) {
  const test_outcome run = test_command(
      "{ echo '<mujoco>'; yes \"<option apirate='1'/>\" | head -n 300; echo '</mujoco>'; } >a.xml;"
      "modelc upgrade -w a.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.err, "'a.xml' is rewritten");
}

static const char *const shells[] = {
    "<worldbody><body><geom type='mesh' mesh='m' shellinertia='true'/></body></worldbody>",
    "<default><geom type='mesh' shellinertia='true'/></default>"
    "<worldbody><body><geom mesh='m'/><geom mesh='m' shellinertia='false' "
    "mass='0'/></body></worldbody>",
    SETTING "<worldbody><body><geom type='mesh' mesh='m' shellinertia='true'/></body></worldbody>",
};

static test_outcome upgrade_with_mesh(const char *sections) {
  test_scratch_text("rest", sections);
  test_scratch_text("start", "<mujoco><asset><mesh name='m' " TETRAHEDRON "/></asset>");
  return test_command("echo '</mujoco>' | cat start rest - | modelc upgrade -");
}

LOOP_TEST(a_shell_moves_from_the_geom_to_its_mesh, MDL_COUNT_OF(shells)) {
  const test_outcome run = upgrade_with_mesh(shells[_i]);
  ASSERT_STATUS(run, 0);
  // Three right triangles and an equilateral one, at the default density.
  ck_assert_double_eq_tol(test_model(run.out)->body_mass[1], 2366.0254, 1e-3);
}

TEST(a_release_whose_geoms_choose_keeps_shellinertia) {
  (void)upgrade_with_mesh(shells[0]);
  ASSERT_CONTAINS(
      test_command("echo '</mujoco>' | cat start rest - | modelc upgrade --mujoco 3.2.7 -").out,
      "shellinertia='true'");
}

TEST(a_mesh_that_is_both_shell_and_solid_is_left_to_the_author) {
  const test_outcome run = upgrade_with_mesh(
      "<worldbody><body><geom type='mesh' mesh='m' shellinertia='true'/>"
      "<geom type='mesh' mesh='m'/></body></worldbody>");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "uses the same mesh as a solid");
  ASSERT_LACKS(run.out, "\"shell\"");
}

TEST(a_result_that_does_not_load_is_a_failure) {
  test_scratch_text("bad.xml", SCENE("<option apirate='1'/>", "<geom size='1' material='none'/>"));
  const test_outcome run = test_command("modelc upgrade -w bad.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "[unknown-name]");
  ASSERT_STATUS(test_command("modelc upgrade bad.xml"), 2);
  const test_outcome moved = test_command("modelc upgrade $MODELS/includes.xml -o moved.xml");
  ASSERT_STATUS(moved, 2);
  ASSERT_CONTAINS(moved.err, "loads only beside");
}
