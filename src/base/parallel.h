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

#endif
