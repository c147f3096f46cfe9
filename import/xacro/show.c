// Values as text, spelt as Python spells them.
#include <ctype.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "xacro/expander.h"

enum { NUMBER_COST = 30, LEAST_PLAIN_POWER = -4, MOST_PLAIN_POWER = 15, WIDEST = 1000 };

static int significant_digits(double real) {
  char text[MDL_REAL_TEXT_SIZE];
  mdl_format_double(text, real);
  int seen = 0;
  int count = 1;
  for (const char *at = text; *at && *at != 'e'; at++) {
    seen += isdigit((unsigned char)*at) && (seen || *at != '0');
    count = *at > '0' ? seen : count;
  }
  return count;
}

static void put_real(buffer *out, double real) {
  if (!isfinite(real)) {
    put(out, isnan(real) ? "nan" : real > 0 ? "inf" : "-inf");
    return;
  }
  const int digits = significant_digits(real);
  char text[MDL_REAL_TEXT_SIZE];
  (void)snprintf(text, sizeof text, "%.*e", digits - 1, real);
  const int power = (int)strtol(strchr(text, 'e') + 1, NULL, 10);
  if (power < LEAST_PLAIN_POWER || power > MOST_PLAIN_POWER) {
    put(out, text);
  } else {
    put_format(out, "%.*f", digits - power > 2 ? digits - power - 1 : 1, real);
  }
}

static void put_quoted(buffer *out, const char *text) {
  const char quote = strchr(text, '\'') && !strchr(text, '"') ? '"' : '\'';
  put_bytes(out, &quote, 1);
  for (const char *at = text; *at; at++) {
    const char *escape = *at == '\n' ? "n" : *at == '\t' ? "t" : *at == '\r' ? "r" : NULL;
    put(out, escape || *at == quote || *at == '\\' ? "\\" : "");
    put_bytes(out, escape ? escape : at, 1);
  }
  put_bytes(out, &quote, 1);
}

static void put_value(expander *x, buffer *out, value v);

static void put_collection(expander *x, buffer *out, value v) {
  const char *brackets = v.kind == VALUE_LIST ? "[]" : v.kind == VALUE_TUPLE ? "()" : "{}";
  const list *items = items_of(x, v);
  put_bytes(out, brackets, 1);
  for (size_t i = 0; i < items->count; i++) {
    put(out, i ? ", " : "");
    put_value(x, out, items->items[i]);
    if (v.kind == VALUE_DICT) {
      put(out, ": ");
      put_value(x, out, *dict_find(x, v, items->items[i]));
    }
  }
  put(out, v.kind == VALUE_TUPLE && items->count == 1 ? "," : "");
  put(out, brackets + 1);
}

static void put_value(expander *x, buffer *out, value v) {
  descend(x);
  spend(x, is_number(v) ? NUMBER_COST : 1);
  if (v.kind == VALUE_NONE || v.kind == VALUE_BOOL) {
    put(out, v.kind == VALUE_NONE ? "None" : v.whole ? "True" : "False");
  } else if (v.kind == VALUE_INT) {
    put_format(out, "%" PRId64, v.whole);
  } else if (v.kind == VALUE_FLOAT) {
    put_real(out, v.real);
  } else if (v.kind == VALUE_STR) {
    spend(x, strlen(v.text));
    put_quoted(out, v.text);
  } else if (v.kind == VALUE_FUNCTION || v.kind == VALUE_NAMESPACE) {
    put_format(out, "<%s>", kind_name(v.kind));
  } else {
    put_collection(x, out, v);
  }
  ascend(x);
}

const char *show_quoted(expander *x, value v) {
  buffer out = {.memory = x->memory};
  put_value(x, &out, v);
  return buffer_text(&out);
}

const char *show(expander *x, value v) {
  return v.kind == VALUE_STR ? text_of(x, v) : show_quoted(x, v);
}

// What the two ways to format have in common.
typedef struct layout {
  char fill;
  char align;  // '<', '>' or '^'; '=' pads after the sign
  char sign;   // '+' or ' ' before a number that is not negative
  int width;
  int precision;  // negative if there is none
  char type;
} layout;

static int read_count(expander *x, const char **at) {
  int count = 0;
  for (; isdigit((unsigned char)**at); (*at)++) {
    count = 10 * count + (**at - '0');
    if (count > WIDEST) {
      fail(x, "a format asks for more than %d characters", WIDEST);
    }
  }
  return count;
}

static void read_sizes(expander *x, const char **at, layout *form) {
  form->width = read_count(x, at);
  form->precision = -1;
  if (**at == '.') {
    (*at)++;
    form->precision = read_count(x, at);
  }
  form->type = isalpha((unsigned char)**at) ? *(*at)++ : '\0';
}

static const char *convert(expander *x, value v, const layout *form) {
  const int precision = form->precision < 0 ? 6 : form->precision;
  spend(x, NUMBER_COST * (uint64_t)(1 + precision / 4) + (uint64_t)form->width);
  switch (form->type) {
    case 'd':
    case 'i':
      return show(x, is_whole(v) ? make_int(v.whole) : truncate_real(x, real_of(x, v)));
    case 'x':
      return format(x->memory, "%" PRIx64, (uint64_t)whole_of(x, v));
    case 'X':
      return format(x->memory, "%" PRIX64, (uint64_t)whole_of(x, v));
    case 'f':
    case 'F':
      return format(x->memory, "%.*f", precision, real_of(x, v));
    case 'e':
      return format(x->memory, "%.*e", precision, real_of(x, v));
    case 'g':
      return format(x->memory, "%.*g", precision, real_of(x, v));
    case 'r':
      return show_quoted(x, v);
    case 's':
    case '\0':
      if (form->precision < 0) {
        return show(x, v);
      }
      return !form->type && is_number(v)
                 ? format(x->memory, "%.*g", precision, real_of(x, v))
                 : slice(x, make_str(show(x, v)), NONE, make_int(precision), NONE).text;
    default:
      fail(x, "the format '%c' is not supported", form->type);
  }
}

static void put_fill(buffer *out, char fill, size_t count) {
  for (size_t i = 0; i < count; i++) {
    put_bytes(out, &fill, 1);
  }
}

static void put_field(expander *x, buffer *out, value v, const layout *form) {
  const char *text = convert(x, v, form);
  if (form->sign && is_number(v) && *text != '-') {
    text = format(x->memory, "%c%s", form->sign, text);
  }
  const size_t length = form->width ? items_of(x, make_str(text))->count : 0;
  const size_t gap = length < (size_t)form->width ? (size_t)form->width - length : 0;
  const size_t before = form->align == '<' ? 0 : form->align == '^' ? gap / 2 : gap;
  if (form->align == '=' && *text && strchr("+- ", *text)) {
    put_bytes(out, text++, 1);
  }
  put_fill(out, form->fill, before);
  put(out, text);
  put_fill(out, form->fill, gap - before);
}

static layout read_percent_layout(expander *x, const char **at) {
  layout form = {.fill = ' ', .align = '>'};
  for (; **at && strchr("-+ 0", **at); (*at)++) {
    if (**at == '-' || (**at == '0' && form.align != '<')) {
      form.fill = **at == '0' ? '0' : ' ';
      form.align = **at == '0' ? '=' : '<';
    } else if (**at != '0') {
      form.sign = **at;
    }
  }
  read_sizes(x, at, &form);
  if (!form.type) {
    fail(x, "a '%%' in the format has no type after it");
  }
  return form;
}

value format_percent(expander *x, const char *pattern, value values) {
  const list given = values.kind == VALUE_TUPLE ? *values.list : (list){&values, 1, 1};
  buffer out = {.memory = x->memory};
  size_t used = 0;
  spend(x, strlen(pattern));
  for (const char *at = pattern; *at;) {
    if (*at != '%' || at[1] == '%') {
      put_bytes(&out, at, 1);
      at += *at == '%' ? 2 : 1;
      continue;
    }
    const char *end = *++at == '(' ? strchr(at, ')') : NULL;
    if (!end && used == given.count) {
      fail(x, "the format has more fields than values");
    }
    const value v =
        end ? subscript(x, values, make_str(copy_text(x->memory, at + 1, (size_t)(end - at - 1))))
            : given.items[used++];
    at = end ? end + 1 : at;
    const layout form = read_percent_layout(x, &at);
    put_field(x, &out, v, &form);
  }
  if (used < given.count && values.kind != VALUE_DICT) {
    fail(x, "the format has fewer fields than values");
  }
  return make_str(buffer_text(&out));
}

static layout read_brace_layout(expander *x, const char **at, value v) {
  layout form = {.fill = ' ', .align = is_number(v) ? '>' : '<'};
  if (**at > 0 && **at != '}' && (*at)[1] && strchr("<>^=", (*at)[1])) {
    form.fill = *(*at)++;
  }
  const bool is_aligned = **at && strchr("<>^=", **at);
  form.align = is_aligned ? *(*at)++ : form.align;
  form.sign = **at == '+' || **at == ' ' ? *(*at)++ : '\0';
  if (**at == '0') {
    form.fill = '0';
    form.align = is_aligned ? form.align : '=';
  }
  read_sizes(x, at, &form);
  return form;
}

static value field_value(expander *x, const arguments *args, const char *name, size_t *used) {
  int64_t index = (int64_t)*used;
  const value *named = map_find(&args->keywords, name);
  if (!named &&
      ((*name && !read_whole(name, 10, &index)) || (uint64_t)index >= args->given.count)) {
    fail(x, "the format's field {%s} has no value", name);
  }
  *used += !*name;
  return named ? *named : args->given.items[index];
}

value format_braces(expander *x, const arguments *args) {
  buffer out = {.memory = x->memory};
  size_t used = 0;
  spend(x, strlen(args->self.text));
  for (const char *at = args->self.text; *at; at++) {
    if (*at != '{' || at[1] == '{') {
      put_bytes(&out, at, 1);
      at += (*at == '{' || *at == '}') && at[1] == *at;
      continue;
    }
    const size_t length = strcspn(++at, ":}");
    const value v = field_value(x, args, copy_text(x->memory, at, length), &used);
    at += length + (at[length] == ':');
    const layout form = read_brace_layout(x, &at, v);
    if (*at != '}') {
      fail(x, "a field of the format does not end in '}'");
    }
    put_field(x, &out, v, &form);
  }
  return make_str(buffer_text(&out));
}
