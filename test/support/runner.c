// Runs the registered tests, each in a process of its own.
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/files.h"
#include "support/mjcf.h"
#include "support/test.h"

// Only a guard against hangs, generous enough for sanitizers on a busy machine.
enum { TIMEOUT_SECONDS = 300 };

static SRunner *runner;
static const char *current_file;
static TCase *current_case;

static void start_suite(const char *file) {
  const char *name = file;
  for (const char *at = strstr(file, "test/"); at; at = strstr(at + 1, "test/")) {
    name = at + strlen("test/");
  }
  // Check keeps the name until the process ends.
  static char names[1 << 14];
  static size_t used;
  const size_t length = strcspn(name, ".");
  if (used + length >= sizeof names) {
    abort();
  }
  const char *kept = memcpy(names + used, name, length);
  used += length + 1;

  Suite *suite = suite_create(kept);
  current_file = file;
  current_case = tcase_create(kept);
  tcase_set_timeout(current_case, TIMEOUT_SECONDS);
  tcase_add_checked_fixture(current_case, NULL, test_files_reset);
  tcase_add_checked_fixture(current_case, NULL, test_mjcf_free);
  suite_add_tcase(suite, current_case);
  runner = runner ? runner : srunner_create(NULL);
  srunner_add_suite(runner, suite);
}

// With TEST_SHARD=1/4, this process has every fourth test, from the second on.
static bool is_next_in_shard(void) {
  static unsigned long number;
  const char *shard = getenv("TEST_SHARD");
  char *slash = NULL;
  const unsigned long index = shard ? strtoul(shard, &slash, 10) : 0;
  const unsigned long count = slash && *slash == '/' ? strtoul(slash + 1, NULL, 10) : 0;
  return !count || number++ % count == index;
}

void register_test(const char *file, const TTest *test, int count) {
  if (!is_next_in_shard()) {
    return;
  }
  if (!current_file || strcmp(file, current_file) != 0) {
    start_suite(file);
  }
  tcase_add_loop_test(current_case, test, 0, count);
}

int main(void) {
  if (!runner || !test_files_start()) {
    (void)fputs("no tests are registered, or no temporary folder can be made\n", stderr);
    return EXIT_FAILURE;
  }
  srunner_run_all(runner, CK_ENV);
  test_files_stop();
  const int run = srunner_ntests_run(runner);
  const int failed = srunner_ntests_failed(runner);
  srunner_free(runner);
  printf("%d passed, %d failed\n", run - failed, failed);
  return failed == 0 && run > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
