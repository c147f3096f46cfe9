// `make bench`: the time of each stage, inside one process. Usage: stages MODEL...
// Each task runs over and over for half a second, and its fastest round is shown.
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/stopwatch.h"

typedef struct bench {
  const char *path;
  mdl_options options;
  cli_stopwatch stopwatch;
  mdl_spec *kept;  // between the rounds of `recompile`
} bench;

static bool compile(const mdl_spec *spec) {
  mdl_model *model = spec ? mdl_spec_compile(spec, NULL) : NULL;
  const bool ok = model != NULL;
  mdl_model_free(model);
  return ok;
}

static bool load(bench *self) {
  mdl_spec *spec = mdl_spec_load(self->path, &self->options, NULL);
  const bool ok = compile(spec);
  mdl_spec_free(spec);
  return ok;
}

static bool save(bench *self) {
  mdl_spec *spec = mdl_spec_load(self->path, &self->options, NULL);
  mdl_bytes *text = spec ? mdl_spec_save_memory(spec, NULL, NULL) : NULL;
  const bool ok = text != NULL;
  mdl_bytes_free(text);
  mdl_spec_free(spec);
  return ok;
}

// Any edit has the whole spec lowered and compiled anew.
static bool recompile(bench *self) {
  self->kept = self->kept ? self->kept : mdl_spec_load(self->path, &self->options, NULL);
  return self->kept &&
         mdl_spec_set(self->kept, mdl_spec_root(self->kept), "model", "edited", NULL) &&
         compile(self->kept);
}

static bool measure(bench *self, const char *name, bool (*task)(bench *self)) {
  const double patience = 0.5;
  const double end = cli_seconds() + patience;
  cli_stopwatch best = {0};
  double least = 0;
  int rounds = 0;
  for (; rounds < 3 || cli_seconds() < end; rounds++) {
    cli_stopwatch_start(&self->stopwatch);
    const double start = self->stopwatch.last;
    if (!task(self)) {
      (void)fprintf(stderr, "cannot %s %s\n", name, self->path);
      return false;
    }
    cli_stopwatch_lap(&self->stopwatch, "free");
    if (!rounds || self->stopwatch.last - start < least) {
      least = self->stopwatch.last - start;
      best = self->stopwatch;
    }
  }
  printf("%s %s, the fastest of %d rounds\n", name, self->path, rounds);
  cli_stopwatch_print(&best, stdout);
  return true;
}

int main(int argc, char **argv) {
  bool ok = argc > 1;
  for (int i = 1; ok && i < argc; i++) {
    bench self = {.path = argv[i], .options = MDL_OPTIONS_INIT};
    self.options.observer = &self.stopwatch.observer;
    ok = measure(&self, "load", load) && measure(&self, "save", save) &&
         measure(&self, "recompile", recompile);
    mdl_spec_free(self.kept);
  }
  return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
