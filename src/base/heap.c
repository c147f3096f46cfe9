// Counted memory.
#include "base/heap.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#include "base/pages.h"

// Precedes every block, so that freeing can credit the heap.
typedef struct block_header {
  _Alignas(max_align_t) size_t size;
} block_header;

void mdl_heap_init(mdl_heap *heap, const mdl_allocator *allocator, uint64_t limit) {
  heap->allocator = allocator ? *allocator : (mdl_allocator){0};
  heap->limit = limit;
  atomic_init(&heap->used, 0);
  atomic_init(&heap->fault, MDL_HEAP_OK);
}

void mdl_heap_copy(mdl_heap *to, const mdl_heap *from) {
  mdl_heap_init(to, &from->allocator, from->limit);
  to->used = from->used;
}

static bool charge(mdl_heap *heap, size_t count, size_t item_size, size_t *size) {
  if (__builtin_mul_overflow(count, item_size, size) || *size > SIZE_MAX / 2 ||
      *size > heap->limit) {
    heap->fault = MDL_HEAP_OVER_LIMIT;
    return false;
  }
  if (atomic_fetch_add(&heap->used, *size) > heap->limit - *size) {
    heap->used -= *size;
    heap->fault = MDL_HEAP_OVER_LIMIT;
    return false;
  }
  return true;
}

static void *hand_out(mdl_heap *heap, block_header *header, size_t size) {
  if (!header) {
    heap->used -= size;
    heap->fault = MDL_HEAP_EXHAUSTED;
    return NULL;
  }
  header->size = size;
  return header + 1;
}

bool mdl_heap_charge(mdl_heap *heap, size_t size) { return charge(heap, size, 1, &size); }

static void *allocate(mdl_heap *heap, size_t count, size_t item_size, bool zeroed) {
  size_t size = 0;
  if (!charge(heap, count, item_size, &size)) {
    return NULL;
  }
  const size_t total = sizeof(block_header) + size;
  if (!heap->allocator.allocate) {
    return hand_out(heap, mdl_prefer_huge_pages(zeroed ? calloc(1, total) : malloc(total), total),
                    size);
  }
  block_header *header = heap->allocator.allocate(heap->allocator.user, total);
  if (header && zeroed) {
    memset(header, 0, total);
  }
  return hand_out(heap, header, size);
}

void *mdl_heap_array(mdl_heap *heap, size_t count, size_t item_size) {
  return allocate(heap, count, item_size, true);
}

void *mdl_heap_raw(mdl_heap *heap, size_t count, size_t item_size) {
  return allocate(heap, count, item_size, false);
}

void *mdl_heap_resize(mdl_heap *heap, void *block, size_t count, size_t item_size) {
  if (!block) {
    return mdl_heap_raw(heap, count, item_size);
  }
  block_header *header = (block_header *)block - 1;
  const size_t old_size = header->size;
  if (heap->allocator.allocate) {
    void *moved = mdl_heap_raw(heap, count, item_size);
    if (moved) {
      memcpy(moved, block, old_size < count * item_size ? old_size : count * item_size);
      mdl_heap_free(heap, block);
    }
    return moved;
  }
  size_t size = 0;
  if (!charge(heap, count, item_size, &size)) {
    return NULL;
  }
  void *moved = hand_out(heap, realloc(header, sizeof *header + size), size);
  if (moved) {
    heap->used -= old_size;
  }
  return moved;
}

void mdl_heap_free(mdl_heap *heap, void *block) {
  if (!block) {
    return;
  }
  block_header *header = (block_header *)block - 1;
  heap->used -= header->size;
  if (!heap->allocator.allocate) {
    free(header);
  } else if (heap->allocator.release) {
    heap->allocator.release(heap->allocator.user, header);
  }
}
