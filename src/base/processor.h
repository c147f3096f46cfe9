// Instructions that only some processors have. Code that uses them has a twin that does not, and
// both give the same bits.
#ifndef MDL_BASE_PROCESSOR_H
#define MDL_BASE_PROCESSOR_H

#include <stdbool.h>

#ifdef __x86_64__

// Marks a function that may be called only if mdl_has_avx2().
#define MDL_AVX2 __attribute__((target("avx2")))

static inline bool mdl_has_avx2(void) { return __builtin_cpu_supports("avx2"); }

#else

#define MDL_AVX2

static inline bool mdl_has_avx2(void) { return false; }

#endif

#endif
