// modelc fmt, from the command line.
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

static const char untidy[] =
    "<mujoco>\n<!-- kept -->\n<worldbody>\n\t<geom  rgba='1  0 0 1' size = '.10' name='a  "
    "b'></geom>"
    "\n<include file='absent.xml'/></worldbody></mujoco>";
static const char tidy[] =
    "<mujoco>\n  <!-- kept -->\n  <worldbody>\n"
    "    <geom name=\"a  b\" size=\".10\" rgba=\"1 0 0 1\"/>\n"
    "    <include file=\"absent.xml\"/>\n  </worldbody>\n</mujoco>\n";

TEST(fmt_prints_by_default) {
  const char *path = test_scratch_text("a.xml", untidy);
  const test_outcome run = test_command("modelc fmt a.xml");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out, tidy);
  ck_assert_str_eq(test_read_file(path, NULL), untidy);
  ck_assert_str_eq(test_command("modelc fmt - <a.xml | modelc fmt -").out, tidy);
}

TEST(fmt_rewrites_only_what_changes_and_goes_on_after_errors) {
  test_scratch_text("d/a.xml", "<mujoco><body></mujoco>");
  test_scratch_text("d/b.xml", untidy);
  test_scratch_text("d/c.xml", tidy);
  test_scratch_text("d/package.xml", "<package format='2'>  <name>x</name></package>");
  const test_outcome run = test_command("chmod 640 d/b.xml; ln d/c.xml same; modelc fmt -w d");
  ASSERT_STATUS(run, 2);
  ck_assert_str_eq(run.out, "d/b.xml\n");
  ASSERT_CONTAINS(run.err, "d/a.xml:1:");
  ASSERT_CONTAINS(run.err, "skipped 1 file");
  ck_assert_str_eq(test_read_file(test_scratch_path("d/b.xml"), NULL), tidy);
  ck_assert_str_eq(test_command("find d -perm 640; find d -type f -links 2").out,
                   "d/b.xml\nd/c.xml\n");
  ASSERT_CONTAINS(test_command("modelc fmt d/package.xml").err, "neither MJCF nor URDF");
  const test_outcome hook = test_command("modelc fmt --only-models -w -- d/package.xml d/c.xml");
  ASSERT_STATUS(hook, 0);
  ASSERT_CONTAINS(test_command("modelc fmt -w - <d/c.xml").err, "cannot rewrite standard input");
}

TEST(fmt_lists_and_patches_without_writing) {
  test_scratch_text("a.xml", "<mujoco>\n  <size/>\n\n\n  <option  timestep='1'/>\n</mujoco>");
  test_scratch_text("b.xml", tidy);
  const test_outcome listed = test_command("modelc fmt --check a.xml b.xml");
  ASSERT_STATUS(listed, 1);
  ck_assert_str_eq(listed.out, "a.xml\n");
  const test_outcome patch = test_command("modelc fmt --diff a.xml b.xml");
  ASSERT_STATUS(patch, 1);
  ck_assert_str_eq(patch.out,
                   "--- a.xml\n+++ a.xml\n@@ -1,6 +1,5 @@\n <mujoco>\n   <size/>\n \n-\n"
                   "-  <option  timestep='1'/>\n-</mujoco>\n\\ No newline at end of file\n"
                   "+  <option timestep=\"1\"/>\n+</mujoco>\n");
  const test_outcome clean = test_command("modelc fmt --check b.xml");
  ASSERT_STATUS(clean, 0);
}

#define SIZES "  <size/>\n  <size/>\n  <size/>\n"

TEST(fmt_puts_near_changes_in_one_hunk) {
  test_scratch_text("a.xml", "<mujoco>\n<option/>\n" SIZES "<visual/>\n" SIZES SIZES
                             "  <custom/>\n<asset/>\n</mujoco>\n");
  static const char expected[] =
      "--- a.xml\n+++ a.xml\n"
      "@@ -1,9 +1,9 @@\n <mujoco>\n-<option/>\n+  <option/>\n   <size/>\n   <size/>\n   <size/>\n"
      "-<visual/>\n+  <visual/>\n   <size/>\n   <size/>\n   <size/>\n"
      "@@ -11,5 +11,5 @@\n   <size/>\n   <size/>\n   <custom/>\n"
      "-<asset/>\n+  <asset/>\n </mujoco>\n";
  ck_assert_str_eq(test_command("modelc fmt --diff a.xml").out, expected);
}

TEST(fmt_infers_where_a_fragment_stands) {
  test_scratch_text("a.xml", "<mujoco><joint axis='1 0 0' name='j'/></mujoco>");
  test_scratch_text("b.xml", "<mujocoinclude><joint joint2='b' joint1='a'/></mujocoinclude>");
  test_scratch_text("c.xml", "<parts><mesh new='1' file='f' name='m'/></parts>");
  test_scratch_text("d.xml", "<parts><motor joint='j' name='m'/></parts>");
  test_scratch_text("e.urdf", "<robot><joint type='fixed'  name='j'/></robot>");
  const test_outcome run = test_command("modelc fmt .");
  ASSERT_CONTAINS(run.out, "<joint name=\"j\" axis=\"1 0 0\"/>");
  ASSERT_CONTAINS(run.out, "<joint joint1=\"a\" joint2=\"b\"/>");
  ASSERT_LACKS(run.out, "<mesh");
  ASSERT_CONTAINS(run.out, "<motor name=\"m\" joint=\"j\"/>");
  ASSERT_CONTAINS(run.out, "<joint type=\"fixed\" name=\"j\"/>");
}

TEST(fmt_keeps_the_binaries_of_our_models) {
  const test_outcome run = test_command(
      "cp -R \"$MODELS\" m && chmod -R u+w m && modelc fmt -w --width 50 m >changed &&"
      "test -s changed && modelc fmt --check --width 50 m && for name in humanoid includes; do "
      "modelc load m/$name.xml -o a && modelc load \"$MODELS/$name.xml\" -o b && cmp a b || exit 3;"
      "done");
  ASSERT_STATUS(run, 0);
}

TEST(a_legacy_encoding_is_converted_or_left_alone) {
  const char *path = test_scratch_text(
      "a.xml", "<?xml version='1.0' encoding='Shift_JIS'?><mujoco model='\x93\xfa'/>");
  ASSERT_STATUS(test_command("modelc fmt -w a.xml"), 0);
  ck_assert_str_eq(test_read_file(path, NULL),
                   "<?xml version='1.0' encoding='UTF-8'?>\n<mujoco model=\"日\"/>\n");
  const char *unreadable =
      "<?xml version='1.0' encoding='Shift_JIS'?><mujoco model='\x93'><option "
      "mpr_iterations='9'/></mujoco>";
  test_scratch_text("a.xml", unreadable);
  ASSERT_CONTAINS(test_command("modelc fmt -w a.xml").err, "cannot be read as Shift_JIS");
  ASSERT_STATUS(test_command("modelc upgrade a.xml"), 2);
  ASSERT_CONTAINS(test_command("modelc upgrade -w a.xml").err, "cannot be read as Shift_JIS");
  ck_assert_str_eq(test_read_file(path, NULL), unreadable);
}
