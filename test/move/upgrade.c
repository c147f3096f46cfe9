// Moving a model by edits to its files.
#include "samples.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define MOVE " --from 3.3.1 --mujoco 4.1"

// Upgrade model.xml in place, check that it then has the physics of a save, and return its text.
static const char *upgraded(const char *xml) {
  test_scratch_text("model.xml", xml);
  const test_outcome run = test_command("modelc save model.xml -o saved.xml" MOVE
                                        " && modelc upgrade -w model.xml" MOVE);
  ASSERT_STATUS(run, 0);
  const test_outcome diff = test_command("modelc diff saved.xml model.xml --mujoco 4.1");
  static const char *const physical[] = {"body ", "geom ", "flag:", "option:", ": kv", "prm "};
  for (size_t i = 0; i < sizeof physical / sizeof *physical; i++) {
    ASSERT_LACKS(diff.out, physical[i]);
  }
  return test_command("cat model.xml").out;
}

TEST(only_what_differs_is_edited) {
  const char *text = upgraded(ARM("<!-- servos -->\n<option timestep='.01'/>" SERVO));
  ASSERT_CONTAINS(text, "<joint name='elbow'/><geom size='.1' pos='.3 0 0'/>\n");
  ASSERT_CONTAINS(text,
                  "<!-- servos -->\n<option timestep='.01' ccd_iterations=\"50\">"
                  "<flag island=\"disable\" multiccd=\"disable\"/></option>");
  ASSERT_CONTAINS(text, "<position name='p' joint='shoulder' kp='9' kv=\"");
}

TEST(a_shortcut_that_inherited_from_another_becomes_general) {
  ASSERT_CONTAINS(upgraded(ARM("<default><position kp='50'/></default>"
                               "<actuator><velocity joint='elbow'/></actuator>")),
                  "<general joint='elbow' biasprm=\"0 0 -50\"/>");
}

TEST(a_fitted_shape_gets_its_old_size) {
  const char *text = upgraded(
      "<mujoco><compiler fitaabb='true'/><asset><mesh name='m' vertex='0 0 0 3 0 0 0 2 0 0 0 1'/>"
      "</asset><worldbody><geom type='capsule' mesh='m' euler='0 9 0'/></worldbody></mujoco>");
  ASSERT_CONTAINS(text, "<geom type='capsule' size=\"");
  ASSERT_LACKS(text, "euler");
}

TEST(fusing_that_did_nothing_is_switched_off) {
  ASSERT_CONTAINS(upgraded(FUSED("<camera/>")), "fusestatic='false'");
}

TEST(bodies_that_both_fuse_alike_need_no_edit) {
  test_scratch_text("model.xml", FUSED(""));
  const test_outcome run = test_command("modelc upgrade model.xml --from 3.12 --mujoco 4.1");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out, FUSED(""));
}

TEST(included_files_are_edited_only_in_place) {
  test_scratch_text("servo.xml", "<mujoco>" SERVO "</mujoco>");
  test_scratch_text("model.xml", ARM("<include file='servo.xml'/>"));
  const test_outcome printed = test_command("modelc upgrade model.xml" MOVE);
  ASSERT_STATUS(printed, 2);
  ASSERT_CONTAINS(printed.err, "--write");
  ASSERT_CONTAINS(upgraded(ARM("<include file='servo.xml'/>")), "<include file='servo.xml'/>");
  ASSERT_CONTAINS(test_command("cat servo.xml").out, "kv=");
}

TEST(flex_constants_follow_the_published_migration) {
  const char *xml =
      "<mujoco><worldbody><flexcomp name='f' dim='3' count='2 2 2' spacing='.1 .1 .1'>"
      "<contact internal='true'/><elasticity young='900' poisson='.25'/></flexcomp>"
      "</worldbody></mujoco>";
  test_scratch_text("model.xml", xml);
  const test_outcome run = test_command("modelc upgrade - --from 3.12 --mujoco 4.1 <model.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "<contact/><elasticity young='960' poisson='0.333333333333333'/>");
}

TEST(nothing_changes_unless_the_physics_is_reached) {
  test_scratch_text("model.xml", FUSED(""));
  const test_outcome run = test_command("modelc upgrade -w model.xml --from 3.3.3 --mujoco 4.1");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "modelc save --from");
  ASSERT_LACKS(run.err, "[upgraded]");
  ck_assert_str_eq(test_command("cat model.xml").out, FUSED(""));
}

TEST(what_the_chosen_release_still_has_is_left_alone) {
  const char *xml =
      "<mujoco><option><flag passive='disable'/></option>"
      "<worldbody><camera orthographic='true'/></worldbody></mujoco>";
  test_scratch_text("model.xml", xml);
  const test_outcome run = test_command("modelc upgrade model.xml --mujoco 3.3.1");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out, xml);
  ASSERT_CONTAINS(upgraded(xml), "spring=\"disable\" damper=\"disable\"");
}

#define PADDED(margin) \
  "<mujoco><worldbody><geom size='1' margin='" margin "' gap='.01'/></worldbody></mujoco>\n"
#define MARK(release) "<!-- modelc upgrade: margins are now those of MuJoCo " release " -->\n"

TEST(a_second_run_does_not_convert_margins_again) {
  test_scratch_text("part.xml", PADDED(".03"));
  test_scratch_text("first.xml", "<mujoco><include file='part.xml'/></mujoco>");
  test_scratch_text("second.xml", "<mujoco><include file='part.xml'/></mujoco>");
  ASSERT_STATUS(test_command("modelc upgrade -w first.xml" MOVE), 0);
  static const char *const again[] = {"modelc upgrade -w first.xml" MOVE,
                                      "modelc upgrade -w second.xml" MOVE,
                                      "modelc upgrade part.xml" MOVE};
  for (size_t i = 0; i < sizeof again / sizeof *again; i++) {
    const test_outcome run = test_command(again[i]);
    ASSERT_STATUS(run, 2);
    ASSERT_CONTAINS(run.err, "part.xml:2:");
    ASSERT_CONTAINS(run.err, "converted already");
    ck_assert_str_eq(test_command("cat part.xml").out, PADDED("0.02") MARK("4.1.0"));
  }
}

TEST(converted_margins_can_move_back) {
  test_scratch_text("model.xml", PADDED("0.02") MARK("4.1.0"));
  ASSERT_STATUS(test_command("modelc upgrade -w model.xml --from 3.12 --mujoco 3.6"), 0);
  const char *text = test_command("cat model.xml").out;
  ASSERT_CONTAINS(text, "margin='0.03'");
  ASSERT_CONTAINS(text, "</mujoco>\n" MARK("3.6.0"));
  ASSERT_LACKS(text, "4.1.0");
}

TEST(a_second_run_does_not_convert_flex_constants_again) {
  test_scratch_text("model.xml", SHEET("elastic2d='bend'"));
  ASSERT_STATUS(test_command("modelc upgrade -w model.xml --from 3.12 --mujoco 4.1"), 0);
  const test_outcome run = test_command("modelc upgrade -w model.xml --from 3.12 --mujoco 4.1");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "flex constants of this file have been converted already");
  ASSERT_CONTAINS(test_command("cat model.xml").out, "young='750'");
}

TEST(a_second_run_without_conversions_changes_nothing) {
  const char *text = upgraded(ARM(SERVO));
  ASSERT_LACKS(text, "modelc upgrade");
  ASSERT_STATUS(test_command("modelc upgrade -w model.xml" MOVE), 0);
  ck_assert_str_eq(test_command("cat model.xml").out, text);
}
