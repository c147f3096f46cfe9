// Rounding and shortening the numbers of a draft.
#include "tidy/numbers.h"

#include <math.h>
#include <string.h>

#include "base/elementary.h"
#include "base/number.h"
#include "tidy/passes.h"
#include "xml/span.h"

enum { DECIMAL = 10, LONGEST_PLAIN_NUMBER = 12, ROUNDED_DIGITS = 4, UNTYPED_DIGITS = 12 };

// What is left of a zero after a few operations on numbers near 1.
static const double noise = 1e-13;

// A whole number over an exact power of ten is rounded once. Beyond those powers, the parser does
// it.
double mdl_round_places(double value, int places) {
  static const double powers[] = {1,    1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                  1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                  1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  const double most_exact = 0x1p53;
  const bool is_exact = places >= 0 && (size_t)places < MDL_COUNT_OF(powers);
  const double scaled = value * (is_exact ? powers[places] : mdl_pow(DECIMAL, places));
  if (!(fabs(scaled) < most_exact)) {
    return value;
  }
  if (is_exact) {
    return round(scaled) / powers[places] + 0.0;
  }
  char text[2 * MDL_NUMBER_TEXT_SIZE];
  char *end = text + mdl_print_int64(text, llround(scaled));
  *end++ = 'e';
  end += mdl_print_int64(end, -places);
  double rounded = value;
  return mdl_parse_double(&(const char *){text}, end, &rounded) == MDL_NUMBER_OK ? rounded : value;
}

double mdl_round_digits(double value, unsigned digits) {
  if (value == 0 || !isfinite(value)) {
    return value + 0.0;
  }
  int exponent = 0;
  double size = fabs(value);
  for (; size >= DECIMAL; exponent++) {
    size /= DECIMAL;
  }
  for (; size < 1; exponent--) {
    size *= DECIMAL;
  }
  return mdl_round_places(value, (int)digits - 1 - exponent);
}

// The item of a list that follows `at`; empty at the end.
static mdl_span item_after(const char *at) {
  while (mdl_xml_is_space(*at)) {
    at++;
  }
  return (mdl_span){at, at + strcspn(at, " \t\n\v\f\r")};
}

static double value_of(mdl_span item) {
  double value = 0;
  mdl_parse_double(&item.begin, item.end, &value);
  return value;
}

size_t mdl_read_reals(const char *text, double *values, size_t most) {
  size_t count = 0;
  for (mdl_span item = item_after(text); *item.begin && count < most; item = item_after(item.end)) {
    values[count++] = value_of(item);
  }
  return count;
}

static const char *keep(mdl_arena *arena, mdl_buffer *text) {
  const char *kept = mdl_buffer_text(text) ? mdl_arena_text(arena, text->data, text->size) : NULL;
  mdl_buffer_free(text);
  return kept;
}

const char *mdl_reals_text(mdl_arena *arena, const double *values, size_t count) {
  mdl_buffer text = {.heap = arena->heap};
  for (size_t i = 0; i < count; i++) {
    char digits[MDL_NUMBER_TEXT_SIZE];
    mdl_print_double(digits, values[i]);
    mdl_buffer_string(&text, i ? " " : "");
    mdl_buffer_string(&text, digits);
  }
  return keep(arena, &text);
}

bool mdl_is_worked_out(const char *text, bool rounding) {
  unsigned most = 0;
  for (mdl_span item = item_after(text ? text : ""); *item.begin; item = item_after(item.end)) {
    unsigned digits = 0;
    for (const char *at = item.begin; at < item.end && mdl_to_lower(*at) != 'e'; at++) {
      digits += mdl_is_digit(*at) && (digits || *at != '0');
    }
    most = digits > most ? digits : most;
  }
  return most >= (rounding ? ROUNDED_DIGITS : UNTYPED_DIGITS);
}

typedef struct rounding {
  unsigned digits;  // 0 keeps every value
  double least;     // what is smaller becomes zero
} rounding;

static void put_number(mdl_buffer *out, const mdl_attr *row, mdl_span item, rounding rule) {
  const double value = value_of(item);
  double rounded = value;
  if (rule.digits) {
    rounded = fabs(value) < rule.least ? 0 : mdl_round_digits(value, rule.digits);
  }
  const bool changed = memcmp(&rounded, &value, sizeof value) != 0;
  char text[MDL_NUMBER_TEXT_SIZE];
  size_t length = mdl_print_double(text, rounded);
  if (row->type == MDL_TYPE_FLOAT && !changed) {
    float single = 0;
    mdl_parse_float(&(const char *){item.begin}, item.end, &single);
    length = mdl_print_float(text, single);
  }
  // Whether 0.00001 or 1e-5 reads better is for the author to say.
  const bool restyles =
      mdl_span_length(item) <= LONGEST_PLAIN_NUMBER &&
      !strchr(text, 'e') != !(mdl_span_find(item, "e") || mdl_span_find(item, "E"));
  if (changed || (length < mdl_span_length(item) && !restyles && isfinite(value))) {
    item = (mdl_span){text, text + length};
  }
  mdl_buffer_bytes(out, item.begin, mdl_span_length(item));
}

// A tiny entry is noise beside larger ones, and in any position or direction. Alone it may be a
// tolerance, or the moments of a small body. A huge one stands for "no limit", and sets no scale.
static double least_of(const mdl_draft_attr *attr) {
  double largest = attr->row->flags & MDL_ATTR_PARTICULAR ? 1 : 0;
  for (mdl_span item = item_after(attr->text); *item.begin; item = item_after(item.end)) {
    largest = fmax(largest, fabs(value_of(item)));
  }
  return isfinite(largest) ? noise * fmin(largest, MDL_TIDY_LARGEST_SCALE) : 0;
}

// The gaps between the numbers stay, and so the rows of a table.
static void respell_list(mdl_draft *draft, mdl_draft_attr *attr, unsigned digits) {
  const rounding rule = {digits, digits ? least_of(attr) : 0};
  mdl_buffer text = {.heap = draft->arena.heap};
  const char *done = attr->text;
  for (mdl_span item = item_after(done); *item.begin; item = item_after(done)) {
    mdl_buffer_bytes(&text, done, (size_t)(item.begin - done));
    put_number(&text, attr->row, item, rule);
    done = item.end;
  }
  const char *respelt = keep(&draft->arena, &text);
  attr->text = respelt ? respelt : attr->text;
}

void mdl_round_numbers(mdl_draft *draft, unsigned digits) {
  for (mdl_draft_node *node = draft->root; node; node = mdl_draft_next(node, draft->root)) {
    for (size_t i = 0; i < node->attrs.count; i++) {
      const mdl_attr *row = node->attrs.items[i].row;
      if (row && (row->type == MDL_TYPE_REAL || row->type == MDL_TYPE_FLOAT)) {
        respell_list(draft, &node->attrs.items[i], digits);
      }
    }
  }
}

void mdl_shorten_numbers(mdl_draft *draft) { mdl_round_numbers(draft, 0); }
