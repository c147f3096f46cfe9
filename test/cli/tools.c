// check, diff, info, deps and explain, from the command line.
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "support/test.h"

#define ARM(mass, range)                                                                \
  "<mujoco model='arm'><worldbody><body name='upper'><joint name='elbow' range='" range \
  "'/><geom size='.1' mass='" mass                                                      \
  "'/><body><geom size='.1' mass='1'/></body></body>"                                   \
  "<body name='ball' pos='1 0 0'><freejoint/><geom size='.1' "                          \
  "mass='4'/></body></worldbody></mujoco>"

TEST(check_tells_warnings_from_errors) {
  test_scratch_text("a.xml", ARM("2", "0 1.57"));
  const test_outcome run = test_command("modelc check a.xml");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out, "1 model: 0 errors, 1 warning\n");
  ASSERT_CONTAINS(run.err, "[angle-unit]");
  ck_assert_int_eq(test_command("modelc check --strict - <a.xml").status, 1);
  ck_assert_int_eq(test_command("modelc check --strict --ignore nan,angle-unit a.xml").status, 0);
  ASSERT_CONTAINS(test_command("modelc check --ignore io a.xml").err, "cannot be ignored");
  ASSERT_CONTAINS(test_command("modelc check --ignore x a.xml").err, "no warning is named 'x'");
  ck_assert_int_eq(test_command("modelc load a.xml -o a.mjb && modelc check a.mjb").status, 0);
  const test_outcome json = test_command("modelc check --json a.xml");
  ASSERT_CONTAINS(json.out,
                  "{\"severity\": \"warning\", \"code\": \"angle-unit\", \"path\": \"a.xml\", "
                  "\"line\": 1, \"column\": 78, ");
  ck_assert_str_eq(json.err, "");
}

TEST(folders_skip_fragments_and_keep_their_order) {
  test_scratch_text("d/a.xml",
                    "<mujoco><worldbody><include file='part.xml'/></worldbody></mujoco>");
  test_scratch_text("d/b.xml",
                    "<mujoco><worldbody><include file='part.xml'/></worldbody></mujoco>");
  test_scratch_text("d/c.xml",
                    "<mujoco><worldbody><geom size='-1'/><site x=''/></worldbody></mujoco>");
  test_scratch_text("d/part.xml", "<mujoco><site euler='1.57 0 0'/></mujoco>");
  test_scratch_text("d/other.xml", "<package/>");
  const test_outcome run = test_command("modelc check -j4 d");
  ASSERT_STATUS(run, 2);
  ck_assert_str_eq(run.out, "3 models: 2 errors, 1 warning; 2 skipped, as not models\n");
  ck_assert_str_eq(run.err, test_command("modelc check -j1 d").err);
  ck_assert_str_eq(test_command("modelc roundtrip -j4 d").out,
                   "d/a.xml: ok\nd/b.xml: ok\nd/c.xml: failed\n"
                   "2 identical, 0 different, 1 failed; 2 skipped, as not models\n");
  ASSERT_CONTAINS(test_command("modelc check d/part.xml").out, "is checked through d/");
}

TEST(a_strict_check_of_no_model_fails) {
  test_scratch_text("d/other.xml", "<package/>");
  ck_assert_int_eq(test_command("modelc check d").status, 0);
  const test_outcome run = test_command("modelc check --strict d");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "nothing was checked");
}

TEST(diff_lists_causes_first) {
  test_scratch_text("a.xml", ARM("1.2", "0 90"));
  test_scratch_text("b.xml", ARM("1.35", "0 45"));
  test_scratch_text("c.xml", ARM("1.2001", "0 90"));
  const test_outcome run = test_command("modelc diff a.xml b.xml");
  ASSERT_STATUS(run, 1);
  static const char causes[] =
      "body 'upper': mass 1.2 -> 1.35\n"
      "body 'upper': diaginertia 0.0048 0.0048 0.0048 -> 0.0054 0.0054 0.0054\n"
      "joint 'elbow': range 0 1.5708 -> 0 0.785398 (in degrees, 0 90 -> 0 45)\n\nderived:\n";
  ck_assert_msg(strncmp(run.out, causes, strlen(causes)) == 0, "%s", run.out);
  ASSERT_CONTAINS(run.out, "more, which --all lists");
  ASSERT_CONTAINS(test_command("modelc diff --all a.xml b.xml").out, "joint 'elbow': invweight0");
  ASSERT_CONTAINS(test_command("modelc diff --json a.xml b.xml").out,
                  "\"attribute\": \"mass\", \"old\": \"1.2\", \"new\": \"1.35\"");
  const test_outcome same = test_command("modelc load a.xml -o - | modelc diff - a.xml");
  ASSERT_STATUS(same, 0);
  ck_assert_str_eq(same.out, "");
  ck_assert_int_eq(test_command("modelc diff a.xml c.xml").status, 1);
  ck_assert_int_eq(test_command("modelc diff --tolerance 1e-3 a.xml c.xml").status, 0);
  ck_assert_int_eq(test_command("modelc diff --tolerance=-1 a.xml c.xml").status, 2);
  ck_assert_int_eq(test_command("modelc diff a.xml absent.xml").status, 2);
}

TEST(info_draws_the_tree) {
  test_scratch_text("a.xml", ARM("2", "-30 90"));
  const test_outcome run = test_command("modelc info --tree a.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "mass           7 kg\n");
  ASSERT_CONTAINS(run.out, "bodies         4\n");
  ASSERT_CONTAINS(run.out,
                  "\nworld\n├ upper  2 kg  hinge elbow [-30, 90] deg\n│ └ (body 2)  1 kg\n"
                  "└ ball  4 kg  free\n");
  ASSERT_CONTAINS(run.out, test_command("modelc load a.xml -o - | sha256sum | cut -c-64").out);
  ASSERT_CONTAINS(test_command("modelc info --tree --json a.xml").out,
                  "{\"name\": \"ball\", \"parent\": 0, \"mass\": 4, \"joints\": [{\"name\": \"\", "
                  "\"type\": \"free\", \"range\": null}]}");
}

TEST(info_names_the_version_of_another_binary) {
  test_scratch_text("a.xml", ARM("2", "0 90"));
  const test_outcome run = test_command(
      "modelc load a.xml -o a.mjb && printf '\\100\\113\\114\\000' |"
      "dd of=a.mjb bs=1 seek=12 conv=notrunc && modelc info a.mjb");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "for MuJoCo 5.0.0, which is not a release that modelc knows");
}

TEST(any_name_and_number_stays_text) {
  test_scratch_text(
      "a.xml",
      "<mujoco model='a\"\\&#10;&#x9b;é'><custom>"
      "<numeric name='n' data='inf -inf nan -0 0.1 0.30000000000000004'/></custom></mujoco>");
  const test_outcome run = test_command("modelc info --json --arrays a.xml");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "\"model\": \"a\\\"\\\\\\u000a\\u009bé\",\n");
  ASSERT_CONTAINS(run.out,
                  "\"numeric_data\": {\"type\": \"double\", \"shape\": [6, 1], \"data\": "
                  "[\"Infinity\", \"-Infinity\", \"NaN\", -0.0, 0.1, 0.30000000000000004]}");
  ASSERT_CONTAINS(test_command("modelc info a.xml").out, "a\"\\\\x0a\\u009bé\n");
  const char *copy = "name=$(printf 'x\\233.xml'); cp a.xml $name; modelc deps --json $name";
  ASSERT_CONTAINS(test_command(copy).out, "\"x\\ufffd.xml\"");
}

TEST(deps_follows_includes_and_model_assets) {
  test_scratch_text("d/a.xml",
                    "<mujoco><include file='via.xml'/><asset><mesh name='x' file='m.stl'/>"
                    "<mesh name='y' file='./m.stl'/><model file='../e/b.xml'/></asset></mujoco>");
  test_scratch_text("d/via.xml", "<mujoco><include file='dirs.xml'/></mujoco>");
  test_scratch_text("d/dirs.xml", "<mujoco><compiler meshdir='parts'/></mujoco>");
  test_scratch_text("d/parts/m.stl", "not read");
  test_scratch_text("e/b.xml", "<mujoco><asset><texture type='2d' file='t.png'/></asset></mujoco>");
  const test_outcome run = test_command("modelc deps d/a.xml");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out, "d/a.xml\nd/via.xml\nd/dirs.xml\nd/parts/m.stl\ne/b.xml\ne/t.png\n");
  ASSERT_CONTAINS(run.err, "'e/t.png' does not exist [absent-file]");
  ASSERT_CONTAINS(test_command("modelc deps --json d/a.xml").out,
                  "{\"path\": \"e/t.png\", \"kind\": \"texture\", \"exists\": false}");
  ck_assert_int_eq(test_command("rm d/dirs.xml; modelc deps d/a.xml").status, 2);
}

TEST(make_understands_the_rule) {
  test_scratch_text("a.xml", "<mujoco><asset><mesh file='a b#$x:%=[1]*.stl'/></asset></mujoco>");
  test_scratch_text("a b#$x:%=[1]*.stl", "x");
  test_scratch_text("Makefile", "out: ; touch out\ninclude a.d\n");
  const test_outcome run = test_command(
      "unset MAKEFLAGS; modelc deps a.xml --make out >a.d && touch -t 200101010000 a* &&"
      "touch -t 200201010000 out && make -q && touch *.stl && { make -q; test $? = 1; }");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(test_command("modelc deps a.xml --make 'a;b'").err, "make cannot name");
}

TEST(explain_knows_every_code) {
  ASSERT_CONTAINS(test_command("modelc explain unused-class").out, "No element has this class");
  ASSERT_CONTAINS(test_command("modelc explain").out, "\nwarnings:\nxml-repaired");
  ck_assert_int_eq(test_command("modelc explain nothing").status, 2);
}

TEST(a_plugins_own_shape_is_no_error) {
  test_scratch_text(
      "ring.xml",
      "<mujoco><extension><plugin plugin='acme.sdf.donut'><instance "
      "name='t'/></plugin></extension>"
      "<asset><mesh name='ring'><plugin instance='t'/></mesh></asset>"
      "<worldbody><geom type='sdf' mesh='ring'><plugin instance='t'/></geom></worldbody></mujoco>");
  ck_assert_int_eq(test_command("modelc load ring.xml").status, 2);
  const test_outcome run = test_command("modelc check ring.xml");
  ASSERT_STATUS(run, 0);
}

TEST(deps_reads_standard_input) {
  test_scratch_text("a.xml", "<mujoco><include file='part.xml'/></mujoco>");
  test_scratch_text("part.xml", "<mujoco><size/></mujoco>");
  test_scratch_text("sub/part.xml", "<mujoco><size/></mujoco>");
  ck_assert_str_eq(test_command("modelc deps - <a.xml").out, "part.xml\n");
  ck_assert_str_eq(test_command("modelc deps - --make a.mjb <a.xml").out,
                   "a.mjb: part.xml\n\npart.xml:\n");
  ck_assert_str_eq(test_command("modelc deps - --stdin-filename sub/b.xml <a.xml").out,
                   "sub/b.xml\nsub/part.xml\n");
}

TEST(json_diagnostics_have_their_notes) {
  test_scratch_text("a.xml", WORLD("\n<site name='s'/>\n<site name='s'/>"));
  const test_outcome run = test_command("modelc check --json a.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.out, "\"code\": \"duplicate-name\", \"path\": \"a.xml\", \"line\": 3,");
  ASSERT_CONTAINS(run.out, "\"notes\": [{\"path\": \"a.xml\", \"line\": 2, \"column\": 13,");
}

#define FIVE(text) text text text text text

TEST(a_deep_tree_stops_indenting) {
  test_scratch_text("a.xml", WORLD(FIVE(FIVE("<body>")) FIVE(FIVE("</body>"))));
  const test_outcome run = test_command("modelc info --tree a.xml");
  ASSERT_CONTAINS(run.out, "└ (body 24)");
  ASSERT_CONTAINS(run.out, "(depth 25) (body 25)");
}

TEST(arrays_of_wide_integers_are_listed) {
  test_scratch_text("a.xml",
                    "<mujoco><asset><texture name='a' type='2d' builtin='flat' width='2' "
                    "height='5'/><texture name='b' builtin='flat' width='1'/></asset></mujoco>");
  const test_outcome run = test_command("modelc info a.xml --json --arrays | grep '\"tex_adr'");
  ASSERT_CONTAINS(run.out, "\"type\": \"int64\", \"shape\": [2, 1], \"data\": [0, 30]");
}

TEST(diff_prints_single_precision_as_it_was_written) {
  test_scratch_text("a.xml", WORLD("<site name='s' rgba='.1 0 0 1'/>"));
  test_scratch_text("b.xml", WORLD("<site name='s' rgba='.10000001 0 0 1'/>"));
  const test_outcome run = test_command("modelc diff a.xml b.xml --tolerance 0");
  ASSERT_STATUS(run, 1);
  ck_assert_str_eq(run.out, "site 's': rgba 0.1 0 0 1 -> 0.10000001 0 0 1\n");
}

TEST(check_warns_of_a_binary_by_its_path) {
  test_scratch_text("a.xml",
                    "<mujoco><worldbody><body><joint name='j' range='0 90'/><geom size='1'/></body>"
                    "</worldbody><keyframe><key qpos='3'/></keyframe></mujoco>");
  const test_outcome run = test_command("modelc load a.xml -o a.mjb; modelc check --strict a.mjb");
  ASSERT_STATUS(run, 1);
  ASSERT_CONTAINS(run.err, "a.mjb: warning: ");
  ASSERT_CONTAINS(run.err, "[key-range]");
}
