// Starts the generator as a child process, in the test's scratch folder.
#include "gen/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/files.h"
#include "support/test.h"

test_generated test_generate(const char *kind, const char *schema) {
  test_scratch_text("test.schema", schema);
  const char *folder = test_scratch_path("");
  const pid_t child = fork();
  ck_assert_int_ge(child, 0);
  if (child == 0) {
    if (chdir(folder) == 0 && freopen("errors", "w", stderr)) {
      execl(BUILD_ROOT "/generated/generate", "generate", kind, "test.schema", "output", NULL);
    }
    _exit(EXIT_FAILURE + 1);
  }
  int status = 0;
  ck_assert_int_eq(waitpid(child, &status, 0), child);
  const char *output = test_scratch_path("output");
  const test_generated result = {
      .output = access(output, F_OK) == 0 ? test_read_file(output, NULL) : NULL,
      .errors = test_read_file(test_scratch_path("errors"), NULL)};
  ck_assert(WIFEXITED(status));
  ck_assert_int_eq(WEXITSTATUS(status), result.output ? EXIT_SUCCESS : EXIT_FAILURE);
  ck_assert_msg(!result.output != !*result.errors, "%s", result.errors);
  ck_assert_int_ne(access(test_scratch_path("output.part"), F_OK), 0);
  return result;
}
