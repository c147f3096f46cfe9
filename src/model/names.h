// The model's tables of names and of asset paths.
#ifndef MDL_MODEL_NAMES_H
#define MDL_MODEL_NAMES_H

#include <stdbool.h>
#include <stdint.h>

#include "model/layout.h"

// The name or path of one element; NULL or empty if it has none. It is asked more than once.
typedef const char *mdl_text_of(const void *user, mdl_entity entity, int32_t id);

// Set nnames and nnames_map, and fill names, names_map and every name_*adr. The number of
// elements of every kind must be set. `model_name` may be NULL.
bool mdl_model_set_names(mdl_model *model, const char *model_name, mdl_text_of *name_of,
                         const void *user);

// Set npaths, and fill paths and the *_pathadr of height fields, meshes, skins and textures. The
// content types of textures follow the paths.
bool mdl_model_set_paths(mdl_model *model, mdl_text_of *path_of, mdl_text_of *content_type_of,
                         const void *user);

// The element's name; empty if it has none.
const char *mdl_entity_name(const mdl_model *model, mdl_entity entity, int32_t id);

// The id of the element with this name, or -1.
int32_t mdl_entity_find(const mdl_model *model, mdl_entity entity, const char *name);

// The entity that MJCF calls `word`, or none.
mdl_entity mdl_entity_from_word(const char *word);

// The number of slots that names_map must have.
int64_t mdl_name_slot_count(const mdl_model *model);

typedef struct mdl_name_fault {
  const char *expected;  // what the item must do; NULL if nothing is wrong
  mdl_array_id array;
  int64_t index;
} mdl_name_fault;

// The first reason why a lookup would fail in a model whose addresses are all in range.
mdl_name_fault mdl_find_name_fault(const mdl_model *model);

#endif
