// Independent jobs on all cores.
#ifndef MDL_BASE_PARALLEL_H
#define MDL_BASE_PARALLEL_H

#include <stdbool.h>
#include <stddef.h>

#include "base/context.h"

// A job reports to `context->diags`, which is its own, and returns whether it succeeded.
typedef bool mdl_job(const mdl_context *context, void *shared, size_t index);

// Run jobs 0 to `count` - 1, handed out in that order, and wait for all. Their diagnostics are
// appended in the same order, so nothing depends on the thread count. A job may call this again
// with its context; idle threads then help. True when every job succeeded.
bool mdl_parallel(const mdl_context *context, size_t count, mdl_job *job, void *shared);

// For jobs that may be too small for a thread: unless `worthwhile`, they run in turn on this one.
bool mdl_parallel_if(bool worthwhile, const mdl_context *context, size_t count, mdl_job *job,
                     void *shared);

// Call `task` with a context whose calls of mdl_parallel share their threads, and return what it
// does. Threads start only when there are jobs for them.
typedef bool mdl_task(const mdl_context *context, void *user);
bool mdl_with_threads(const mdl_context *context, mdl_task *task, void *user);

// Jobs that other threads work on while the caller goes on with something else.
typedef struct mdl_background mdl_background;

// As mdl_parallel_if, but without waiting. Outside mdl_with_threads, or unless `worthwhile`, the
// jobs wait for mdl_background_finish. NULL when memory is refused.
mdl_background *mdl_background_start(bool worthwhile, const mdl_context *context, size_t count,
                                     mdl_job *job, void *shared);

// Help with the jobs that are left, append their diagnostics, and free `background`. Call it once
// in any case, in the task that started them. True when every job succeeded.
bool mdl_background_finish(mdl_background *background);

#endif
