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

#if defined(__GLIBC__) && defined(__linux__)
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static void note_cores(void *cores) { (void)sched_getaffinity(0, sizeof(cpu_set_t), cores); }

static void assert_inherited(const cpu_set_t *own) {
  ck_assert_int_eq(sched_setaffinity(0, sizeof *own, own), 0);
  cpu_set_t seen = {0};
  mdl_thread thread = {.run = note_cores, .user = &seen};
  ck_assert(mdl_thread_start(&thread));
  pthread_join(thread.id, NULL);
  ck_assert_int_eq(thread.avoided_core >= 0, CPU_COUNT(own) > 1 && prctl(PR_GET_SECCOMP) == 0);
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

static bool starts_where_choosing_cores_kills(void) {
  struct sock_filter steps[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_sched_setaffinity, 0, 1),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)};
  const struct sock_fprog filter = {sizeof steps / sizeof *steps, steps};
  (void)prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L);
  (void)prctl(PR_SET_SECCOMP, (long)SECCOMP_MODE_FILTER, &filter);  // an emulator has no filters
  pthread_t seen;
  mdl_thread thread = {.run = note_thread, .user = &seen};
  return mdl_thread_start(&thread) && pthread_join(thread.id, NULL) == 0;
}

TEST(a_sandbox_is_not_provoked) {
  const pid_t child = fork();
  if (child == 0) {
    _exit(!starts_where_choosing_cores_kills());
  }
  int status = -1;
  ck_assert_int_eq(waitpid(child, &status, 0), child);
  ck_assert_int_eq(status, 0);
}
#endif
