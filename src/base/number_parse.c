// Text to numbers. A decimal takes the first of three ways that is sure to round it correctly: one
// floating-point operation on exact operands (Clinger), a 128-bit product (Eisel and Lemire), or a
// comparison in big integers.
#include <float.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

#include "base/number.h"
#include "base/number_big.h"
#include "base/number_binary.h"
#include "base/text.h"

enum {
  WORD_DIGITS = 19,       // so many digits always fit in 64 bits
  DECIDING_DIGITS = 770,  // no midpoint between two doubles has more
  MAX_EXACT_POWER = 22,   // the last power of ten that a double holds exactly
  BLOCK_DIGITS = 8,
};

// Far beyond any format, and beyond what the length of a text can offset.
static const int64_t exponent_cap = INT64_C(1) << 56;

// The value is the digits from `begin` to `end`, without their point, times ten to `exponent`.
typedef struct decimal {
  const char *begin;
  const char *end;
  int64_t count;
  int64_t exponent;
  uint64_t word;  // the digits, modulo 2 ^ 64
} decimal;

// The bits of a real without its sign, and where its text ends; NULL if there is no number.
typedef struct magnitude {
  uint64_t bits;
  const char *end;
  bool nonzero;  // the text is finite and not zero, whatever it rounds to
} magnitude;

static char lower(char character) { return (char)(character | ('a' - 'A')); }

static const char *skip_sign(const char *at, const char *end, bool *negative) {
  const int first = at < end ? *at : 0;
  *negative = first == '-';
  return at + (first == '-') + (first == '+');  // signs are too random to branch on
}

static inline const char *read_digits(const char *at, const char *end, uint64_t *word) {
  uint64_t value = *word;
  for (; at < end && mdl_is_digit(*at); at++) {
    value = value * 10 + (uint64_t)(*at - '0');
  }
  *word = value;
  return at;
}

// As read_digits, but eight characters at a time, with no branch on how many of them are digits.
static inline const char *read_many_digits(const char *at, const char *end, uint64_t *word) {
  static const uint32_t powers[BLOCK_DIGITS + 1] = {1,      10,      100,      1000,     10000,
                                                    100000, 1000000, 10000000, 100000000};
  const uint64_t each_byte = UINT64_MAX / UINT8_MAX;
  while (end - at >= BLOCK_DIGITS) {
    uint64_t lanes;
    memcpy(&lanes, at, sizeof lanes);
#if __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
    lanes = __builtin_bswap64(lanes);
#endif
    lanes ^= each_byte * '0';
    const uint64_t others = (lanes | (lanes + each_byte * 6)) & (each_byte * 0xf0);
    const int count = others ? __builtin_ctzll(others) / CHAR_BIT : BLOCK_DIGITS;
    // In two steps, as all 64 bits may have to go.
    const int half_shift = (BLOCK_DIGITS - count) * CHAR_BIT / 2;
    lanes = lanes << half_shift << half_shift;
    lanes = (lanes * 10 + (lanes >> 8)) & UINT64_C(0x00ff00ff00ff00ff);
    lanes = (lanes * 100 + (lanes >> 16)) & UINT64_C(0x0000ffff0000ffff);
    *word = *word * powers[count] + ((lanes * 10000 + (lanes >> 32)) & UINT32_MAX);
    at += count;
    if (others) {
      return at;
    }
  }
  return read_digits(at, end, word);
}

// Add the exponent that `marker` introduces, if a complete one stands at `at`.
static inline const char *read_exponent(const char *at, const char *end, char marker,
                                        int64_t *exponent) {
  if (at == end || lower(*at) != marker) {
    return at;
  }
  bool negative;
  const char *digit = skip_sign(at + 1, end, &negative);
  if (digit == end || !mdl_is_digit(*digit)) {
    return at;
  }
  int64_t value = 0;
  for (; digit < end && mdl_is_digit(*digit); digit++) {
    value = value < exponent_cap ? value * 10 + (*digit - '0') : value;
  }
  *exponent += negative ? -value : value;
  return digit;
}

__attribute__((always_inline)) static inline decimal read_decimal(const char *at, const char *end) {
  decimal number = {.begin = at};
  at = read_digits(at, end, &number.word);
  number.count = at - number.begin;
  if (at < end && *at == '.') {
    const char *fraction = ++at;
    at = read_many_digits(at, end, &number.word);
    number.count += at - fraction;
    number.exponent = fraction - at;
  }
  number.end = at;
  return number;
}

// Round `word` times two to `exponent`, ties to even. The word has its top bit set, or the next;
// its lowest bit also stands for whatever was cut off below it.
static uint64_t round_binary(const mdl_real_format *format, uint64_t word, int64_t exponent) {
  int64_t cut = 62 + (int64_t)(word >> 63) - format->fraction_bits;
  if (exponent + cut < format->min_exponent) {
    cut = format->min_exponent - exponent;
  }
  const uint64_t steps = (uint64_t)(exponent + cut - format->min_exponent);
  if (cut > 64) {
    return 0;
  }
  if (steps >= format->infinity >> format->fraction_bits) {
    return format->infinity;
  }
  const uint64_t halves = word >> (cut - 1);
  const bool inexact = halves << (cut - 1) != word;
  const uint64_t kept = halves >> 1;
  // A carry out of the significand lands in the exponent field, where it belongs.
  const uint64_t bits = (steps << format->fraction_bits) + kept + (halves & (kept | inexact) & 1);
  return bits < format->infinity ? bits : format->infinity;
}

// The roundings of a value just below and of one just above a decimal; nearly always the same.
typedef struct bracket {
  uint64_t below;
  uint64_t above;
} bracket;

static bracket round_product(const mdl_real_format *format, uint64_t word, int power) {
  const int shift = __builtin_clzll(word);
  const mdl_u128 product = mdl_u128_scale(mdl_powers_of_ten[power - MDL_MIN_POWER], word << shift);
  const int exponent = mdl_log2_of_power(power) + 1 - shift;
  const uint64_t below = round_binary(format, product.high | (product.low != 0), exponent);
  if (product.low != 0 && product.low != UINT64_MAX) {
    return (bracket){below, below};
  }
  // The product falls short by less than two units of its low word, which here may matter.
  return (bracket){below, round_binary(format, (product.high + (product.low != 0)) | 1, exponent)};
}

// Choose between `below` and the next number by comparing the decimal with their midpoint.
static uint64_t round_exactly(const mdl_real_format *format, const decimal *number,
                              uint64_t below) {
  mdl_big digits = {0};
  int64_t taken = 0;
  bool more = false;
  for (const char *at = number->begin; at < number->end && !more; at++) {
    if (*at != '.' && taken < DECIDING_DIGITS) {
      mdl_big_multiply_add(&digits, 10, (uint32_t)(*at - '0'));
      taken++;
    } else {
      more = *at > '0';
    }
  }
  const int64_t power = number->exponent + number->count - taken;
  const mdl_scaled low = mdl_real_unpack(format, below);
  const uint64_t odd = 2 * low.significand + 1;
  mdl_big midpoint = {.count = odd > UINT32_MAX ? 2 : 1,
                      .limbs = {(uint32_t)odd, (uint32_t)(odd >> MDL_BIG_LIMB_BITS)}};
  const int64_t twos = power - (low.exponent - 1);
  mdl_big_scale(&digits, 5, power);
  mdl_big_scale(&digits, 2, twos);
  mdl_big_scale(&midpoint, 5, -power);
  mdl_big_scale(&midpoint, 2, -twos);
  const int order = mdl_big_compare(&digits, &midpoint);
  return below + (order > 0 || (order == 0 && (more || below % 2)));
}

// Drop leading zeros, and refill the word with the first digits.
static void keep_leading_digits(decimal *number) {
  for (; number->begin < number->end && *number->begin <= '0'; number->begin++) {
    number->count -= *number->begin == '0';
  }
  number->word = 0;
  int taken = 0;
  for (const char *at = number->begin; at < number->end && taken < WORD_DIGITS; at++) {
    if (*at != '.') {
      number->word = number->word * 10 + (uint64_t)(*at - '0');
      taken++;
    }
  }
}

static magnitude round_decimal(const mdl_real_format *format, decimal number, const char *end) {
  if (number.count > WORD_DIGITS) {
    keep_leading_digits(&number);
  }
  const int64_t dropped = number.count > WORD_DIGITS ? number.count - WORD_DIGITS : 0;
  const int64_t power = number.exponent + dropped;
  if (number.word == 0 || power < MDL_MIN_POWER) {
    return (magnitude){0, end, number.word != 0};
  }
  if (power > MDL_MAX_POWER) {
    return (magnitude){format->infinity, end, true};
  }
  bracket bounds = round_product(format, number.word, (int)power);
  if (dropped) {
    bounds.above = round_product(format, number.word + 1, (int)power).above;
  }
  if (bounds.below != bounds.above) {
    bounds.below = round_exactly(format, &number, bounds.below);
  }
  return (magnitude){bounds.below, end, true};
}

// Round with one operation on two exact doubles, where that is possible.
static inline bool round_quickly(const mdl_real_format *format, const decimal *number,
                                 uint64_t *bits) {
  static const double powers[MAX_EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                     1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                     1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
  const bool exact_operands = number->count <= WORD_DIGITS && number->word >> DBL_MANT_DIG == 0 &&
                              number->exponent >= -MAX_EXACT_POWER &&
                              number->exponent <= MAX_EXACT_POWER;
  if (FLT_EVAL_METHOD != 0 || !exact_operands) {
    return false;
  }
  const double word = (double)(int64_t)number->word;
  const double value =
      number->exponent < 0 ? word / powers[-number->exponent] : word * powers[number->exponent];
  memcpy(bits, &value, sizeof value);
  if (format == &mdl_binary64) {
    return true;
  }
  // Rounding again is harmless unless the double lies exactly between two floats.
  const uint64_t step = UINT64_C(1) << (DBL_MANT_DIG - FLT_MANT_DIG);
  const bool midway = *bits % step == step / 2;
  const float narrow = (float)value;
  uint32_t narrow_bits;
  memcpy(&narrow_bits, &narrow, sizeof narrow);
  *bits = narrow_bits;
  return !midway;
}

static int hex_digit(char character) {
  if (mdl_is_digit(character)) {
    return character - '0';
  }
  return lower(character) >= 'a' && lower(character) <= 'f' ? lower(character) - 'a' + 10 : -1;
}

// `at` is the `x` of `0x`. Without a digit after it, the number is that zero.
static magnitude read_hexadecimal(const mdl_real_format *format, const char *at, const char *end) {
  uint64_t word = 0;
  int64_t exponent = 0;
  bool inexact = false;
  bool in_fraction = false;
  const char *next = at + 1;
  for (; next < end && (hex_digit(*next) >= 0 || (*next == '.' && !in_fraction)); next++) {
    if (*next == '.') {
      in_fraction = true;
    } else if (word >> 60 == 0) {
      word = word << 4 | (uint64_t)hex_digit(*next);
      exponent -= in_fraction ? 4 : 0;
    } else {
      inexact |= *next != '0';
      exponent += in_fraction ? 0 : 4;
    }
  }
  if (next == at + 1 + in_fraction) {
    return (magnitude){.end = at};
  }
  next = read_exponent(next, end, 'p', &exponent);
  if (word == 0) {
    return (magnitude){.end = next};
  }
  const int shift = __builtin_clzll(word);
  return (magnitude){round_binary(format, word << shift | inexact, exponent - shift), next, true};
}

// The end of `word` if it stands at `at` in any letter case, otherwise NULL.
static const char *skip_word(const char *at, const char *end, const char *word) {
  for (; *word; word++, at++) {
    if (at == end || lower(*at) != *word) {
      return NULL;
    }
  }
  return at;
}

// C libraries print NaNs such as `nan(ind)`.
static const char *skip_payload(const char *at, const char *end) {
  if (at == end || *at != '(') {
    return at;
  }
  const char *next = at + 1;
  while (next < end &&
         (mdl_is_digit(*next) || *next == '_' || (lower(*next) >= 'a' && lower(*next) <= 'z'))) {
    next++;
  }
  return next < end && *next == ')' ? next + 1 : at;
}

static magnitude read_word(const mdl_real_format *format, const char *at, const char *end) {
  const char *next = skip_word(at, end, "nan");
  if (next) {
    const uint64_t quiet = UINT64_C(1) << (format->fraction_bits - 1);
    return (magnitude){.bits = format->infinity | quiet, .end = skip_payload(next, end)};
  }
  next = skip_word(at, end, "infinity");
  return (magnitude){.bits = format->infinity, .end = next ? next : skip_word(at, end, "inf")};
}

// Inlined so that each format gets a copy with its constants folded in.
__attribute__((always_inline)) static inline mdl_number_status parse_real(
    const mdl_real_format *format, const char **cursor, const char *end, uint64_t *bits) {
  bool negative;
  const char *at = skip_sign(*cursor, end, &negative);
  const uint64_t sign = format->sign * negative;
  decimal number = read_decimal(at, end);
  magnitude result;
  if (number.count == 0) {
    result = read_word(format, at, end);
  } else if (number.end < end && lower(*number.end) == 'x' && number.end == at + 1 && *at == '0') {
    result = read_hexadecimal(format, number.end, end);
  } else {
    at = read_exponent(number.end, end, 'e', &number.exponent);
    if (round_quickly(format, &number, bits)) {
      *bits |= sign;
      *cursor = at;
      return MDL_NUMBER_OK;
    }
    result = round_decimal(format, number, at);
  }
  if (!result.end) {
    return MDL_NUMBER_INVALID;
  }
  *cursor = result.end;
  *bits = result.bits > format->infinity ? result.bits : result.bits | sign;
  if (result.nonzero && result.bits == format->infinity) {
    return MDL_NUMBER_OVERFLOW;
  }
  const bool tiny = result.nonzero && result.bits >> format->fraction_bits == 0;
  return tiny ? MDL_NUMBER_UNDERFLOW : MDL_NUMBER_OK;
}

mdl_number_status mdl_parse_double(const char **cursor, const char *end, double *value) {
  uint64_t bits = 0;
  const mdl_number_status status = parse_real(&mdl_binary64, cursor, end, &bits);
  memcpy(value, &bits, sizeof *value);
  return status;
}

mdl_number_status mdl_parse_float(const char **cursor, const char *end, float *value) {
  uint64_t bits = 0;
  const mdl_number_status status = parse_real(&mdl_binary32, cursor, end, &bits);
  const uint32_t narrow_bits = (uint32_t)bits;
  memcpy(value, &narrow_bits, sizeof *value);
  return status;
}

// The range is from -`max` - 1 to `max`.
static inline mdl_number_status parse_integer(const char **cursor, const char *end, int64_t max,
                                              int64_t *value) {
  // Whole numbers seldom have a sign, and a branch lets the processor start on the next one early.
  bool negative = false;
  const char *first = *cursor;
  if (first < end && !mdl_is_digit(*first)) {
    first = skip_sign(first, end, &negative);
  }
  uint64_t word = 0;
  const char *next = read_digits(first, end, &word);
  *value = 0;
  if (next == first) {
    return MDL_NUMBER_INVALID;
  }
  *cursor = next;
  while (next - first > WORD_DIGITS && *first == '0') {
    first++;
  }
  if (next - first > WORD_DIGITS || word > (uint64_t)max + negative) {
    *value = negative ? -max - 1 : max;
    return MDL_NUMBER_OVERFLOW;
  }
  *value = negative && word ? -(int64_t)(word - 1) - 1 : (int64_t)word;
  return MDL_NUMBER_OK;
}

mdl_number_status mdl_parse_int64(const char **cursor, const char *end, int64_t *value) {
  return parse_integer(cursor, end, INT64_MAX, value);
}

mdl_number_status mdl_parse_int32(const char **cursor, const char *end, int32_t *value) {
  int64_t wide;
  const mdl_number_status status = parse_integer(cursor, end, INT32_MAX, &wide);
  *value = (int32_t)wide;
  return status;
}
