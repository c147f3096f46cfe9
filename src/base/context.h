// What every stage needs from its caller.
#ifndef MDL_BASE_CONTEXT_H
#define MDL_BASE_CONTEXT_H

#include "base/arena.h"
#include "base/diag.h"
#include "base/heap.h"
#include "libmodel/options.h"
#include "libmodel/releases.h"

typedef struct mdl_pool mdl_pool;

typedef struct mdl_context {
  const mdl_options *options;  // with every default filled in
  mdl_heap *heap;
  mdl_diags *diags;  // never NULL
  mdl_pool *pool;    // the threads of an enclosing call from parallel.h, or NULL
} mdl_context;

// A full-size copy of `given`, which may be NULL or from an older header, with defaults filled in.
mdl_options mdl_options_resolve(const mdl_options *given);

static inline mdl_release mdl_release_of(const mdl_context *context) {
  return (mdl_release)context->options->release;
}

static inline void mdl_stage_ended(const mdl_context *context, const char *stage) {
  const mdl_observer *observer = context->options->observer;
  if (observer) {
    observer->stage_ended(observer->user, stage);
  }
}

// Whether `amount` is within `limit`; if not, report it. `what` reads as "mesh 'm' has %d
// vertices" would: pass "vertices". `option` is the member of mdl_options that sets the limit.
bool mdl_within_limit(const mdl_context *context, mdl_loc loc, uint64_t amount, const char *what,
                      uint64_t limit, const char *option);

// A forecast, which is real so that products cannot overflow, as an amount for mdl_within_limit.
static inline uint64_t mdl_amount(double forecast) {
  return forecast < (double)UINT64_MAX ? (uint64_t)forecast : UINT64_MAX;
}

// Whether `bytes`, the least that some work will need, are within max_memory and the address space
// of the process; if not, report it. `what` reads as "bytes of flexes".
bool mdl_within_memory(const mdl_context *context, mdl_loc loc, double bytes, const char *what);

#endif
