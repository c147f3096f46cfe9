// Stable sorting. The order that qsort gives equal items differs between C libraries.
#ifndef MDL_BASE_SORT_H
#define MDL_BASE_SORT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/heap.h"

// Positive when `a` belongs after `b`; otherwise the two keep their order.
typedef int mdl_sort_order(const void *a, const void *b, void *user);

// A merge sort, linear on sorted input. Large arrays need memory for half of their items; when
// that is refused, return false and leave the items as they were.
bool mdl_sort(mdl_heap *heap, void *items, size_t count, size_t item_size, mdl_sort_order *order,
              void *user);

#endif
