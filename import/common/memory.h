// Memory that is released all at once, and the containers that grow in it.
//
// A request never fails: the program ends when the system has no more. So what a file can make
// large needs a `limit`, or a check of its own.
#ifndef IMPORT_COMMON_MEMORY_H
#define IMPORT_COMMON_MEMORY_H

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// All zero is empty, and has no limit.
typedef struct arena {
  struct block *blocks;
  struct cleanup *cleanups;
  size_t used;
  size_t limit;
  void (*at_limit)(void *user);  // must not return
  void *user;
} arena;

// `count` zeroed items.
void *arena_array(arena *memory, size_t count, size_t item_size);

// Have `release` called on `object` when the arena is freed, the latest first. Returns `object`.
void *arena_own(arena *memory, void *object, void (*release)(void *object));

void arena_free(arena *memory);

#define NEW(memory, type, count) ((type *)arena_array((memory), (count), sizeof(type)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// A growing array; all zero is empty. Growth moves the items.
#define VECTOR(type) \
  struct {           \
    type *items;     \
    size_t count;    \
    size_t capacity; \
  }

// `vector` is evaluated several times, and the new item must not change it.
#define PUSH(memory, vector, ...)                                                           \
  ((vector)->items = arena_grow((memory), (vector)->items, (vector)->count + 1,             \
                                &(vector)->capacity, sizeof(__typeof__(*(vector)->items))), \
   (vector)->items[(vector)->count] = (__VA_ARGS__), (void)(vector)->count++)

// `items`, or a larger copy, with room for `needed`.
void *arena_grow(arena *memory, void *items, size_t needed, size_t *capacity, size_t item_size);

// A terminated copy.
char *copy_text(arena *memory, const char *text, size_t length);
__attribute__((format(printf, 2, 3))) char *format(arena *memory, const char *pattern, ...);
__attribute__((format(printf, 2, 0))) char *format_list(arena *memory, const char *pattern,
                                                        va_list arguments);

// Growing text or bytes; start from `(buffer){.memory = memory}`.
typedef struct buffer {
  arena *memory;
  char *data;
  size_t size;
  size_t capacity;
} buffer;

void put_bytes(buffer *out, const void *data, size_t size);
void put(buffer *out, const char *text);
__attribute__((format(printf, 2, 3))) void put_format(buffer *out, const char *pattern, ...);

// Terminated, and never NULL.
const char *buffer_text(const buffer *out);

// A hash trie from bytes to pointers, which keeps the order of insertion. All zero is empty.
typedef struct entry {
  const char *key;  // borrowed
  size_t key_size;
  void *value;
  struct entry *next;
  struct entry *branches[4];
} entry;

typedef struct map {
  entry *first;  // also the root
  entry *last;
  size_t count;
} map;

// The entry for a key; a new one has a NULL value.
entry *map_enter_bytes(arena *memory, map *table, const void *key, size_t size);
entry *map_enter(arena *memory, map *table, const char *key);

// NULL if absent.
void *map_find(const map *table, const char *key);

#endif
