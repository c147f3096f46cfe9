// The methods of strings, lists and dicts.
#include <ctype.h>

#include "xacro/expander.h"

value argument(const arguments *args, size_t index, const char *keyword, value fallback) {
  const value *named = keyword ? map_find(&args->keywords, keyword) : NULL;
  return index < args->given.count ? args->given.items[index] : named ? *named : fallback;
}

static value first(const arguments *args) { return args->given.items[0]; }

static value part(expander *x, const char *start, const char *end) {
  return make_str(copy_text(x->memory, start, (size_t)(end - start)));
}

static const char *separator_of(expander *x, value v) {
  if (!*text_of(x, v)) {
    fail(x, "the string to look for cannot be empty");
  }
  return v.text;
}

static value split_text(expander *x, const char *at, value separator, int64_t cuts) {
  const value parts = make_collection(x, VALUE_LIST);
  const char *mark = separator.kind == VALUE_NONE ? NULL : separator_of(x, separator);
  for (;; cuts -= cuts > 0) {
    at += mark ? 0 : strspn(at, BLANKS);
    const char *end = !cuts ? NULL : mark ? strstr(at, mark) : strpbrk(at, BLANKS);
    if (mark || *at) {
      append(x, parts, end ? part(x, at, end) : make_str(at));
    }
    if (!end) {
      return parts;
    }
    at = end + (mark ? strlen(mark) : 1);
  }
}

static value reversed(expander *x, value v) {
  return v.kind == VALUE_NONE ? v : slice(x, v, NONE, NONE, make_int(-1));
}

static value str_split(expander *x, const arguments *args) {
  const value separator = argument(args, 0, "sep", NONE);
  const int64_t cuts = whole_of(x, argument(args, 1, "maxsplit", make_int(-1)));
  if (same(args->callee, "split")) {
    return split_text(x, text_of(x, args->self), separator, cuts);
  }
  const value parts =
      reversed(x, split_text(x, reversed(x, args->self).text, reversed(x, separator), cuts));
  for (size_t i = 0; i < parts.list->count; i++) {
    parts.list->items[i] = reversed(x, parts.list->items[i]);
  }
  return parts;
}

static value join_texts(expander *x, value separator, const list *items) {
  buffer out = {.memory = x->memory};
  for (size_t i = 0; i < items->count; i++) {
    put(&out, i ? text_of(x, separator) : "");
    put(&out, text_of(x, items->items[i]));
  }
  return make_str(buffer_text(&out));
}

static value str_join(expander *x, const arguments *args) {
  return join_texts(x, args->self, items_of(x, first(args)));
}

static value str_replace(expander *x, const arguments *args) {
  const value parts = split_text(x, text_of(x, args->self), make_str(text_of(x, first(args))),
                                 whole_of(x, argument(args, 2, NULL, make_int(-1))));
  return join_texts(x, args->given.items[1], parts.list);
}

static value str_strip(expander *x, const arguments *args) {
  const value set = is_true(argument(args, 0, NULL, NONE)) ? first(args) : make_str(BLANKS);
  const list *characters = items_of(x, args->self);
  size_t start = 0;
  size_t end = characters->count;
  while (*args->callee != 'r' && start < end &&
         apply_comparison(x, "in", characters->items[start], set)) {
    start++;
  }
  while (*args->callee != 'l' && start < end &&
         apply_comparison(x, "in", characters->items[end - 1], set)) {
    end--;
  }
  return slice(x, args->self, make_int((int64_t)start), make_int((int64_t)end), NONE);
}

static bool has_affix(const char *text, const char *affix, bool at_end) {
  const size_t length = strlen(text);
  return at_end ? strlen(affix) <= length && same(text + length - strlen(affix), affix)
                : after(text, affix) != NULL;
}

static value str_has_affix(expander *x, const arguments *args) {
  const list *affixes = first(args).kind == VALUE_TUPLE ? first(args).list : &args->given;
  bool found = false;
  for (size_t i = 0; i < affixes->count && !found; i++) {
    found = has_affix(text_of(x, args->self), text_of(x, affixes->items[i]),
                      same(args->callee, "endswith"));
  }
  return make_bool(found);
}

static value str_remove_affix(expander *x, const arguments *args) {
  const char *text = text_of(x, args->self);
  const char *affix = text_of(x, first(args));
  const bool at_end = same(args->callee, "removesuffix");
  return !has_affix(text, affix, at_end) ? args->self
         : at_end                        ? part(x, text, text + strlen(text) - strlen(affix))
                                         : make_str(after(text, affix));
}

static value str_find(expander *x, const arguments *args) {
  const char *text = text_of(x, args->self);
  const char *found = strstr(text, text_of(x, first(args)));
  for (const char *later = found; later && *later && same(args->callee, "rfind");) {
    later = strstr(later + 1, text_of(x, first(args)));
    found = later ? later : found;
  }
  if (!found && same(args->callee, "index")) {
    fail(x, "%s is not in %s", show_quoted(x, first(args)), show_quoted(x, args->self));
  }
  return make_int(found ? (int64_t)items_of(x, part(x, text, found))->count : -1);
}

static value str_count(expander *x, const arguments *args) {
  const value mark = make_str(text_of(x, first(args)));
  return make_int((int64_t)split_text(x, text_of(x, args->self), mark, -1).list->count - 1);
}

// Only the letters of ASCII change.
static value str_change_case(expander *x, const arguments *args) {
  char *text = copy_text(x->memory, args->self.text, measure(x, args->self.text));
  const char style = *args->callee;  // upper, lower, capitalize or title
  for (char *at = text; *at; at++) {
    const bool starts = at == text || (style == 't' && !isalpha((unsigned char)at[-1]));
    const bool is_upper = style == 'u' || (style != 'l' && starts);
    *at = (char)(is_upper ? toupper((unsigned char)*at) : tolower((unsigned char)*at));
  }
  return make_str(text);
}

static value str_is_made_of(expander *x, const arguments *args) {
  int (*const test)(int) = same(args->callee, "isalpha")   ? isalpha
                           : same(args->callee, "isalnum") ? isalnum
                           : same(args->callee, "isspace") ? isspace
                                                           : isdigit;
  const char *at = text_of(x, args->self);
  while (test((unsigned char)*at)) {
    at++;
  }
  return make_bool(at != args->self.text && !*at);
}

static value str_zfill(expander *x, const arguments *args) {
  const int64_t width = whole_of(x, first(args));
  const char *pattern = format(x->memory, "%%0%ss", show(x, make_int(width > 0 ? width : 0)));
  return format_percent(x, pattern, args->self);
}

static value list_index(expander *x, const arguments *args) {
  const list *items = args->self.list;
  for (size_t i = 0; i < items->count; i++) {
    if (equals(x, items->items[i], first(args))) {
      return make_int((int64_t)i);
    }
  }
  fail(x, "%s is not in %s", show_quoted(x, first(args)), show_quoted(x, args->self));
}

static value list_count(expander *x, const arguments *args) {
  int64_t count = 0;
  for (size_t i = 0; i < args->self.list->count; i++) {
    count += equals(x, args->self.list->items[i], first(args));
  }
  return make_int(count);
}

static value list_append(expander *x, const arguments *args) {
  const list *added =
      same(args->callee, "extend") ? collect(x, VALUE_LIST, first(args)).list : &args->given;
  for (size_t i = 0; i < added->count; i++) {
    append(x, args->self, added->items[i]);
  }
  return NONE;
}

static value list_insert(expander *x, const arguments *args) {
  const value head = slice(x, args->self, NONE, first(args), NONE);
  append(x, head, args->given.items[1]);
  *args->self.list =
      *apply_binary(x, "+", head, slice(x, args->self, first(args), NONE, NONE)).list;
  return NONE;
}

static value list_pop(expander *x, const arguments *args) {
  list *items = args->self.list;
  const bool by_value = same(args->callee, "remove");
  const size_t at = position_of(
      x, by_value ? list_index(x, args) : argument(args, 0, NULL, make_int(-1)), items->count);
  const value taken = items->items[at];
  spend(x, items->count - at);
  memmove(items->items + at, items->items + at + 1, (--items->count - at) * sizeof taken);
  return by_value ? NONE : taken;
}

static value list_copy(expander *x, const arguments *args) {
  return collect(x, VALUE_LIST, args->self);
}

static value dict_get(expander *x, const arguments *args) {
  const value *found = dict_find(x, args->self, first(args));
  const value fallback = argument(args, 1, NULL, NONE);
  if (!found && same(args->callee, "setdefault")) {
    dict_set(x, args->self, first(args), fallback);
  }
  return found ? *found : fallback;
}

// keys, values or items.
static value dict_view(expander *x, const arguments *args) {
  const value made = make_collection(x, VALUE_LIST);
  for (const entry *at = args->self.dict->pairs.first; at; at = at->next) {
    const pair *both = at->value;
    append(x, made,
           *args->callee == 'k'   ? both->key
           : *args->callee == 'v' ? both->item
                                  : make_pair(x, both->key, both->item));
  }
  return made;
}

// All but the item at `except`, which may be NULL.
static value copy_into(expander *x, value table, value source, const value *except) {
  for (const entry *at = source.dict->pairs.first; at; at = at->next) {
    const pair *both = at->value;
    if (&both->item != except) {
      dict_set(x, table, both->key, both->item);
    }
  }
  return table;
}

void update_dict(expander *x, value table, const arguments *args) {
  if (args->given.count && first(args).kind == VALUE_DICT) {
    copy_into(x, table, first(args), NULL);
  } else if (args->given.count) {
    const list *pairs = items_of(x, first(args));
    for (size_t i = 0; i < pairs->count; i++) {
      const list *both = items_of(x, pairs->items[i]);
      if (both->count != 2) {
        fail(x, "%s is not a key and a value", show_quoted(x, pairs->items[i]));
      }
      dict_set(x, table, both->items[0], both->items[1]);
    }
  }
  for (const entry *at = args->keywords.first; at; at = at->next) {
    dict_set(x, table, make_str(at->key), *(const value *)at->value);
  }
}

static value dict_update(expander *x, const arguments *args) {
  update_dict(x, args->self, args);
  return NONE;
}

static value dict_copy(expander *x, const arguments *args) {
  return copy_into(x, make_collection(x, VALUE_DICT), args->self, NULL);
}

static value dict_pop(expander *x, const arguments *args) {
  const value *found = dict_find(x, args->self, first(args));
  if (!found) {
    return args->given.count > 1 ? args->given.items[1] : subscript(x, args->self, first(args));
  }
  *args->self.dict = *copy_into(x, make_collection(x, VALUE_DICT), args->self, found).dict;
  return *found;
}

static const builtin str_methods[] = {
    {"split", str_split, 0, 2, "sep maxsplit"},
    {"rsplit", str_split, 0, 2, "sep maxsplit"},
    {"join", str_join, 1, 1, NULL},
    {"replace", str_replace, 2, 3, NULL},
    {"strip", str_strip, 0, 1, NULL},
    {"lstrip", str_strip, 0, 1, NULL},
    {"rstrip", str_strip, 0, 1, NULL},
    {"startswith", str_has_affix, 1, 1, NULL},
    {"endswith", str_has_affix, 1, 1, NULL},
    {"removeprefix", str_remove_affix, 1, 1, NULL},
    {"removesuffix", str_remove_affix, 1, 1, NULL},
    {"find", str_find, 1, 1, NULL},
    {"rfind", str_find, 1, 1, NULL},
    {"index", str_find, 1, 1, NULL},
    {"count", str_count, 1, 1, NULL},
    {"upper", str_change_case, 0, 0, NULL},
    {"lower", str_change_case, 0, 0, NULL},
    {"capitalize", str_change_case, 0, 0, NULL},
    {"title", str_change_case, 0, 0, NULL},
    {"isdigit", str_is_made_of, 0, 0, NULL},
    {"isnumeric", str_is_made_of, 0, 0, NULL},
    {"isalpha", str_is_made_of, 0, 0, NULL},
    {"isalnum", str_is_made_of, 0, 0, NULL},
    {"isspace", str_is_made_of, 0, 0, NULL},
    {"zfill", str_zfill, 1, 1, NULL},
    {"format", format_braces, 0, ANY_NUMBER, "*"},
    {0},
};

static const builtin tuple_methods[] = {
    {"index", list_index, 1, 1, NULL}, {"count", list_count, 1, 1, NULL}, {0}};

static const builtin list_methods[] = {
    {"index", list_index, 1, 1, NULL},
    {"count", list_count, 1, 1, NULL},
    {"append", list_append, 1, 1, NULL},
    {"extend", list_append, 1, 1, NULL},
    {"insert", list_insert, 2, 2, NULL},
    {"pop", list_pop, 0, 1, NULL},
    {"remove", list_pop, 1, 1, NULL},
    {"copy", list_copy, 0, 0, NULL},
    {0},
};

static const builtin dict_methods[] = {
    {"get", dict_get, 1, 2, NULL},
    {"setdefault", dict_get, 1, 2, NULL},
    {"keys", dict_view, 0, 0, NULL},
    {"values", dict_view, 0, 0, NULL},
    {"items", dict_view, 0, 0, NULL},
    {"update", dict_update, 0, 1, "*"},
    {"copy", dict_copy, 0, 0, NULL},
    {"pop", dict_pop, 1, 2, NULL},
    {0},
};

value member_of(expander *x, value object, const char *name) {
  static const builtin *const tables[VALUE_NAMESPACE] = {[VALUE_STR] = str_methods,
                                                         [VALUE_LIST] = list_methods,
                                                         [VALUE_TUPLE] = tuple_methods,
                                                         [VALUE_DICT] = dict_methods};
  if (object.kind == VALUE_NAMESPACE) {
    return look_up(x, object.scope, name);
  }
  for (const builtin *method = tables[object.kind]; method && method->name; method++) {
    if (same(method->name, name)) {
      return make_builtin(x, method, object);
    }
  }
  if (object.kind != VALUE_DICT) {
    fail(x, "the %s %s has no member '%s'", kind_name(object.kind), show_quoted(x, object), name);
  }
  return subscript(x, object, make_str(name));
}
