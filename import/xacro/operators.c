// Arithmetic, comparisons and subscripts.
#include <math.h>

#include "xacro/expander.h"

enum { BITS = 63 };

static _Noreturn void refuse_overflow(expander *x) { fail(x, "the number is too large"); }

value truncate_real(expander *x, double real) {
  if (!(fabs(real) < 0x1p63)) {
    fail(x, "%s does not fit an integer", show(x, make_float(real)));
  }
  return make_int((int64_t)real);
}

static int64_t multiply(expander *x, int64_t a, int64_t b) {
  int64_t product = 0;
  if (__builtin_mul_overflow(a, b, &product)) {
    refuse_overflow(x);
  }
  return product;
}

static int64_t raise_whole(expander *x, int64_t base, int64_t power) {
  int64_t result = 1;
  for (; power > 0; power /= 2) {
    result = power % 2 ? multiply(x, result, base) : result;
    base = power > 1 ? multiply(x, base, base) : base;
  }
  return result;
}

// Python's quotients are rounded down, so a remainder has the sign of the divisor.
static int64_t divide_whole(expander *x, int64_t a, int64_t b, bool wants_remainder) {
  if (b == -1) {
    return wants_remainder ? 0 : multiply(x, a, b);
  }
  const bool adjusts = a % b != 0 && (a % b < 0) != (b < 0);
  return wants_remainder ? a % b + (adjusts ? b : 0) : a / b - adjusts;
}

static int64_t compute_whole(expander *x, const char *symbol, int64_t a, int64_t b) {
  int64_t result = 0;
  switch (*symbol) {
    case '+':
    case '-':
      if (*symbol == '+' ? __builtin_add_overflow(a, b, &result)
                         : __builtin_sub_overflow(a, b, &result)) {
        refuse_overflow(x);
      }
      return result;
    case '*':
      return symbol[1] ? raise_whole(x, a, b) : multiply(x, a, b);
    case '/':
    case '%':
      return divide_whole(x, a, b, *symbol == '%');
    case '&':
      return a & b;
    case '|':
      return a | b;
    case '^':
      return a ^ b;
    default:
      if (b < 0) {
        fail(x, "a shift cannot be negative");
      }
      return *symbol == '<' ? multiply(x, a, raise_whole(x, 2, b)) : a >> (b < BITS ? b : BITS);
  }
}

static double raise_real(expander *x, double base, double power) {
  const double result = pow(base, power);
  if (!isfinite(result) && isfinite(base) && isfinite(power)) {
    fail(x, "%s ** %s is no real number", show(x, make_float(base)), show(x, make_float(power)));
  }
  return result;
}

static double floored_remainder(double a, double b) {
  const double rest = fmod(a, b);
  return rest == 0 ? copysign(0, b) : (rest < 0) != (b < 0) ? rest + b : rest;
}

static double compute_real(expander *x, const char *symbol, double a, double b) {
  switch (*symbol) {
    case '+':
      return a + b;
    case '-':
      return a - b;
    case '*':
      return symbol[1] ? raise_real(x, a, b) : a * b;
    case '/':
      return symbol[1] ? round((a - floored_remainder(a, b)) / b) : a / b;
    case '%':
      return floored_remainder(a, b);
    default:
      fail(x, "'%s' takes integers", symbol);
  }
}

static value compute(expander *x, const char *symbol, value a, value b) {
  if (strchr("/%", *symbol) && real_of(x, b) == 0) {
    fail(x, "division by zero");
  }
  if (!is_whole(a) || !is_whole(b) || same(symbol, "/") || (same(symbol, "**") && b.whole < 0)) {
    return make_float(compute_real(x, symbol, real_of(x, a), real_of(x, b)));
  }
  const bool is_logic = strchr("&|^", *symbol) && a.kind == VALUE_BOOL && b.kind == VALUE_BOOL;
  return (value){is_logic ? VALUE_BOOL : VALUE_INT,
                 .whole = compute_whole(x, symbol, a.whole, b.whole)};
}

static void extend(expander *x, value sequence, const list *items) {
  for (size_t i = 0; i < items->count; i++) {
    append(x, sequence, items->items[i]);
  }
}

static value repeat(expander *x, value repeated, int64_t times) {
  spend(x, times > 0 ? (uint64_t)times : 0);
  buffer text = {.memory = x->memory};
  const value made = make_collection(x, VALUE_LIST);
  for (int64_t i = 0; i < times; i++) {
    if (repeated.kind == VALUE_STR) {
      put(&text, repeated.text);
    } else {
      extend(x, made, repeated.list);
    }
  }
  return repeated.kind == VALUE_STR ? make_str(buffer_text(&text))
                                    : (value){repeated.kind, .list = made.list};
}

static value combine_sets(expander *x, char symbol, value a, value b) {
  const value made = make_collection(x, VALUE_SET);
  for (size_t i = 0; i < a.list->count; i++) {
    if (symbol == '|' || apply_comparison(x, "in", a.list->items[i], b) == (symbol == '&')) {
      append(x, made, a.list->items[i]);
    }
  }
  if (symbol == '|') {
    extend(x, made, b.list);
  }
  return made;
}

static bool can_repeat(value v) { return v.kind == VALUE_STR || is_sequence(v); }

value apply_binary(expander *x, const char *symbol, value a, value b) {
  if (is_number(a) && is_number(b)) {
    return compute(x, symbol, a, b);
  }
  if (same(symbol, "+") && a.kind == VALUE_STR && b.kind == VALUE_STR) {
    return make_str(format(x->memory, "%s%s", a.text, b.text));
  }
  if (same(symbol, "+") && is_sequence(a) && a.kind == b.kind) {
    const value joined = collect(x, a.kind, a);
    extend(x, joined, b.list);
    return joined;
  }
  if (same(symbol, "*") && ((can_repeat(a) && is_whole(b)) || (is_whole(a) && can_repeat(b)))) {
    return is_whole(b) ? repeat(x, a, b.whole) : repeat(x, b, a.whole);
  }
  if (same(symbol, "%") && a.kind == VALUE_STR) {
    return format_percent(x, a.text, b);
  }
  if (is_among(symbol, "| & -") && a.kind == VALUE_SET && b.kind == VALUE_SET) {
    return combine_sets(x, *symbol, a, b);
  }
  fail(x, "'%s' cannot take the %s %s and the %s %s", symbol, kind_name(a.kind), show_quoted(x, a),
       kind_name(b.kind), show_quoted(x, b));
}

value apply_unary(expander *x, const char *symbol, value operand) {
  if (same(symbol, "not")) {
    return make_bool(!is_true(operand));
  }
  if (*symbol == '~') {
    return make_int(~whole_of(x, operand));
  }
  const int sign = *symbol == '-' ? -1 : 1;
  return is_whole(operand) ? make_int(multiply(x, sign, operand.whole))
                           : make_float(sign * real_of(x, operand));
}

static bool contains(expander *x, value container, value item) {
  if (container.kind == VALUE_STR) {
    return strstr(text_of(x, container), text_of(x, item)) != NULL;
  }
  if (container.kind == VALUE_DICT) {
    return dict_find(x, container, item) != NULL;
  }
  const list *items = items_of(x, container);
  for (size_t i = 0; i < items->count; i++) {
    if (equals(x, items->items[i], item)) {
      return true;
    }
  }
  return false;
}

bool apply_comparison(expander *x, const char *symbol, value a, value b) {
  if (is_among(symbol, "== !=")) {
    return equals(x, a, b) == (*symbol == '=');
  }
  if (same(symbol, "in") || same(symbol, "not in")) {
    return contains(x, b, a) == (*symbol == 'i');
  }
  if (*symbol == 'i') {
    return (a.kind == b.kind && equals(x, a, b)) == same(symbol, "is");
  }
  return (*symbol == '<' ? is_less(x, a, b) : is_less(x, b, a)) || (symbol[1] && equals(x, a, b));
}

size_t position_of(expander *x, value index, size_t count) {
  const int64_t given = whole_of(x, index);
  const int64_t position = given < 0 ? given + (int64_t)count : given;
  if (position < 0 || position >= (int64_t)count) {
    fail(x, "the index %s is outside a sequence of length %zu", show(x, index), count);
  }
  return (size_t)position;
}

static const list *indexable_items(expander *x, value object) {
  if (!can_repeat(object)) {
    fail(x, "the %s %s has no items", kind_name(object.kind), show_quoted(x, object));
  }
  return items_of(x, object);
}

value subscript(expander *x, value object, value index) {
  if (object.kind == VALUE_DICT) {
    const value *found = dict_find(x, object, index);
    if (!found) {
      fail(x, "the dict has no key %s; its keys are %s", show_quoted(x, index),
           show(x, collect(x, VALUE_LIST, object)));
    }
    return *found;
  }
  const list *items = indexable_items(x, object);
  return items->items[position_of(x, index, items->count)];
}

static int64_t bound_of(expander *x, value given, int64_t count, int64_t least, int64_t fallback) {
  if (given.kind == VALUE_NONE) {
    return fallback;
  }
  const int64_t bound = whole_of(x, given) < 0 ? given.whole + count : given.whole;
  return bound < least ? least : bound > count + least ? count + least : bound;
}

value slice(expander *x, value object, value start, value stop, value step) {
  const list *items = indexable_items(x, object);
  const int64_t count = (int64_t)items->count;
  int64_t stride = step.kind == VALUE_NONE ? 1 : whole_of(x, step);
  if (!stride) {
    fail(x, "the step of a slice cannot be zero");
  }
  stride = stride > count ? count + 1 : stride < -count ? -count - 1 : stride;
  const bool rises = stride > 0;
  const int64_t end = bound_of(x, stop, count, -!rises, rises ? count : -1);
  const value made = make_collection(x, object.kind == VALUE_STR ? VALUE_LIST : object.kind);
  buffer text = {.memory = x->memory};
  for (int64_t i = bound_of(x, start, count, -!rises, rises ? 0 : count - 1);
       rises ? i < end : i > end; i += stride) {
    if (object.kind == VALUE_STR) {
      put(&text, items->items[i].text);
    } else {
      append(x, made, items->items[i]);
    }
  }
  return object.kind == VALUE_STR ? make_str(buffer_text(&text)) : made;
}
