// The files that a job has read, known by device and inode so that no link hides one.
#include "base/inputs.h"

#include <fcntl.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/names.h"
#include "libmodel/inputs.h"

typedef struct input {
  const char *role;  // NULL if a file of the same format may replace it
} input;

typedef struct identity {
  char text[48];
} identity;

struct mdl_inputs {
  pthread_mutex_t lock;
  mdl_heap heap;
  mdl_arena arena;
  mdl_names files;  // by identity, so that compiling again and again takes no more room
};

static identity identity_of(const struct stat *status) {
  identity made;
  (void)snprintf(made.text, sizeof made.text, "%ju %ju", (uintmax_t)status->st_dev,
                 (uintmax_t)status->st_ino);
  return made;
}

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
  const identity key = identity_of(&status);
  (void)pthread_mutex_lock(&inputs->lock);
  input *file = mdl_names_find(&inputs->files, key.text);
  if (!file) {
    const char *name = mdl_arena_string(&inputs->arena, key.text);
    input *added = MDL_NEW(&inputs->arena, input, 1);
    file = name && added ? mdl_names_add(&inputs->files, &inputs->arena, name, added) : NULL;
  }
  if (file && !file->role) {
    file->role = role;
  }
  (void)pthread_mutex_unlock(&inputs->lock);
  return file != NULL;
}

bool mdl_note_input(const mdl_context *context, const char *path, const char *role) {
  if (context->options->files || mdl_inputs_add(context->options->inputs, path, role)) {
    return true;
  }
  context->heap->fault = MDL_HEAP_EXHAUSTED;
  return false;
}

// Whether the file is on record. `*role` gets the first role in which it was read.
static bool find(mdl_inputs *inputs, const struct stat *status, const char **role) {
  const identity key = identity_of(status);
  (void)pthread_mutex_lock(&inputs->lock);
  const input *file = mdl_names_find(&inputs->files, key.text);
  *role = file ? file->role : NULL;
  (void)pthread_mutex_unlock(&inputs->lock);
  return file != NULL;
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
