// Random comparisons of number parsing and printing with the C library's.
#include "test/base/number_trial.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/number.h"

static uint64_t next_random(uint64_t *state) {
  uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return bits ^ (bits >> 31);
}

static int below(uint64_t *state, unsigned bound) { return (int)(next_random(state) % bound); }

static double random_double(uint64_t *state) {
  const uint64_t bits = next_random(state);
  double value;
  memcpy(&value, &bits, sizeof value);
  return isfinite(value) ? value : 1;
}

static float random_float(uint64_t *state) {
  const uint32_t bits = (uint32_t)next_random(state);
  float value;
  memcpy(&value, &bits, sizeof value);
  return isfinite(value) ? value : 1;
}

static bool same(double a, double b) {
  return isnan(a) ? isnan(b) : a == b && !signbit(a) == !signbit(b);
}

bool parses_like_libc(const char *text) {
  const char *end = text + strlen(text);
  const char *wide_end = text;
  const char *narrow_end = text;
  double wide;
  float narrow;
  mdl_parse_double(&wide_end, end, &wide);
  mdl_parse_float(&narrow_end, end, &narrow);
  char *libc_end;
  return same(wide, strtod(text, &libc_end)) && same(narrow, strtof(text, NULL)) &&
         wide_end == libc_end && narrow_end == libc_end;
}

// Copy the digits between the first and the last that are not zero, and count them.
static int significant_digits(const char *text, char digits[MDL_NUMBER_TEXT_SIZE]) {
  int count = 0;
  for (text += strspn(text, "-0."); *text && *text != 'e'; text++) {
    if (*text != '.') {
      digits[count++] = *text;
    }
  }
  while (count > 0 && digits[count - 1] == '0') {
    count--;
  }
  digits[count] = '\0';
  return count;
}

static bool reads_back(const char *text, double value, bool narrow) {
  return same(narrow ? strtof(text, NULL) : strtod(text, NULL), value);
}

// The text reads back, one digit fewer does not, and no text of its length is closer.
static bool is_shortest(const char *text, double value, bool narrow) {
  char digits[MDL_NUMBER_TEXT_SIZE];
  char rival[MDL_NUMBER_TEXT_SIZE];
  const int count = significant_digits(text, digits);
  if (count > 1) {
    (void)snprintf(rival, sizeof rival, "%.*e", count - 2, value);
    if (reads_back(rival, value, narrow)) {
      return false;
    }
  }
  char closest[MDL_NUMBER_TEXT_SIZE];
  (void)snprintf(rival, sizeof rival, "%.*e", count - 1, value);
  significant_digits(rival, closest);
  return reads_back(text, value, narrow) &&
         (strcmp(digits, closest) == 0 || !reads_back(rival, value, narrow));
}

bool double_prints_shortest(double value, char text[TRIAL_TEXT_SIZE]) {
  const size_t length = mdl_print_double(text, value);
  return length == strlen(text) && is_shortest(text, value, false) && parses_like_libc(text);
}

bool float_prints_shortest(float value, char text[TRIAL_TEXT_SIZE]) {
  const size_t length = mdl_print_float(text, value);
  return length == strlen(text) && is_shortest(text, value, true) && parses_like_libc(text);
}

static void write_random_digits(uint64_t *state, char *text, bool hexadecimal) {
  const int count = 1 + below(state, 24);
  const int point = below(state, 24);
  char *at = hexadecimal ? stpcpy(text, "0x") : text;
  for (int i = 0; i < count; i++) {
    if (i == point) {
      *at++ = '.';
    }
    *at++ = "0123456789abcDEF"[below(state, 4) ? below(state, hexadecimal ? 16 : 10) : 0];
  }
  // C libraries have been known to round hexadecimal subnormals wrongly, so those stay out.
  const int reach = !hexadecimal && below(state, 2) ? 350 : 25;
  (void)snprintf(at, MDL_NUMBER_TEXT_SIZE, "%c%d", hexadecimal ? 'p' : 'e',
                 below(state, 2 * (unsigned)reach) - reach);
}

// The point between two neighbours, in full or cut short: the hardest text to round.
static void write_midpoint(uint64_t *state, char *text) {
  const double wide = random_double(state);
  const float narrow = random_float(state);
  const long double sum = below(state, 2) ? (long double)wide + nextafter(wide, 0)
                                          : (long double)narrow + nextafterf(narrow, 0);
  const int digits = below(state, 16) ? 8 + below(state, 32) : 800;
  (void)snprintf(text, TRIAL_TEXT_SIZE, "%.*Le", digits, sum / 2);
}

typedef enum trial_kind {
  ANY_DOUBLE,
  ANY_FLOAT,
  FEW_BITS,
  FEW_DIGITS,
  ORDINARY_FLOAT,
  DECIMAL_TEXT,
  MIXED_TEXT,
  MIDPOINT,
  TRIAL_KINDS
} trial_kind;

bool number_trial(uint64_t index, char text[TRIAL_TEXT_SIZE]) {
  uint64_t state = next_random(&(uint64_t){index});
  const uint64_t word = next_random(&state);
  const double whole = (double)(word >> below(&state, 64));
  switch (index % TRIAL_KINDS) {
    case ANY_DOUBLE:
      return double_prints_shortest(random_double(&state), text);
    case ANY_FLOAT:
      return float_prints_shortest(random_float(&state), text);
    case FEW_BITS:
      return double_prints_shortest(ldexp(whole, below(&state, 100) - 80), text);
    case FEW_DIGITS:
      return double_prints_shortest(whole / pow(10, below(&state, 23)), text);
    case ORDINARY_FLOAT:
      return float_prints_shortest((float)(whole / pow(10, below(&state, 23))), text);
    case MIDPOINT:
      write_midpoint(&state, text);
      return parses_like_libc(text);
    default:
      write_random_digits(&state, text, index % TRIAL_KINDS == MIXED_TEXT && word % 2);
      return parses_like_libc(text);
  }
}
