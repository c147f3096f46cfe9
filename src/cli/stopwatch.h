// Adding up the time of the library's stages.
#ifndef MODELC_STOPWATCH_H
#define MODELC_STOPWATCH_H

#include <libmodel.h>
#include <stdio.h>

enum { CLI_MOST_STAGES = 32 };

// It points into itself, so it must not move.
typedef struct cli_stopwatch {
  mdl_observer observer;  // for mdl_options
  double last;
  const char *stages[CLI_MOST_STAGES];
  double seconds[CLI_MOST_STAGES];
  size_t count;
} cli_stopwatch;

// On a clock that never goes back.
double cli_seconds(void);

void cli_stopwatch_start(cli_stopwatch *stopwatch);

// Credit the time since the last lap to `stage`.
void cli_stopwatch_lap(cli_stopwatch *stopwatch, const char *stage);

void cli_stopwatch_print(const cli_stopwatch *stopwatch, FILE *stream);

#endif
