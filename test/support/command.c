#include "support/command.h"

#include <sys/wait.h>
#include <unistd.h>

#include "support/files.h"
#include "support/test.h"

static const char script[] =
    "cd \"$1\" && PATH=$2:$PATH && MODELS=$3 && eval \"$4\" </dev/null >.stdout 2>.stderr";

test_outcome test_command(const char *line) {
  const char *folder = test_scratch_path("");
  const char *models = test_source_path("models");
  const pid_t child = fork();
  ck_assert_int_ge(child, 0);
  if (child == 0) {
    execl("/bin/sh", "sh", "-c", script, "sh", folder, BUILD_ROOT, models, line, (char *)NULL);
    _exit(127);
  }
  int status = 0;
  ck_assert_int_eq(waitpid(child, &status, 0), child);
  ck_assert_msg(WIFEXITED(status), "killed: %s", line);
  test_outcome outcome = {.status = WEXITSTATUS(status)};
  outcome.out = test_read_file(test_scratch_path(".stdout"), &outcome.out_size);
  outcome.err = test_read_file(test_scratch_path(".stderr"), NULL);
  return outcome;
}
