// The fuzzers' entry functions without libFuzzer, on the files under inputs/: a valid sample of
// each format, and what fuzzing has found.
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/targets.h"
#include "support/files.h"
#include "support/test.h"

// On a copy of the exact size, so that sanitizers see a read past the end.
static bool replay(const fuzz_target *target, const char *path, const char *data, size_t size) {
  char *copy = malloc(size + !size);
  ck_assert_ptr_nonnull(copy);
  fuzz_outcome outcome = {0};
  target->run(target, memcpy(copy, data, size), size, &outcome);
  free(copy);
  ck_assert_msg(!outcome.problem[0], "%zu bytes of %s: %s", size, path, outcome.problem);
  return outcome.accepted;
}

static const char *input_path(const fuzz_target *target, const char *file) {
  char name[PATH_MAX];
  (void)snprintf(name, sizeof name, "test/fuzz/inputs/%s/%s", target->name, file);
  return test_source_path(name);
}

// Only the generator prints, and its messages are tested elsewhere.
static void silence_generator(const fuzz_target *target) {
  ck_assert(target->run != fuzz_schema || freopen("/dev/null", "w", stderr));
}

LOOP_TEST(every_input_keeps_the_promises, FUZZ_TARGET_COUNT) {
  const fuzz_target *target = &fuzz_targets[_i];
  silence_generator(target);
  glob_t found;
  ck_assert_int_eq(glob(input_path(target, "*"), 0, NULL, &found), 0);
  for (size_t i = 0; i < found.gl_pathc; i++) {
    size_t size = 0;
    const char *data = test_read_file(found.gl_pathv[i], &size);
    replay(target, found.gl_pathv[i], data, size);
  }
  globfree(&found);
}

LOOP_TEST(the_sample_is_accepted_and_survived_at_every_length, FUZZ_TARGET_COUNT) {
  const fuzz_target *target = &fuzz_targets[_i];
  silence_generator(target);
  const char *path = input_path(target, "sample");
  size_t size = 0;
  const char *data = test_read_file(path, &size);
  ck_assert_msg(replay(target, path, data, size), "%s is refused", path);
  for (size_t length = 0; length < size; length++) {
    replay(target, path, data, length);
  }
}
