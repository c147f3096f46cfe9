// load, save and roundtrip, from the command line.
#include <stdio.h>

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

static const char ball[] =
    "<mujoco model='ball'><worldbody><body><freejoint/><geom size='1' mass='2'/></body>"
    "</worldbody></mujoco>";
static const char wrong[] =
    "<mujoco>\n<asset><material name='steel'/></asset>\n<worldbody>\n"
    "  <geom size='1' material='stel'/>\n  <site psos='1 2 3'/>\n</worldbody></mujoco>\n";

TEST(load_prints_a_summary) {
  test_scratch_text("ball.xml", ball);
  const test_outcome run = test_command("modelc load ball.xml");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out, "ball: 2 bodies, 1 joint, 6 degrees of freedom, 1 geom; 2 kg\n");
  ck_assert_str_eq(run.err, "");
}

TEST(every_route_gives_the_same_binary) {
  test_scratch_text("ball.xml", ball);
  const test_outcome run = test_command(
      "modelc load ball.xml -o a.mjb && modelc load -o - - <ball.xml >b.mjb && cmp a.mjb b.mjb &&"
      "modelc save ball.xml | modelc load --output=c.mjb - && cmp a.mjb c.mjb &&"
      "modelc load -od.mjb -- a.mjb && cmp a.mjb d.mjb &&"
      "modelc load ball.xml -o /dev/stdout | cmp - a.mjb && modelc load ball.xml -o /dev/null");
  ASSERT_STATUS(run, 0);
}

TEST(a_wrong_model_gets_every_error_and_no_output) {
  test_scratch_text("wrong.xml", wrong);
  test_scratch_text("old", "kept");
  const test_outcome run = test_command("modelc load wrong.xml -o new");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "wrong.xml:4:28: error: no material named 'stel' [unknown-name]\n");
  ASSERT_CONTAINS(run.err, "did you mean 'steel'?");
  ASSERT_CONTAINS(run.err, "wrong.xml:5:9: error: <site> has no attribute 'psos'");
  const test_outcome save = test_command("modelc save wrong.xml -o old");
  ASSERT_STATUS(save, 2);
  ck_assert_str_eq(test_command("cat old; ls").out, "keptold\nwrong.xml\n");
}

TEST(standard_input_is_named_and_anchored) {
  test_scratch_text("sub/part.xml", "<mujoco><worldbody><geom size='-1'/></worldbody></mujoco>");
  const test_outcome run = test_command(
      "echo \"<mujoco><include file='part.xml'/></mujoco>\" |"
      "modelc load - --stdin-filename sub/main.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "sub/part.xml:1:");
  ASSERT_CONTAINS(run.err, "sub/main.xml:1:");
}

TEST(a_save_works_from_another_folder) {
  const test_outcome run = test_command(
      "mkdir -p a b/c && cp -R \"$MODELS/assets\" \"$MODELS/mesh_files.xml\" a &&"
      "modelc save a/mesh_files.xml -o b/c/flat.xml && modelc load a/mesh_files.xml -o one.mjb &&"
      "cd b && modelc save c/flat.xml | cmp - c/flat.xml &&"
      "modelc load c/flat.xml -o ../two.mjb && cmp ../one.mjb ../two.mjb && cat "
      "c/flat.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "meshdir=\"../../a");
}

TEST(saving_over_the_input_is_safe) {
  test_scratch_text("ball.xml", ball);
  const test_outcome run = test_command(
      "modelc save ball.xml >want && modelc save ball.xml -o ball.xml && cmp want ball.xml");
  ASSERT_STATUS(run, 0);
}

TEST(roundtrip_walks_folders_and_goes_on_after_a_failure) {
  test_scratch_text("all/a/wrong.xml", wrong);
  test_scratch_text("all/b.XML", ball);
  test_scratch_text("all/part.xml", "<mujocoinclude><geom/></mujocoinclude>");
  test_scratch_text("all/notes.txt", "");
  const test_outcome run = test_command("modelc roundtrip all");
  ASSERT_STATUS(run, 2);
  ck_assert_str_eq(run.out,
                   "all/a/wrong.xml: failed\nall/b.XML: ok\n"
                   "1 identical, 0 different, 1 failed; 1 skipped, as not models\n");
  const test_outcome named = test_command("modelc roundtrip all/part.xml");
  ASSERT_STATUS(named, 2);
  ASSERT_CONTAINS(named.err, "fragment");
  ck_assert_int_eq(test_command("modelc roundtrip all/b.XML").status, 0);
}

static const char *const misuses[][2] = {
    {"modelc", "usage: modelc COMMAND"},
    {"modelc frobnicate", "unknown command 'frobnicate'"},
    {"modelc ball.xml", "modelc load ball.xml"},
    {"modelc load", "usage: modelc load MODEL"},
    {"modelc load a b", "usage: modelc load MODEL"},
    {"modelc load ball.xml --fast", "no option '--fast'"},
    {"modelc load ball.xml -o", "--output needs a value"},
    {"modelc load ball.xml --help=me", "--help takes no value"},
    {"modelc load ball.xml --threads many", "positive whole number"},
    {"modelc load ball.xml --max-elements 2", "max_elements"},
    {"modelc load absent.xml", "absent.xml"},
    {"modelc load ball.xml -o no/such/folder", "no/such/folder"},
    {"modelc save ball.xml >/dev/full", "standard output"},
    {"mkdir empty; modelc roundtrip empty", "no model file"},
    {"modelc load - --max-file-size 10 <ball.xml", "longer than --max-file-size allows"},
    {"modelc load - <.", "cannot read standard input"},
    {"modelc load ball.xml --plugin-order pid,servo", "unknown plugin, 'servo'"},
    {"modelc load ball.xml --plugin-order pid,mujoco.pid", "names 'mujoco.pid' twice"},
    {"modelc load ball.xml -o $(printf %05000d 0)", "cannot write '000"},
    {"modelc bundle ball.xml -o ball.xml/out", "not a directory"},
    {"modelc deps ball.xml --make a --json", "--make or --json, not both"},
    {"modelc diff - - <ball.xml", "only one of the two models"},
    {"modelc fmt ball.xml --width wide", "positive whole number, not 'wide'"},
    {"modelc fmt ball.xml -w --check", "-w cannot go with --check"},
    {"modelc info ball.xml --arrays", "--arrays needs --json"},
};

LOOP_TEST(misuse_exits_2_with_a_reason, sizeof misuses / sizeof misuses[0]) {
  test_scratch_text("ball.xml", ball);
  const test_outcome run = test_command(misuses[_i][0]);
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, misuses[_i][1]);
  ck_assert_str_eq(run.out, "");
}

// The options, and the slots of the cable and the controller.
static const char *const plugin_orders[][2] = {
    {"--plugin-order cable,pid", "[0, 1]"},
    {"--plugin-order pid,-,-,mujoco.elasticity.cable", "[3, 0]"},
    {"--plugin-order=-,cable", "[1, 2]"},
};

LOOP_TEST(the_plugin_order_gives_the_slots, sizeof plugin_orders / sizeof plugin_orders[0]) {
  test_scratch_text("a.xml",
                    "<mujoco><extension>"
                    "<plugin plugin='mujoco.elasticity.cable'><instance name='a'/></plugin>"
                    "<plugin plugin='mujoco.pid'><instance name='b'/></plugin></extension>"
                    "<worldbody><body><joint name='j'/><geom size='1'/><plugin instance='a'/>"
                    "</body></worldbody><actuator><plugin joint='j' instance='b'/></actuator>"
                    "</mujoco>");
  char text[128];
  (void)snprintf(text, sizeof text, "modelc load a.xml -o a.mjb %s", plugin_orders[_i][0]);
  const test_outcome load = test_command(text);
  ASSERT_STATUS(load, 0);
  ASSERT_CONTAINS(load.err, "[plugin-slot]");
  const test_outcome info =
      test_command("modelc info a.mjb --json --arrays | grep '\"plugin\": {'");
  (void)snprintf(text, sizeof text, "\"data\": %s", plugin_orders[_i][1]);
  ASSERT_CONTAINS(info.out, text);
}

TEST(timings_go_to_standard_error) {
  test_scratch_text("ball.xml", ball);
  const test_outcome run = test_command("modelc load ball.xml --timings");
  ASSERT_STATUS(run, 0);
  ASSERT_LACKS(run.out, " ms");
  ASSERT_CONTAINS(run.err, " ms  lower\n");
  ASSERT_CONTAINS(run.err, " ms  total\n");
}

TEST(help_and_version) {
  ASSERT_CONTAINS(test_command("modelc --version").out, "for MuJoCo 3.12.0");
  ASSERT_CONTAINS(test_command("modelc load --version").out, "for MuJoCo 3.12.0");
  ASSERT_CONTAINS(test_command("modelc --help").out, "roundtrip");
  const test_outcome run = test_command("modelc save --help");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "example:\n  modelc save");
  ck_assert_str_eq(test_command("modelc help save").out, run.out);
}

TEST(names_reach_the_terminal_as_text) {
  test_scratch_text("odd.xml", "<mujoco model='a&#10;b'/>");
  ASSERT_CONTAINS(test_command("modelc load odd.xml").out, "a\\x0ab:");
}

TEST(the_man_page_is_current) {
  const test_outcome run = test_command(
      "\"$MODELS/../scripts/man-page\" modelc | diff \"$MODELS/../data/modelc.1\" - >&2");
  ASSERT_STATUS(run, 0);
}

TEST(bash_completes_commands_and_options) {
  test_scratch_text("try",
                    ". \"$1\"; shift; COMP_WORDS=(\"$@\"); COMP_CWORD=$(($# - 1))\n"
                    "_modelc modelc; echo \"${COMPREPLY[*]}\"\n");
  const test_outcome run = test_command(
      "try() { bash try \"$MODELS/../data/modelc\" modelc \"$@\"; };"
      "try ro; try load --t; try explain unused-c; try load a");
  ck_assert_str_eq(run.out, "roundtrip\n--timings --threads\nunused-class\n\n");
}

// The setting makes glibc choose the code of a processor without fused multiply-adds.
TEST(output_depends_on_neither_processor_nor_threads) {
  test_scratch_text("spiral.xml",
                    "<mujoco><worldbody><replicate count='3000' euler='1.1 2.3 3.7'>"
                    "<geom size='1'/></replicate></worldbody></mujoco>");
  const test_outcome run = test_command(
      "for m in spiral.xml \"$MODELS\"/mesh_*.xml \"$MODELS\"/textures_*.xml; do "
      "modelc load \"$m\" -j 4 -o a.mjb && GLIBC_TUNABLES=glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2 "
      "modelc load \"$m\" -j 1 -o b.mjb && cmp a.mjb b.mjb >&2 || exit 1; done");
  ASSERT_STATUS(run, 0);
}
