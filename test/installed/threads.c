// Separate specs on separate threads, and one model read from all of them. CI runs this under
// ThreadSanitizer. Usage: threads MODEL...
#include <libmodel.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { THREADS = 4 };

typedef struct task {
  const char *path;
  const mdl_model *shared;
  bool ok;
} task;

static void *run(void *argument) {
  task *self = argument;
  mdl_spec *spec = mdl_spec_load(self->path, NULL, NULL);
  const bool edited = spec && mdl_spec_add(spec, NULL, "option", NULL, NULL);
  mdl_model *own = edited ? mdl_spec_compile(spec, NULL) : NULL;
  char hashes[2][MDL_HASH_TEXT_SIZE] = {"", "?"};
  if (own) {
    mdl_model_hash(own, hashes[0]);
    mdl_model_hash(self->shared, hashes[1]);
  }
  self->ok = strcmp(hashes[0], hashes[1]) == 0 &&
             mdl_model_element_id(self->shared, "body", "world") == 0 &&
             mdl_spec_roundtrip(spec, NULL, 0, NULL) == MDL_SAME;
  mdl_model_free(own);
  mdl_spec_free(spec);
  return NULL;
}

static bool run_all(const char *path, const mdl_model *shared) {
  pthread_t threads[THREADS];
  task tasks[THREADS];
  size_t started = 0;
  for (; started < THREADS; started++) {
    tasks[started] = (task){path, shared, false};
    if (pthread_create(&threads[started], NULL, run, &tasks[started]) != 0) {
      break;
    }
  }
  bool ok = started == THREADS;
  for (size_t i = 0; i < started; i++) {
    ok = pthread_join(threads[i], NULL) == 0 && tasks[i].ok && ok;
  }
  return ok;
}

static void *load(void *path) { return mdl_model_load(path, NULL, NULL); }

// The very first calls come from two threads at once, so that one-time set-up is tried too.
static mdl_model *load_twice(char *path) {
  pthread_t thread;
  void *other = NULL;
  if (pthread_create(&thread, NULL, load, path) != 0) {
    return NULL;
  }
  mdl_model *model = load(path);
  pthread_join(thread, &other);
  mdl_model_free(other);
  return model;
}

int main(int argc, char **argv) {
  for (int i = 1; i < argc; i++) {
    mdl_model *shared = load_twice(argv[i]);
    const bool ok = shared && run_all(argv[i], shared);
    mdl_model_free(shared);
    if (!ok) {
      (void)fprintf(stderr, "%s: the threads disagree\n", argv[i]);
      return EXIT_FAILURE;
    }
  }
  return argc > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
