// Tidying into other folders, out of archives, and through the library.
#include <libmodel.h>

#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

static const char *const samples[] = {
    "arm.xml",        "humanoid.xml",           "attach.xml",     "includes.xml",
    "mesh_files.xml", "textures_files.xml",     "flex_files.xml", "replicate.xml",
    "cables.xml",     "actuator_shortcuts.xml", "classes.xml",    "gripper.urdf"};

LOOP_TEST(a_model_tidied_into_another_folder_gives_the_same_binary, MDL_COUNT_OF(samples)) {
  test_scratch_text("name", samples[_i]);
  const test_outcome run = test_command(
      "m=$MODELS/$(cat name) && modelc load $m -o a.mjb && modelc tidy $m -o new/folder/t.xml &&"
      "modelc load new/folder/t.xml -o - | cmp - a.mjb &&"
      "modelc tidy new/folder/t.xml | cmp - new/folder/t.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_LACKS(run.err, "[untidy]");
}

TEST(an_asset_beside_an_included_file_is_still_found) {
  test_scratch_text("parts/t.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n");
  test_scratch_text("parts/a.xml", "<mujoco><asset><mesh file='t.obj'/></asset></mujoco>");
  test_scratch_text("m.xml", "<mujoco><include file='parts/a.xml'/></mujoco>");
  const test_outcome run = test_command("modelc tidy m.xml");
  ck_assert_str_eq(run.err, "");
  ASSERT_CONTAINS(run.out, "<mesh file=\"parts/t.obj\"/>");
}

TEST(an_archive_brings_its_assets_out) {
  const test_outcome run = test_command(
      "modelc bundle $MODELS/mesh_files.xml -o a.mjz && modelc load a.mjz -o a.mjb &&"
      "modelc tidy a.mjz -o out/m.xml && mv out moved && modelc load moved/m.xml -o - | cmp - "
      "a.mjb");
  ASSERT_STATUS(run, 0);
  const test_outcome printed = test_command("modelc tidy a.mjz");
  ASSERT_STATUS(printed, 2);
  ASSERT_CONTAINS(printed.err, "-o FOLDER/OUT.xml");
}

TEST(a_model_may_replace_itself_but_not_what_it_includes) {
  test_scratch_text("part.xml", "<mujoco><option timestep='1.0'/></mujoco>");
  test_scratch_text("m.xml", "<mujoco><include file='part.xml'/></mujoco>");
  const test_outcome refused = test_command("modelc tidy m.xml -o part.xml");
  ASSERT_STATUS(refused, 2);
  ASSERT_CONTAINS(refused.err, "[overwrite]");
  ASSERT_CONTAINS(test_command("modelc tidy m.xml -o m.xml && cat m.xml").out, "timestep=\"1\"");
}

TEST(a_mistake_is_reported_where_it_was_written) {
  test_scratch_text("m.xml",
                    "<mujoco><worldbody>\n<geom size='1' material='x'/></worldbody></mujoco>");
  const test_outcome run =
      test_command("modelc tidy m.xml -o t.xml; s=$?; ! test -e t.xml && exit $s");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "m.xml:2:");
  ASSERT_CONTAINS(test_command("modelc tidy $MODELS/arm.xml --digits 18").err, "at most 17");
}

TEST(a_spec_is_tidied_with_the_comments_of_its_source) {
  mdl_spec *spec = test_spec(WORLD("\n<!-- turned -->\n<body euler='0 0 30'/>"));
  mdl_tidied *tidied = mdl_spec_tidy(spec, NULL, NULL);
  ck_assert_ptr_nonnull(tidied);
  ASSERT_CONTAINS(mdl_tidied_text(tidied)->data, "<!-- turned -->\n    <body euler=\"0 0 30\"/>");
  ck_assert_uint_eq(mdl_tidied_asset_count(tidied), 0);
  ck_assert_ptr_null(mdl_tidied_asset(tidied, 0));
  ck_assert_ptr_null(mdl_tidied_change(tidied, NULL));
  ck_assert(!mdl_tidied_save(tidied, NULL, NULL));
  mdl_tidied_free(tidied);
}
