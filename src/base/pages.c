// Linux's transparent huge pages. A block may be unmapped alone, so no free list is needed.
#define _DEFAULT_SOURCE  // for madvise
#include "base/pages.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

#ifdef MADV_HUGEPAGE

enum { STRETCH_SIZE = 32 << 20 };  // of addresses only

static size_t round_up(size_t size, size_t unit) { return size + -size % unit; }

static size_t whole_pages(size_t size) { return round_up(size, (size_t)sysconf(_SC_PAGESIZE)); }

static void advise_huge_pages(void *block, size_t size, int advice) {
  const size_t skipped = -(uintptr_t)block % MDL_HUGE_PAGE_SIZE;
  if (block && size >= skipped + MDL_HUGE_PAGE_SIZE) {
    const size_t pages = (size - skipped) / MDL_HUGE_PAGE_SIZE;
    (void)madvise((char *)block + skipped, pages * MDL_HUGE_PAGE_SIZE, advice);
  }
}

void *mdl_prefer_huge_pages(void *block, size_t size) {
  advise_huge_pages(block, size, MADV_HUGEPAGE);
  return block;
}

void mdl_discard_huge_pages(void *block, size_t size) {
  advise_huge_pages(block, size, MADV_DONTNEED);
}

void mdl_pages_release(void *block, size_t size) {
  if (size) {
    (void)munmap(block, whole_pages(size));
  }
}

// Of the addresses that the system gives, keep those that start and end with a huge page.
static mdl_pages map_stretch(size_t least) {
  const size_t size = round_up(least > STRETCH_SIZE ? least : STRETCH_SIZE, MDL_HUGE_PAGE_SIZE);
  char *start = mmap(NULL, size + MDL_HUGE_PAGE_SIZE, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (start == MAP_FAILED) {
    return (mdl_pages){0};
  }
  const size_t skipped = -(uintptr_t)start % MDL_HUGE_PAGE_SIZE;
  mdl_pages_release(start, skipped);
  mdl_pages_release(start + skipped + size, MDL_HUGE_PAGE_SIZE - skipped);
  return (mdl_pages){mdl_prefer_huge_pages(start + skipped, size), start + skipped + size};
}

void *mdl_pages_take(mdl_pages *pages, size_t size) {
  size = whole_pages(size);
  if (!pages->next || size > (size_t)(pages->end - pages->next)) {
    mdl_pages_close(pages);
    *pages = map_stretch(size);
  }
  char *block = pages->next;
  pages->next = block ? block + size : NULL;
  return block;
}

void mdl_pages_close(mdl_pages *pages) {
  if (pages->next) {
    mdl_pages_release(pages->next, (size_t)(pages->end - pages->next));
  }
  *pages = (mdl_pages){0};
}

#else

void *mdl_prefer_huge_pages(void *block, size_t size) {
  (void)size;
  return block;
}

void *mdl_pages_take(mdl_pages *pages, size_t size) {
  (void)pages;
  (void)size;
  return NULL;
}

void mdl_pages_release(void *block, size_t size) {
  (void)block;
  (void)size;
}

void mdl_discard_huge_pages(void *block, size_t size) {
  (void)block;
  (void)size;
}

void mdl_pages_close(mdl_pages *pages) { (void)pages; }

#endif
