// Independent jobs on all cores. The outermost call owns the threads; nested calls post their jobs
// to the same pool.
#include "base/parallel.h"

#include <pthread.h>

#include "base/scratch_diags.h"

enum {
  MAX_WORKERS = 63,
  WORKER_STACK_SIZE = 8 << 20,  // as a main thread has; some C libraries give far less
};

// The jobs of one call. In a pool, its mutex guards `next`, `started`, `finished` and `failed`.
typedef struct batch {
  struct batch *next;
  mdl_context context;
  mdl_job *job;
  void *shared;
  mdl_diags **reports;  // by job; NULL where there is nothing to report
  size_t count;
  size_t started;
  size_t finished;
  size_t depth;  // 1 for the outermost call
  bool failed;
} batch;

typedef struct thread_pool {
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  batch *batches;  // newest first
  pthread_t workers[MAX_WORKERS];
  size_t worker_count;
  size_t worker_limit;
  size_t idle;
  bool closing;
} thread_pool;

// What the jobs of one batch see of the threads.
struct mdl_pool {
  thread_pool *threads;
  size_t depth;
};

// `*spare` is an empty list that the calling thread keeps between jobs, or NULL.
static bool run_job(const batch *jobs, size_t index, mdl_diags **spare) {
  mdl_context context = jobs->context;
  context.diags = *spare ? *spare : mdl_scratch_diags(context.heap);
  if (!context.diags) {
    return false;
  }
  const bool ok = jobs->job(&context, jobs->shared, index);
  const bool silent = mdl_diags_count(context.diags) == 0;
  jobs->reports[index] = silent ? NULL : context.diags;
  *spare = silent ? context.diags : NULL;
  return ok;
}

// A thread that waits for `own` takes only its jobs and more deeply nested ones, which bounds its
// stack. A worker has no batch of its own.
static batch *find_work(const thread_pool *threads, batch *own) {
  if (own && own->started < own->count) {
    return own;
  }
  for (batch *jobs = threads->batches; jobs; jobs = jobs->next) {
    if (jobs->started < jobs->count && (!own || jobs->depth > own->depth)) {
      return jobs;
    }
  }
  return NULL;
}

// Called, and returns, with the mutex held.
static void work(thread_pool *threads, batch *own) {
  mdl_diags *spare = NULL;
  while (own ? own->finished < own->count : !threads->closing) {
    batch *jobs = find_work(threads, own);
    if (!jobs) {
      threads->idle++;
      pthread_cond_wait(&threads->changed, &threads->mutex);
      threads->idle--;
      continue;
    }
    const size_t index = jobs->started++;
    pthread_mutex_unlock(&threads->mutex);
    const bool ok = run_job(jobs, index, &spare);
    pthread_mutex_lock(&threads->mutex);
    jobs->failed = jobs->failed || !ok;
    if (++jobs->finished == jobs->count) {
      pthread_cond_broadcast(&threads->changed);
    }
  }
  mdl_diags_free(spare);
}

static void *worker_main(void *argument) {
  thread_pool *threads = argument;
  pthread_mutex_lock(&threads->mutex);
  work(threads, NULL);
  pthread_mutex_unlock(&threads->mutex);
  return NULL;
}

// When a thread cannot start, those that exist do all the work.
static void start_workers(thread_pool *threads, size_t wanted) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) {
    return;
  }
  (void)pthread_attr_setstacksize(&attributes, WORKER_STACK_SIZE);
  for (size_t i = threads->idle; i < wanted && threads->worker_count < threads->worker_limit; i++) {
    pthread_t *worker = &threads->workers[threads->worker_count];
    if (pthread_create(worker, &attributes, worker_main, threads) == 0) {
      threads->worker_count++;
    } else {
      threads->worker_limit = threads->worker_count;
    }
  }
  (void)pthread_attr_destroy(&attributes);
}

static void run_in_pool(const mdl_pool *outer, batch *jobs) {
  thread_pool *threads = outer->threads;
  mdl_pool inner = {threads, outer->depth + 1};
  jobs->context.pool = &inner;
  jobs->depth = inner.depth;
  pthread_mutex_lock(&threads->mutex);
  jobs->next = threads->batches;
  threads->batches = jobs;
  pthread_cond_broadcast(&threads->changed);
  start_workers(threads, jobs->count - 1);
  work(threads, jobs);
  batch **link = &threads->batches;
  while (*link != jobs) {
    link = &(*link)->next;
  }
  *link = jobs->next;
  pthread_mutex_unlock(&threads->mutex);
  jobs->context.pool = NULL;
}

static void run_in_new_pool(batch *jobs) {
  const uint64_t others = jobs->context.options->threads - 1;
  thread_pool threads = {.mutex = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .worker_limit = others < MAX_WORKERS ? (size_t)others : MAX_WORKERS};
  run_in_pool(&(mdl_pool){.threads = &threads}, jobs);
  pthread_mutex_lock(&threads.mutex);
  threads.closing = true;
  pthread_cond_broadcast(&threads.changed);
  pthread_mutex_unlock(&threads.mutex);
  for (size_t i = 0; i < threads.worker_count; i++) {
    pthread_join(threads.workers[i], NULL);
  }
  pthread_cond_destroy(&threads.changed);
  pthread_mutex_destroy(&threads.mutex);
}

static void run_here(batch *jobs) {
  mdl_diags *spare = NULL;
  for (size_t i = 0; i < jobs->count; i++) {
    jobs->failed = !run_job(jobs, i, &spare) || jobs->failed;
  }
  mdl_diags_free(spare);
}

bool mdl_parallel(const mdl_context *context, size_t count, mdl_job *job, void *shared) {
  if (count == 0) {
    return true;
  }
  batch jobs = {.context = *context, .job = job, .shared = shared, .count = count};
  jobs.reports = mdl_heap_array(context->heap, count, sizeof(mdl_diags *));
  if (!jobs.reports) {
    return false;
  }
  if (count == 1 || context->options->threads <= 1) {
    run_here(&jobs);
  } else if (context->pool) {
    run_in_pool(context->pool, &jobs);
  } else {
    run_in_new_pool(&jobs);
  }
  for (size_t i = 0; i < count; i++) {
    mdl_diags_take(context->diags, jobs.reports[i]);
    mdl_diags_free(jobs.reports[i]);
  }
  mdl_heap_free(context->heap, jobs.reports);
  return !jobs.failed;
}

bool mdl_parallel_if(bool worthwhile, const mdl_context *context, size_t count, mdl_job *job,
                     void *shared) {
  if (worthwhile) {
    return mdl_parallel(context, count, job, shared);
  }
  bool ok = true;
  for (size_t i = 0; i < count; i++) {
    ok = job(context, shared, i) && ok;
  }
  return ok;
}
