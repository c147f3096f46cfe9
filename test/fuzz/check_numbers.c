// Compares number parsing and printing with the C library on as many values as it is told.
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "test/base/number_trial.h"

int main(int argc, char **argv) {
  const uint64_t count = argc == 2 ? strtoull(argv[1], NULL, 10) : 0;
  if (count == 0) {
    (void)fputs("usage: check-numbers COUNT\n", stderr);
    return 2;
  }
  uint64_t failures = 0;
  for (uint64_t i = 0; i < count; i++) {
    char text[TRIAL_TEXT_SIZE];
    if (!number_trial(i, text)) {
      printf("trial %" PRIu64 ": %s\n", i, text);
      failures++;
    }
  }
  printf("%" PRIu64 " values, %" PRIu64 " failures\n", count, failures);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
