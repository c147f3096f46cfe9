// The public functions that look up a model's sizes, arrays and elements.
#include <string.h>

#include "libmodel/model.h"
#include "model/layout.h"
#include "model/names.h"

const char *mdl_model_name(const mdl_model *model) { return model->names; }

int64_t mdl_model_size(const mdl_model *model, const char *name) {
  for (size_t i = 0; i < MDL_SIZE_COUNT; i++) {
    if (strcmp(mdl_size_table[i].name, name) == 0) {
      return model->sizes[i];
    }
  }
  return -1;
}

const char *mdl_model_size_name(const mdl_model *model, size_t index) {
  return index < sizeof model->sizes / sizeof *model->sizes ? mdl_size_table[index].name : NULL;
}

mdl_array mdl_model_array_at(const mdl_model *model, size_t index) {
  if (index >= MDL_MEMBER_COUNT) {
    return (mdl_array){0};
  }
  const mdl_member *member = mdl_member_at(index);
  return (mdl_array){.name = member->name,
                     .data = mdl_member_data(model, member),
                     .rows = mdl_member_rows(model, member),
                     .columns = mdl_member_columns(model, member),
                     .type = member->type};
}

mdl_array mdl_model_array(const mdl_model *model, const char *name) {
  size_t index = 0;
  while (index < MDL_MEMBER_COUNT && strcmp(mdl_member_at(index)->name, name) != 0) {
    index++;
  }
  return mdl_model_array_at(model, index);
}

static const void *data_of_type(const mdl_model *model, const char *name, mdl_scalar type) {
  const mdl_array array = mdl_model_array(model, name);
  const mdl_scalar stored = array.type == MDL_SCALAR_BOOL ? MDL_SCALAR_BYTE : array.type;
  return stored == type ? array.data : NULL;
}

const double *mdl_model_doubles(const mdl_model *model, const char *name) {
  return data_of_type(model, name, MDL_SCALAR_DOUBLE);
}

const float *mdl_model_floats(const mdl_model *model, const char *name) {
  return data_of_type(model, name, MDL_SCALAR_FLOAT);
}

const int32_t *mdl_model_ints(const mdl_model *model, const char *name) {
  return data_of_type(model, name, MDL_SCALAR_INT32);
}

const uint8_t *mdl_model_bytes(const mdl_model *model, const char *name) {
  return data_of_type(model, name, MDL_SCALAR_BYTE);
}

int32_t mdl_model_element_count(const mdl_model *model, const char *kind) {
  const mdl_entity entity = mdl_entity_from_word(kind);
  return entity == MDL_ENTITY_NONE ? -1 : mdl_entity_count(model, entity);
}

int32_t mdl_model_element_id(const mdl_model *model, const char *kind, const char *name) {
  const mdl_entity entity = mdl_entity_from_word(kind);
  return entity == MDL_ENTITY_NONE ? -1 : mdl_entity_find(model, entity, name);
}

const char *mdl_model_element_name(const mdl_model *model, const char *kind, int32_t id) {
  const mdl_entity entity = mdl_entity_from_word(kind);
  const bool exists = entity != MDL_ENTITY_NONE && id >= 0 && id < mdl_entity_count(model, entity);
  return exists ? mdl_entity_name(model, entity, id) : NULL;
}
