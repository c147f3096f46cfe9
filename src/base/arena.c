// Bump allocation from a chain of growing chunks.
#include "base/arena.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_CHUNK = 16 << 10, LARGEST_CHUNK = 1 << 20 };

struct mdl_chunk {
  mdl_chunk *next;
  size_t size;
  _Alignas(max_align_t) char bytes[];
};

// Under AddressSanitizer every request is a block of its own, so that overruns are caught.
#if defined(__SANITIZE_ADDRESS__)
#define ADDRESSES_CHECKED
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ADDRESSES_CHECKED
#endif
#endif

#ifdef ADDRESSES_CHECKED
static const bool share_chunks = false;
#else
static const bool share_chunks = true;
#endif

static void *from_new_chunk(mdl_arena *arena, size_t size, bool zeroed) {
  size_t usual = arena->chunks ? 2 * arena->chunks->size : FIRST_CHUNK;
  usual = usual < FIRST_CHUNK ? FIRST_CHUNK : usual;
  usual = usual > LARGEST_CHUNK ? LARGEST_CHUNK : usual;
  const bool alone = !share_chunks || size > usual / 4;
  const size_t chunk_size = alone ? size : usual;
  const size_t total = sizeof(mdl_chunk) + chunk_size;
  mdl_chunk *chunk =
      alone && zeroed ? mdl_heap_array(arena->heap, 1, total) : mdl_heap_raw(arena->heap, 1, total);
  if (!chunk) {
    return NULL;
  }
  chunk->size = chunk_size;
  mdl_chunk **link = alone && arena->chunks ? &arena->chunks->next : &arena->chunks;
  chunk->next = *link;
  *link = chunk;
  if (alone) {
    return chunk->bytes;
  }
  arena->next = chunk->bytes + size;
  arena->end = chunk->bytes + chunk_size;
  return zeroed ? memset(chunk->bytes, 0, size) : chunk->bytes;
}

static inline void *allocate(mdl_arena *arena, size_t count, size_t item_size, bool zeroed) {
  size_t size = 0;
  if (__builtin_mul_overflow(count, item_size, &size) || size > SIZE_MAX / 2) {
    arena->heap->fault = MDL_HEAP_OVER_LIMIT;
    return NULL;
  }
  if (share_chunks) {
    size = (size + ALIGNMENT - 1) & ~(size_t)(ALIGNMENT - 1);
  }
  if (!arena->next || size > (size_t)(arena->end - arena->next)) {
    return from_new_chunk(arena, size, zeroed);
  }
  char *block = arena->next;
  arena->next += size;
  return zeroed ? memset(block, 0, size) : block;
}

void *mdl_arena_array(mdl_arena *arena, size_t count, size_t item_size) {
  return allocate(arena, count, item_size, true);
}

void *mdl_arena_raw(mdl_arena *arena, size_t count, size_t item_size) {
  return allocate(arena, count, item_size, false);
}

void *mdl_arena_copy(mdl_arena *arena, const void *items, size_t count, size_t item_size) {
  void *copy = allocate(arena, count, item_size, false);
  return copy && count ? memcpy(copy, items, count * item_size) : copy;
}

char *mdl_arena_text(mdl_arena *arena, const char *text, size_t length) {
  char *copy = allocate(arena, length + 1, 1, false);
  if (copy) {
    memcpy(copy, text, length);
    copy[length] = '\0';
  }
  return copy;
}

char *mdl_arena_string(mdl_arena *arena, const char *text) {
  return mdl_arena_text(arena, text, strlen(text));
}

char *mdl_arena_join(mdl_arena *arena, const char *first, const char *second, const char *third) {
  char *joined = allocate(arena, strlen(first) + strlen(second) + strlen(third) + 1, 1, false);
  if (joined) {
    stpcpy(stpcpy(stpcpy(joined, first), second), third);
  }
  return joined;
}

char *mdl_arena_format(mdl_arena *arena, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *text = allocate(arena, length < 0 ? SIZE_MAX : (size_t)length + 1, 1, false);
  if (text) {
    va_start(arguments, format);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    va_end(arguments);
  }
  return text;
}

bool mdl_arena_grow(mdl_arena *arena, void *items_address, size_t *capacity, size_t item_size) {
  const size_t larger = *capacity ? 2 * *capacity : 4;
  void *items = allocate(arena, larger, item_size, false);
  if (!items) {
    return false;
  }
  if (*capacity) {
    const void *old = NULL;
    memcpy(&old, items_address, sizeof old);
    memcpy(items, old, *capacity * item_size);
  }
  memcpy(items_address, &items, sizeof items);
  *capacity = larger;
  return true;
}

void mdl_arena_adopt(mdl_arena *arena, mdl_arena *from) {
  if (from->chunks) {
    mdl_chunk *last = from->chunks;
    while (last->next) {
      last = last->next;
    }
    mdl_chunk **link = arena->chunks ? &arena->chunks->next : &arena->chunks;
    last->next = *link;
    *link = from->chunks;
  }
  *from = (mdl_arena){.heap = from->heap};
}

void mdl_arena_free(mdl_arena *arena) {
  for (mdl_chunk *chunk = arena->chunks; chunk;) {
    mdl_chunk *next = chunk->next;
    mdl_heap_free(arena->heap, chunk);
    chunk = next;
  }
  *arena = (mdl_arena){.heap = arena->heap};
}
