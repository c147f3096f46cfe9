// Assertions that an array, of any type of number, starts with the listed values.
#ifndef MDL_TEST_SUPPORT_VALUES_H
#define MDL_TEST_SUPPORT_VALUES_H

#include <math.h>

#include "base/arena.h"
#include "support/test.h"

// Bit for bit, once the values have the array's type.
#define ASSERT_BITS(array, ...)                            \
  do {                                                     \
    const __typeof__((array)[0]) listed[] = {__VA_ARGS__}; \
    ck_assert_mem_eq(array, listed, sizeof listed);        \
  } while (0)

// To within the larger of two tolerances.
#define ASSERT_WITHIN(absolute, relative, array, ...)                                         \
  do {                                                                                        \
    const __typeof__((array)[0]) *const held = (array);                                       \
    const double listed[] = {__VA_ARGS__};                                                    \
    for (size_t at = 0; at < MDL_COUNT_OF(listed); at++) {                                    \
      const double error = fabs((double)held[at] - listed[at]);                               \
      ck_assert_msg(error < fmax(absolute, fabs(listed[at]) * (relative)),                    \
                    "%s[%zu] is %.17g, not %.17g", #array, at, (double)held[at], listed[at]); \
    }                                                                                         \
  } while (0)

#define ASSERT_VALUES(array, ...) ASSERT_WITHIN(1e-12, 0, array, __VA_ARGS__)

#endif
