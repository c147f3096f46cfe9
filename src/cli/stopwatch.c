// Adding up the time of the library's stages.
#include "stopwatch.h"

#include <string.h>
#include <time.h>

double cli_seconds(void) {
  const double nanosecond = 1e-9;
  struct timespec now = {0};
  (void)clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * nanosecond;
}

static void stage_ended(void *user, const char *stage) { cli_stopwatch_lap(user, stage); }

void cli_stopwatch_start(cli_stopwatch *stopwatch) {
  *stopwatch = (cli_stopwatch){.observer = {stage_ended, stopwatch}, .last = cli_seconds()};
}

void cli_stopwatch_lap(cli_stopwatch *stopwatch, const char *stage) {
  size_t i = 0;
  while (i < stopwatch->count && strcmp(stopwatch->stages[i], stage) != 0) {
    i++;
  }
  if (i == CLI_MOST_STAGES) {
    return;  // the next stage gets this one's time
  }
  const double now = cli_seconds();
  stopwatch->count += i == stopwatch->count;
  stopwatch->stages[i] = stage;
  stopwatch->seconds[i] += now - stopwatch->last;
  stopwatch->last = now;
}

void cli_stopwatch_print(const cli_stopwatch *stopwatch, FILE *stream) {
  const double millisecond = 1e-3;
  double total = 0;
  for (size_t i = 0; i < stopwatch->count; i++) {
    (void)fprintf(stream, "%10.3f ms  %s\n", stopwatch->seconds[i] / millisecond,
                  stopwatch->stages[i]);
    total += stopwatch->seconds[i];
  }
  (void)fprintf(stream, "%10.3f ms  total\n", total / millisecond);
}
