// In a virtual machine, Linux may leave a new thread on its creator's core for milliseconds while
// another core idles. So a thread starts with that core removed from its affinity, and then adds it
// back itself.
#define _GNU_SOURCE  // for affinity
#include "base/thread.h"

#include <sched.h>

enum { STACK_SIZE = 8 << 20 };  // as a main thread has; some C libraries give far less

#if defined(__GLIBC__) && defined(__linux__)
#include <sys/prctl.h>

// A filter on system calls may kill a process that chooses cores, as systemd's can.
static int avoid_this_core(pthread_attr_t *attributes) {
  const int core = prctl(PR_GET_SECCOMP) == 0 ? sched_getcpu() : -1;
  cpu_set_t cores;
  if (core < 0 || sched_getaffinity(0, sizeof cores, &cores) != 0 || !CPU_ISSET(core, &cores)) {
    return -1;
  }
  CPU_CLR(core, &cores);
  return CPU_COUNT(&cores) && pthread_attr_setaffinity_np(attributes, sizeof cores, &cores) == 0
             ? core
             : -1;
}

static void allow_core(int core) {
  cpu_set_t cores;
  if (core >= 0 && sched_getaffinity(0, sizeof cores, &cores) == 0) {
    CPU_SET(core, &cores);
    (void)sched_setaffinity(0, sizeof cores, &cores);
  }
}

#else

static int avoid_this_core(pthread_attr_t *attributes) {
  (void)attributes;
  return -1;
}

static void allow_core(int core) { (void)core; }

#endif

static void *enter(void *argument) {
  const mdl_thread *thread = argument;
  allow_core(thread->avoided_core);
  thread->run(thread->user);
  return NULL;
}

static bool start(mdl_thread *thread, bool elsewhere) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes) != 0) {
    return false;
  }
  (void)pthread_attr_setstacksize(&attributes, STACK_SIZE);
  thread->avoided_core = elsewhere ? avoid_this_core(&attributes) : -1;
  const bool started = pthread_create(&thread->id, &attributes, enter, thread) == 0;
  (void)pthread_attr_destroy(&attributes);
  return started;
}

// The choice of cores may be refused where a thread is not.
bool mdl_thread_start(mdl_thread *thread) { return start(thread, true) || start(thread, false); }
