// What libFuzzer calls. The variable FUZZ_TARGET names the parser.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "fuzz/targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer decides the name
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const fuzz_target *chosen_target(void) {
  const char *name = getenv("FUZZ_TARGET");
  for (size_t i = 0; name && i < FUZZ_TARGET_COUNT; i++) {
    if (strcmp(fuzz_targets[i].name, name) == 0) {
      return &fuzz_targets[i];
    }
  }
  (void)puts("FUZZ_TARGET names no target");
  exit(EXIT_FAILURE);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const fuzz_target *target = chosen_target();
  fuzz_outcome outcome = {0};
  target->run(target, (const char *)data, size, &outcome);
  if (outcome.problem[0]) {
    (void)printf("broken promise: %s\n", outcome.problem);
    (void)fflush(stdout);
    abort();
  }
  return 0;
}
