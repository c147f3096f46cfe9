// Memory that is released all at once. An arena belongs to one thread at a time.
#ifndef MDL_BASE_ARENA_H
#define MDL_BASE_ARENA_H

#include <stdbool.h>
#include <stddef.h>

#include "base/heap.h"

typedef struct mdl_chunk mdl_chunk;

// `(mdl_arena){.heap = heap}` is an empty arena.
typedef struct mdl_arena {
  mdl_heap *heap;
  mdl_chunk *chunks;
  char *next;
  char *end;
} mdl_arena;

// `count` zeroed items, aligned to 8 bytes. Zero items still give a pointer. NULL when memory is
// refused; the heap remembers why.
void *mdl_arena_array(mdl_arena *arena, size_t count, size_t item_size);

// The same without zeroing.
void *mdl_arena_raw(mdl_arena *arena, size_t count, size_t item_size);

void *mdl_arena_copy(mdl_arena *arena, const void *items, size_t count, size_t item_size);

// A terminated copy of `length` bytes.
char *mdl_arena_text(mdl_arena *arena, const char *text, size_t length);
char *mdl_arena_string(mdl_arena *arena, const char *text);
char *mdl_arena_join(mdl_arena *arena, const char *first, const char *second, const char *third);
__attribute__((format(printf, 2, 3))) char *mdl_arena_format(mdl_arena *arena, const char *format,
                                                             ...);

// Move all of `from`'s memory into `arena`, leaving `from` empty. They must share a heap.
void mdl_arena_adopt(mdl_arena *arena, mdl_arena *from);

// Release everything; the arena is empty and usable afterwards.
void mdl_arena_free(mdl_arena *arena);

#define MDL_NEW(arena, type, count) ((type *)mdl_arena_array((arena), (count), sizeof(type)))

// A growing array in an arena; all zero is empty. Growth moves the items.
#define MDL_VECTOR(type) \
  struct {               \
    type *items;         \
    size_t count;        \
    size_t capacity;     \
  }

// Append to an MDL_VECTOR; false when memory is refused. `vector` is evaluated several times.
#define MDL_PUSH(arena, vector, ...)                               \
  (((vector)->count < (vector)->capacity ||                        \
    mdl_arena_grow((arena), &(vector)->items, &(vector)->capacity, \
                   sizeof(__typeof__(*(vector)->items)))) &&       \
   ((vector)->items[(vector)->count] = (__VA_ARGS__), (vector)->count++, true))

// Double the full array whose address is at `items_address`.
bool mdl_arena_grow(mdl_arena *arena, void *items_address, size_t *capacity, size_t item_size);

#define MDL_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
