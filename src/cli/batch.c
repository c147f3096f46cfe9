// Workers take files in order; the calling thread shows each result when its turn comes.
#include "batch.h"

#include <pthread.h>
#include <search.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STACK_SIZE = 8 << 20 };

typedef struct result {
  mdl_diags *diags;
  char *text;
  size_t size;
  mdl_bytes *replacement;
  cli_status status;
  bool ready;
} result;

typedef struct identity {
  dev_t device;
  ino_t inode;
} identity;

typedef struct runner {
  const cli_batch *batch;
  cli_args args;
  cli_entries entries;
  result *results;
  pthread_mutex_t lock;  // guards the two counts, and `ready`
  pthread_cond_t progressed;
  size_t started;
  size_t finished;
  cli_file_set included;  // sorted; NULL until it is needed
  bool knows_included;
} runner;

static void work_on(const runner *self, size_t index) {
  result *done = &self->results[index];
  done->diags = cli_new_diags();
  const cli_task task = {self->entries.items[index].path, done->diags,
                         open_memstream(&done->text, &done->size), &done->replacement};
  if (task.out) {
    done->status = self->batch->work(&self->args, &task);
  }
  if (!task.out || ferror(task.out) || fclose(task.out) != 0) {
    exit((int)cli_fail("out of memory"));
  }
}

static void *work(void *user) {
  runner *self = user;
  (void)pthread_mutex_lock(&self->lock);
  while (self->started < self->entries.count) {
    const size_t index = self->started++;
    (void)pthread_mutex_unlock(&self->lock);
    work_on(self, index);
    (void)pthread_mutex_lock(&self->lock);
    self->results[index].ready = true;
    self->finished++;
    (void)pthread_cond_signal(&self->progressed);
  }
  (void)pthread_mutex_unlock(&self->lock);
  return NULL;
}

// Returns how many threads run, which may be none. They block every signal, so that an interrupt
// reaches the thread that writes files, which can put it off until no temporary file is left.
static size_t start_workers(runner *self, pthread_t *threads, size_t wanted) {
  pthread_attr_t attributes;
  sigset_t all;
  sigset_t old_mask;
  size_t count = 0;
  (void)sigfillset(&all);
  (void)pthread_sigmask(SIG_BLOCK, &all, &old_mask);
  if (pthread_attr_init(&attributes) == 0) {
    (void)pthread_attr_setstacksize(&attributes, STACK_SIZE);
    while (count < wanted && pthread_create(&threads[count], &attributes, work, self) == 0) {
      count++;
    }
    (void)pthread_attr_destroy(&attributes);
  }
  (void)pthread_sigmask(SIG_SETMASK, &old_mask, NULL);
  return count;
}

static void await(runner *self, size_t index) {
  const bool shows_progress = isatty(STDERR_FILENO);
  int width = 0;
  (void)pthread_mutex_lock(&self->lock);
  while (!self->results[index].ready) {
    if (shows_progress) {
      width = fprintf(stderr, "\r%zu of %zu files", self->finished, self->entries.count);
    }
    (void)pthread_cond_wait(&self->progressed, &self->lock);
  }
  (void)pthread_mutex_unlock(&self->lock);
  if (width > 0) {
    (void)fprintf(stderr, "\r%*s\r", width, "");
  }
}

static identity identify(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 ? (identity){status.st_dev, status.st_ino} : (identity){0};
}

static int by_identity(const void *left, const void *right) {
  const identity *a = left;
  const identity *b = right;
  return a->device != b->device ? (a->device > b->device) - (a->device < b->device)
                                : (a->inode > b->inode) - (a->inode < b->inode);
}

bool cli_is_same_file(const char *a, const char *b) {
  const identity first = identify(a);
  const identity second = identify(b);
  return first.inode != 0 && by_identity(&first, &second) == 0;
}

void cli_file_set_add(cli_file_set *set, const char *path) {
  identity *added = cli_allocate(NULL, 1, sizeof *added);
  *added = identify(path);
  if (!added->inode || *(identity **)cli_need(tsearch(added, &set->tree, by_identity)) != added) {
    free(added);
  }
}

bool cli_file_set_has(const cli_file_set *set, const char *path) {
  const identity wanted = identify(path);
  return tfind(&wanted, &set->tree, by_identity) != NULL;
}

void cli_file_set_free(cli_file_set *set) {
  while (set->tree) {
    identity *first = *(identity **)set->tree;
    (void)tdelete(first, &set->tree, by_identity);
    free(first);
  }
}

static void list_included(runner *self) {
  self->knows_included = true;
  for (size_t i = 0; i < self->entries.count; i++) {
    const cli_entry *entry = &self->entries.items[i];
    mdl_deps *deps = entry->found ? mdl_deps_find(entry->path, &self->args.options, NULL) : NULL;
    const size_t count = deps ? mdl_deps_count(deps) : 0;
    for (size_t k = 0; k < count; k++) {
      if (strcmp(mdl_deps_get(deps, k)->kind, "include") == 0) {
        cli_file_set_add(&self->included, mdl_deps_get(deps, k)->path);
      }
    }
    mdl_deps_free(deps);
  }
}

static bool is_included(runner *self, const char *path) {
  if (!self->knows_included) {
    list_included(self);
  }
  return cli_file_set_has(&self->included, path);
}

static bool is_skipped(runner *self, const cli_entry *entry, const result *done) {
  const mdl_diag *last = mdl_diags_get(done->diags, mdl_diags_count(done->diags) - 1);
  if (done->status != CLI_FAILED || !last) {
    return false;
  }
  if (strcmp(last->code, "not-a-model") == 0 && !last->notes) {
    return entry->found || cli_value(&self->args, "only-models");
  }
  return entry->found && self->batch->needs_whole_models && is_included(self, entry->path);
}

static void show(runner *self, size_t index, cli_totals *totals) {
  const cli_entry *entry = &self->entries.items[index];
  result *done = &self->results[index];
  if (done->replacement &&
      !mdl_bytes_save(done->replacement, entry->path, &self->args.options, done->diags)) {
    done->status = CLI_FAILED;
    done->size = 0;
  }
  if (!entry->found && self->batch->hands_over &&
      self->batch->hands_over(self->batch->user, entry->path, done->status)) {
    return;
  }
  if (is_skipped(self, entry, done)) {
    totals->skipped++;
    return;
  }
  if (self->batch->report) {
    self->batch->report(self->batch->user, cli_label(&self->args, entry->path), done->status,
                        done->diags);
  }
  for (size_t i = 0; !self->batch->report && i < mdl_diags_count(done->diags); i++) {
    cli_print_diag(mdl_diags_get(done->diags, i));
  }
  const bool written = !done->size || cli_emit(done->text, done->size, false) == CLI_OK;
  const cli_status status = written ? done->status : CLI_FAILED;
  totals->files++;
  totals->by_status[status]++;
  totals->status = status > totals->status ? status : totals->status;
}

cli_totals cli_run_batch(const cli_args *args, const cli_batch *batch) {
  runner self = {.batch = batch,
                 .args = *args,
                 .entries = cli_list_models(args),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .progressed = PTHREAD_COND_INITIALIZER};
  const size_t count = self.entries.count;
  const uint64_t cores = mdl_thread_count(&args->options);
  const size_t wanted = count < 2 ? 0 : count < cores ? count : (size_t)cores;
  if (wanted) {
    self.args.options.threads = cores / wanted;
    self.args.options.progress = NULL;
  }
  self.results = memset(cli_allocate(NULL, count, sizeof(result)), 0, count * sizeof(result));
  pthread_t *threads = cli_allocate(NULL, wanted, sizeof *threads);
  const size_t workers = start_workers(&self, threads, wanted);
  cli_totals totals = {.status = self.entries.failed ? CLI_FAILED : CLI_OK};
  for (size_t i = 0; i < count; i++) {
    if (workers) {
      await(&self, i);
    } else {
      work_on(&self, i);
    }
    show(&self, i, &totals);
    mdl_diags_free(self.results[i].diags);
    mdl_bytes_free(self.results[i].replacement);
    free(self.results[i].text);
  }
  for (size_t i = 0; i < workers; i++) {
    (void)pthread_join(threads[i], NULL);
  }
  free(threads);
  free(self.results);
  cli_file_set_free(&self.included);
  cli_entries_free(&self.entries);
  return totals;
}

void cli_end_summary(FILE *stream, const cli_totals *totals) {
  if (totals->skipped) {
    (void)fprintf(stream, "; %zu skipped, as not models", totals->skipped);
  }
  (void)fputc('\n', stream);
}
