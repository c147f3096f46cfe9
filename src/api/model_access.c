// The public functions that look up a model's sizes, arrays and elements.
#include <string.h>

#include "libmodel/model.h"
#include "model/model.h"
#include "model/names.h"
#include "model/projection.h"

const char *mdl_model_name(const mdl_model *model) { return model->names; }

mdl_release mdl_model_release(const mdl_model *model) { return model->release; }

int64_t mdl_model_size(const mdl_model *model, const char *name) {
  for (mdl_size_id size = 0; size < MDL_SIZE_COUNT; size++) {
    if (mdl_model_has_size(model, size) && strcmp(mdl_size_table[size].name, name) == 0) {
      return model->sizes[size];
    }
  }
  return -1;
}

const char *mdl_model_size_name(const mdl_model *model, size_t index) {
  size_t place = 0;
  mdl_size_id size = mdl_next_stored_size(model->release, &place);
  for (; index && size != MDL_SIZE_NONE; index--) {
    size = mdl_next_stored_size(model->release, &place);
  }
  return size == MDL_SIZE_NONE ? NULL : mdl_size_table[size].name;
}

// The setting or array of the model's release that has `name`, or, if that is NULL, `index`.
static mdl_array find_array(const mdl_model *model, const char *name, size_t index) {
  for (size_t i = 0; i < MDL_SETTING_COUNT; i++) {
    const mdl_member *setting = &mdl_setting_table[i];
    if (mdl_member_held(model, setting) && (name ? strcmp(setting->name, name) == 0 : !index--)) {
      return (mdl_array){.name = setting->name,
                         .data = mdl_member_data(model, setting),
                         .rows = 1,
                         .columns = setting->columns,
                         .type = setting->type};
    }
  }
  mdl_stored_array stored = {0};
  while (mdl_next_stored_array(model, &stored)) {
    if (name ? strcmp(stored.name, name) == 0 : !index--) {
      return (mdl_array){.name = stored.name,
                         .data = mdl_model_stored(model, stored.member->id),
                         .rows = mdl_member_rows(model, stored.member),
                         .columns = mdl_member_columns(model, stored.member),
                         .type = stored.type};
    }
  }
  return (mdl_array){0};
}

mdl_array mdl_model_array_at(const mdl_model *model, size_t index) {
  return find_array(model, NULL, index);
}

mdl_array mdl_model_array(const mdl_model *model, const char *name) {
  return find_array(model, name, 0);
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
