// Projects the model of all releases onto one of them, and back.
#include "model/projection.h"

#include <string.h>

#include "base/rules.h"
#include "model/rows.h"
#include "spec/schema.h"

// MuJoCo lays the arrays out in one buffer, each at a multiple of this.
enum { BUFFER_ALIGNMENT = 64 };

size_t mdl_size_width(mdl_release release, mdl_size_id size) {
  const bool is_narrow =
      mdl_releases_have(mdl_counted_headers, release) && !mdl_size_table[size].counts_bytes;
  return is_narrow ? sizeof(int32_t) : sizeof(int64_t);
}

mdl_size_id mdl_next_stored_size(mdl_release release, size_t *place) {
  while (*place < MDL_SIZE_PLACES) {
    const mdl_size_place *next = &mdl_size_places[(*place)++];
    if (mdl_releases_have(next->releases, release) &&
        mdl_releases_have(mdl_size_table[next->size].releases, release)) {
      return next->size;
    }
  }
  return MDL_SIZE_NONE;
}

static int64_t item_count(const mdl_model *model, const mdl_member *member) {
  return mdl_member_rows(model, member) * mdl_member_columns(model, member);
}

static bool is_renumbered(const mdl_keywords *keywords, mdl_release release) {
  for (size_t i = 0; keywords && i < keywords->count; i++) {
    for (size_t k = 0; k < keywords->items[i].number_count; k++) {
      if (mdl_releases_have(keywords->items[i].numbers[k].releases, release)) {
        return true;
      }
    }
  }
  return false;
}

static void describe(const mdl_model *model, const mdl_member *member, mdl_stored_array *stored) {
  const mdl_former *former = member->former;
  const bool is_former = former && mdl_releases_have(former->releases, model->release);
  stored->member = member;
  stored->name = is_former ? former->name : member->name;
  stored->type = is_former ? former->type : member->type;
  stored->bytes =
      (size_t)item_count(model, member) * (is_former ? former->item_size : member->item_size);
  stored->converted =
      stored->type != member->type || is_renumbered(member->keywords, model->release);
}

bool mdl_next_stored_array(const mdl_model *model, mdl_stored_array *stored) {
  while (stored->next_place < MDL_ARRAY_PLACES) {
    const mdl_array_place *next = &mdl_array_places[stored->next_place++];
    if (mdl_releases_have(next->releases, model->release) && mdl_model_has(model, next->array)) {
      describe(model, mdl_array_form(model, next->array), stored);
      return true;
    }
  }
  return false;
}

static int64_t get_integer(const void *items, mdl_scalar type, int64_t index) {
  int64_t wide = 0;
  int32_t narrow = 0;
  switch (type) {
    case MDL_SCALAR_INT64:
      memcpy(&wide, (const char *)items + (index * (int64_t)sizeof wide), sizeof wide);
      return wide;
    case MDL_SCALAR_INT32:
      memcpy(&narrow, (const char *)items + (index * (int64_t)sizeof narrow), sizeof narrow);
      return narrow;
    default:
      return ((const uint8_t *)items)[index];
  }
}

static void set_integer(void *items, mdl_scalar type, int64_t index, int64_t value) {
  const int32_t narrow = (int32_t)value;
  switch (type) {
    case MDL_SCALAR_DOUBLE:
      ((double *)items)[index] = (double)value;
      break;
    case MDL_SCALAR_FLOAT:
      ((float *)items)[index] = (float)value;
      break;
    case MDL_SCALAR_INT64:
      memcpy((char *)items + (index * (int64_t)sizeof value), &value, sizeof value);
      break;
    case MDL_SCALAR_INT32:
      memcpy((char *)items + (index * (int64_t)sizeof narrow), &narrow, sizeof narrow);
      break;
    default:
      ((uint8_t *)items)[index] = (uint8_t)value;
  }
}

void mdl_store_array(const mdl_model *model, const mdl_stored_array *stored, void *bytes) {
  const mdl_member *member = stored->member;
  for (int64_t i = 0; i < item_count(model, member); i++) {
    const int64_t value = mdl_member_integer(model, member, i);
    set_integer(bytes, stored->type, i,
                member->keywords
                    ? mdl_keyword_to_number(member->keywords, (int32_t)value, model->release)
                    : value);
  }
}

// A number that the release does not use must not pass for the keyword that has it in memory.
static int32_t keyword_value(const mdl_keywords *keywords, int32_t number, mdl_release release) {
  const int32_t value = mdl_keyword_from_number(keywords, number, release);
  return mdl_keyword_to_number(keywords, value, release) == number ? value : -1;
}

void mdl_restore_array(mdl_model *model, const mdl_stored_array *stored, const void *bytes) {
  const mdl_member *member = stored->member;
  void *items = model->arrays[member->id];
  if (stored->bytes && !stored->converted) {
    memcpy(items, bytes, stored->bytes);
    return;
  }
  for (int64_t i = 0; i < item_count(model, member); i++) {
    const int64_t number = get_integer(bytes, stored->type, i);
    set_integer(items, member->type, i,
                member->keywords ? keyword_value(member->keywords, (int32_t)number, model->release)
                                 : number);
  }
}

void mdl_complete_sizes(mdl_model *model) {
  for (mdl_size_id size = 0; size < MDL_SIZE_COUNT; size++) {
    const mdl_size_id same = mdl_size_table[size].otherwise;
    if (same != MDL_SIZE_NONE && !mdl_model_has_size(model, size)) {
      model->sizes[size] = model->sizes[same];
    }
  }
}

void mdl_complete_members(mdl_model *model) {
  for (size_t i = 0; i < MDL_MEMBER_COUNT; i++) {
    const mdl_member *member = mdl_member_at(i);
    if (mdl_member_held(model, member) || !(member->otherwise || member->otherwise_row)) {
      continue;
    }
    void *items =
        member->id == MDL_ARRAY_NONE ? (char *)model + member->offset : model->arrays[member->id];
    for (int64_t item = 0; item < item_count(model, member); item++) {
      set_integer(items, member->type, item, member->otherwise_row ? item : member->otherwise);
    }
  }
}

int64_t mdl_model_buffer_size(const mdl_model *model) {
  int64_t size = 0;
  mdl_stored_array stored = {0};
  while (mdl_next_stored_array(model, &stored)) {
    size = (size + BUFFER_ALIGNMENT - 1) / BUFFER_ALIGNMENT * BUFFER_ALIGNMENT;
    size += (int64_t)stored.bytes;
  }
  return size + (mdl_holds_in(model->release, MDL_RULE_BUFFER_SLACK) ? BUFFER_ALIGNMENT - 1 : 0);
}
