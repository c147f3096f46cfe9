// The functions that every expression can call: some of Python's, and xacro's own.
#include <math.h>
#include <stdlib.h>

#include "xacro/expander.h"

enum { MOST_DECIMALS = 30, ROUNDING_COST = 60, WARNING_COST = 2000 };

static value first(const arguments *args) { return args->given.items[0]; }

static value call_with(expander *x, value callee, value given) {
  return call_function(x, callee, &(arguments){.given = {&given, 1, 1}});
}

static value to_bool(expander *x, const arguments *args) {
  (void)x;
  return make_bool(is_true(argument(args, 0, NULL, NONE)));
}

static value to_int(expander *x, const arguments *args) {
  const value given = argument(args, 0, NULL, make_int(0));
  if (given.kind != VALUE_STR) {
    return is_whole(given) ? make_int(given.whole) : truncate_real(x, real_of(x, given));
  }
  const int64_t base = whole_of(x, argument(args, 1, "base", make_int(10)));
  int64_t whole = 0;
  if (base < 0 || base == 1 || base > 36 || !read_whole(text_of(x, given), (int)base, &whole)) {
    fail(x, "%s is no integer", show_quoted(x, given));
  }
  return make_int(whole);
}

static value to_float(expander *x, const arguments *args) {
  const value given = argument(args, 0, NULL, make_int(0));
  double real = 0;
  return make_float(
      given.kind == VALUE_STR && read_real(text_of(x, given), &real) ? real : real_of(x, given));
}

static value to_str(expander *x, const arguments *args) {
  const value given = argument(args, 0, NULL, make_str(""));
  return make_str(same(args->callee, "repr") ? show_quoted(x, given) : show(x, given));
}

// list, tuple or set.
static value to_collection(expander *x, const arguments *args) {
  const char initial = *args->callee;
  const value_kind kind = initial == 'l' ? VALUE_LIST : initial == 't' ? VALUE_TUPLE : VALUE_SET;
  return collect(x, kind, argument(args, 0, NULL, make_str("")));
}

static value to_dict(expander *x, const arguments *args) {
  const value made = make_collection(x, VALUE_DICT);
  update_dict(x, made, args);
  return made;
}

// A type is the function that makes its values.
static value type_of(expander *x, const arguments *args) {
  const value_kind kind = first(args).kind;
  return kind && kind <= VALUE_DICT ? look_up(x, x->builtins, kind_name(kind))
                                    : make_str(kind_name(kind));
}

static value is_instance(expander *x, const arguments *args) {
  const value given = args->given.items[1];
  const value types = given.kind == VALUE_TUPLE ? given : make_pair(x, given, given);
  return make_bool(apply_comparison(x, "in", type_of(x, args), types) ||
                   (first(args).kind == VALUE_BOOL &&
                    apply_comparison(x, "in", look_up(x, x->builtins, "int"), types)));
}

static value length(expander *x, const arguments *args) {
  return make_int((int64_t)items_of(x, first(args))->count);
}

static value absolute(expander *x, const arguments *args) {
  return apply_unary(x, signbit(real_of(x, first(args))) ? "-" : "+", first(args));
}

static value round_number(expander *x, const arguments *args) {
  const value places = argument(args, 1, "ndigits", NONE);
  const double real = real_of(x, first(args));
  const int64_t decimals = places.kind == VALUE_NONE ? 0 : whole_of(x, places);
  if ((is_whole(first(args)) && decimals >= 0) || decimals > MOST_DECIMALS) {
    return first(args);
  }
  spend(x, ROUNDING_COST);
  const double unit = pow(10, fmin(-(double)decimals, MOST_DECIMALS));
  // Printing rounds the exact value, as Python does; scaling would round twice.
  const double rounded = decimals > 0 ? strtod(format(x->memory, "%.*f", (int)decimals, real), NULL)
                                      : nearbyint(real / unit) * unit;
  return places.kind == VALUE_NONE || is_whole(first(args)) ? truncate_real(x, rounded)
                                                            : make_float(rounded);
}

static value divide_with_remainder(expander *x, const arguments *args) {
  const value quotient = apply_binary(x, "//", first(args), args->given.items[1]);
  return make_pair(x, quotient, apply_binary(x, "%", first(args), args->given.items[1]));
}

// The items with what they are ordered by.
static pair *with_keys(expander *x, const arguments *args, const list *items) {
  const value key = argument(args, SIZE_MAX, "key", NONE);
  pair *keyed = NEW(x->memory, pair, items->count);
  for (size_t i = 0; i < items->count; i++) {
    const value item = items->items[i];
    keyed[i] = (pair){key.kind == VALUE_NONE ? item : call_with(x, key, item), item};
  }
  return keyed;
}

static bool comes_before(expander *x, const pair *a, const pair *b, bool falling) {
  return falling ? is_less(x, b->key, a->key) : is_less(x, a->key, b->key);
}

static value extreme(expander *x, const arguments *args) {
  const list *items =
      args->given.count > 1 ? &args->given : collect(x, VALUE_LIST, first(args)).list;
  const value *fallback = map_find(&args->keywords, "default");
  if (!items->count && !fallback) {
    fail(x, "%s() needs at least one item", args->callee);
  }
  const pair *keyed = with_keys(x, args, items);
  size_t best = 0;
  for (size_t i = 1; i < items->count; i++) {
    best = comes_before(x, &keyed[i], &keyed[best], same(args->callee, "max")) ? i : best;
  }
  return items->count ? keyed[best].item : *fallback;
}

// Stable, and safe to leave by `fail`, which qsort is not.
static void merge_sort(expander *x, pair *items, pair *spare, size_t count, bool falling) {
  const size_t half = count / 2;
  if (!half) {
    return;
  }
  merge_sort(x, items, spare, half, falling);
  merge_sort(x, items + half, spare, count - half, falling);
  memcpy(spare, items, half * sizeof *items);
  for (size_t left = 0, right = half; left < half;) {
    pair *to = &items[left + right - half];
    *to = right < count && comes_before(x, &items[right], &spare[left], falling) ? items[right++]
                                                                                 : spare[left++];
  }
}

static value sorted(expander *x, const arguments *args) {
  const value made = collect(x, VALUE_LIST, first(args));
  const size_t count = made.list->count;
  pair *keyed = with_keys(x, args, made.list);
  merge_sort(x, keyed, NEW(x->memory, pair, count), count,
             is_true(argument(args, SIZE_MAX, "reverse", NONE)));
  for (size_t i = 0; i < count; i++) {
    made.list->items[i] = keyed[i].item;
  }
  return made;
}

static value reversed(expander *x, const arguments *args) {
  return slice(x, collect(x, VALUE_LIST, first(args)), NONE, NONE, make_int(-1));
}

static value sum(expander *x, const arguments *args) {
  const list *items = items_of(x, first(args));
  value total = argument(args, 1, "start", make_int(0));
  spend(x, items->count);
  for (size_t i = 0; i < items->count; i++) {
    total = apply_binary(x, "+", total, items->items[i]);
  }
  return total;
}

static value any_or_all(expander *x, const arguments *args) {
  const list *items = items_of(x, first(args));
  size_t count = 0;
  spend(x, items->count);
  for (size_t i = 0; i < items->count; i++) {
    count += is_true(items->items[i]);
  }
  return make_bool(same(args->callee, "any") ? count > 0 : count == items->count);
}

static value range(expander *x, const arguments *args) {
  const bool has_start = args->given.count > 1;
  const int64_t stop = whole_of(x, args->given.items[has_start]);
  const int64_t step = whole_of(x, argument(args, 2, NULL, make_int(1)));
  if (!step) {
    fail(x, "the step of a range cannot be zero");
  }
  const value made = make_collection(x, VALUE_LIST);
  for (int64_t i = has_start ? whole_of(x, first(args)) : 0; step > 0 ? i < stop : i > stop;) {
    append(x, made, make_int(i));
    if (__builtin_add_overflow(i, step, &i)) {
      break;
    }
  }
  return made;
}

static value zip_from(expander *x, const arguments *args, size_t start) {
  const value made = make_collection(x, VALUE_LIST);
  for (size_t k = start; k < args->given.count; k++) {
    const list *items = items_of(x, args->given.items[k]);
    for (size_t i = 0; k == start && i < items->count; i++) {
      append(x, made, make_collection(x, VALUE_TUPLE));
    }
    made.list->count = items->count < made.list->count ? items->count : made.list->count;
    for (size_t i = 0; i < made.list->count; i++) {
      append(x, made.list->items[i], items->items[i]);
    }
  }
  return made;
}

static value zip(expander *x, const arguments *args) { return zip_from(x, args, 0); }

static value map_items(expander *x, const arguments *args) {
  const value made = zip_from(x, args, 1);
  for (size_t i = 0; i < made.list->count; i++) {
    value *item = &made.list->items[i];
    *item = call_function(x, first(args), &(arguments){.given = *item->list});
  }
  return made;
}

static value filter(expander *x, const arguments *args) {
  const list *items = collect(x, VALUE_LIST, args->given.items[1]).list;
  const value made = make_collection(x, VALUE_LIST);
  for (size_t i = 0; i < items->count; i++) {
    const value item = items->items[i];
    if (is_true(first(args).kind == VALUE_NONE ? item : call_with(x, first(args), item))) {
      append(x, made, item);
    }
  }
  return made;
}

static value enumerate(expander *x, const arguments *args) {
  const value made = collect(x, VALUE_LIST, first(args));
  const value start = argument(args, 1, "start", make_int(0));
  for (size_t i = 0; i < made.list->count; i++) {
    made.list->items[i] =
        make_pair(x, apply_binary(x, "+", start, make_int((int64_t)i)), made.list->items[i]);
  }
  return made;
}

static value code_of(expander *x, const arguments *args) {
  const char *text = text_of(x, first(args));
  if (strlen(text) != 1) {
    fail(x, "ord() takes one character of ASCII");
  }
  return make_int(*text);
}

static const builtin python_functions[] = {
    {"bool", to_bool, 0, 1, NULL},
    {"int", to_int, 0, 2, "base"},
    {"float", to_float, 0, 1, NULL},
    {"str", to_str, 0, 1, NULL},
    {"repr", to_str, 1, 1, NULL},
    {"list", to_collection, 0, 1, NULL},
    {"tuple", to_collection, 0, 1, NULL},
    {"set", to_collection, 0, 1, NULL},
    {"frozenset", to_collection, 0, 1, NULL},
    {"dict", to_dict, 0, 1, "*"},
    {"type", type_of, 1, 1, NULL},
    {"isinstance", is_instance, 2, 2, NULL},
    {"len", length, 1, 1, NULL},
    {"abs", absolute, 1, 1, NULL},
    {"round", round_number, 1, 2, "ndigits"},
    {"divmod", divide_with_remainder, 2, 2, NULL},
    {"min", extreme, 1, ANY_NUMBER, "key default"},
    {"max", extreme, 1, ANY_NUMBER, "key default"},
    {"sorted", sorted, 1, 1, "key reverse"},
    {"reversed", reversed, 1, 1, NULL},
    {"sum", sum, 1, 2, "start"},
    {"any", any_or_all, 1, 1, NULL},
    {"all", any_or_all, 1, 1, NULL},
    {"range", range, 1, 3, NULL},
    {"zip", zip, 0, ANY_NUMBER, NULL},
    {"map", map_items, 2, ANY_NUMBER, NULL},
    {"filter", filter, 2, 2, NULL},
    {"enumerate", enumerate, 1, 2, "start"},
    {"ord", code_of, 1, 1, NULL},
    {0},
};

static value yaml_file(expander *x, const arguments *args) {
  return load_yaml(x, resolve_path(x, text_of(x, first(args))));
}

static value absolute_path(expander *x, const arguments *args) {
  return make_str(path_absolute(x->memory, resolve_path(x, text_of(x, first(args)))));
}

static value given_argument(expander *x, const arguments *args) {
  return make_str(template_argument(x, text_of(x, first(args))));
}

static value tokenize(expander *x, const arguments *args) {
  const char *separators = text_of(x, argument(args, 1, "sep", make_str(",; ")));
  const bool skips = is_true(argument(args, 2, "skip_empty", make_bool(true)));
  const value made = make_collection(x, VALUE_LIST);
  for (const char *at = text_of(x, first(args));; at++) {
    measure(x, separators);
    const size_t size = strcspn(at, separators);
    if (size || !skips) {
      append(x, made, make_str(copy_text(x->memory, at, size)));
    }
    at += size;
    if (!*at) {
      return made;
    }
  }
}

// In ROS only `fatal` ends the expansion, and the others print.
static value say(expander *x, const arguments *args) {
  buffer said = {.memory = x->memory};
  for (size_t i = 0; i < args->given.count; i++) {
    put_format(&said, "%s%s", i ? " " : "", show(x, args->given.items[i]));
  }
  if (same(args->callee, "fatal")) {
    fail(x, "%s", buffer_text(&said));
  }
  spend(x, WARNING_COST);
  report(x->work, "template-note", x->at, "%s", said.size ? said.data : "the expansion is here");
  return make_str("");
}

static const builtin xacro_functions[] = {
    {"load_yaml", yaml_file, 1, 1, NULL},
    {"abs_filename", absolute_path, 1, 1, NULL},
    {"dotify", to_dict, 1, 1, NULL},
    {"arg", given_argument, 1, 1, NULL},
    {"tokenize", tokenize, 1, 3, "sep skip_empty"},
    {"message", say, 0, ANY_NUMBER, "*"},
    {"warning", say, 0, ANY_NUMBER, "*"},
    {"error", say, 0, ANY_NUMBER, "*"},
    {"fatal", say, 0, ANY_NUMBER, NULL},
    {"print_location", say, 0, 0, NULL},
    {0},
};

void bind_builtins(expander *x, scope *in, const builtin *table) {
  for (const builtin *at = table; at->name; at++) {
    bind(x, in, at->name, make_builtin(x, at, NONE));
  }
}

static scope *add_module(expander *x, scope *in, const char *name) {
  scope *module = new_scope(x, NULL);
  bind(x, in, name, (value){VALUE_NAMESPACE, .scope = module});
  return module;
}

// Each function has its bare name, and one in its module that a property cannot hide.
scope *new_builtins(expander *x) {
  scope *all = new_scope(x, NULL);
  bind_builtins(x, all, python_functions);
  bind_builtins(x, add_module(x, all, "python"), python_functions);
  bind_builtins(x, all, xacro_functions);
  bind_builtins(x, add_module(x, all, "xacro"), xacro_functions);
  bind_mathematics(x, all);
  bind_mathematics(x, add_module(x, all, "math"));
  return all;
}
