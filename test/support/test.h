// Check tests that register themselves. Each file is a suite, named by its path under test/
// without the extension: `CK_RUN_SUITE=base/arena test/run-tests` runs one.
#ifndef MDL_TEST_SUPPORT_TEST_H
#define MDL_TEST_SUPPORT_TEST_H

#include <check.h>

void register_test(const char *file, const TTest *test, int count);

// A test that runs `count` times, with Check's loop index `_i`.
#define LOOP_TEST(name, count)                                        \
  static void name##_fn(int _i);                                      \
  __attribute__((constructor)) static void register_##name(void) {    \
    static const TTest test = {#name, name##_fn, __FILE__, __LINE__}; \
    register_test(__FILE__, &test, (int)(count));                     \
  }                                                                   \
  static void name##_fn(int _i __attribute__((unused)))

#define TEST(name) LOOP_TEST(name, 1)

#endif
