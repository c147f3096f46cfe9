// modelc bundle, from the command line and through the library.
#include <libmodel.h>
#include <unistd.h>

#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

static void assert_prints(const char *line, const char *expected) {
  const test_outcome run = test_command(line);
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out, expected);
}

static const char *const samples[] = {"mesh_files", "textures_files", "skins", "includes"};

LOOP_TEST(a_moved_bundle_gives_the_same_binary, sizeof samples / sizeof(const char *)) {
  test_scratch_text("name", samples[_i]);
  assert_prints(
      "cp -R $MODELS source && chmod -R u+w source && m=source/$(cat name).xml &&"
      "modelc load $m -o a.mjb && modelc bundle $m -o new/folder && modelc bundle $m -o a.mjz &&"
      "rm -r source && mv new/folder moved && mv a.mjz renamed.mjz &&"
      "modelc load moved/model.xml -o - | cmp - a.mjb &&"
      "modelc load renamed.mjz -o - | cmp - a.mjb && modelc load - -o - <renamed.mjz | cmp - a.mjb "
      "&&"
      "modelc roundtrip renamed.mjz >/dev/null &&"
      "modelc bundle renamed.mjz -o unpacked && diff -r moved unpacked",
      "");
}

TEST(archives_depend_on_the_contents_alone) {
  assert_prints(
      "cp -R $MODELS copy && chmod -R u+w copy && touch -t 201001010000 copy/assets/* &&"
      "TZ=UTC modelc bundle $MODELS/mesh_files.xml -o a.mjz && umask 077 &&"
      "TZ=XYZ-13 modelc bundle copy/mesh_files.xml -o - | cmp - a.mjz",
      "");
}

TEST(clashing_and_foreign_paths_get_names_of_their_own) {
  test_scratch_text("m/template",
                    "<mujoco><asset><mesh name='up' file='../x/a.obj'/>"
                    "<mesh name='absolute' file='HERE/y/a.obj'/><mesh name='kept' file='a.obj'/>"
                    "<mesh name='case' file='A.obj'/><mesh name='again' file='../x/a.obj'/>"
                    "<mesh name='d' file='d/b.obj'/><mesh name='D' file='D/c.obj'/>"
                    "<mesh name='e' file='\xc3\xa9.obj'/><mesh name='E' file='\xc3\x89.obj'/>"
                    "<mesh name='odd' file='w?.obj'/></asset></mujoco>");
  assert_prints(
      "mkdir x y m/d m/D && sed \"s|HERE|$PWD|\" m/template >m/m.xml &&"
      "for f in x/a y/a m/a m/A m/d/b m/D/c m/\xc3\xa9 m/\xc3\x89 'm/w?' m/unused; do "
      "{ cat $MODELS/assets/block.obj; echo \"# $f\"; } >\"$f.obj\"; done &&"
      "modelc bundle m/m.xml -o out && modelc load out/model.xml >/dev/null && cd out/assets &&"
      "sed -n 's/.* file=\"\\([^\"]*\\)\".*/\\1/p' ../model.xml |"
      "while read -r f; do echo \"$f $(tail -n 1 \"$f\")\"; done; find . -type f | grep -c .",
      "a-2.obj # x/a\na-3.obj # y/a\na.obj # m/a\nA-4.obj # m/A\na-2.obj # x/a\nd/b.obj # m/d/b\n"
      "c.obj # m/D/c\n\xc3\xa9.obj # m/\xc3\xa9\n\xc3\x89-2.obj # m/\xc3\x89\nw_.obj # m/w?\n9\n");
}

TEST(no_absolute_folder_remains) {
  assert_prints(
      "echo \"<mujoco><compiler assetdir='$MODELS/assets'/><asset><mesh file='block.stl'/></asset>"
      "</mujoco>\" | modelc bundle - -o out && grep -o '[a-z]*dir=\"[^\"]*\"' out/model.xml",
      "meshdir=\"assets\"\n");
}

TEST(a_folder_that_holds_anything_is_left_alone) {
  test_scratch_text("out/model.xml", "mine");
  const test_outcome run = test_command("modelc bundle $MODELS/arm.xml -o out");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "the folder is not empty");
  assert_prints("cat out/model.xml; mkdir empty; modelc bundle $MODELS/arm.xml -o empty/; ls empty",
                "minemodel.xml\n");
}

TEST(an_archive_of_very_regular_data_opens_under_the_default_limits) {
  test_scratch_text("m.xml",
                    "<mujoco><asset><hfield file='flat.bin' size='1 1 1 1'/></asset></mujoco>");
  // 3072 rows and columns of zeros.
  assert_prints(
      "{ printf '\\0\\14\\0\\0\\0\\14\\0\\0'; head -c 37748736 /dev/zero; } >flat.bin &&"
      "modelc bundle m.xml -o m.mjz && modelc load m.mjz >/dev/null",
      "");
}

TEST(a_failed_write_leaves_nothing) {
  const test_outcome run = test_command(
      WITHOUT_COVERAGE
      "(ulimit -f 1; modelc bundle $MODELS/textures_files.xml -o new/out 2>&1; echo status $?) |"
      "cat; test ! -e new");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "file too large");
  ASSERT_CONTAINS(run.out, "status 2");
}

TEST(save_points_to_bundle_for_assets_inside_an_archive) {
  const test_outcome run =
      test_command("modelc bundle $MODELS/mesh_files.xml -o a.mjz && modelc save a.mjz -o a.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "only inside the archive");
  ASSERT_CONTAINS(run.err, "modelc bundle");
  assert_prints(
      "test ! -e a.xml && modelc bundle $MODELS/arm.xml -o b.mjz && modelc save b.mjz -o b.xml &&"
      "modelc save $MODELS/arm.xml | cmp - b.xml",
      "");
}

TEST(the_other_commands_take_an_archive) {
  test_scratch_text("m.xml",
                    "<mujoco><asset><material name='idle'/></asset>"
                    "<worldbody><body><joint/><geom size='1'/></body></worldbody></mujoco>");
  const test_outcome run = test_command(
      "modelc bundle m.xml -o m.mjz && modelc diff m.xml m.mjz && modelc info m.mjz &&"
      "modelc deps m.mjz && modelc check m.mjz");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.err, "m.mjz/model.xml:4:");
  ASSERT_CONTAINS(run.err, "idle");
}

TEST(the_output_must_be_named) {
  const test_outcome run = test_command("modelc bundle $MODELS/arm.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "-o FOLDER or -o OUT.mjz");
}

static bool rebundle(const mdl_options *options, void *folder) {
  mdl_spec *spec =
      mdl_spec_load(test_source_path("test/released/0.1/tetrahedron.mjz"), options, NULL);
  mdl_bytes *archive = spec ? mdl_spec_bundle_archive(spec, NULL) : NULL;
  const bool ok = archive && mdl_spec_bundle_folder(spec, folder, NULL);
  ck_assert_int_eq(access(folder, F_OK) == 0, ok);
  mdl_bytes_free(archive);
  mdl_spec_free(spec);
  return ok;
}

TEST(every_refused_allocation_is_survived) {
  test_each_allocation(rebundle, (void *)test_scratch_path("out"));
}
