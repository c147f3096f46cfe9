// Compares the values that two matched elements have in one array, and puts them into words.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "base/elementary.h"
#include "base/linalg.h"
#include "model/diff/diff.h"
#include "spec/schema.h"

enum { MOST_SHOWN = 12, LONGEST_VECTOR = 6, QUATERNION = 4 };

// An item that refers to an element; `entity` is none for any other.
typedef struct reference {
  mdl_entity entity;
  int32_t id;
} reference;

static bool is_array(const mdl_member *member, mdl_array_id array) {
  return member == &mdl_array_table[array];
}

// The real that accompanies a wrapped geom is the id of its side site.
static reference side_site(const mdl_model *model, int64_t index) {
  const double id = model->wrap_prm[index];
  const bool is_id =
      mdl_member_target(model, &mdl_array_table[MDL_ARRAY_WRAP_OBJID], index) == MDL_SIZE_NGEOM &&
      id >= -1 && id < (double)model->nsite;
  return is_id ? (reference){MDL_ENTITY_SITE, (int32_t)id} : (reference){MDL_ENTITY_NONE, 0};
}

static reference reference_at(const mdl_model *model, const mdl_member *member, int64_t index) {
  if (is_array(member, MDL_ARRAY_WRAP_PRM)) {
    return side_site(model, index);
  }
  const mdl_size_id target = mdl_member_target(model, member, index);
  if (target == MDL_SIZE_NONE) {
    return (reference){.entity = MDL_ENTITY_NONE};
  }
  return (reference){mdl_size_table[target].entity,
                     (int32_t)mdl_member_integer(model, member, index)};
}

static bool same_reference(const mdl_differ *differ, reference before, reference after) {
  if (before.entity == MDL_ENTITY_NONE || after.entity == MDL_ENTITY_NONE) {
    return false;
  }
  if (before.id < 0 || after.id < 0) {
    return before.id == after.id;
  }
  return before.entity == after.entity &&
         differ->before.matches[before.entity][before.id] == after.id;
}

static bool same_bodies(const mdl_differ *differ, const mdl_diff_items *items) {
  const int32_t *matches = differ->before.matches[MDL_ENTITY_BODY];
  const mdl_body_pair a =
      mdl_signature_bodies(differ->before.model->exclude_signature[items->before.first]);
  const mdl_body_pair b =
      mdl_signature_bodies(differ->after.model->exclude_signature[items->after.first]);
  return (matches[a.first] == b.first && matches[a.second] == b.second) ||
         (matches[a.first] == b.second && matches[a.second] == b.first);
}

static double value_at(const mdl_model *model, const mdl_member *member, int64_t index) {
  const double value = mdl_member_real(model, member, index);
  return is_array(member, MDL_ARRAY_BODY_MOCAPID) ? value >= 0 : value;
}

static double margin_of(const mdl_differ *differ, const mdl_diff_items *items, mdl_rows vector) {
  const mdl_member *member = items->member;
  if (member->type != MDL_SCALAR_DOUBLE && member->type != MDL_SCALAR_FLOAT) {
    return 0;
  }
  double scale = differ->tolerance;
  for (int64_t i = vector.first; i < vector.first + vector.count; i++) {
    const double size = fmax(fabs(value_at(differ->before.model, member, items->before.first + i)),
                             fabs(value_at(differ->after.model, member, items->after.first + i)));
    scale = isfinite(size) ? fmax(scale, size) : scale;
  }
  return differ->tolerance * scale;
}

static bool same_item(const mdl_differ *differ, const mdl_diff_items *items, int64_t i, double sign,
                      double margin) {
  const mdl_member *member = items->member;
  const reference before = reference_at(differ->before.model, member, items->before.first + i);
  const reference after = reference_at(differ->after.model, member, items->after.first + i);
  if (before.entity != MDL_ENTITY_NONE || after.entity != MDL_ENTITY_NONE) {
    return same_reference(differ, before, after);
  }
  const double a = value_at(differ->before.model, member, items->before.first + i);
  const double b = sign * value_at(differ->after.model, member, items->after.first + i);
  return a == b || fabs(a - b) <= margin || (isnan(a) && isnan(b));
}

static mdl_rows compare_vector(const mdl_differ *differ, const mdl_diff_items *items,
                               mdl_rows vector, double sign) {
  const double margin = margin_of(differ, items, vector);
  mdl_rows difference = {0};
  for (int64_t i = vector.first; i < vector.first + vector.count; i++) {
    if (!same_item(differ, items, i, sign, margin) && !difference.count++) {
      difference.first = i;
    }
  }
  return difference;
}

static bool same_bytes(const mdl_differ *differ, const mdl_diff_items *items) {
  const mdl_member *member = items->member;
  const char *before = mdl_member_data(differ->before.model, member);
  const char *after = mdl_member_data(differ->after.model, member);
  const bool may_refer = member->link == MDL_LINK_INDEX || member->link == MDL_LINK_VARIES ||
                         is_array(member, MDL_ARRAY_WRAP_PRM);
  return !may_refer && memcmp(before + (items->before.first * member->item_size),
                              after + (items->after.first * member->item_size),
                              (size_t)items->before.count * member->item_size) == 0;
}

static bool holds_quaternions(const mdl_diff_items *items) {
  return items->width == QUATERNION && strstr(items->member->name, "quat");
}

mdl_rows mdl_diff_compare(const mdl_differ *differ, const mdl_diff_items *items) {
  const int64_t count = items->before.count;
  if (is_array(items->member, MDL_ARRAY_EXCLUDE_SIGNATURE)) {
    return (mdl_rows){.count = !same_bodies(differ, items)};
  }
  if (count != items->after.count || same_bytes(differ, items)) {
    return (mdl_rows){.count = count != items->after.count};
  }
  // A quaternion and its negative are one rotation.
  const bool is_rotation = holds_quaternions(items);
  mdl_rows all = {0};
  for (mdl_rows vector = {.count = items->width}; vector.first < count;
       vector.first += vector.count) {
    const mdl_rows found = compare_vector(differ, items, vector, 1);
    if (found.count && (!is_rotation || compare_vector(differ, items, vector, -1).count)) {
      all.first = all.count ? all.first : found.first;
      all.count += found.count;
    }
  }
  return all;
}

static void say_item(mdl_buffer *text, const mdl_model *model, const mdl_member *member,
                     int64_t index, bool exactly) {
  const reference target = reference_at(model, member, index);
  const double value = value_at(model, member, index);
  const char *word = member->keywords ? mdl_keyword_word(member->keywords, (int32_t)value) : NULL;
  if (word) {
    mdl_buffer_string(text, word);
  } else if (is_array(member, MDL_ARRAY_EXCLUDE_SIGNATURE)) {
    const mdl_body_pair bodies = mdl_signature_bodies(model->exclude_signature[index]);
    mdl_diff_label(text, model, MDL_ENTITY_BODY, bodies.first);
    mdl_buffer_char(text, ' ');
    mdl_diff_label(text, model, MDL_ENTITY_BODY, bodies.second);
  } else if (target.entity != MDL_ENTITY_NONE && target.id < 0) {
    mdl_buffer_string(text, "none");
  } else if (target.entity != MDL_ENTITY_NONE) {
    mdl_diff_label(text, model, target.entity, target.id);
  } else if (member->type == MDL_SCALAR_BOOL || is_array(member, MDL_ARRAY_BODY_MOCAPID)) {
    mdl_buffer_string(text, value != 0 ? "true" : "false");
  } else if (exactly || (member->type != MDL_SCALAR_DOUBLE && member->type != MDL_SCALAR_FLOAT)) {
    mdl_buffer_string(text, mdl_member_text(model, member, index).text);
  } else {
    mdl_buffer_string(text, mdl_show(value).text);
  }
}

// Terminators separate the values of a plugin's settings.
static void say_characters(mdl_buffer *text, const char *characters, int64_t count) {
  mdl_buffer_char(text, '\'');
  for (int64_t i = 0; i + 1 < count; i++) {
    mdl_buffer_char(text, (char)(characters[i] ? characters[i] : ';'));
  }
  mdl_buffer_char(text, '\'');
}

static void say_items(mdl_buffer *text, const mdl_model *model, const mdl_member *member,
                      mdl_rows items, bool exactly) {
  text->size = 0;
  if (member->type == MDL_SCALAR_CHAR) {
    say_characters(text, (const char *)mdl_member_data(model, member) + items.first, items.count);
  } else if (!items.count || items.count > MOST_SHOWN) {
    mdl_buffer_format(text, "(%" PRId64 " values)", items.count);
  } else {
    for (int64_t i = 0; i < items.count; i++) {
      mdl_buffer_string(text, i ? " " : "");
      say_item(text, model, member, items.first + i, exactly);
    }
  }
}

// A list of parameters is mostly a tail of zeros.
static void trim_zeros(const mdl_differ *differ, mdl_diff_items *items) {
  while (items->before.count > 1 &&
         value_at(differ->before.model, items->member,
                  items->before.first + items->before.count - 1) == 0 &&
         value_at(differ->after.model, items->member,
                  items->after.first + items->after.count - 1) == 0) {
    items->before.count--;
    items->after.count--;
  }
}

static bool look_alike(const mdl_diff_words *words) {
  return words->before.size && words->before.size == words->after.size &&
         memcmp(words->before.data, words->after.data, words->before.size) == 0;
}

static bool limits_angle(const mdl_model *model, int64_t joint) {
  return model->jnt_limited[joint] && model->jnt_type[joint] != MDL_JOINT_SLIDE;
}

// The binary has radians, but most authors write a joint's range in degrees.
static void say_degrees(mdl_buffer *text, const mdl_differ *differ, const mdl_diff_items *items) {
  const double degrees = 180 / MDL_PI;
  const double *before = differ->before.model->jnt_range + items->before.first;
  const double *after = differ->after.model->jnt_range + items->after.first;
  if (limits_angle(differ->before.model, items->before.first / 2) &&
      limits_angle(differ->after.model, items->after.first / 2)) {
    mdl_buffer_format(text, " (in degrees, %s %s -> %s %s)", mdl_show(degrees * before[0]).text,
                      mdl_show(degrees * before[1]).text, mdl_show(degrees * after[0]).text,
                      mdl_show(degrees * after[1]).text);
  }
}

// The turn that leads from one orientation to the other, about an axis of their parent.
static void say_turn(mdl_buffer *text, const mdl_differ *differ, const mdl_diff_items *items) {
  const double thousand = 1000;
  double before[QUATERNION];
  double turn[QUATERNION];
  for (int64_t i = 0; i < QUATERNION; i++) {
    before[i] = value_at(differ->before.model, items->member, items->before.first + i);
    turn[i] = value_at(differ->after.model, items->member, items->after.first + i);
  }
  mdl_quat_conjugate(before, before);
  mdl_quat_product(turn, turn, before);
  double *axis = turn + 1;
  const double sine = mdl_norm3(axis);
  if (!isnormal(sine)) {
    return;
  }
  const double degrees = 2 * mdl_atan2(sine, fabs(turn[0])) * 180 / MDL_PI;
  size_t nearest = 0;
  for (size_t i = 0; i < 3; i++) {
    axis[i] = round(axis[i] / copysign(sine, turn[0]) * thousand) / thousand + 0.0;
    nearest = fabs(axis[i]) > fabs(axis[nearest]) ? i : nearest;
  }
  if (axis[(nearest + 1) % 3] == 0 && axis[(nearest + 2) % 3] == 0) {
    mdl_buffer_format(text, " (a turn of %s degrees about %c)",
                      mdl_show(degrees * axis[nearest]).text, "xyz"[nearest]);
  } else {
    mdl_buffer_format(text, " (a turn of %s degrees about %s %s %s)", mdl_show(degrees).text,
                      mdl_show(axis[0]).text, mdl_show(axis[1]).text, mdl_show(axis[2]).text);
  }
}

static void say_negated(mdl_buffer *text, const mdl_model *model, const mdl_member *member,
                        int64_t index, bool exactly) {
  const double value = 0 - value_at(model, member, index);
  mdl_number_text shown = mdl_show(value);
  if (exactly) {
    mdl_print_double(shown.text, value);
  }
  text->size = 0;
  mdl_buffer_string(text, shown.text);
}

static void say_both(mdl_diff_words *words, const mdl_differ *differ, const mdl_diff_items *items,
                     bool exactly) {
  if (items->negated) {
    say_negated(&words->before, differ->before.model, items->member, items->before.first, exactly);
    say_negated(&words->after, differ->after.model, items->member, items->after.first, exactly);
  } else {
    say_items(&words->before, differ->before.model, items->member, items->before, exactly);
    say_items(&words->after, differ->after.model, items->member, items->after, exactly);
  }
}

void mdl_diff_describe(const mdl_differ *differ, const mdl_diff_items *items, mdl_rows difference,
                       mdl_diff_words *words) {
  mdl_diff_items shown = *items;
  const mdl_member *member = items->member;
  const int64_t count = items->before.count;
  words->remark.size = 0;
  if (is_array(member, MDL_ARRAY_JNT_RANGE)) {
    say_degrees(&words->remark, differ, items);
  } else if (holds_quaternions(items) && count == QUATERNION && items->after.count == QUATERNION) {
    say_turn(&words->remark, differ, items);
  }
  if (count == items->after.count && member->type != MDL_SCALAR_CHAR) {
    if (count > MOST_SHOWN) {
      const int64_t width = items->width > MOST_SHOWN ? 1 : items->width;
      const int64_t row = difference.first / width;
      shown.before = (mdl_rows){.first = items->before.first + (row * width), .count = width};
      shown.after = (mdl_rows){.first = items->after.first + (row * width), .count = width};
      mdl_buffer_format(&words->remark,
                        " (at index %" PRId64 "; %" PRId64 " of %" PRId64 " values changed)", row,
                        difference.count, count);
    } else if (member->type == MDL_SCALAR_DOUBLE && member->columns > LONGEST_VECTOR) {
      trim_zeros(differ, &shown);
    }
  }
  say_both(words, differ, &shown, false);
  if (look_alike(words)) {
    say_both(words, differ, &shown, true);
  }
}
