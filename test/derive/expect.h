// Comparing the start of an array with a list of values.
#ifndef MDL_TEST_DERIVE_EXPECT_H
#define MDL_TEST_DERIVE_EXPECT_H

#include <math.h>

#include "support/mjcf.h"

// `tolerance` is relative for values above 1, and absolute for others.
static inline void expect_reals(const char *what, const double *got, const double *want,
                                size_t count, double tolerance) {
  for (size_t i = 0; i < count; i++) {
    ck_assert_msg(fabs(got[i] - want[i]) <= tolerance * fmax(fabs(want[i]), 1),
                  "%s[%zu] is %.12g, not %.12g", what, i, got[i], want[i]);
  }
}

#define EXPECT_WITHIN(tolerance, got, ...)               \
  expect_reals(#got, got, (const double[]){__VA_ARGS__}, \
               sizeof((const double[]){__VA_ARGS__}) / sizeof(double), tolerance)

#define EXPECT_REALS(got, ...) EXPECT_WITHIN(1e-9, got, __VA_ARGS__)

#define EXPECT_INTS(got, ...)                                                            \
  do {                                                                                   \
    const int want[] = {__VA_ARGS__};                                                    \
    for (size_t at = 0; at < MDL_COUNT_OF(want); at++) {                                 \
      ck_assert_msg((got)[at] == want[at], "%s[%zu] is %d, not %d", #got, at, (got)[at], \
                    want[at]);                                                           \
    }                                                                                    \
  } while (0)

// Of mass 2 and moments 3, at the body's origin or 1 along its x axis.
#define LUMP "<inertial pos='0 0 0' mass='2' diaginertia='3 3 3'/>"
#define LUMP_AT_X "<inertial pos='1 0 0' mass='2' diaginertia='3 3 3'/>"

#endif
