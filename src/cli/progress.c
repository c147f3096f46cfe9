// A line on the terminal that counts length ranges, once finding them has proved slow.
#include <unistd.h>

#include "cli.h"
#include "stopwatch.h"

typedef struct meter {
  double next_draw;  // in seconds; 0 while nothing runs
  int width;         // of the line on show
} meter;

static void draw(void *user, size_t done, size_t total) {
  const double patience = 0.5;
  const double redraw = 0.1;
  meter *shown = user;
  const double now = cli_seconds();
  if (done == total) {
    if (shown->width > 0) {
      (void)fprintf(stderr, "\r%*s\r", shown->width, "");
    }
    *shown = (meter){0};
  } else if (shown->next_draw == 0) {
    shown->next_draw = now + patience;
  } else if (now >= shown->next_draw) {
    shown->width = fprintf(stderr, "\rfinding length ranges: %zu of %zu", done, total);
    shown->next_draw = now + redraw;
  }
}

const mdl_progress *cli_progress(void) {
  static meter shown;
  static const mdl_progress progress = {draw, &shown};
  return isatty(STDERR_FILENO) ? &progress : NULL;
}
