// Choosing a release on the command line.
#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

// The release in the header of a binary.
#define VERSION_OF(command) command " -o out.mjb && od -An -td4 -j12 -N4 out.mjb | tr -d ' '"

static void write_model(void) {
  ASSERT_STATUS(test_command("mkdir -p a/b && echo '<mujoco/>' >a/b/m.xml"), 0);
}

TEST(the_flag_beats_the_variable_and_that_the_file) {
  write_model();
  ck_assert_str_eq(test_command(VERSION_OF("modelc load a/b/m.xml")).out, "3012000\n");
  test_scratch_text("a/.mujoco-version", "\xEF\xBB\xBF 3.14\r\n");
  ck_assert_str_eq(test_command(VERSION_OF("modelc load a/b/m.xml")).out, "3014000\n");
  ck_assert_str_eq(test_command(VERSION_OF("modelc load a/b/m.xml --root a/b")).out, "3012000\n");
  ck_assert_str_eq(test_command(VERSION_OF("MODELC_MUJOCO=3.6 modelc load a/b/m.xml")).out,
                   "3006000\n");
  ck_assert_str_eq(
      test_command(VERSION_OF("MODELC_MUJOCO=3.6 modelc load a/b/m.xml --mujoco 4.1")).out,
      "4001000\n");
}

TEST(a_name_that_is_no_release_is_refused_wherever_it_stands) {
  write_model();
  ASSERT_CONTAINS(test_command("modelc load a/b/m.xml --mujoco four").err, "--mujoco takes");
  ASSERT_CONTAINS(test_command("MODELC_MUJOCO=4 modelc load a/b/m.xml").err, "MODELC_MUJOCO takes");
  test_scratch_text("a/.mujoco-version", "newest");
  const test_outcome run = test_command("modelc save a/b/m.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "a/.mujoco-version' must start with a release");
}

TEST(a_release_without_a_binary_can_be_saved_and_checked) {
  write_model();
  const test_outcome load = test_command("modelc load a/b/m.xml --mujoco 3.15 -o m.mjb");
  ASSERT_STATUS(load, 2);
  ASSERT_CONTAINS(load.err, "the nearest releases with one are 3.14.0 and 3.17.0");
  const test_outcome known =
      test_command("modelc save a/b/m.xml --mujoco 3.15 && modelc check a/b/m.xml --mujoco 3.2.4");
  ASSERT_STATUS(known, 0);
  ASSERT_LACKS(known.err, "other-release");
  const test_outcome unknown = test_command("modelc save a/b/m.xml --mujoco 9.0");
  ASSERT_STATUS(unknown, 0);
  ASSERT_CONTAINS(unknown.err, "so the XML is that of");
}

TEST(the_xsd_is_that_of_one_release) {
  ASSERT_LACKS(test_command("modelc schema --xsd").out, "springyield");
  const test_outcome run = test_command(
      "modelc schema --xsd --mujoco 4.1 -o mjcf.xsd &&"
      "xmllint --noout --schema mjcf.xsd $MODELS/mujoco-4/*.xml");
  ASSERT_STATUS(run, 0);
}

TEST(the_releases_are_listed_and_their_page_is_current) {
  ASSERT_CONTAINS(test_command("modelc releases").out, "3.15.0   XML     A binary.");
  ASSERT_CONTAINS(test_command("modelc releases --json").out, "\"name\": \"4.1.0\"");
  const test_outcome run =
      test_command("modelc releases --rules | cmp - $MODELS/../docs/releases.md");
  ck_assert_msg(run.status == 0, "run: modelc releases --rules >docs/releases.md\n%s", run.out);
}

TEST(the_models_for_a_later_release_round_trip) {
  const test_outcome run = test_command("modelc roundtrip $MODELS/mujoco-4");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "replicate-keyframe.xml: ok");
}

#define SERVO                                                                           \
  "<mujoco><worldbody><body><joint name='a'/><geom size='1' pos='1 0 0'/><body>"        \
  "<joint name='b' pos='1 0 0'/><geom size='1' pos='3 0 0'/></body></body></worldbody>" \
  "<actuator><position joint='a' kp='9' dampratio='1'/></actuator></mujoco>"

TEST(a_binary_keeps_its_release_and_says_so) {
  test_scratch_text("m.xml", SERVO);
  ASSERT_CONTAINS(
      test_command("modelc load m.xml --mujoco 3.6 -o m.mjb && modelc info m.mjb --json").out,
      "\"release\": \"3.6.0\"");
  const test_outcome run = test_command("modelc load m.mjb --mujoco 4.1 -o n.mjb");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "is for MuJoCo 3.6.0");
  ASSERT_CONTAINS(test_command("modelc check m.mjb --mujoco 4.1").err, "so 4.1.0 cannot open it");
  ASSERT_STATUS(
      test_command("modelc check --strict m.mjb && modelc check --strict m.mjb --mujoco 3.6"), 0);
  ASSERT_CONTAINS(test_command("modelc diff m.mjb m.xml").err, "3.6.0 with one for 3.12.0");
  ASSERT_CONTAINS(test_command("modelc tidy m.mjb --mujoco 4.1").err, "[other-physics]");
  ASSERT_STATUS(test_command("modelc roundtrip m.xml --mujoco 3.4"), 2);
}

TEST(a_save_for_a_later_release_asks_for_it) {
  test_scratch_text("m.xml", SERVO);
  ASSERT_CONTAINS(test_command("modelc save m.xml --mujoco 4.1 -o n.xml && modelc load n.xml").err,
                  "needs MuJoCo 3.16 or later");
}

TEST(a_shortcut_is_edited_for_an_older_release) {
  test_scratch_text("m.xml", SERVO);
  const test_outcome run = test_command("modelc upgrade m.xml --from 4.1 --mujoco 3.12");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "<position joint='a' kp='9'");
  ASSERT_CONTAINS(run.out, "kv=");
}

TEST(a_scaled_frame_is_named_as_the_cause_and_can_be_edited_away) {
  ASSERT_STATUS(test_command("cp $MODELS/mujoco-4/frame-scale.xml m.xml"), 0);
  const test_outcome run = test_command("modelc diff m.xml --from 3.12 --mujoco 4.1");
  ASSERT_CONTAINS(run.out, "frames_scale");
  ASSERT_LACKS(run.out, "urdf");
  ASSERT_STATUS(test_command("modelc upgrade m.xml --from 4.1 --mujoco 3.12"), 0);
}

TEST(an_srgb_texture_is_tidied_for_a_release_without_colour_spaces) {
  test_scratch_text(
      "m.xml",
      "<mujoco><asset><texture name='t' type='2d' builtin='flat' width='2' height='2' "
      "colorspace='sRGB'/></asset></mujoco>");
  ASSERT_STATUS(
      test_command("modelc load m.xml -o m.mjb && modelc tidy m.mjb --mujoco 3.3.1 -o n.xml"), 0);
}
