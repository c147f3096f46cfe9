// Which arrays describe an element, and which of their items are its own.
#include "model/diff/diff.h"

// Models of two releases are compared in what both have, for the same kind of row.
bool mdl_diff_is_comparable(const mdl_differ *differ, const mdl_member *member) {
  const mdl_model *before = differ->before.model;
  const mdl_model *after = differ->after.model;
  return mdl_member_held(before, member) && mdl_member_held(after, member) &&
         mdl_member_form(before, member)->rows == mdl_member_form(after, member)->rows;
}

void mdl_diff_list_members(const mdl_differ *differ, mdl_entity entity, mdl_member_role role,
                           mdl_diff_members *members) {
  members->count = 0;
  for (mdl_array_id array = 0; array < MDL_ARRAY_COUNT; array++) {
    const mdl_member *member = &mdl_array_table[array];
    const bool is_address = member->link == MDL_LINK_OWNED && array != MDL_ARRAY_BODY_MOCAPID;
    if (member->role == role && !is_address && mdl_diff_is_comparable(differ, member) &&
        mdl_owning_size(mdl_member_form(differ->before.model, member)->rows) ==
            mdl_entity_table[entity].count) {
      members->items[members->count++] = member;
    }
  }
}

static mdl_rows items_of(const mdl_model *model, const mdl_member *member, mdl_entity entity,
                         int32_t id) {
  const mdl_rows rows = mdl_owned_rows(model, mdl_member_form(model, member)->rows,
                                       mdl_entity_table[entity].count, id);
  const int64_t columns = mdl_member_columns(model, member);
  return (mdl_rows){.first = rows.first * columns, .count = rows.count * columns};
}

mdl_diff_items mdl_diff_items_of(const mdl_differ *differ, const mdl_member *member,
                                 mdl_entity entity, int32_t old_id, int32_t new_id) {
  mdl_diff_items items = {.member = member,
                          .before = items_of(differ->before.model, member, entity, old_id),
                          .after = items_of(differ->after.model, member, entity, new_id),
                          .width = mdl_member_columns(differ->before.model, member)};
  if (member->id == MDL_ARRAY_EQ_DATA) {  // its twelfth value is bookkeeping
    items.width = items.before.count = items.after.count =
        mdl_array_table[MDL_ARRAY_EQ_DATA].columns;
  }
  items.width = items.width > 1 ? items.width : items.before.count;
  return items;
}
