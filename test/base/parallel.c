// Jobs on several threads.
#include "base/parallel.h"

#include <pthread.h>
#include <stdatomic.h>

#include "support/allocator.h"
#include "support/env.h"

enum { FAN_OUT = 12 };

typedef struct tally {
  _Atomic int runs[FAN_OUT][FAN_OUT];
  pthread_t threads[FAN_OUT][FAN_OUT];
} tally;

typedef struct row {
  tally *seen;
  size_t index;
} row;

static bool visit_cell(const mdl_context *context, void *shared, size_t index) {
  const row *parent = shared;
  parent->seen->runs[parent->index][index]++;
  parent->seen->threads[parent->index][index] = pthread_self();
  const bool own_list = mdl_diags_count(context->diags) == 0;
  return (own_list && index != parent->index) ||
         mdl_report(context->diags, MDL_E_IO, (mdl_loc){0}, "%zu %zu", parent->index, index);
}

static bool visit_row(const mdl_context *context, void *shared, size_t index) {
  return mdl_parallel(context, FAN_OUT, visit_cell, &(row){shared, index});
}

static size_t count_threads(const tally *seen) {
  pthread_t distinct[FAN_OUT * FAN_OUT];
  size_t count = 0;
  for (size_t i = 0; i < MDL_COUNT_OF(distinct); i++) {
    distinct[count] = seen->threads[i / FAN_OUT][i % FAN_OUT];
    size_t first = 0;
    while (first < count && !pthread_equal(distinct[first], distinct[count])) {
      first++;
    }
    count += first == count;
  }
  return count;
}

static const uint64_t thread_counts[] = {1, 2, 5, 1000};

LOOP_TEST(nested_jobs_run_once_and_report_in_order, MDL_COUNT_OF(thread_counts)) {
  test_env *env = test_env_new(NULL);
  env->options.threads = thread_counts[_i];
  tally seen = {0};
  ck_assert(!mdl_parallel(&env->context, FAN_OUT, visit_row, &seen));
  ASSERT_DIAG_COUNT(env->diags, FAN_OUT);
  for (size_t i = 0; i < FAN_OUT; i++) {
    ck_assert_str_eq(mdl_diags_get(env->diags, i)->message,
                     mdl_arena_format(&env->arena, "%zu %zu", i, i));
    for (size_t j = 0; j < FAN_OUT; j++) {
      ck_assert_int_eq(seen.runs[i][j], 1);
    }
  }
  ck_assert_uint_le(count_threads(&seen), thread_counts[_i]);
  test_env_free(env);
}

static bool meet(const mdl_context *context, void *barrier, size_t index) {
  (void)context;
  (void)index;
  const int status = pthread_barrier_wait(barrier);
  return status == 0 || status == PTHREAD_BARRIER_SERIAL_THREAD;
}

static bool arrange_meeting(const mdl_context *context, void *barrier, size_t index) {
  return index == 0 || mdl_parallel(context, 3, meet, barrier);
}

// The three inner jobs end only if all three threads take one, the outermost caller included.
TEST(every_idle_thread_helps_a_nested_call) {
  test_env *env = test_env_new(NULL);
  env->options.threads = 3;
  pthread_barrier_t barrier;
  ck_assert_int_eq(pthread_barrier_init(&barrier, NULL, 3), 0);
  for (int round = 0; round < 50; round++) {
    ck_assert(mdl_parallel(&env->context, 2, arrange_meeting, &barrier));
  }
  ck_assert_int_eq(pthread_barrier_destroy(&barrier), 0);
  test_env_free(env);
}

static bool report_around_rows(const mdl_context *context, void *seen) {
  mdl_background *rows = mdl_background_start(true, context, FAN_OUT - 1, visit_row, seen);
  const bool last_ok = visit_row(context, seen, FAN_OUT - 1);
  return mdl_background_finish(rows) || last_ok;
}

LOOP_TEST(background_jobs_report_when_they_are_finished, MDL_COUNT_OF(thread_counts)) {
  test_env *env = test_env_new(NULL);
  env->options.threads = thread_counts[_i];
  tally seen = {0};
  ck_assert(!mdl_with_threads(&env->context, report_around_rows, &seen));
  ASSERT_DIAG_COUNT(env->diags, FAN_OUT);
  for (size_t i = 0; i < FAN_OUT; i++) {
    ck_assert_str_eq(mdl_diags_get(env->diags, (i + 1) % FAN_OUT)->message,
                     mdl_arena_format(&env->arena, "%zu %zu", i, i));
    for (size_t j = 0; j < FAN_OUT; j++) {
      ck_assert_int_eq(seen.runs[i][j], 1);
    }
  }
  ck_assert_uint_le(count_threads(&seen), thread_counts[_i]);
  test_env_free(env);
}

static bool meet_background(const mdl_context *context, void *barrier) {
  mdl_background *other = mdl_background_start(true, context, 1, meet, barrier);
  return meet(context, barrier, 0) && mdl_background_finish(other);
}

TEST(a_background_job_runs_beside_its_caller) {
  test_env *env = test_env_new(NULL);
  env->options.threads = 2;
  pthread_barrier_t barrier;
  ck_assert_int_eq(pthread_barrier_init(&barrier, NULL, 2), 0);
  ck_assert(mdl_with_threads(&env->context, meet_background, &barrier));
  ck_assert_int_eq(pthread_barrier_destroy(&barrier), 0);
  test_env_free(env);
}

static bool allocate_once(const mdl_context *context, void *shared, size_t index) {
  (void)shared;
  void *block = mdl_heap_raw(context->heap, index, 1);
  mdl_heap_free(context->heap, block);
  return block != NULL;
}

static bool allocate_in_background(const mdl_context *context, void *user) {
  mdl_background *jobs = mdl_background_start(true, context, 8, allocate_once, user);
  return jobs && mdl_background_finish(jobs);
}

static bool allocate_in_jobs(const mdl_options *options, void *user) {
  test_env *env = test_env_new(options);
  env->options.threads = 3;
  const bool ok = mdl_parallel(&env->context, 0, allocate_once, user) &&
                  mdl_parallel(&env->context, 8, allocate_once, user) &&
                  mdl_with_threads(&env->context, allocate_in_background, user);
  test_env_free(env);
  return ok;
}

TEST(a_refusal_in_any_job_fails_the_call) { test_each_allocation(allocate_in_jobs, NULL); }
