// Independent jobs on all cores. The outermost call owns the threads; nested calls post their jobs
// to the same pool.
#include "base/parallel.h"

#include <pthread.h>

#include "base/scratch_diags.h"
#include "base/thread.h"

enum { MAX_WORKERS = 63 };

// What the jobs of one batch see of the threads.
struct mdl_pool {
  struct thread_pool *threads;
  size_t depth;  // 1 for the outermost call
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
  struct mdl_pool pool;  // what its jobs see; no threads unless it is posted
  bool in_background;
  bool failed;
} batch;

struct mdl_background {
  batch jobs;
};

typedef struct thread_pool {
  pthread_mutex_t mutex;
  pthread_cond_t changed;
  batch *batches;  // newest first
  mdl_thread workers[MAX_WORKERS];
  size_t worker_count;
  size_t worker_limit;
  size_t idle;
  bool closing;
} thread_pool;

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
// stack. A worker has no batch of its own, and prefers the background: the caller is at work on the
// other jobs already, and they are best left to fill the time at the end.
static batch *find_work(const thread_pool *threads, batch *own) {
  if (own && own->started < own->count) {
    return own;
  }
  batch *found = NULL;
  for (batch *jobs = threads->batches; jobs; jobs = jobs->next) {
    if (jobs->started < jobs->count && (!own || jobs->pool.depth > own->pool.depth) &&
        (!found || jobs->in_background)) {
      found = jobs;
    }
  }
  return found;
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

static void worker_main(void *argument) {
  thread_pool *threads = argument;
  pthread_mutex_lock(&threads->mutex);
  work(threads, NULL);
  pthread_mutex_unlock(&threads->mutex);
}

// When a thread cannot start, those that exist do all the work.
static void start_workers(thread_pool *threads, size_t wanted) {
  for (size_t i = threads->idle; i < wanted && threads->worker_count < threads->worker_limit; i++) {
    mdl_thread *worker = &threads->workers[threads->worker_count];
    *worker = (mdl_thread){.run = worker_main, .user = threads};
    if (mdl_thread_start(worker)) {
      threads->worker_count++;
    } else {
      threads->worker_limit = threads->worker_count;
    }
  }
}

static void post(const mdl_pool *outer, batch *jobs) {
  thread_pool *threads = outer->threads;
  jobs->pool = (mdl_pool){threads, outer->depth + 1};
  jobs->context.pool = &jobs->pool;
  pthread_mutex_lock(&threads->mutex);
  jobs->next = threads->batches;
  threads->batches = jobs;
  pthread_cond_broadcast(&threads->changed);
  start_workers(threads, jobs->count - !jobs->in_background);
  pthread_mutex_unlock(&threads->mutex);
}

static void help_and_wait(batch *jobs) {
  thread_pool *threads = jobs->pool.threads;
  pthread_mutex_lock(&threads->mutex);
  work(threads, jobs);
  batch **link = &threads->batches;
  while (*link != jobs) {
    link = &(*link)->next;
  }
  *link = jobs->next;
  pthread_mutex_unlock(&threads->mutex);
}

bool mdl_with_threads(const mdl_context *context, mdl_task *task, void *user) {
  if (context->pool || context->options->threads <= 1) {
    return task(context, user);
  }
  const uint64_t others = context->options->threads - 1;
  thread_pool threads = {.mutex = PTHREAD_MUTEX_INITIALIZER,
                         .changed = PTHREAD_COND_INITIALIZER,
                         .worker_limit = others < MAX_WORKERS ? (size_t)others : MAX_WORKERS};
  mdl_pool pool = {.threads = &threads};
  mdl_context inner = *context;
  inner.pool = &pool;
  const bool ok = task(&inner, user);
  pthread_mutex_lock(&threads.mutex);
  threads.closing = true;
  pthread_cond_broadcast(&threads.changed);
  pthread_mutex_unlock(&threads.mutex);
  for (size_t i = 0; i < threads.worker_count; i++) {
    pthread_join(threads.workers[i].id, NULL);
  }
  pthread_cond_destroy(&threads.changed);
  pthread_mutex_destroy(&threads.mutex);
  return ok;
}

static void run_here(batch *jobs) {
  mdl_diags *spare = NULL;
  for (size_t i = 0; i < jobs->count; i++) {
    jobs->failed = !run_job(jobs, i, &spare) || jobs->failed;
  }
  mdl_diags_free(spare);
}

static bool open_batch(batch *jobs, const mdl_context *context, size_t count, mdl_job *job,
                       void *shared) {
  *jobs = (batch){.context = *context, .job = job, .shared = shared, .count = count};
  jobs->reports = mdl_heap_array(context->heap, count, sizeof(mdl_diags *));
  return jobs->reports != NULL;
}

// Its context still has the caller's diagnostics, since each job gets a copy.
static bool close_batch(batch *jobs) {
  if (jobs->pool.threads) {
    help_and_wait(jobs);
  } else {
    run_here(jobs);
  }
  for (size_t i = 0; i < jobs->count; i++) {
    mdl_diags_take(jobs->context.diags, jobs->reports[i]);
    mdl_diags_free(jobs->reports[i]);
  }
  mdl_heap_free(jobs->context.heap, jobs->reports);
  return !jobs->failed;
}

static bool run_in_pool(const mdl_context *context, void *jobs) {
  post(context->pool, jobs);
  return close_batch(jobs);
}

bool mdl_parallel(const mdl_context *context, size_t count, mdl_job *job, void *shared) {
  batch jobs;
  if (count == 0 || !open_batch(&jobs, context, count, job, shared)) {
    return count == 0;
  }
  return count == 1 || context->options->threads <= 1
             ? close_batch(&jobs)
             : mdl_with_threads(context, run_in_pool, &jobs);
}

mdl_background *mdl_background_start(bool worthwhile, const mdl_context *context, size_t count,
                                     mdl_job *job, void *shared) {
  mdl_background *background = mdl_heap_raw(context->heap, 1, sizeof *background);
  if (!background || !open_batch(&background->jobs, context, count, job, shared)) {
    mdl_heap_free(context->heap, background);
    return NULL;
  }
  background->jobs.in_background = true;
  if (worthwhile && context->pool) {
    post(context->pool, &background->jobs);
  }
  return background;
}

bool mdl_background_finish(mdl_background *background) {
  const bool ok = close_batch(&background->jobs);
  mdl_heap_free(background->jobs.context.heap, background);
  return ok;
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
