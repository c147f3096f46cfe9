// Walks two matched models and lists their changes, causes before effects.
#include <inttypes.h>
#include <string.h>

#include "base/text.h"
#include "model/diff/diff.h"
#include "model/flags.h"
#include "model/names.h"
#include "model/servo.h"
#include "spec/schema.h"

typedef struct lister {
  mdl_differ differ;
  mdl_arena *arena;
  mdl_changes *changes;
  mdl_member_role role;  // of the changes that this round lists
  mdl_buffer line;
  mdl_buffer attribute;
  mdl_diff_words words;
  bool failed;
} lister;

// An element in one model or both, or, with no entity, a section of settings.
typedef struct subject {
  mdl_entity entity;
  int32_t old_id;
  int32_t new_id;
  const char *section;
} subject;

static const char *keep(lister *list, const char *text) {
  const char *copy = text ? mdl_arena_string(list->arena, text) : NULL;
  list->failed |= !copy;
  return copy;
}

// Starts the line too.
static mdl_change begin_change(lister *list, mdl_change_type type, subject about) {
  mdl_change change = {.type = type,
                       .derived = list->role == MDL_MEMBER_DERIVED,
                       .name = "",
                       .old_id = about.old_id,
                       .new_id = about.new_id,
                       .count = 1};
  list->line.size = 0;
  if (about.entity == MDL_ENTITY_NONE) {
    change.kind = keep(list, about.section);
    mdl_buffer_string(&list->line, about.section);
    return change;
  }
  const mdl_model *model = about.old_id < 0 ? list->differ.after.model : list->differ.before.model;
  const int32_t id = about.old_id < 0 ? about.new_id : about.old_id;
  change.kind = mdl_entity_table[about.entity].name;
  change.name = keep(list, mdl_entity_name(model, about.entity, id));
  mdl_buffer_format(&list->line, "%s ", change.kind);
  mdl_diff_label(&list->line, model, about.entity, id);
  return change;
}

static void end_change(lister *list, mdl_change change) {
  const char *line = mdl_buffer_text(&list->line);
  const size_t size = line ? mdl_escape(line, NULL, 0) + 1 : 0;
  char *text = line ? mdl_arena_raw(list->arena, size, 1) : NULL;
  if (text) {
    mdl_escape(line, text, size);
  }
  change.text = text;
  list->failed |= !text || !MDL_PUSH(list->arena, list->changes, change);
}

static void add_value(lister *list, subject about, const char *attribute, const char *old_value,
                      const char *new_value, const char *remark) {
  mdl_change change = begin_change(list, MDL_CHANGE_VALUE, about);
  change.attribute = keep(list, attribute);
  change.old_value = keep(list, old_value);
  change.new_value = keep(list, new_value);
  list->failed |= !remark;
  if (!list->failed) {
    mdl_buffer_format(&list->line, ": %s %s -> %s%s", attribute, old_value, new_value, remark);
    end_change(list, change);
  }
}

// `part` is the joint, actuator or body that a keyframe's items are for; NULL for other elements.
static void compare_items(lister *list, subject about, const char *attribute,
                          const mdl_diff_items *items, const subject *part) {
  const mdl_rows difference = mdl_diff_compare(&list->differ, items);
  if (!difference.count) {
    return;
  }
  list->attribute.size = 0;
  mdl_buffer_string(&list->attribute, attribute);
  if (part) {
    mdl_buffer_format(&list->attribute, " of %s ", mdl_entity_table[part->entity].name);
    mdl_diff_label(&list->attribute, list->differ.before.model, part->entity, part->old_id);
  }
  mdl_diff_describe(&list->differ, items, difference, &list->words);
  add_value(list, about, mdl_buffer_text(&list->attribute), mdl_buffer_text(&list->words.before),
            mdl_buffer_text(&list->words.after), mdl_buffer_text(&list->words.remark));
  if (!list->failed) {
    list->changes->items[list->changes->count - 1].array = items->member->name;
  }
}

static void list_settings(lister *list) {
  enum { LONGEST_SECTION = 16 };
  for (const mdl_member *member = mdl_setting_table; member < mdl_setting_table + MDL_SETTING_COUNT;
       member++) {
    if (member->role != list->role || !mdl_diff_is_comparable(&list->differ, member)) {
      continue;
    }
    char section[LONGEST_SECTION] = "";
    const size_t length = strcspn(member->label, ".");
    memcpy(section, member->label, length < sizeof section ? length : sizeof section - 1);
    const mdl_rows all = {.count = member->columns};
    compare_items(list, (subject){MDL_ENTITY_NONE, -1, -1, section}, member->label + length + 1,
                  &(mdl_diff_items){member, all, all, all.count, false}, NULL);
  }
}

static void list_flags(lister *list) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_FLAG];
  for (size_t i = 0; i < tag->attr_count; i++) {
    const bool was_on = mdl_model_flag_is_on(list->differ.before.model, i);
    const bool is_on = mdl_model_flag_is_on(list->differ.after.model, i);
    if (was_on != is_on) {
      add_value(list, (subject){MDL_ENTITY_NONE, -1, -1, tag->name}, tag->attrs[i]->name,
                mdl_keyword_word(tag->attrs[i]->keywords, was_on),
                mdl_keyword_word(tag->attrs[i]->keywords, is_on), "");
    }
  }
}

static void list_size(lister *list, mdl_size_id size, const char *attribute) {
  mdl_number_text before;
  mdl_number_text after;
  mdl_print_int64(before.text, list->differ.before.model->sizes[size]);
  mdl_print_int64(after.text, list->differ.after.model->sizes[size]);
  if (strcmp(before.text, after.text) != 0) {
    add_value(list, (subject){MDL_ENTITY_NONE, -1, -1, "size"}, attribute, before.text, after.text,
              "");
  }
}

static mdl_rows columns_of(const mdl_model *model, const mdl_member *member, int64_t row_start,
                           mdl_size_id owner, int32_t id) {
  const mdl_rows owned = mdl_owned_rows(model, member->column_size, owner, id);
  return (mdl_rows){.first = row_start + (owned.first * member->columns),
                    .count = owned.count * member->columns};
}

// The columns of a keyframe belong to other elements, which may have moved.
static void compare_columns(lister *list, subject about, const mdl_diff_items *row) {
  const mdl_member *member = row->member;
  const mdl_model *old_model = list->differ.before.model;
  const mdl_model *new_model = list->differ.after.model;
  const mdl_size_id owner = mdl_owning_size(member->column_size);
  subject part = {.entity = mdl_size_table[owner].entity};
  for (; part.old_id < old_model->sizes[owner]; part.old_id++) {
    part.new_id = list->differ.before.matches[part.entity][part.old_id];
    if (part.new_id >= 0) {
      mdl_diff_items items = {
          .member = member,
          .before = columns_of(old_model, member, row->before.first, owner, part.old_id),
          .after = columns_of(new_model, member, row->after.first, owner, part.new_id)};
      items.width = items.before.count;
      compare_items(list, about, member->label, &items, &part);
    }
  }
}

// The slots that a servo's shortcut fills, by the names that it gives them. One without a name
// follows from another.
static const struct servo_slot {
  mdl_servo servo;
  mdl_array_id array;
  int64_t index;
  const char *name;
  bool negated;
} servo_slots[] = {
    {MDL_SERVO_POSITION, MDL_ARRAY_ACTUATOR_GAINPRM, 0, "kp", false},
    {MDL_SERVO_POSITION, MDL_ARRAY_ACTUATOR_BIASPRM, MDL_AFFINE_LENGTH, NULL, false},
    {MDL_SERVO_POSITION, MDL_ARRAY_ACTUATOR_BIASPRM, MDL_AFFINE_VELOCITY, "kv", true},
    {MDL_SERVO_VELOCITY, MDL_ARRAY_ACTUATOR_GAINPRM, 0, "kv", false},
    {MDL_SERVO_VELOCITY, MDL_ARRAY_ACTUATOR_BIASPRM, MDL_AFFINE_VELOCITY, NULL, false},
};

static const struct servo_slot *find_slot(mdl_servo servo, const mdl_member *member,
                                          int64_t index) {
  for (const struct servo_slot *slot = servo_slots; slot < servo_slots + MDL_COUNT_OF(servo_slots);
       slot++) {
    if (slot->servo == servo && member == &mdl_array_table[slot->array] && slot->index == index) {
      return slot;
    }
  }
  return NULL;
}

static mdl_diff_items one_item(const mdl_diff_items *items, int64_t index, bool negated) {
  return (mdl_diff_items){
      items->member, {items->before.first + index, 1}, {items->after.first + index, 1}, 1, negated};
}

// Whether an actuator is the same kind of servo in both models, and only its slots have changed.
static bool speaks_as_servo(const lister *list, subject about, const mdl_diff_items *items) {
  const mdl_servo servo = mdl_servo_of(list->differ.before.model, about.old_id);
  bool fits = servo == mdl_servo_of(list->differ.after.model, about.new_id) &&
              items->before.count == items->after.count;
  for (int64_t i = 0; fits && i < items->before.count; i++) {
    const mdl_diff_items item = one_item(items, i, false);
    fits = find_slot(servo, items->member, i) || !mdl_diff_compare(&list->differ, &item).count;
  }
  return fits;
}

static void compare_servo(lister *list, subject about, const mdl_diff_items *items) {
  const mdl_servo servo = mdl_servo_of(list->differ.before.model, about.old_id);
  for (int64_t i = 0; i < items->before.count; i++) {
    const struct servo_slot *slot = find_slot(servo, items->member, i);
    if (slot && slot->name) {
      const mdl_diff_items item = one_item(items, i, slot->negated);
      compare_items(list, about, slot->name, &item, NULL);
    }
  }
}

static void compare_member(lister *list, subject about, const mdl_member *member) {
  const mdl_diff_items items =
      mdl_diff_items_of(&list->differ, member, about.entity, about.old_id, about.new_id);
  if (member->id == MDL_ARRAY_MESH_GRAPH &&
      mdl_diff_same_hull(&list->differ, about.old_id, about.new_id)) {
    return;
  }
  if ((member->id == MDL_ARRAY_ACTUATOR_GAINPRM || member->id == MDL_ARRAY_ACTUATOR_BIASPRM) &&
      speaks_as_servo(list, about, &items)) {
    compare_servo(list, about, &items);
  } else if (member->column_size == MDL_SIZE_NONE ||
             mdl_size_table[member->column_size].owner == MDL_ARRAY_NONE) {
    compare_items(list, about, member->label, &items, NULL);
  } else if (items.before.count && items.after.count) {
    compare_columns(list, about, &items);
  }
}

static int64_t tree_rooted_at(const mdl_model *model, int32_t body) {
  const int32_t tree = model->body_treeid[body];
  return tree >= 0 && model->tree_bodyadr[tree] == body ? tree : -1;
}

// MJCF gives a tree's sleep policy to its first body.
static void compare_sleep(lister *list, subject body) {
  const mdl_diff_items items = {
      .member = &mdl_array_table[MDL_ARRAY_TREE_SLEEP_POLICY],
      .before = {tree_rooted_at(list->differ.before.model, body.old_id), 1},
      .after = {tree_rooted_at(list->differ.after.model, body.new_id), 1},
      .width = 1};
  if (items.member->role == list->role && mdl_diff_is_comparable(&list->differ, items.member) &&
      items.before.first >= 0 && items.after.first >= 0) {
    compare_items(list, body, items.member->label, &items, NULL);
  }
}

static void compare_names(lister *list, subject about) {
  const char *before = mdl_entity_name(list->differ.before.model, about.entity, about.old_id);
  const char *after = mdl_entity_name(list->differ.after.model, about.entity, about.new_id);
  if (list->role == MDL_MEMBER_AUTHORED && strcmp(before, after) != 0) {
    add_value(list, about, "name", mdl_arena_join(list->arena, "'", before, "'"),
              mdl_arena_join(list->arena, "'", after, "'"), "");
  }
}

static void list_values(lister *list, mdl_entity entity) {
  mdl_diff_members members;
  mdl_diff_list_members(&list->differ, entity, list->role, &members);
  for (int32_t id = 0; id < mdl_entity_count(list->differ.before.model, entity); id++) {
    const subject about = {entity, id, list->differ.before.matches[entity][id], NULL};
    if (about.new_id < 0) {
      continue;
    }
    compare_names(list, about);
    for (size_t i = 0; i < members.count; i++) {
      compare_member(list, about, members.items[i]);
    }
    if (entity == MDL_ENTITY_BODY) {
      compare_sleep(list, about);
    }
  }
}

static void list_unmatched(lister *list, mdl_entity entity, mdl_change_type type) {
  const bool added = type == MDL_CHANGE_ADDED;
  const mdl_diff_side *side = added ? &list->differ.after : &list->differ.before;
  for (int32_t id = 0; id < mdl_entity_count(side->model, entity); id++) {
    if (side->matches[entity][id] < 0) {
      const subject about = {entity, added ? -1 : id, added ? id : -1, NULL};
      const mdl_change change = begin_change(list, type, about);
      mdl_buffer_string(&list->line, added ? ": added" : ": removed");
      end_change(list, change);
    }
  }
}

static bool keeps_order(const int32_t *matches, int32_t count) {
  int32_t last = -1;
  for (int32_t id = 0; id < count; id++) {
    if (matches[id] >= 0 && matches[id] < last) {
      return false;
    }
    last = matches[id] >= 0 ? matches[id] : last;
  }
  return true;
}

// Ids that only shift do so because something was added or removed.
static void list_renumbered(lister *list, mdl_entity entity) {
  const int32_t *matches = list->differ.before.matches[entity];
  const int32_t count = mdl_entity_count(list->differ.before.model, entity);
  if (keeps_order(matches, count) != (list->role == MDL_MEMBER_DERIVED)) {
    return;
  }
  for (int32_t id = 0; id < count; id++) {
    if (matches[id] < 0 || matches[id] == id) {
      continue;
    }
    mdl_change change =
        begin_change(list, MDL_CHANGE_RENUMBERED, (subject){entity, id, matches[id], NULL});
    mdl_buffer_format(&list->line, ": id %" PRId32 " -> %" PRId32, id, matches[id]);
    for (; id + 1 < count && matches[id + 1] == matches[id] + 1; id++) {
      change.count++;
    }
    if (change.count > 1) {
      mdl_buffer_format(&list->line, ", and the next %" PRId32 " likewise", change.count - 1);
    }
    end_change(list, change);
  }
}

static void list_round(lister *list, mdl_member_role role) {
  list->role = role;
  list_settings(list);
  if (role == MDL_MEMBER_AUTHORED) {
    list_flags(list);
    list_size(list, MDL_SIZE_NUSERDATA, "nuserdata");
    list_size(list, MDL_SIZE_NJMAX, "njmax");
    list_size(list, MDL_SIZE_NCONMAX, "nconmax");
  } else {
    list_size(list, MDL_SIZE_NARENA, "memory");
  }
  for (mdl_entity entity = 0; entity < MDL_ENTITY_COUNT; entity++) {
    if (role == MDL_MEMBER_AUTHORED) {
      list_unmatched(list, entity, MDL_CHANGE_REMOVED);
      list_unmatched(list, entity, MDL_CHANGE_ADDED);
    }
    list_renumbered(list, entity);
    list_values(list, entity);
  }
}

bool mdl_find_changes(const mdl_model *old_model, const mdl_model *new_model, double tolerance,
                      mdl_arena *arena, mdl_changes *changes) {
  const mdl_buffer empty = {.heap = arena->heap};
  lister list = {
      .differ = {.before.model = old_model, .after.model = new_model, .tolerance = tolerance},
      .arena = arena,
      .changes = changes,
      .line = empty,
      .attribute = empty,
      .words = {empty, empty, empty}};
  mdl_arena scratch = {.heap = arena->heap};
  list.failed = !mdl_diff_match(&list.differ, &scratch);
  if (!list.failed) {
    list_round(&list, MDL_MEMBER_AUTHORED);
    list_round(&list, MDL_MEMBER_DERIVED);
  }
  mdl_arena_free(&scratch);
  mdl_buffer_free(&list.line);
  mdl_buffer_free(&list.attribute);
  mdl_buffer_free(&list.words.before);
  mdl_buffer_free(&list.words.after);
  mdl_buffer_free(&list.words.remark);
  return !list.failed;
}
