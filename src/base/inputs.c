// The files that a job has read, known by device and inode so that no link hides one.
#include "base/inputs.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "libmodel/inputs.h"

typedef struct input {
  dev_t device;
  ino_t inode;
  const char *role;  // NULL if a file of the same format may replace it
} input;

struct mdl_inputs {
  pthread_mutex_t lock;
  mdl_heap heap;
  mdl_arena arena;
  MDL_VECTOR(input) files;  // a file that was read twice is here twice
};

mdl_inputs *mdl_inputs_new(void) {
  mdl_inputs *inputs = calloc(1, sizeof *inputs);
  if (!inputs || pthread_mutex_init(&inputs->lock, NULL) != 0) {
    free(inputs);
    return NULL;
  }
  mdl_heap_init(&inputs->heap, NULL, UINT64_MAX);
  inputs->arena.heap = &inputs->heap;
  return inputs;
}

void mdl_inputs_free(mdl_inputs *inputs) {
  if (inputs) {
    mdl_arena_free(&inputs->arena);
    (void)pthread_mutex_destroy(&inputs->lock);
    free(inputs);
  }
}

bool mdl_inputs_add(mdl_inputs *inputs, const char *path, const char *role) {
  struct stat status;
  if (!inputs || stat(path, &status) != 0 || !S_ISREG(status.st_mode)) {
    return true;
  }
  (void)pthread_mutex_lock(&inputs->lock);
  const bool ok =
      MDL_PUSH(&inputs->arena, &inputs->files, (input){status.st_dev, status.st_ino, role});
  (void)pthread_mutex_unlock(&inputs->lock);
  return ok;
}

bool mdl_note_input(const mdl_context *context, const char *path, const char *role) {
  if (context->options->files || mdl_inputs_add(context->options->inputs, path, role)) {
    return true;
  }
  context->heap->fault = MDL_HEAP_EXHAUSTED;
  return false;
}

// Whether the file is on record. If any of its entries has a role, `*role` gets one.
static bool find(mdl_inputs *inputs, const struct stat *status, const char **role) {
  bool found = false;
  (void)pthread_mutex_lock(&inputs->lock);
  for (size_t i = 0; i < inputs->files.count && !*role; i++) {
    const input *file = &inputs->files.items[i];
    if (file->device == status->st_dev && file->inode == status->st_ino) {
      found = true;
      *role = file->role;
    }
  }
  (void)pthread_mutex_unlock(&inputs->lock);
  return found;
}

static mdl_filetype filetype_on_disk(const char *path) {
  char start[MDL_LONGEST_SIGNATURE];
  const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = 0;
  if (descriptor >= 0) {
    size = read(descriptor, start, sizeof start);
    (void)close(descriptor);
  }
  return mdl_filetype_of(start, size > 0 ? (size_t)size : 0);
}

bool mdl_may_replace(const mdl_context *context, const char *path, const struct stat *old,
                     mdl_filetype type) {
  mdl_inputs *inputs = context->options->inputs;
  const char *role = NULL;
  if (!inputs || !find(inputs, old, &role) || (!role && filetype_on_disk(path) == type)) {
    return true;
  }
  mdl_report(context->diags, MDL_E_OVERWRITE, (mdl_loc){0},
             "cannot write %s to '%s': it would replace the %s that was read from there",
             mdl_filetype_name(type), path, role ? role : "model");
  mdl_hint(context->diags, "give the output another name");
  return false;
}
