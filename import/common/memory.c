#include "common/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_SIZE = 1 << 16, ALIGNMENT = 8, FAILED_STATUS = 2 };

typedef struct block {
  struct block *next;
  size_t left;
  char data[];  // handed out from the end
} block;

typedef struct cleanup {
  void *object;
  void (*release)(void *object);
  struct cleanup *next;
} cleanup;

static _Noreturn void run_out(void) {
  (void)fputs("modelc: error: out of memory\n", stderr);
  exit(FAILED_STATUS);
}

static void *take(arena *memory, size_t size) {
  block *from = memory->blocks;
  if (!from || from->left < size) {
    const bool is_large = size > BLOCK_SIZE / 4;
    const size_t room = is_large ? size : BLOCK_SIZE;
    from = room < SIZE_MAX / 2 ? calloc(1, sizeof *from + room) : NULL;
    if (!from) {
      run_out();
    }
    // A large block is full at once, so the current one stays in front.
    block **link = is_large && memory->blocks ? &memory->blocks->next : &memory->blocks;
    *from = (block){*link, room};
    *link = from;
  }
  from->left -= size;
  memory->used += size;
  return from->data + from->left;
}

void *arena_array(arena *memory, size_t count, size_t item_size) {
  const size_t bytes = count < SIZE_MAX / 2 / item_size ? count * item_size : SIZE_MAX / 2;
  const size_t size = (bytes + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
  if (memory->limit && memory->used + size > memory->limit) {
    memory->limit = 0;  // reporting takes memory too
    memory->at_limit(memory->user);
  }
  return take(memory, size);
}

void *arena_own(arena *memory, void *object, void (*release)(void *object)) {
  if (object) {
    cleanup *added = take(memory, sizeof *added);  // past any limit, or the object would leak
    *added = (cleanup){object, release, memory->cleanups};
    memory->cleanups = added;
  }
  return object;
}

void arena_free(arena *memory) {
  for (const cleanup *at = memory->cleanups; at; at = at->next) {
    at->release(at->object);
  }
  while (memory->blocks) {
    block *next = memory->blocks->next;
    free(memory->blocks);
    memory->blocks = next;
  }
  *memory = (arena){0};
}

void *arena_grow(arena *memory, void *items, size_t needed, size_t *capacity, size_t item_size) {
  if (needed <= *capacity) {
    return items;
  }
  const size_t room = needed > 2 * *capacity ? needed + 1 : 2 * *capacity;
  void *larger = arena_array(memory, room, item_size);
  if (*capacity) {
    memcpy(larger, items, *capacity * item_size);
  }
  *capacity = room;
  return larger;
}

char *copy_text(arena *memory, const char *text, size_t length) {
  return memcpy(NEW(memory, char, length + 1), text, length);
}

__attribute__((format(printf, 2, 0))) static void put_list(buffer *out, const char *pattern,
                                                           va_list arguments) {
  va_list again;
  va_copy(again, arguments);
  const int length = vsnprintf(NULL, 0, pattern, again);
  va_end(again);
  const size_t size = length > 0 ? (size_t)length : 0;
  out->data = arena_grow(out->memory, out->data, out->size + size + 1, &out->capacity, 1);
  (void)vsnprintf(out->data + out->size, size + 1, pattern, arguments);
  out->size += size;
}

char *format_list(arena *memory, const char *pattern, va_list arguments) {
  buffer out = {.memory = memory};
  put_list(&out, pattern, arguments);
  return out.data;
}

char *format(arena *memory, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  char *text = format_list(memory, pattern, arguments);
  va_end(arguments);
  return text;
}

void put_bytes(buffer *out, const void *data, size_t size) {
  out->data = arena_grow(out->memory, out->data, out->size + size + 1, &out->capacity, 1);
  memcpy(out->data + out->size, data, size);
  out->size += size;
  out->data[out->size] = '\0';
}

void put(buffer *out, const char *text) { put_bytes(out, text, strlen(text)); }

void put_format(buffer *out, const char *pattern, ...) {
  va_list arguments;
  va_start(arguments, pattern);
  put_list(out, pattern, arguments);
  va_end(arguments);
}

const char *buffer_text(const buffer *out) { return out->data ? out->data : ""; }

// The link that leads to the key's entry, or where that would hang.
static entry *const *descend(entry *const *link, const char *key, size_t size) {
  uint64_t hash = size;
  for (size_t i = 0; i < size; i++) {
    hash = (hash ^ (uint8_t)key[i] ^ hash >> 32) * UINT64_C(0x9e3779b97f4a7c15);
  }
  for (; *link && ((*link)->key_size != size || memcmp((*link)->key, key, size) != 0); hash <<= 2) {
    link = &(*link)->branches[hash >> 62];
  }
  return link;
}

entry *map_enter_bytes(arena *memory, map *table, const void *key, size_t size) {
  entry **link = (entry **)descend(&table->first, key, size);
  if (!*link) {
    entry *added = NEW(memory, entry, 1);
    *added = (entry){.key = key, .key_size = size};
    if (table->last) {
      table->last->next = added;
    }
    *link = table->last = added;
    table->count++;
  }
  return *link;
}

entry *map_enter(arena *memory, map *table, const char *key) {
  return map_enter_bytes(memory, table, key, strlen(key));
}

void *map_find(const map *table, const char *key) {
  const entry *found = *descend(&table->first, key, strlen(key));
  return found ? found->value : NULL;
}
