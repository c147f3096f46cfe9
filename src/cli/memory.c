// Tuning the C library's allocator for one short run. A library must leave this to its host.
#define _DEFAULT_SOURCE  // for sbrk and madvise
#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli.h"

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

enum {
  HUGE_PAGE_SIZE = 2 << 20,
  SMALL_MODEL_SIZE = 1 << 20,  // stays on ordinary pages
  OWN_MAPPING_SIZE = 4 << 20,  // larger blocks go back to the system when freed
  RESERVE_SIZE = 256 << 20,    // of addresses only
  USUAL_PADDING = 128 << 10,
};

// Page faults are costly for a model with meshes; docs/performance.md has the figure. So all
// threads share one heap, which keeps what is freed. It is made to grow once, by a large padding,
// and sbrk tells where that range lies, so that it can be put on huge pages.
void cli_tune_memory(void) {
  (void)mallopt(M_ARENA_MAX, 1);
  (void)mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_SIZE);
  (void)mallopt(M_TRIM_THRESHOLD, INT_MAX);
  char *start = sbrk(0);
  (void)mallopt(M_TOP_PAD, RESERVE_SIZE);
  void *volatile forces_growth = malloc(SMALL_MODEL_SIZE);
  free(forces_growth);
  (void)mallopt(M_TOP_PAD, USUAL_PADDING);
  if ((uintptr_t)sbrk(0) - (uintptr_t)start >= RESERVE_SIZE) {
    start += SMALL_MODEL_SIZE;
    start += -(uintptr_t)start % HUGE_PAGE_SIZE;
    (void)madvise(start, RESERVE_SIZE - 2 * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
  }
}

#else

void cli_tune_memory(void) {}

#endif
