// Reviewing a change: diff against git, fragments, and annotations.
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "support/test.h"

#define COMMIT "git add -A && git -c user.name=a -c user.email=a@example.com commit -qm change"
// The tests may run inside a hook, or under the settings of a user.
#define PLAIN_GIT "unset GIT_DIR GIT_INDEX_FILE; export GIT_CONFIG_GLOBAL=/dev/null; "
#define SCENE "<mujoco><include file='parts/arm.xml'/></mujoco>"
#define ARM(mass) WORLD("<body name='b'><joint/><geom size='.1' mass='" mass "'/></body>")

static void prepare(const char *line) { ASSERT_STATUS(test_command(line), 0); }

static void assert_diff(const char *line, const char *wanted) {
  const test_outcome run = test_command(line);
  ASSERT_STATUS(run, 1);
  ASSERT_CONTAINS(run.out, wanted);
}

static void commit_arm(void) {
  prepare(PLAIN_GIT "mkdir -p robot/parts && git init -q");
  test_scratch_text("robot/scene.xml", SCENE);
  test_scratch_text("robot/parts/real.xml", ARM("2"));
  prepare(PLAIN_GIT "ln -s real.xml robot/parts/arm.xml && " COMMIT);
}

TEST(a_revision_has_its_own_includes) {
  commit_arm();
  prepare(PLAIN_GIT "modelc diff HEAD:robot/scene.xml robot/scene.xml");
  test_scratch_text("robot/parts/real.xml", ARM("3"));
  assert_diff(PLAIN_GIT "modelc diff HEAD:robot/scene.xml robot/scene.xml", "mass 2 -> 3");
  assert_diff(PLAIN_GIT "cd robot && modelc diff HEAD:scene.xml scene.xml", "mass 2 -> 3");
  assert_diff(PLAIN_GIT "cd robot/parts && modelc diff ../scene.xml :../scene.xml", "mass 3 -> 2");
  prepare(PLAIN_GIT COMMIT " && rm -r robot");
  assert_diff(PLAIN_GIT "modelc diff HEAD~:robot/scene.xml HEAD:robot/scene.xml", "mass 2 -> 3");
}

TEST(a_submodule_is_read_at_its_recorded_commit) {
  prepare(PLAIN_GIT "git init -q && git init -q parts");
  test_scratch_text("scene.xml", SCENE);
  test_scratch_text("parts/arm.xml", ARM("2"));
  prepare(PLAIN_GIT "(cd parts && " COMMIT ") && " COMMIT);
  test_scratch_text("parts/arm.xml", ARM("3"));
  prepare(PLAIN_GIT "cd parts && " COMMIT);
  assert_diff(PLAIN_GIT "modelc diff HEAD:scene.xml scene.xml", "mass 2 -> 3");
}

TEST(a_bad_revision_is_named) {
  commit_arm();
  test_scratch_text("robot/parts/real.xml", ARM("x"));
  test_outcome run =
      test_command(PLAIN_GIT COMMIT "; modelc diff HEAD:robot/scene.xml HEAD~:no.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "HEAD:robot/parts/arm.xml:1:");
  ASSERT_CONTAINS(run.err, "'HEAD~:no.xml' does not load");
  run = test_command(PLAIN_GIT "modelc diff '$(touch ran):a.xml' HEAD~:robot/scene.xml; ls");
  ASSERT_CONTAINS(run.err, "git knows no revision '$(touch ran)'");
  ASSERT_LACKS(run.out, "ran");
  ASSERT_STATUS(test_command(PLAIN_GIT "modelc diff --root robot/parts HEAD~:robot/scene.xml "
                                       "HEAD~:robot/scene.xml"),
                2);
}

static const char *changes(const char *before, const char *after) {
  test_scratch_text("old.xml", before);
  test_scratch_text("new.xml", after);
  return test_command("modelc diff old.xml new.xml | sed '/^$/,$d; /^derived/,$d'").out;
}

#define ROUND "<geom size='1'/>"
#define SQUARE(x) "<geom type='box' size='1 1 1' pos='" x " 0 0'/>"
#define ROD "<geom type='capsule' size='1 2' rgba='1 0 0 1'/>"

TEST(unnamed_elements_are_aligned) {
  ck_assert_str_eq(changes(WORLD(SQUARE("0") ROD), WORLD(ROUND SQUARE("0") ROD)),
                   "geom 0: added\n");
  ck_assert_str_eq(changes(WORLD(ROUND SQUARE("0") ROD), WORLD(SQUARE("5") ROD)),
                   "geom 0: removed\ngeom 1: pos 0 0 0 -> 5 0 0\n");
  ck_assert_str_eq(changes(WORLD(ROUND ROD), WORLD(ROD ROUND)),
                   "geom 0: id 0 -> 1\ngeom 1: id 1 -> 0\n");
  ck_assert_str_eq(
      changes(WORLD("<body>" ROD "</body>"), WORLD("<body pos='1 0 0'/><body>" ROD "</body>")),
      "body 1: added\n");
  ck_assert_str_eq(changes(WORLD("<site name='a'/>"), WORLD("<site size='1'/><site name='b'/>")),
                   "site 0: added\nsite 'a': name 'a' -> 'b'\n");
}

#define DRIVEN(actuator)                                                                       \
  "<mujoco><worldbody><body><joint name='j'/>" ROUND "</body></worldbody><actuator><" actuator \
  " name='a' joint='j'/></actuator></mujoco>"

TEST(changes_are_in_the_authors_words) {
  ck_assert_str_eq(changes(DRIVEN("position kp='200'"), DRIVEN("position kp='400' kv='5'")),
                   "actuator 'a': kp 200 -> 400\nactuator 'a': kv 0 -> 5\n");
  ck_assert_str_eq(changes(DRIVEN("velocity kv='2'"), DRIVEN("velocity kv='3'")),
                   "actuator 'a': kv 2 -> 3\n");
  ASSERT_CONTAINS(changes(DRIVEN("position kp='2'"), DRIVEN("velocity kv='2'")),
                  "biasprm 0 -2 0 -> 0 0 -2");
  ASSERT_CONTAINS(changes(WORLD("<site euler='0 40 0'/>"), WORLD("<site euler='0 10 0'/>")),
                  "(a turn of -30 degrees about y)");
  ASSERT_CONTAINS(changes(WORLD("<site/>"), WORLD("<site axisangle='1 1 0 270'/>")),
                  "(a turn of 90 degrees about -0.707 -0.707 0)");
}

static void write_fragments(const char *link) {
  prepare("mkdir -p .git parts");
  test_scratch_text("scene.xml", SCENE);
  test_scratch_text("other.xml", "<mujoco><include file='parts/style.xml'/></mujoco>");
  test_scratch_text("parts/style.xml", "<mujoco><asset><material name='m'/></asset></mujoco>");
  test_scratch_text("parts/arm.xml", WORLD("<include file='parts/link.xml'/>"));
  test_scratch_text("parts/link.xml", link);
}

TEST(a_fragment_is_checked_through_its_models) {
  write_fragments("<mujocoinclude>" ROUND "</mujocoinclude>");
  test_outcome run = test_command("modelc check --strict parts/link.xml scene.xml");
  ASSERT_STATUS(run, 0);
  ck_assert_str_eq(run.out,
                   "parts/link.xml is checked through scene.xml\n1 model: 0 errors, 0 warnings\n");
  ASSERT_CONTAINS(test_command("cd parts && modelc check style.xml").out, "through ../other.xml");
}

TEST(the_errors_of_a_fragment_come_through_its_models) {
  write_fragments("<mujocoinclude><geom sise='1'/></mujocoinclude>");
  const test_outcome run = test_command("modelc check parts/link.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "[unknown-attribute]");
  ASSERT_CONTAINS(run.out, "1 model: ");
}

TEST(a_fragment_that_nothing_includes_is_no_model) {
  write_fragments("<mujocoinclude>" ROUND "</mujocoinclude>");
  test_scratch_text("parts/spare.xml", "<mujocoinclude>" ROUND "</mujocoinclude>");
  ASSERT_CONTAINS(test_command("modelc check parts/spare.xml").err, "[not-a-model]");
  prepare("modelc check --strict --only-models parts/spare.xml");
}

TEST(annotations_keep_names_as_text) {
  test_scratch_text("a, b.xml", WORLD("\n<site material='50%&#10;[x]{0}'/>"));
  test_outcome run = test_command("modelc check --format github 'a, b.xml'");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.out,
                  "::error file=a%2C b.xml,line=2,endLine=2,col=17,endColumn=30,"
                  "title=unknown-name::no material named '50%25\\n[x]{0}'\n");
  run = test_command("modelc check --format sarif 'a, b.xml'");
  ASSERT_CONTAINS(run.out,
                  "{\"uri\": \"a%2C%20b.xml\"}, \"region\": {\"startLine\": 2, "
                  "\"startColumn\": 17, \"endLine\": 2, \"endColumn\": 31}");
  ASSERT_CONTAINS(run.out, "\\\\[x\\\\]{{0}}");
  ASSERT_CONTAINS(test_command("modelc check --format xml 'a, b.xml'").err, "not 'xml'");
}

TEST(a_revision_is_compiled_for_the_release_of_its_folder) {
  prepare(PLAIN_GIT
          "git init -q && cp $MODELS/mujoco-4/frame-scale.xml m.xml &&"
          "echo 4.1 >.mujoco-version && " COMMIT);
  ASSERT_STATUS(test_command(PLAIN_GIT "modelc diff HEAD:m.xml m.xml"), 0);
}
