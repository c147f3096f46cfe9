// Making, converting and comparing values.
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "xacro/expander.h"

const char *kind_name(value_kind kind) {
  static const char *const names[] = {"None",  "bool", "int",  "float",    "str",      "list",
                                      "tuple", "set",  "dict", "function", "namespace"};
  return names[kind];
}

value make_collection(expander *x, value_kind kind) {
  return kind == VALUE_DICT ? (value){kind, .dict = NEW(x->memory, dict, 1)}
                            : (value){kind, .list = NEW(x->memory, list, 1)};
}

void append(expander *x, value sequence, value item) {
  spend(x, 1);
  if (sequence.kind != VALUE_SET || !apply_comparison(x, "in", item, sequence)) {
    PUSH(x->memory, sequence.list, item);
  }
}

value make_pair(expander *x, value first, value second) {
  const value made = make_collection(x, VALUE_TUPLE);
  append(x, made, first);
  append(x, made, second);
  return made;
}

value make_builtin(expander *x, const builtin *native, value self) {
  function *made = NEW(x->memory, function, 1);
  *made = (function){.native = native, .self = self};
  return (value){VALUE_FUNCTION, .function = made};
}

value collect(expander *x, value_kind kind, value source) {
  const list *items = items_of(x, source);
  const value made = make_collection(x, kind);
  for (size_t i = 0; i < items->count; i++) {
    append(x, made, items->items[i]);
  }
  return made;
}

// Equal keys have one text. The byte before that of a key which is no string is never UTF-8.
static const char *key_text(expander *x, value key) {
  if (key.kind == VALUE_STR) {
    return text_of(x, key);
  }
  if (key.kind == VALUE_LIST || key.kind == VALUE_SET || key.kind == VALUE_DICT) {
    fail(x, "a %s cannot be a key", kind_name(key.kind));
  }
  const bool is_integral =
      key.kind == VALUE_FLOAT && fabs(key.real) < 0x1p62 && key.real == floor(key.real);
  const value plain = is_integral     ? make_int((int64_t)key.real)
                      : is_whole(key) ? make_int(key.whole)
                                      : key;
  return format(x->memory, "\xff%s", show_quoted(x, plain));
}

value *dict_find(expander *x, value table, value key) {
  pair *found = map_find(&table.dict->pairs, key_text(x, key));
  return found ? &found->item : NULL;
}

void dict_set(expander *x, value table, value key, value item) {
  entry *slot = map_enter(x->memory, &table.dict->pairs, key_text(x, key));
  slot->value = slot->value ? slot->value : NEW(x->memory, pair, 1);
  *(pair *)slot->value = (pair){key, item};
}

static _Noreturn void refuse(expander *x, const char *wanted, value v) {
  fail(x, "%s is needed, not the %s %s", wanted, v.kind ? kind_name(v.kind) : "value",
       show_quoted(x, v));
}

int64_t whole_of(expander *x, value v) {
  if (!is_whole(v)) {
    refuse(x, "an integer", v);
  }
  return v.whole;
}

double real_of(expander *x, value v) {
  if (!is_number(v)) {
    refuse(x, "a number", v);
  }
  return v.kind == VALUE_FLOAT ? v.real : (double)v.whole;
}

const char *text_of(expander *x, value v) {
  if (v.kind != VALUE_STR) {
    refuse(x, "a string", v);
  }
  measure(x, v.text);
  return v.text;
}

const list *items_of(expander *x, value v) {
  if (is_sequence(v) || v.kind == VALUE_SET) {
    return v.list;
  }
  const value made = make_collection(x, VALUE_LIST);
  if (v.kind == VALUE_DICT) {
    for (const entry *at = v.dict->pairs.first; at; at = at->next) {
      append(x, made, ((const pair *)at->value)->key);
    }
  } else if (v.kind == VALUE_STR) {
    for (const char *at = v.text; *at;) {
      const char *start = at++;
      while (continues_character(*at)) {
        at++;
      }
      append(x, made, make_str(copy_text(x->memory, start, (size_t)(at - start))));
    }
  } else {
    refuse(x, "a sequence", v);
  }
  return made.list;
}

bool is_true(value v) {
  switch (v.kind) {
    case VALUE_NONE:
      return false;
    case VALUE_BOOL:
    case VALUE_INT:
      return v.whole != 0;
    case VALUE_FLOAT:
      return v.real != 0;
    case VALUE_STR:
      return *v.text != '\0';
    case VALUE_LIST:
    case VALUE_TUPLE:
    case VALUE_SET:
      return v.list->count > 0;
    case VALUE_DICT:
      return v.dict->pairs.count > 0;
    default:
      return true;
  }
}

// The number of leading items that are equal.
static size_t common_start(expander *x, const list *a, const list *b) {
  size_t i = 0;
  while (i < a->count && i < b->count && equals(x, a->items[i], b->items[i])) {
    i++;
  }
  return i;
}

static bool is_part_of(expander *x, value a, value b) {
  const list *items = items_of(x, a);
  for (size_t i = 0; i < items->count; i++) {
    const value item = items->items[i];
    if (!apply_comparison(x, "in", item, b) ||
        (a.kind == VALUE_DICT && !equals(x, *dict_find(x, a, item), *dict_find(x, b, item)))) {
      return false;
    }
  }
  return true;
}

static bool equals_its_kind(expander *x, value a, value b) {
  switch (a.kind) {
    case VALUE_STR:
      return same(text_of(x, a), b.text);
    case VALUE_LIST:
    case VALUE_TUPLE:
      return a.list->count == b.list->count && common_start(x, a.list, b.list) == a.list->count;
    case VALUE_SET:
    case VALUE_DICT:
      return items_of(x, a)->count == items_of(x, b)->count && is_part_of(x, a, b);
    case VALUE_FUNCTION:
      return a.function == b.function ||
             (a.function->native && a.function->native == b.function->native);
    case VALUE_NAMESPACE:
      return a.scope == b.scope;
    default:
      return true;
  }
}

bool equals(expander *x, value a, value b) {
  descend(x);
  const bool equal = is_whole(a) && is_whole(b)     ? a.whole == b.whole
                     : is_number(a) && is_number(b) ? real_of(x, a) == real_of(x, b)
                                                    : a.kind == b.kind && equals_its_kind(x, a, b);
  ascend(x);
  return equal;
}

bool is_less(expander *x, value a, value b) {
  spend(x, 1);
  if (is_number(a) && is_number(b)) {
    return is_whole(a) && is_whole(b) ? a.whole < b.whole : real_of(x, a) < real_of(x, b);
  }
  if (a.kind == VALUE_STR && b.kind == VALUE_STR) {
    return strcmp(text_of(x, a), b.text) < 0;
  }
  if (!is_sequence(a) || a.kind != b.kind) {
    fail(x, "the %s %s and the %s %s have no order", kind_name(a.kind), show_quoted(x, a),
         kind_name(b.kind), show_quoted(x, b));
  }
  descend(x);
  const size_t i = common_start(x, a.list, b.list);
  const bool less =
      i < b.list->count && (i == a.list->count || is_less(x, a.list->items[i], b.list->items[i]));
  ascend(x);
  return less;
}

bool read_whole(const char *text, int base, int64_t *whole) {
  char *end = NULL;
  errno = 0;
  *whole = strtoll(text, &end, base);
  return end != text && !errno && is_blank(end);
}

bool read_real(const char *text, double *real) {
  char *end = NULL;
  *real = strtod(text, &end);
  return end != text && is_blank(end) && !strpbrk(text, "xX(");  // forms that only C has
}
