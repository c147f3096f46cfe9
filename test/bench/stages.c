// `make bench`: the time of each stage, inside one process. Usage: stages MODEL...
// Each model is compiled, then saved, over and over for half a second; the fastest round is shown.
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/stopwatch.h"

static bool run_round(const char *path, bool save, cli_stopwatch *stopwatch) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.observer = &stopwatch->observer;
  cli_stopwatch_start(stopwatch);
  mdl_spec *spec = mdl_spec_load(path, &options, NULL);
  mdl_model *model = spec && !save ? mdl_spec_compile(spec, NULL) : NULL;
  mdl_bytes *text = spec && save ? mdl_spec_save_memory(spec, NULL, NULL) : NULL;
  const bool ok = model || text;
  mdl_bytes_free(text);
  mdl_model_free(model);
  mdl_spec_free(spec);
  cli_stopwatch_lap(stopwatch, "free");
  return ok;
}

static bool measure(const char *path, bool save) {
  const double patience = 0.5;
  const double end = cli_seconds() + patience;
  cli_stopwatch best = {0};
  double least = 0;
  int rounds = 0;
  for (; rounds < 3 || cli_seconds() < end; rounds++) {
    cli_stopwatch round;
    const double start = cli_seconds();
    if (!run_round(path, save, &round)) {
      (void)fprintf(stderr, "%s does not load\n", path);
      return false;
    }
    if (!rounds || round.last - start < least) {
      least = round.last - start;
      best = round;
    }
  }
  printf("%s %s, the fastest of %d rounds\n", save ? "save" : "load", path, rounds);
  cli_stopwatch_print(&best, stdout);
  return true;
}

int main(int argc, char **argv) {
  bool ok = argc > 1;
  for (int i = 1; i < argc; i++) {
    ok = measure(argv[i], false) && measure(argv[i], true) && ok;
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
