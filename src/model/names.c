// Builds and searches the tables of names and paths, in the form that MuJoCo searches.
#include "model/names.h"

#include <string.h>

#include "model/model.h"

enum { SLOTS_PER_NAME = 2, HASH_SEED = 5381, HASH_FACTOR = 33 };

static const struct {
  mdl_entity entity;
  mdl_array_id addresses;
  bool content_types;
} path_lists[] = {
    {MDL_ENTITY_HFIELD, MDL_ARRAY_HFIELD_PATHADR, false},
    {MDL_ENTITY_MESH, MDL_ARRAY_MESH_PATHADR, false},
    {MDL_ENTITY_SKIN, MDL_ARRAY_SKIN_PATHADR, false},
    {MDL_ENTITY_TEXTURE, MDL_ARRAY_TEX_PATHADR, false},
    {MDL_ENTITY_TEXTURE, MDL_ARRAY_TEX_CONTENTTYPEADR, true},
};

// The part of names_map that serves one entity.
typedef struct name_map {
  int32_t *slots;
  size_t count;
} name_map;

static int64_t slots_before(const mdl_model *model, mdl_entity entity) {
  int64_t count = 0;
  for (mdl_entity earlier = 0; earlier < entity; earlier++) {
    count += model->sizes[mdl_entity_table[earlier].count];
  }
  return SLOTS_PER_NAME * count;
}

int64_t mdl_name_slot_count(const mdl_model *model) {
  return slots_before(model, MDL_ENTITY_COUNT);
}

static name_map map_of(const mdl_model *model, mdl_entity entity) {
  return (name_map){.slots = model->names_map + slots_before(model, entity),
                    .count = SLOTS_PER_NAME * (size_t)mdl_entity_count(model, entity)};
}

// Bytes above 127 count as negative on every machine, as they do for MuJoCo on x86.
static size_t first_slot(name_map map, const char *name) {
  uint64_t hash = HASH_SEED;
  for (; *name; name++) {
    hash = (hash * HASH_FACTOR) ^ (uint64_t)(int64_t)(int8_t)*name;
  }
  return (size_t)(hash % map.count);
}

static size_t next_slot(name_map map, size_t slot) { return slot + 1 < map.count ? slot + 1 : 0; }

static int64_t length_of(const char *text) { return text ? (int64_t)strlen(text) : 0; }

// Returns the address after the copy.
static int32_t put_text(char *table, int32_t address, const char *text) {
  return (int32_t)(stpcpy(table + address, text ? text : "") + 1 - table);
}

// Similar names hash to neighbouring slots, so walking to a free one would take quadratic time.
// Until the map is complete, a taken slot therefore holds a slot further on, with none free in
// between, and each walk halves the path that it took.
static size_t claim_slot(name_map map, size_t slot) {
  while (map.slots[slot] >= 0) {
    const size_t next = (size_t)map.slots[slot];
    if (map.slots[next] >= 0) {
      map.slots[slot] = map.slots[next];
    }
    slot = (size_t)map.slots[slot];
  }
  map.slots[slot] = (int32_t)next_slot(map, slot);
  return slot;
}

static int32_t add_names(mdl_model *model, mdl_entity entity, int32_t address, mdl_text_of *name_of,
                         const void *user) {
  const int32_t count = mdl_entity_count(model, entity);
  const name_map map = map_of(model, entity);
  int32_t *addresses = model->arrays[mdl_entity_table[entity].names];
  // The addresses hold each name's slot meanwhile.
  for (int32_t id = 0; id < count; id++) {
    const char *name = name_of(user, entity, id);
    addresses[id] = name && *name ? (int32_t)claim_slot(map, first_slot(map, name)) : -1;
  }
  for (int32_t id = 0; id < count; id++) {
    if (addresses[id] >= 0) {
      map.slots[addresses[id]] = id;
    }
    addresses[id] = address;
    address = put_text(model->names, address, name_of(user, entity, id));
  }
  return address;
}

bool mdl_model_set_names(mdl_model *model, const char *model_name, mdl_text_of *name_of,
                         const void *user) {
  model->nnames = length_of(model_name) + 1;
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    for (int32_t id = 0; id < mdl_entity_count(model, entity); id++) {
      model->nnames += length_of(name_of(user, entity, id)) + 1;
    }
  }
  model->nnames_map = mdl_name_slot_count(model);
  if (!mdl_model_allocate(model)) {
    return false;
  }
  for (int64_t slot = 0; slot < model->nnames_map; slot++) {
    model->names_map[slot] = -1;
  }
  int32_t address = put_text(model->names, 0, model_name);
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    address = add_names(model, entity, address, name_of, user);
  }
  return true;
}

bool mdl_model_set_paths(mdl_model *model, mdl_text_of *path_of, mdl_text_of *content_type_of,
                         const void *user) {
  int64_t size = 0;
  for (size_t i = 0; i < MDL_COUNT_OF(path_lists); i++) {
    mdl_text_of *text_of = path_lists[i].content_types ? content_type_of : path_of;
    for (int32_t id = 0; id < mdl_entity_count(model, path_lists[i].entity); id++) {
      const int64_t length = length_of(text_of(user, path_lists[i].entity, id));
      size += length ? length + 1 : 0;
    }
  }
  model->npaths = size ? size : 1;
  if (!mdl_model_allocate(model)) {
    return false;
  }
  int32_t address = 0;
  for (size_t i = 0; i < MDL_COUNT_OF(path_lists); i++) {
    mdl_text_of *text_of = path_lists[i].content_types ? content_type_of : path_of;
    int32_t *addresses = model->arrays[path_lists[i].addresses];
    for (int32_t id = 0; id < mdl_entity_count(model, path_lists[i].entity); id++) {
      const char *path = text_of(user, path_lists[i].entity, id);
      addresses[id] = -1;
      if (path && *path) {
        addresses[id] = address;
        address = put_text(model->paths, address, path);
      }
    }
  }
  return true;
}

const char *mdl_entity_name(const mdl_model *model, mdl_entity entity, int32_t id) {
  const int32_t *addresses = model->arrays[mdl_entity_table[entity].names];
  return model->names + addresses[id];
}

int32_t mdl_entity_find(const mdl_model *model, mdl_entity entity, const char *name) {
  const name_map map = map_of(model, entity);
  size_t slot = map.count ? first_slot(map, name) : 0;
  for (size_t tried = 0; tried < map.count && map.slots[slot] >= 0; tried++) {
    if (strcmp(mdl_entity_name(model, entity, map.slots[slot]), name) == 0) {
      return map.slots[slot];
    }
    slot = next_slot(map, slot);
  }
  return -1;
}

mdl_entity mdl_entity_from_word(const char *word) {
  mdl_entity entity = 0;
  while (entity < MDL_ENTITY_COUNT && strcmp(mdl_entity_table[entity].name, word) != 0) {
    entity++;
  }
  return entity;
}

// MuJoCo hashes other names differently where `char` is unsigned.
static bool is_ascii(const char *name) {
  while ((int8_t)*name > 0) {
    name++;
  }
  return !*name;
}

// A search reaches a slot if it starts among the taken slots that lead up to it.
static int64_t find_bad_slot(const mdl_model *model, mdl_entity entity, size_t named) {
  const name_map map = map_of(model, entity);
  size_t taken_before = 0;
  while (taken_before < map.count && map.slots[map.count - 1 - taken_before] != -1) {
    taken_before++;
  }
  for (size_t slot = 0; slot < map.count; slot++) {
    const int32_t id = map.slots[slot];
    if (id == -1) {
      taken_before = 0;
      continue;
    }
    if (id < 0 || id >= mdl_entity_count(model, entity) || !named) {
      return (int64_t)slot;
    }
    const char *name = mdl_entity_name(model, entity, id);
    const size_t distance = (slot + map.count - first_slot(map, name)) % map.count;
    if (!*name || (distance > taken_before && is_ascii(name))) {
      return (int64_t)slot;
    }
    taken_before++;
    named--;
  }
  return named ? 0 : -1;
}

mdl_name_fault mdl_find_name_fault(const mdl_model *model) {
  int64_t next = length_of(model->names) + 1;
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    const mdl_array_id array = mdl_entity_table[entity].names;
    const int32_t *addresses = model->arrays[array];
    size_t named = 0;
    for (int32_t id = 0; id < mdl_entity_count(model, entity); id++) {
      if (addresses[id] != next) {
        return (mdl_name_fault){"follow the name before it", array, id};
      }
      named += model->names[next] != '\0';
      next += length_of(model->names + next) + 1;
    }
    const int64_t slot = find_bad_slot(model, entity, named);
    if (slot >= 0) {
      return (mdl_name_fault){"be part of a table that finds every name", MDL_ARRAY_NAMES_MAP,
                              slots_before(model, entity) + slot};
    }
  }
  return (mdl_name_fault){0};
}
