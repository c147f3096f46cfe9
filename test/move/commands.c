// diff, check and info across releases.
#include "samples.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

TEST(diff_names_the_one_rule_behind_a_change) {
  test_scratch_text("arm.xml", ARM(SERVO));
  const test_outcome run = test_command("modelc diff arm.xml --from 3.3.1 --mujoco 4.1");
  ASSERT_STATUS(run, 1);
  ASSERT_CONTAINS(run.out, "flag: multiccd disable -> enable [default]\n");
  ASSERT_CONTAINS(
      test_command("modelc diff arm.xml --from 3.3.1 --mujoco 4.1 | grep \"'p': kv\"").out,
      " [dampratio_operational_inertia]\n");
  ASSERT_CONTAINS(run.out, "  dampratio_operational_inertia (3.15 or later): ");
  ASSERT_CONTAINS(test_command("modelc diff arm.xml --from 3.3.1 --mujoco 4.1 --json").out,
                  "\"rule\": \"dampratio_operational_inertia\"");
}

TEST(diff_notes_only_the_engine_rules_that_touch_the_model) {
  test_scratch_text("box.xml", WORLD("<geom type='box' size='1 1 1'/>"));
  test_scratch_text("ball.xml", WORLD("<geom size='1'/>"));
  const test_outcome box = test_command("modelc diff box.xml --from 3.11 --mujoco 3.12");
  ASSERT_CONTAINS(box.out, "separating_axis_boxes");
  ASSERT_LACKS(box.out, "mocap_contact_filter");
  ASSERT_LACKS(test_command("modelc diff ball.xml --from 3.11 --mujoco 3.12").out, "boxes");
  const test_outcome same = test_command("modelc diff box.xml --from 3.12 --mujoco 3.12");
  ASSERT_STATUS(same, 0);
  ck_assert_str_eq(same.out, "");
}

TEST(check_reports_once_what_all_share_and_names_the_rest) {
  test_scratch_text("a.xml", WORLD("<geom size='1' solmix='2'/><geom size='1' material='no'/>"));
  const test_outcome run = test_command("modelc check a.xml --mujoco 3.3.1,3.12,4.1");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.out, "2 errors");
  ASSERT_CONTAINS(run.err, "only with MuJoCo 4.1.0\n");
  ASSERT_LACKS(run.err, "only with MuJoCo 3");
}

TEST(check_warns_where_physics_differs) {
  test_scratch_text("arm.xml", ARM(SERVO));
  const test_outcome run = test_command("modelc check --strict arm.xml --mujoco 3.12,4.1");
  ASSERT_STATUS(run, 1);
  ASSERT_CONTAINS(run.err, "arm.xml:7:11: warning: MuJoCo 3.12.0 and 4.1.0 build this differently");
  ASSERT_LACKS(test_command("modelc upgrade arm.xml --from 3.12 --mujoco 4.1 2>/dev/null |"
                            "modelc check - --mujoco 3.12,4.1")
                   .err,
               "other-physics");
}

TEST(info_gives_the_releases_that_load_the_model) {
  test_scratch_text("any.xml", ARM(""));
  test_scratch_text("some.xml", WORLD("<geom size='1' solmix='2' adhesion='1'/>"));
  ASSERT_CONTAINS(test_command("modelc info any.xml").out, "3.2.0 to 4.1.0\n");
  ASSERT_CONTAINS(test_command("modelc info - <some.xml").out, "3.11.0 to 4.0.1\n");
  ASSERT_LACKS(test_command("modelc load any.xml -o - | modelc info -").out, "loads in");
}

static const char *const misuses[][2] = {
    {"modelc save arm.xml --from new", "--from takes a release"},
    {"modelc save arm.xml --mujoco 3.12,4.1", "only 'check' takes several"},
    {"modelc check arm.xml --mujoco 3.12,", "takes a release"},
    {"modelc diff arm.xml", "--from RELEASE"},
    {"modelc diff arm.xml arm.xml --from 3.12", "--from RELEASE"},
};

LOOP_TEST(a_misuse_is_explained, sizeof misuses / sizeof *misuses) {
  test_scratch_text("arm.xml", ARM(""));
  const test_outcome run = test_command(misuses[_i][0]);
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, misuses[_i][1]);
}
