// The examples, and the programs that hold the library to its promises.

#include "support/command.h"
#include "support/test.h"

#define PROGRAM(name) "'" BUILD_ROOT "/" name "' "

TEST(tree_prints_a_robot) {
  const test_outcome run = test_command(PROGRAM("examples/tree") "\"$MODELS/arm.xml\"");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "base: 3.2 kg at 0.00 m\n  turret: 3.4 kg at 0.16 m [pan]\n");
}

TEST(pendulum_saves_what_it_compiles) {
  const test_outcome run = test_command(PROGRAM(
      "examples/pendulum") "p.xml p.mjb && modelc load p.xml -o - | cmp - p.mjb && modelc load "
                           "p.mjb");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "pendulum: 4 bodies, 3 joints");
}

TEST(randomise_writes_a_thousand_different_binaries) {
  const test_outcome run = test_command("mkdir out && " PROGRAM(
      "examples/randomise") "\"$MODELS/classes.xml\" out &&"
                            "modelc load out/0999.mjb && cksum out/* | cut -d ' ' -f 1 | sort -u | "
                            "grep -c .");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "kg\n1000\n");
}

TEST(a_program_of_the_first_release_passes) {
  const test_outcome run = test_command(PROGRAM("test/installed/release_0_1"));
  ASSERT_STATUS(run, 0);
}

TEST(threads_agree) {
  const test_outcome run = test_command(
      PROGRAM("test/installed/threads") "\"$MODELS/humanoid.xml\" \"$MODELS/mesh_files.xml\"");
  ASSERT_STATUS(run, 0);
}
