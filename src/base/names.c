// A hash table of names with linear probing.
#include "base/names.h"

#include <string.h>

#include "base/hash.h"

enum { FIRST_CAPACITY = 16 };

// The slot that holds `name`, or the free one where it belongs.
static mdl_name_slot *find_slot(const mdl_names *names, const char *name, uint64_t hash) {
  const size_t mask = names->capacity - 1;
  for (size_t i = hash & mask;; i = (i + 1) & mask) {
    mdl_name_slot *slot = &names->slots[i];
    if (!slot->name || (slot->hash == hash && strcmp(slot->name, name) == 0)) {
      return slot;
    }
  }
}

static size_t room(size_t capacity) { return capacity - capacity / 4; }

bool mdl_names_reserve(mdl_names *names, mdl_arena *arena, size_t count) {
  if (count <= room(names->capacity)) {
    return true;
  }
  mdl_names larger = {.capacity = FIRST_CAPACITY, .count = names->count};
  while (room(larger.capacity) < count && larger.capacity <= SIZE_MAX / 2) {
    larger.capacity *= 2;
  }
  larger.slots = MDL_NEW(arena, mdl_name_slot, larger.capacity);
  if (!larger.slots) {
    return false;
  }
  for (size_t i = 0; i < names->capacity; i++) {
    const mdl_name_slot *slot = &names->slots[i];
    if (slot->name) {
      *find_slot(&larger, slot->name, slot->hash) = *slot;
    }
  }
  *names = larger;
  return true;
}

void *mdl_names_add(mdl_names *names, mdl_arena *arena, const char *name, void *value) {
  if (!mdl_names_reserve(names, arena, names->count + 1)) {
    return NULL;
  }
  const uint64_t hash = mdl_hash_string(0, name);
  mdl_name_slot *slot = find_slot(names, name, hash);
  if (!slot->name) {
    *slot = (mdl_name_slot){name, value, hash};
    names->count++;
  }
  return slot->value;
}

void *mdl_names_find(const mdl_names *names, const char *name) {
  return names->count ? find_slot(names, name, mdl_hash_string(0, name))->value : NULL;
}

// The names that follow in the same run are entered again, so that no search ends at the gap.
void mdl_names_remove(mdl_names *names, const char *name) {
  mdl_name_slot *removed = names->count ? find_slot(names, name, mdl_hash_string(0, name)) : NULL;
  if (!removed || !removed->name) {
    return;
  }
  *removed = (mdl_name_slot){0};
  names->count--;
  const size_t mask = names->capacity - 1;
  for (size_t i = (size_t)(removed - names->slots) + 1; names->slots[i & mask].name; i++) {
    const mdl_name_slot moved = names->slots[i & mask];
    names->slots[i & mask] = (mdl_name_slot){0};
    *find_slot(names, moved.name, moved.hash) = moved;
  }
}
