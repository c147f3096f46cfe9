// The defaults of the options, and checks against their limits.
#define _GNU_SOURCE  // for sched_getaffinity, where there is one
#include "base/context.h"

#include <inttypes.h>
#include <sched.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

// Running out below this costs too little time to be worth a system call.
enum { WORTH_ASKING = 64 << 20 };

static const mdl_options defaults = {
    .max_memory = UINT64_C(16) << 30,
    // Offsets into a text fit in 32 bits, and lengths in an int.
    .max_file_size = INT32_MAX,
    // Five times what MuJoCo can read. It leaves recursion 400 bytes a level on a 1 MB stack.
    .max_depth = 2500,
    .max_file_depth = 64,
    .max_includes = 10000,
    // Over seventy for each of the most bodies that MuJoCo takes.
    .max_elements = UINT64_C(5) * 1000 * 1000,
    // A texture of 16384 by 16384 pixels, the largest that graphics cards commonly take.
    .max_asset_size = UINT64_C(1) << 28,
    // Meshes and XML shrink to a tenth at best; runs of one byte to a thousandth.
    .max_expansion = 100,
};

static uint64_t usable_cores(void) {
#ifdef CPU_COUNT
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) {
    return (uint64_t)CPU_COUNT(&allowed);
  }
#endif
  const long online = sysconf(_SC_NPROCESSORS_ONLN);
  return online > 0 ? (uint64_t)online : 1;
}

static void fill(uint64_t *value, uint64_t fallback) { *value = *value ? *value : fallback; }

mdl_options mdl_options_resolve(const mdl_options *given) {
  mdl_options options = {0};
  if (given) {
    // Honour the limits of a caller who zeroed the struct and forgot MDL_OPTIONS_INIT. It may
    // have been built against release 0.1, whose struct ended before `release`.
    const size_t size = given->size ? given->size : offsetof(mdl_options, release);
    memcpy(&options, given, size < sizeof options ? size : sizeof options);
  }
  options.size = sizeof options;
  if (!options.threads) {
    options.threads = usable_cores();
  }
  fill(&options.max_memory, defaults.max_memory);
  fill(&options.max_file_size, defaults.max_file_size);
  fill(&options.max_depth, defaults.max_depth);
  fill(&options.max_file_depth, defaults.max_file_depth);
  fill(&options.max_includes, defaults.max_includes);
  fill(&options.max_elements, defaults.max_elements);
  fill(&options.max_asset_size, defaults.max_asset_size);
  fill(&options.max_expansion, defaults.max_expansion);
  fill(&options.release, mdl_release_default());
  return options;
}

bool mdl_within_limit(const mdl_context *context, mdl_loc loc, uint64_t amount, const char *what,
                      uint64_t limit, const char *option) {
  if (amount <= limit) {
    return true;
  }
  mdl_report(context->diags, MDL_E_LIMIT, loc,
             "%" PRIu64 " %s are more than the limit of %" PRIu64 " (%s)", amount, what, limit,
             option);
  enum { FLAG_SIZE = 32 };
  char flag[FLAG_SIZE];
  (void)snprintf(flag, sizeof flag, "--%s", option);
  for (char *joint = strchr(flag, '_'); joint; joint = strchr(joint, '_')) {
    *joint = '-';
  }
  mdl_hint(context->diags, "if this size is intended, raise %s (%s)", option, flag);
  return false;
}

bool mdl_within_memory(const mdl_context *context, mdl_loc loc, double bytes, const char *what) {
  const uint64_t needed = mdl_amount(bytes);
  if (!mdl_within_limit(context, loc, needed, what, context->options->max_memory, "max_memory")) {
    return false;
  }
  struct rlimit space;
  if (needed < WORTH_ASKING || getrlimit(RLIMIT_AS, &space) != 0 ||
      space.rlim_cur == RLIM_INFINITY || needed <= space.rlim_cur) {
    return true;
  }
  return mdl_report(context->diags, MDL_E_NO_MEMORY, loc,
                    "%" PRIu64 " %s are more than the %" PRIu64
                    " that the system allows this process (ulimit -v), which is below max_memory",
                    needed, what, (uint64_t)space.rlim_cur);
}

uint64_t mdl_thread_count(const mdl_options *options) {
  return mdl_options_resolve(options).threads;
}
