// Starting a thread so that it runs beside its maker at once.
#ifndef MDL_BASE_THREAD_H
#define MDL_BASE_THREAD_H

#include <pthread.h>
#include <stdbool.h>

// Set `run` and `user`. It stays in place until the thread is joined.
typedef struct mdl_thread {
  void (*run)(void *user);
  void *user;
  pthread_t id;
  int avoided_core;  // where its maker ran, or -1
} mdl_thread;

// False if the system refuses.
bool mdl_thread_start(mdl_thread *thread);

#endif
