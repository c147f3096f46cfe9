// Running the built modelc as a user would.
#ifndef MDL_TEST_SUPPORT_COMMAND_H
#define MDL_TEST_SUPPORT_COMMAND_H

#include <stddef.h>
#include <string.h>

typedef struct test_outcome {
  int status;
  const char *out;
  size_t out_size;
  const char *err;
} test_outcome;

// Run a shell command line in the scratch folder. `modelc` is the built program, and $MODELS is the
// project's models folder. The texts last until the test ends.
test_outcome test_command(const char *line);

// Goes with `ulimit -f`, which would also cut short the counts that a coverage build writes.
#define WITHOUT_COVERAGE "export GCOV_PREFIX=/dev/null GCOV_ERROR_FILE=/dev/null; "

#define ASSERT_STATUS(outcome, expected)                                               \
  ck_assert_msg((outcome).status == (expected), "status %d, not %d; stderr:\n%.2000s", \
                (outcome).status, (expected), (outcome).err)

#define ASSERT_CONTAINS(text, needle) \
  ck_assert_msg(strstr(text, needle), "no '%s' in:\n%.2000s", needle, text)

#define ASSERT_LACKS(text, needle) \
  ck_assert_msg(!strstr(text, needle), "'%s' is in:\n%.2000s", needle, text)

#endif
