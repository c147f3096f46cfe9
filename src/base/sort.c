// A stable merge sort over runs sorted by insertion.
#include "base/sort.h"

#include <stdint.h>
#include <string.h>

enum { RUN_LENGTH = 8, STACK_SCRATCH_SIZE = 2048 };

// Each common item size gets its own copy of the loops, in which memcpy is a plain move.
#define SPECIALISED static inline __attribute__((always_inline))

typedef struct sorter {
  mdl_sort_order *order;
  void *user;
  char *scratch;
} sorter;

SPECIALISED void sort_run(sorter by, char *first, const char *end, size_t size) {
  for (char *item = first + size; item < end; item += size) {
    if (by.order(item - size, item, by.user) <= 0) {
      continue;
    }
    memcpy(by.scratch, item, size);
    char *gap = item;
    do {
      memcpy(gap, gap - size, size);
      gap -= size;
    } while (gap > first && by.order(gap - size, by.scratch, by.user) > 0);
    memcpy(gap, by.scratch, size);
  }
}

// From the back, with the right run set aside: it is never the longer one.
SPECIALISED void merge(sorter by, char *first, char *middle, char *end, size_t size) {
  if (by.order(middle - size, middle, by.user) <= 0) {
    return;
  }
  memcpy(by.scratch, middle, (size_t)(end - middle));
  const char *left = middle;
  const char *right = by.scratch + (end - middle);
  while (left > first && right > by.scratch) {
    const size_t from_left = by.order(left - size, right - size, by.user) > 0 ? size : 0;
    left -= from_left;
    right -= size - from_left;
    end -= size;
    memcpy(end, from_left ? left : right, size);
  }
  memcpy(first, by.scratch, (size_t)(right - by.scratch));
}

SPECIALISED void sort_items(sorter by, char *items, size_t count, size_t size) {
  const size_t total = count * size;
  const size_t run = RUN_LENGTH * size;
  for (size_t at = 0; at < total; at += run) {
    sort_run(by, items + at, items + (total - at < run ? total : at + run), size);
  }
  for (size_t width = run; width < total; width *= 2) {
    for (size_t at = 0; at + width < total; at += 2 * width) {
      const size_t end = total - at < 2 * width ? total : at + 2 * width;
      merge(by, items + at, items + at + width, items + end, size);
    }
  }
}

bool mdl_sort(mdl_heap *heap, void *items, size_t count, size_t item_size, mdl_sort_order *order,
              void *user) {
  if (count < 2) {
    return true;
  }
  _Alignas(max_align_t) char nearby[STACK_SCRATCH_SIZE];
  const bool small = count / 2 * item_size <= sizeof nearby;
  const sorter by = {order, user, small ? nearby : mdl_heap_raw(heap, count / 2, item_size)};
  if (!by.scratch) {
    return false;
  }
  if (item_size == sizeof(uint32_t)) {
    sort_items(by, items, count, sizeof(uint32_t));
  } else if (item_size == sizeof(uint64_t)) {
    sort_items(by, items, count, sizeof(uint64_t));
  } else if (item_size == 2 * sizeof(uint64_t)) {
    sort_items(by, items, count, 2 * sizeof(uint64_t));
  } else {
    sort_items(by, items, count, item_size);
  }
  if (!small) {
    mdl_heap_free(heap, by.scratch);
  }
  return true;
}
