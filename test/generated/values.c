// Random values of each attribute type, awkward numbers among them.
#include <math.h>
#include <string.h>

#include "generated/draft.h"

enum { PERCENT = 100, LONGEST_LIST = 3, TRIES_TO_NAME = 200 };

// SplitMix64.
size_t draft_below(draft *self, size_t count) {
  uint64_t bits = self->random += UINT64_C(0x9E3779B97F4A7C15);
  bits = (bits ^ bits >> 30) * UINT64_C(0xBF58476D1CE4E5B9);
  bits = (bits ^ bits >> 27) * UINT64_C(0x94D049BB133111EB);
  return count ? (size_t)((bits ^ bits >> 31) % count) : 0;
}

bool draft_chance(draft *self, unsigned percent) { return draft_below(self, PERCENT) < percent; }

bool draft_holds(const draft_node *node) {
  while (node && !node->removed) {
    node = node->parent;
  }
  return !node;
}

const char *draft_get(const draft_node *node, const char *attr) {
  const int row = mdl_tag_row(node->tag, attr);
  return row < 0 ? NULL : node->values[row];
}

void draft_set(draft_node *node, const char *attr, const char *value) {
  const int row = mdl_tag_row(node->tag, attr);
  if (row >= 0) {
    node->values[row] = value;
  }
}

static double default_of(const mdl_tag *tag, const mdl_attr *attr, size_t index) {
  if (!tag->record || attr->storage != MDL_STORED_INLINE || attr->flags & MDL_ATTR_SHORTHAND) {
    return 0;
  }
  const void *member = (const char *)tag->record->defaults + attr->offset;
  return attr->type == MDL_TYPE_REAL    ? ((const double *)member)[index]
         : attr->type == MDL_TYPE_FLOAT ? (double)((const float *)member)[index]
                                        : ((const int32_t *)member)[index];
}

static double one_bit_from(draft *self, const mdl_attr *attr, double value) {
  const float way = draft_chance(self, 50) ? INFINITY : -INFINITY;
  if (value == 0) {
    return attr->type == MDL_TYPE_FLOAT ? 1e-30 : 1e-300;
  }
  return attr->type == MDL_TYPE_FLOAT ? (double)nextafterf((float)value, way)
                                      : nextafter(value, (double)way);
}

static double random_number(draft *self, const mdl_attr *attr, double usual) {
  if (attr->type == MDL_TYPE_INT) {
    return draft_chance(self, 25) ? usual : (double)draft_below(self, 4);
  }
  const size_t way = draft_below(self, PERCENT);
  const double ragged = (double)(1 + draft_below(self, 9973)) / 9973;
  return way < 12   ? usual
         : way < 20 ? one_bit_from(self, attr, usual)
         : way < 24 ? -0.0
         : way < 32 ? -ragged
         : way < 60 ? (double)(1 + draft_below(self, 16)) / 8
                    : ragged;
}

static const char *append(draft *self, const char *list, const char *item) {
  return mdl_arena_join(&self->arena, list, *list ? " " : "", item);
}

static size_t random_count(draft *self, const mdl_attr *attr) {
  const size_t least = attr->min_count ? attr->min_count : 1;
  const size_t most = attr->max_count ? attr->max_count : LONGEST_LIST;
  return draft_chance(self, 50) ? most : least + draft_below(self, most - least + 1);
}

static const char *random_numbers(draft *self, const mdl_tag *tag, const mdl_attr *attr) {
  const bool rising = strstr(attr->name, "range") && attr->max_count == 2;
  const char *list = "";
  double previous = 0;
  const size_t count = random_count(self, attr);
  for (size_t i = 0; i < count; i++) {
    const double value = random_number(self, attr, default_of(tag, attr, i));
    previous = rising && i ? previous + fabs(value) : value;
    list = append(self, list, mdl_arena_format(&self->arena, "%.17g", previous));
  }
  return list;
}

static const char *random_keywords(draft *self, const mdl_attr *attr) {
  const mdl_keywords *set = attr->type == MDL_TYPE_BOOL ? &mdl_bool_keywords : attr->keywords;
  const char *list = "";
  for (size_t i = 0; attr->type == MDL_TYPE_BITS && i < set->count; i++) {
    if (!set->items[i].alone && draft_chance(self, 40)) {
      list = append(self, list, set->items[i].word);
    }
  }
  for (size_t count = *list ? 0 : random_count(self, attr); count; count--) {
    list = append(self, list, set->items[draft_below(self, set->count)].word);
  }
  return list;
}

static const char *name_of_any(draft *self, mdl_object kind) {
  for (size_t i = 0; self->named.count && i < TRIES_TO_NAME; i++) {
    const draft_node *node = self->named.items[draft_below(self, self->named.count)];
    const mdl_object own = node->tag->id == MDL_TAG_FLEXCOMP ? MDL_OBJ_FLEX : node->tag->kind;
    if (own == (kind == MDL_OBJ_XBODY ? MDL_OBJ_BODY : kind) && draft_holds(node)) {
      const char *name =
          node->values[mdl_tag_row(node->tag, kind == MDL_OBJ_CLASS ? "class" : "name")];
      if (name) {
        return name;
      }
    }
  }
  return NULL;
}

static mdl_object kind_named(const draft_node *node, const mdl_attr *attr) {
  for (size_t row = 0; attr->kind_offset && row < node->tag->attr_count; row++) {
    const char *word = node->values[row];
    if (word && node->tag->attrs[row]->offset == attr->kind_offset) {
      return (mdl_object)mdl_keyword_find(&mdl_object_keywords, word, strlen(word))->value;
    }
  }
  return attr->kind;
}

static const char *random_name(draft *self, const mdl_tag *tag) {
  static const char *const endings[] = {"", "", "", "", "/x", "&amp;&lt;&quot;'", "\xC3\xA9"};
  const size_t number = draft_below(self, 1000000);
  const char *ending = endings[draft_below(self, MDL_COUNT_OF(endings))];
  return mdl_arena_format(&self->arena, "%s%zu%s", tag->name, number, ending);
}

const char *draft_value(draft *self, const draft_node *node, size_t row) {
  const mdl_attr *attr = mdl_attr_in(node->tag->attrs[row], self->release);
  if (node->tag->id == MDL_TAG_MODEL && attr->type == MDL_TYPE_FILE) {
    return self->part;
  }
  const char *hint = draft_hint(self, node->tag, attr);
  if (hint) {
    return hint;
  }
  switch (attr->type) {
    case MDL_TYPE_REAL:
    case MDL_TYPE_FLOAT:
    case MDL_TYPE_INT:
      return random_numbers(self, node->tag, attr);
    case MDL_TYPE_BYTES:
      return mdl_arena_format(&self->arena, "%zuM", 1 + draft_below(self, 9));
    case MDL_TYPE_MASK:
      return mdl_arena_format(&self->arena, "30 %zu", draft_below(self, 9));
    case MDL_TYPE_BITS:
    case MDL_TYPE_KEYWORD:
    case MDL_TYPE_BOOL:
      return random_keywords(self, attr);
    case MDL_TYPE_REF:
      return name_of_any(self, kind_named(node, attr));
    case MDL_TYPE_CLASS:
    case MDL_TYPE_CHILDCLASS:
      return name_of_any(self, MDL_OBJ_CLASS);
    case MDL_TYPE_FILE:
      return NULL;
    case MDL_TYPE_TEXT:
    case MDL_TYPE_NAME:
      break;
  }
  return random_name(self, node->tag);
}
