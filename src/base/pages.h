// Memory straight from the system, on huge pages. A fresh ordinary page costs several times as much
// for each byte, and blocks from malloc are mostly too small to fill a huge one.
#ifndef MDL_BASE_PAGES_H
#define MDL_BASE_PAGES_H

#include <stddef.h>

enum { MDL_HUGE_PAGE_SIZE = 2 << 20 };

// Addresses from which blocks are cut one after another, so that they share huge pages. All zero is
// an empty one. One thread at a time may use it.
typedef struct mdl_pages {
  char *next;
  char *end;
} mdl_pages;

// A zeroed block, which is not touched. NULL where the system has no huge pages, or refuses.
void *mdl_pages_take(mdl_pages *pages, size_t size);

// Give one block back to the system, from any thread.
void mdl_pages_release(void *block, size_t size);

// Give back the addresses that were not taken. Blocks stay.
void mdl_pages_close(mdl_pages *pages);

// Ask for huge pages wherever they lie wholly inside `block`, which may be NULL, and return it.
void *mdl_prefer_huge_pages(void *block, size_t size);

// Give the system the huge pages that lie wholly inside `block`. They read as zeros afterwards.
void mdl_discard_huge_pages(void *block, size_t size);

#endif
