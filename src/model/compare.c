// Finds the first difference between two models, bit for bit, and puts it into words.
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "model/names.h"
#include "model/rows.h"

typedef struct comparison {
  const mdl_model *a;
  const mdl_model *b;
  char *text;  // where the next words go
  size_t room;
} comparison;

// Returns false, as the comparison that calls it does.
__attribute__((format(printf, 2, 3))) static bool say(comparison *c, const char *format, ...) {
  if (c->room) {
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(c->text, c->room, format, arguments);
    va_end(arguments);
  }
  while (c->room && *c->text) {
    const size_t length = mdl_printable_length(c->text, strnlen(c->text, sizeof(uint32_t)));
    if (length) {
      c->text += length;
      c->room -= length;
    } else {
      *c->text = '?';
    }
  }
  return false;
}

static bool same_size(comparison *c, mdl_size_id size) {
  return c->a->sizes[size] == c->b->sizes[size] ||
         say(c, "%s %" PRId64 " -> %" PRId64, mdl_size_table[size].name, c->a->sizes[size],
             c->b->sizes[size]);
}

static bool same_names(comparison *c, mdl_entity entity) {
  for (int32_t id = 0; id < mdl_entity_count(c->a, entity); id++) {
    const char *a = mdl_entity_name(c->a, entity, id);
    const char *b = mdl_entity_name(c->b, entity, id);
    if (strcmp(a, b) != 0) {
      return say(c, "%s %" PRId32 ": name '%s' -> '%s'", mdl_entity_table[entity].name, id, a, b);
    }
  }
  return true;
}

// Names the element, and returns the item's index among those of the element.
static int64_t say_owner(comparison *c, const mdl_member *member, int64_t index) {
  const int64_t columns = mdl_member_columns(c->a, member);
  const mdl_owner owner = mdl_row_owner(c->a, member->rows, index / columns);
  if (owner.entity != MDL_ENTITY_NONE) {
    const char *kind = mdl_entity_table[owner.entity].name;
    const char *name = mdl_entity_name(c->a, owner.entity, owner.id);
    if (*name) {
      say(c, "%s '%s': ", kind, name);
    } else {
      say(c, "%s %" PRId32 ": ", kind, owner.id);
    }
  }
  return (owner.row * columns) + (index % columns);
}

static bool say_item(comparison *c, const mdl_member *member, int64_t index) {
  const bool is_setting = member->rows == MDL_SIZE_NONE;
  const int64_t place = is_setting ? index : say_owner(c, member, index);
  say(c, "%s", member->name);
  if (mdl_member_columns(c->a, member) > 1 ||
      (!is_setting && mdl_size_table[member->rows].entity == MDL_ENTITY_NONE)) {
    say(c, "[%" PRId64 "]", place);
  }
  return say(c, " %s -> %s", mdl_member_text(c->a, member, index).text,
             mdl_member_text(c->b, member, index).text);
}

// An array whose shape differs passes, since the size that gives the shape will not.
static bool same_member(comparison *c, const mdl_member *member) {
  const char *a = mdl_member_data(c->a, member);
  const char *b = mdl_member_data(c->b, member);
  if (mdl_member_rows(c->a, member) != mdl_member_rows(c->b, member) ||
      mdl_member_columns(c->a, member) != mdl_member_columns(c->b, member) ||
      memcmp(a, b, mdl_member_bytes(c->a, member)) == 0) {
    return true;
  }
  size_t byte = 0;
  while (a[byte] == b[byte]) {
    byte++;
  }
  return say_item(c, member, (int64_t)(byte / member->item_size));
}

static bool same_members(comparison *c, mdl_member_role role) {
  bool same = true;
  for (size_t i = 0; same && i < MDL_MEMBER_COUNT; i++) {
    const mdl_member *member = mdl_member_form(c->a, mdl_member_at(i));
    same = member->role != role || !mdl_member_held(c->a, member) || same_member(c, member);
  }
  return same;
}

// Likely causes are tried before their effects.
bool mdl_model_equal(const mdl_model *a, const mdl_model *b, char *difference, size_t size) {
  comparison c = {.a = a, .b = b, .text = difference, .room = size};
  if (size) {
    *difference = '\0';
  }
  if (a->release != b->release) {
    return say(&c, "MuJoCo %s -> %s", mdl_show_release(a->release).text,
               mdl_show_release(b->release).text);
  }
  bool same =
      strcmp(a->names, b->names) == 0 || say(&c, "model name '%s' -> '%s'", a->names, b->names);
  for (mdl_entity entity = 0; same && entity < MDL_ENTITY_COUNT; entity++) {
    same = same_size(&c, mdl_entity_table[entity].count) && same_names(&c, entity);
  }
  same = same && same_members(&c, MDL_MEMBER_AUTHORED);
  for (mdl_size_id id = 0; same && id < MDL_SIZE_COUNT; id++) {
    same = !mdl_model_has_size(a, id) || same_size(&c, id);
  }
  return same && same_members(&c, MDL_MEMBER_DERIVED) && same_members(&c, MDL_MEMBER_INTERNAL);
}
