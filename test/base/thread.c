// Starting threads.
#define _GNU_SOURCE  // for affinity
#include "base/thread.h"

#include <sched.h>

#include "support/test.h"

static void note_thread(void *seen) { *(pthread_t *)seen = pthread_self(); }

TEST(the_work_runs_on_another_thread) {
  pthread_t seen = pthread_self();
  mdl_thread thread = {.run = note_thread, .user = &seen};
  ck_assert(mdl_thread_start(&thread));
  pthread_join(thread.id, NULL);
  ck_assert(!pthread_equal(seen, pthread_self()));
}

#ifdef __GLIBC__
static void note_cores(void *cores) { (void)sched_getaffinity(0, sizeof(cpu_set_t), cores); }

static void assert_inherited(const cpu_set_t *own) {
  ck_assert_int_eq(sched_setaffinity(0, sizeof *own, own), 0);
  cpu_set_t seen = {0};
  mdl_thread thread = {.run = note_cores, .user = &seen};
  ck_assert(mdl_thread_start(&thread));
  pthread_join(thread.id, NULL);
  ck_assert(CPU_EQUAL(&seen, own));
  note_cores(&seen);
  ck_assert(CPU_EQUAL(&seen, own));
}

TEST(a_thread_may_use_exactly_the_cores_of_its_maker) {
  cpu_set_t all;
  note_cores(&all);
  cpu_set_t one = {0};
  CPU_SET(sched_getcpu(), &one);
  assert_inherited(&one);
  assert_inherited(&all);
}
#endif
