// Checks the ids, addresses and choices that the schema describes, and the tables of text.
#include "model/validate.h"

#include <inttypes.h>

#include "model/names.h"
#include "model/rows.h"

bool mdl_reject_item(const mdl_validator *validator, mdl_array_id array, int64_t index,
                     const char *expected) {
  const mdl_member *member = &mdl_array_table[array];
  return mdl_report(validator->diags, MDL_E_BAD_BINARY, validator->loc,
                    "%s[%" PRId64 "] is %s, but must %s", member->name, index,
                    mdl_member_text(validator->model, member, index).text, expected);
}

static int64_t item_count(const mdl_model *model, const mdl_member *array) {
  return mdl_member_rows(model, array) * mdl_member_columns(model, array);
}

static bool check_between(const mdl_validator *validator, mdl_array_id array, mdl_rows items,
                          int64_t least, int64_t most) {
  const mdl_member *member = &mdl_array_table[array];
  for (int64_t i = items.first; i < items.first + items.count; i++) {
    const int64_t value = member->type == MDL_SCALAR_INT32
                              ? ((const int32_t *)validator->model->arrays[array])[i]
                              : mdl_member_integer(validator->model, member, i);
    if (value < least || value > most) {
      return mdl_report(validator->diags, MDL_E_BAD_BINARY, validator->loc,
                        "%s[%" PRId64 "] is %" PRId64 ", but must be at least %" PRId64
                        " and below %" PRId64,
                        member->name, i, value, least, most + 1);
    }
  }
  return true;
}

static bool check_booleans(const mdl_validator *validator, mdl_array_id array, int64_t count) {
  const uint8_t *values = validator->model->arrays[array];
  for (int64_t i = 0; i < count; i++) {
    if (values[i] > 1) {
      return mdl_reject_item(validator, array, i, "be 0 or 1");
    }
  }
  return true;
}

static bool check_runs(const mdl_validator *validator, mdl_array_id array, int64_t count) {
  const mdl_member *member = &mdl_array_table[array];
  const int64_t limit = validator->model->sizes[member->target];
  int64_t used = 0;
  for (int64_t i = 0; i < count; i++) {
    const mdl_rows run = mdl_member_run(validator->model, member, i);
    if (run.count < 0 || run.first < (run.count ? 0 : -1) || run.first > limit - run.count) {
      return mdl_report(
          validator->diags, MDL_E_BAD_BINARY, validator->loc,
          "%s[%" PRId64 "] begins %" PRId64 " rows at %" PRId64 ", but %s is %" PRId64,
          member->name, i, run.count, run.first, mdl_size_table[member->target].name, limit);
    }
    if (member->link == MDL_LINK_OWNED && run.count) {
      if (run.first < used) {
        return mdl_reject_item(validator, array, i, "follow the rows of the element before it");
      }
      used = run.first + run.count;
    }
  }
  return true;
}

static bool check_varying(const mdl_validator *validator, mdl_array_id array, int64_t count) {
  const mdl_member *member = &mdl_array_table[array];
  for (int64_t i = 0; i < count; i++) {
    const mdl_size_id target = mdl_member_target(validator->model, member, i);
    if (target != MDL_SIZE_NONE &&
        !check_between(validator, array, (mdl_rows){.first = i, .count = 1},
                       member->optional ? -1 : 0, validator->model->sizes[target] - 1)) {
      return false;
    }
  }
  return true;
}

static bool check_array(const mdl_validator *validator, mdl_array_id array) {
  const mdl_member *member = mdl_array_form(validator->model, array);
  const mdl_rows all = {.count = item_count(validator->model, member)};
  switch (member->link) {
    case MDL_LINK_RANGE:
      return check_between(validator, array, all, member->least, member->most);
    case MDL_LINK_INDEX:
      return check_between(validator, array, all, member->least ? member->least : -member->optional,
                           validator->model->sizes[member->target] - 1);
    case MDL_LINK_RUN:
    case MDL_LINK_OWNED:
      return check_runs(validator, array, all.count);
    case MDL_LINK_VARIES:
      return check_varying(validator, array, all.count);
    default:
      return member->type != MDL_SCALAR_BOOL || check_booleans(validator, array, all.count);
  }
}

static bool check_local_indices(const mdl_validator *validator, mdl_array_id array) {
  const mdl_model *model = validator->model;
  const mdl_member *member = &mdl_array_table[array];
  const int32_t *bounds = model->arrays[member->factors[0]];
  const mdl_size_id owner = mdl_array_table[member->factors[0]].rows;
  const int64_t columns = mdl_member_columns(model, member);
  for (int64_t id = 0; id < model->sizes[owner]; id++) {
    const mdl_rows rows = mdl_owned_rows(model, member->rows, owner, id);
    const mdl_rows items = {.first = rows.first * columns, .count = rows.count * columns};
    // Indices into rows that the element lacks, such as texture coordinates, are not read.
    const bool unread = member->optional && !bounds[id];
    if (!unread &&
        !check_between(validator, array, items, member->optional ? -1 : 0, bounds[id] - 1)) {
      return false;
    }
  }
  return true;
}

static bool check_terminated(const mdl_validator *validator, mdl_array_id array) {
  const int64_t size = item_count(validator->model, &mdl_array_table[array]);
  const char *text = validator->model->arrays[array];
  return !size || !text[size - 1] || mdl_reject_item(validator, array, size - 1, "end the text");
}

static bool check_required_sizes(const mdl_validator *validator) {
  const mdl_model *model = validator->model;
  if (!model->nbody || !model->nnames) {
    return mdl_report(validator->diags, MDL_E_BAD_BINARY, validator->loc,
                      "the model lacks its world body or its name");
  }
  if (model->nnames_map != mdl_name_slot_count(model)) {
    return mdl_report(validator->diags, MDL_E_BAD_BINARY, validator->loc,
                      "nnames_map is %" PRId64 ", but the elements need %" PRId64,
                      model->nnames_map, mdl_name_slot_count(model));
  }
  return true;
}

static bool check_names(const mdl_validator *validator) {
  const mdl_name_fault fault = mdl_find_name_fault(validator->model);
  return !fault.expected || mdl_reject_item(validator, fault.array, fault.index, fault.expected);
}

bool mdl_model_validate(const mdl_model *model, mdl_diags *diags, mdl_loc loc) {
  const mdl_validator validator = {.model = model, .diags = diags, .loc = loc};
  bool ok = check_required_sizes(&validator);
  for (mdl_array_id array = 0; array < MDL_ARRAY_COUNT; array++) {
    if (mdl_model_has(model, array)) {
      ok &= mdl_array_table[array].type == MDL_SCALAR_CHAR ? check_terminated(&validator, array)
                                                           : check_array(&validator, array);
    }
  }
  if (!ok) {
    return false;
  }
  for (mdl_array_id array = 0; array < MDL_ARRAY_COUNT; array++) {
    if (mdl_array_table[array].link == MDL_LINK_LOCAL && mdl_model_has(model, array)) {
      ok &= check_local_indices(&validator, array);
    }
  }
  ok &= check_names(&validator);
  ok &= mdl_validate_elements(&validator);
  ok &= mdl_validate_geometry(&validator);
  return ok;
}
