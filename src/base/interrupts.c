// Blocking the signals with which people and supervisors end a program.
#include "base/interrupts.h"

#include <pthread.h>

#include "base/arena.h"

static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

sigset_t mdl_interrupts_defer(void) {
  sigset_t blocked;
  sigset_t old_mask;
  (void)sigemptyset(&blocked);
  for (size_t i = 0; i < MDL_COUNT_OF(interrupts); i++) {
    (void)sigaddset(&blocked, interrupts[i]);
  }
  (void)pthread_sigmask(SIG_BLOCK, &blocked, &old_mask);
  return old_mask;
}

bool mdl_interrupted(const sigset_t *old_mask) {
  sigset_t pending;
  (void)sigpending(&pending);
  for (size_t i = 0; i < MDL_COUNT_OF(interrupts); i++) {
    struct sigaction action;
    if (sigismember(&pending, interrupts[i]) && !sigismember(old_mask, interrupts[i]) &&
        sigaction(interrupts[i], NULL, &action) == 0 && action.sa_handler == SIG_DFL) {
      return true;
    }
  }
  return false;
}

void mdl_interrupts_resume(const sigset_t *old_mask) {
  (void)pthread_sigmask(SIG_SETMASK, old_mask, NULL);
}
