// A hash table from strings to pointers.
#ifndef MDL_BASE_NAMES_H
#define MDL_BASE_NAMES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

typedef struct mdl_name_slot {
  const char *name;  // NULL in a free slot
  void *value;
  uint64_t hash;
} mdl_name_slot;

// All zero is an empty table. It borrows its names.
typedef struct mdl_names {
  mdl_name_slot *slots;
  size_t capacity;
  size_t count;
} mdl_names;

// Make room for `count` names in all, to save rehashing.
bool mdl_names_reserve(mdl_names *names, mdl_arena *arena, size_t count);

// Map `name` to `value`, which is not NULL, unless it is taken. Returns what `name` maps to
// afterwards, or NULL when memory is refused.
void *mdl_names_add(mdl_names *names, mdl_arena *arena, const char *name, void *value);

void *mdl_names_find(const mdl_names *names, const char *name);

// Does nothing if the name is not there.
void mdl_names_remove(mdl_names *names, const char *name);

#endif
