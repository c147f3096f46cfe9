// When the output cannot be written, modelc says so and the old file stays whole.
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/arena.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

enum { LINE_SIZE = 256, FEW_BYTES = 10, NOBODY = 65534 };

enum { LOAD, SAVE };
static const char *const writers[] = {[LOAD] = "load", [SAVE] = "save"};

// Runs `before modelc VERB big.xml after`. Either output is larger than a pipe holds.
static test_outcome run(const char *before, int writer, const char *after) {
  test_scratch_text("big.xml",
                    "<mujoco><worldbody><replicate count='5000' offset='0.1 0.2 0.3'>"
                    "<site name='s'/></replicate></worldbody></mujoco>");
  test_scratch_text("out/old", "old");
  char line[LINE_SIZE];
  (void)snprintf(line, sizeof line, "%s modelc %s big.xml %s", before, writers[writer], after);
  return test_command(line);
}

static void assert_old_file_whole(void) {
  ck_assert_str_eq(test_read_file(test_scratch_path("out/old"), NULL), "old");
}

LOOP_TEST(a_full_device_is_an_error, MDL_COUNT_OF(writers)) {
  const char *const ways[] = {"-o /dev/full", "-o - >/dev/full"};
  for (size_t i = 0; i < MDL_COUNT_OF(ways); i++) {
    const test_outcome outcome = run("", _i, ways[i]);
    ASSERT_STATUS(outcome, 2);
    ASSERT_CONTAINS(outcome.err, "space left");
  }
}

LOOP_TEST(a_disk_that_fills_midway_leaves_only_the_old_file, MDL_COUNT_OF(writers)) {
  const test_outcome outcome = run(WITHOUT_COVERAGE "ulimit -f 8;", _i, "-o out/old");
  ASSERT_STATUS(outcome, 2);
  ASSERT_CONTAINS(outcome.err, "cannot write 'out/old'");
  assert_old_file_whole();
  ck_assert_str_eq(test_command("ls -A out").out, "old\n");
}

// Unlike modelc, this child lets the system end it in the middle of its write.
TEST(a_kill_leaves_the_old_file) {
  const mdl_spec *spec = test_spec(WORLD("<site name='s'/>"));
  const char *path = test_scratch_text("out/old", "old");
  const pid_t child = fork();
  ck_assert_int_ge(child, 0);
  if (child == 0) {
    (void)signal(SIGXFSZ, SIG_DFL);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    (void)setrlimit(RLIMIT_FSIZE, &(struct rlimit){FEW_BYTES, FEW_BYTES});
    _exit(mdl_spec_save(spec, path, NULL));
  }
  int status = 0;
  ck_assert_int_eq(waitpid(child, &status, 0), child);
  ck_assert(WIFSIGNALED(status) && WTERMSIG(status) == SIGXFSZ);
  assert_old_file_whole();
}

LOOP_TEST(a_closed_pipe_fails_quietly, MDL_COUNT_OF(writers)) {
  const test_outcome outcome = run("{", _i, "-o -; echo status $? >&2; } | true");
  ck_assert_str_eq(outcome.err, "status 2\n");
}

LOOP_TEST(a_file_in_place_of_the_folder_is_an_error, MDL_COUNT_OF(writers)) {
  const test_outcome outcome = run("", _i, "-o out/old/new");
  ASSERT_STATUS(outcome, 2);
  ASSERT_CONTAINS(outcome.err, "cannot write 'out/old/new'");
  assert_old_file_whole();
}

typedef enum attempt { REFUSED, WRITTEN, OTHER_ERROR, NOT_SET_UP } attempt;

// Root may write anywhere, so it becomes another user, who could not reach the folder from outside.
static attempt save_unprivileged(const mdl_spec *spec, const char *folder, const char *name) {
  if (chdir(folder) != 0 || (geteuid() == 0 && (setgid(NOBODY) != 0 || setuid(NOBODY) != 0))) {
    return NOT_SET_UP;
  }
  mdl_diags *diags = mdl_diags_new();
  const bool written = mdl_spec_save(spec, name, diags);
  const bool denied = test_find_diag(diags, "io", "permission denied", 0) != NULL;
  mdl_diags_free(diags);
  if (written) {
    return WRITTEN;
  }
  return denied ? REFUSED : OTHER_ERROR;
}

// The first shows that nothing but the permissions is in the way.
static const struct {
  mode_t folder;
  mode_t file;
  const char *name;
  attempt outcome;
} permissions[] = {
    {0777, 0666, "old", WRITTEN},
    {0555, 0666, "old", REFUSED},
    {0555, 0666, "new", REFUSED},
    {0777, 0444, "old", REFUSED},
};

LOOP_TEST(permissions_are_obeyed_and_leave_the_old_file, MDL_COUNT_OF(permissions)) {
  const mdl_spec *spec = test_spec(WORLD("<site name='s'/>"));
  const char *old = test_scratch_text("out/old", "old");
  const char *folder = test_scratch_path("out");
  ck_assert(chmod(old, permissions[_i].file) == 0 && chmod(folder, permissions[_i].folder) == 0);
  const pid_t child = fork();
  ck_assert_int_ge(child, 0);
  if (child == 0) {
    _exit((int)save_unprivileged(spec, folder, permissions[_i].name));
  }
  int status = 0;
  ck_assert_int_eq(waitpid(child, &status, 0), child);
  ck_assert_int_eq(chmod(folder, S_IRWXU), 0);
  ck_assert(WIFEXITED(status));
  ck_assert_int_eq(WEXITSTATUS(status), permissions[_i].outcome);
  ck_assert_str_eq(test_command("ls -A out").out, "old\n");
  if (permissions[_i].outcome == WRITTEN) {
    ASSERT_CONTAINS(test_read_file(old, NULL), "<site");
  } else {
    assert_old_file_whole();
  }
}

TEST(saving_over_the_input_gives_what_another_file_would_get) {
  ASSERT_STATUS(run("", SAVE, "-o other"), 0);
  ASSERT_STATUS(run("", SAVE, "-o big.xml"), 0);
  ASSERT_STATUS(test_command("cmp other big.xml"), 0);
}

TEST(a_failure_to_save_over_the_input_leaves_it_whole) {
  const test_outcome outcome = run("cp big.xml copy; ulimit -f 8;", SAVE, "-o big.xml");
  ASSERT_STATUS(outcome, 2);
  ASSERT_CONTAINS(outcome.err, "cannot write 'big.xml'");
  ASSERT_STATUS(test_command("cmp copy big.xml"), 0);
}
