// Copying arrays into attributes. The model's schema labels each array with the attribute that it
// comes from, so most of a model comes back without a line of code for it.
#include <math.h>
#include <string.h>

#include "decompile/decompiler.h"
#include "model/names.h"
#include "model/rows.h"
#include "spec/value.h"

typedef struct copy {
  const mdl_member *array;
  const mdl_attr *row;
  size_t first;  // of the attribute's values
} copy;

// What there is to copy for one tag.
typedef struct mdl_copy_plan {
  MDL_VECTOR(copy) copies;
} plan;

static mdl_entity entity_of(mdl_object kind) {
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    if (mdl_entity_table[entity].object_type == (int32_t)mdl_listed_kind(kind)) {
      return entity;
    }
  }
  return MDL_ENTITY_NONE;
}

static const char *name_of(const mdl_model *model, mdl_entity entity, int64_t id) {
  const bool exists = entity != MDL_ENTITY_NONE && id >= 0 && id < mdl_entity_count(model, entity);
  const char *name = exists ? mdl_entity_name(model, entity, (int32_t)id) : "";
  return *name ? name : NULL;
}

const char *mdl_name_in(const mdl_decompiler *self, mdl_object kind, int32_t id) {
  return name_of(self->model, entity_of(kind), id);
}

void *mdl_add_element(mdl_decompiler *self, mdl_element *parent, mdl_tag_id tag) {
  return mdl_spec_append(self->spec, parent, tag, NULL, (mdl_loc){0});
}

void *mdl_recover(mdl_decompiler *self, mdl_element *parent, mdl_tag_id tag, int32_t id) {
  mdl_element *element = mdl_add_element(self, parent, tag);
  if (element) {
    element->name = mdl_name_in(self, element->tag->kind, id);
    mdl_copy_arrays(self, element, entity_of(element->tag->kind), id);
  }
  return element;
}

static const mdl_attr *stored_row(const mdl_decompiler *self, const mdl_tag *tag,
                                  const char *name) {
  const mdl_release release = self->model->release;
  const int index = mdl_tag_row_in(tag, name, release);
  const mdl_attr *row = index < 0 ? NULL : tag->attrs[index];
  const bool usable = row && !(row->flags & MDL_ATTR_SHORTHAND) &&
                      (mdl_attr_exists(row, release) || row->flags & MDL_ATTR_RESPELT);
  return usable ? row : NULL;
}

// `stiffnesspoly` holds the terms of `stiffness` after the first.
static copy copy_for(const mdl_decompiler *self, const mdl_tag *tag, const mdl_member *array) {
  copy found = {array, stored_row(self, tag, array->label), 0};
  const char *suffix = strstr(array->label, "poly");
  if (!found.row && suffix && !suffix[strlen("poly")]) {
    const char *name = mdl_arena_text(self->arena, array->label, (size_t)(suffix - array->label));
    found = (copy){array, name ? stored_row(self, tag, name) : NULL, 1};
  }
  const bool refers = array->link == MDL_LINK_INDEX;
  const bool fits =
      found.row && (refers ? found.row->type == MDL_TYPE_REF : found.row->type <= MDL_TYPE_BOOL);
  return fits && found.row->storage != MDL_STORED_BOXED ? found : (copy){0};
}

static const plan *plan_for(mdl_decompiler *self, const mdl_tag *tag, mdl_entity entity) {
  if (self->plans[tag->id]) {
    return self->plans[tag->id];
  }
  plan *made = MDL_NEW(self->arena, plan, 1);
  for (mdl_array_id id = 0; made && id < MDL_ARRAY_COUNT; id++) {
    const mdl_member *array = mdl_array_form(self->model, id);
    if (array->role != MDL_MEMBER_INTERNAL && mdl_model_has(self->model, id) &&
        mdl_owning_size(array->rows) == mdl_entity_table[entity].count) {
      const copy found = copy_for(self, tag, array);
      (void)(found.row && MDL_PUSH(self->arena, &made->copies, found));
    }
  }
  self->plans[tag->id] = made;
  return made;
}

static void store(const mdl_model *model, const mdl_member *array, int64_t item, mdl_type type,
                  void *values, size_t index) {
  const double value = mdl_member_real(model, array, item);
  if (type == MDL_TYPE_REF) {
    ((const char **)values)[index] =
        name_of(model, mdl_size_table[array->target].entity, (int64_t)value);
  } else if (type == MDL_TYPE_REAL) {
    ((double *)values)[index] = value;
  } else if (type == MDL_TYPE_FLOAT) {
    ((float *)values)[index] = (float)value;
  } else if (type == MDL_TYPE_BOOL) {
    ((bool *)values)[index] = value != 0;
  } else {
    ((int32_t *)values)[index] = (int32_t)value;
  }
}

// One name stands for a list in which all are alike, and none for one that lacks any.
static size_t names_needed(const char *const *names, size_t count) {
  bool alike = true;
  for (size_t i = 0; i < count; i++) {
    if (!names[i]) {
      return 0;
    }
    alike = alike && names[i] == names[0];
  }
  return alike && count ? 1 : count;
}

static void copy_list(const mdl_decompiler *self, mdl_element *element, const copy *each,
                      mdl_rows items) {
  const mdl_type type = each->row->type;
  size_t count = (size_t)items.count;
  void *values = mdl_arena_raw(self->arena, count, mdl_type_size(type));
  for (size_t i = 0; values && i < count; i++) {
    store(self->model, each->array, items.first + (int64_t)i, type, values, i);
  }
  if (values && type == MDL_TYPE_REF) {
    count = names_needed(values, count);
  }
  // <size> gives the length of `user`.
  const bool is_padded = type == MDL_TYPE_REAL && strcmp(each->row->name, "user") == 0;
  while (values && is_padded && count && ((const double *)values)[count - 1] == 0) {
    count--;
  }
  const mdl_values list = {values, values ? count : 0};
  memcpy(mdl_field(element, each->row), &list, sizeof list);
}

static void copy_vector(const mdl_model *model, mdl_element *element, const copy *each,
                        mdl_rows items) {
  for (size_t i = 0; (int64_t)i < items.count && each->first + i < each->row->max_count; i++) {
    store(model, each->array, items.first + (int64_t)i, each->row->type,
          mdl_field(element, each->row), each->first + i);
  }
}

// An attribute of fixed length takes the first row, as of a ball joint's three dofs.
void mdl_copy_arrays(mdl_decompiler *self, mdl_element *element, mdl_entity entity, int32_t id) {
  const plan *known = plan_for(self, element->tag, entity);
  for (size_t i = 0; known && i < known->copies.count; i++) {
    const copy *each = &known->copies.items[i];
    const mdl_rows rows =
        mdl_owned_rows(self->model, each->array->rows, mdl_entity_table[entity].count, id);
    const int64_t columns = mdl_member_columns(self->model, each->array);
    if (rows.count > 0 && each->row->storage == MDL_STORED_LIST) {
      copy_list(self, element, each, (mdl_rows){rows.first * columns, rows.count * columns});
    } else if (rows.count > 0) {
      copy_vector(self->model, element, each, (mdl_rows){rows.first * columns, columns});
    }
  }
}

// What follows "NAME." in a label, or NULL.
static const char *label_within(const char *label, const mdl_element *element) {
  const size_t length = strlen(element->tag->name);
  const bool inside = label && strncmp(label, element->tag->name, length) == 0;
  return inside && label[length] == '.' ? label + length + 1 : NULL;
}

void mdl_copy_settings(const mdl_decompiler *self, mdl_element *section) {
  for (size_t i = 0; i < MDL_SETTING_COUNT; i++) {
    const mdl_member *setting = &mdl_setting_table[i];
    const char *name = label_within(setting->label, section);
    mdl_element *part = section->first_child;
    while (part && !label_within(name, part)) {
      part = part->next;
    }
    mdl_element *owner = part ? part : section;
    const copy found = {
        setting, name ? stored_row(self, owner->tag, part ? label_within(name, part) : name) : NULL,
        0};
    if (found.row && mdl_member_held(self->model, setting)) {
      copy_vector(self->model, owner, &found, (mdl_rows){0, setting->columns});
    }
  }
}

void mdl_set_target(const mdl_decompiler *self, mdl_element *element, mdl_attr_flag role,
                    mdl_object kind, int32_t id) {
  const char *name = mdl_name_in(self, kind, id);
  for (size_t i = 0; name && i < element->tag->attr_count; i++) {
    const mdl_attr *row = element->tag->attrs[i];
    if (row->flags & role && (row->kind_offset || row->kind == kind)) {
      *(const char **)mdl_field(element, row) = name;
      if (row->kind_offset) {
        memcpy((char *)element + row->kind_offset, &kind, sizeof kind);
      }
      return;
    }
  }
}

bool mdl_are_near(const double *a, const double *b, size_t count, double tolerance, double floor) {
  double scale = floor;
  for (size_t i = 0; i < count; i++) {
    scale = fmax(scale, fmax(fabs(a[i]), fabs(b[i])));
  }
  bool near = true;
  for (size_t i = 0; near && i < count; i++) {
    near = a[i] == b[i] || fabs(a[i] - b[i]) <= tolerance * scale;
  }
  return near;
}
