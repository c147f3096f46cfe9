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
  OWN_MAPPING_SIZE = 4 << 20,  // larger blocks go back to the system when freed
  RESERVE_SIZE = 256 << 20,    // of addresses only
  LARGE_FILE_SIZE = 32 << 20,
  USUAL_PADDING = 128 << 10,
  FIRST_BLOCK_SIZE = USUAL_PADDING + (16 << 10),  // more than the heap can have to spare
};

// Page faults are costly; docs/performance.md has the figure. So all threads share one heap, which
// keeps what is freed. It is made to grow once, by a large padding, and sbrk tells where that range
// ends, so that it can be put on huge pages.
void cli_tune_memory(void) {
  static void *volatile filler;
  (void)mallopt(M_ARENA_MAX, 1);
  (void)mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_SIZE);
  (void)mallopt(M_TRIM_THRESHOLD, INT_MAX);
  (void)mallopt(M_TOP_PAD, RESERVE_SIZE);
  char *start = filler = malloc(FIRST_BLOCK_SIZE);
  (void)mallopt(M_TOP_PAD, USUAL_PADDING);
  if (start && (uintptr_t)sbrk(0) - (uintptr_t)start >= RESERVE_SIZE) {
    const size_t gap = FIRST_BLOCK_SIZE + -((uintptr_t)start + FIRST_BLOCK_SIZE) % HUGE_PAGE_SIZE;
    (void)madvise(start + gap, RESERVE_SIZE - 2 * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
    // An untouched block fills the way there, so that even the first bytes lie on a huge page.
    filler = realloc(filler, gap);
  }
}

void cli_make_room(size_t size) {
  if (size >= LARGE_FILE_SIZE) {
    (void)malloc_trim(0);
  }
}

#else

void cli_tune_memory(void) {}

void cli_make_room(size_t size) { (void)size; }

#endif
