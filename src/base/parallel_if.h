// Jobs that are sometimes too small to be worth a thread.
#ifndef MDL_BASE_PARALLEL_IF_H
#define MDL_BASE_PARALLEL_IF_H

#include "base/parallel.h"

// Like mdl_parallel, but unless `worthwhile` the jobs run in turn on this thread.
static inline bool mdl_parallel_if(bool worthwhile, const mdl_context *context, size_t count,
                                   mdl_job *job, void *shared) {
  if (worthwhile) {
    return mdl_parallel(context, count, job, shared);
  }
  bool ok = true;
  for (size_t i = 0; i < count; i++) {
    ok = job(context, shared, i) && ok;
  }
  return ok;
}

#endif
