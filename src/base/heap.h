// Counted memory from the caller's allocator.
//
// A refused request is remembered in the heap, and the public entry point reports it once. Code
// that gets NULL therefore only has to clean up and return failure.
#ifndef MDL_BASE_HEAP_H
#define MDL_BASE_HEAP_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "libmodel/options.h"

typedef enum mdl_heap_fault {
  MDL_HEAP_OK,
  MDL_HEAP_EXHAUSTED,   // the allocator refused
  MDL_HEAP_OVER_LIMIT,  // the request would pass `limit`
} mdl_heap_fault;

// Safe to share between threads.
typedef struct mdl_heap {
  mdl_allocator allocator;  // all NULL selects the C library
  uint64_t limit;
  _Atomic uint64_t used;
  _Atomic mdl_heap_fault fault;
} mdl_heap;

// `allocator` may be NULL.
void mdl_heap_init(mdl_heap *heap, const mdl_allocator *allocator, uint64_t limit);

// Let `to` take over from a heap, for an object that holds the heap that it came from.
void mdl_heap_copy(mdl_heap *to, const mdl_heap *from);

// `count` zeroed items, aligned for any type. Zero items still give a block.
void *mdl_heap_array(mdl_heap *heap, size_t count, size_t item_size);

// The same without zeroing, for blocks that the caller fills.
void *mdl_heap_raw(mdl_heap *heap, size_t count, size_t item_size);

// Change a block's size, keeping its contents; new bytes are not zeroed. `block` may be NULL. On
// failure the old block stays valid.
void *mdl_heap_resize(mdl_heap *heap, void *block, size_t count, size_t item_size);

// Count memory that comes from elsewhere, for good. False if that passes the limit.
bool mdl_heap_charge(mdl_heap *heap, size_t size);

// Accepts NULL.
void mdl_heap_free(mdl_heap *heap, void *block);

#endif
