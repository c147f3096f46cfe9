// Numbers to text. The shortest digits of a real come from Giulietti's Schubfach method.
#include <stdbool.h>
#include <string.h>

#include "base/number.h"
#include "base/number_binary.h"

enum {
  MAX_LEADING_ZEROS = 3,  // 0.0001 is plain, 1e-5 is not
  MAX_PLAIN_DIGITS = 16,  // before the point
  SHOWN_DIGITS = 6,
};

// Ten to the power of the index.
static const uint64_t tens[] = {1U,
                                10U,
                                100U,
                                1000U,
                                10000U,
                                100000U,
                                1000000U,
                                10000000U,
                                100000000U,
                                1000000000U,
                                10000000000U,
                                100000000000U,
                                1000000000000U,
                                10000000000000U,
                                100000000000000U,
                                1000000000000000U,
                                10000000000000000U,
                                100000000000000000U,
                                1000000000000000000U,
                                10000000000000000000U};

// floor(log10(2 ^ exponent)), or the same of three quarters of that power.
static int log10_of_power(int exponent, bool three_quarters) {
  const int64_t log10_of_two = 1262611;
  const int64_t log10_of_four_thirds = 524031;
  return mdl_log_floor(exponent * log10_of_two - (three_quarters ? log10_of_four_thirds : 0));
}

static int count_digits(uint64_t value) {
  const int guess = log10_of_power(64 - __builtin_clzll(value | 1), false);
  return guess + ((value | 1) >= tens[guess]);
}

// Write the `count` digits of `value`, two at a time from the right.
static void write_digits(char *text, uint64_t value, int count) {
  static const char pairs[] =
      "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
      "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
      "8081828384858687888990919293949596979899";
  for (; count >= 4; count -= 4, value /= 10000) {
    const size_t group = (size_t)(value % 10000);
    memcpy(text + count - 4, pairs + 2 * (group / 100), 2);
    memcpy(text + count - 2, pairs + 2 * (group % 100), 2);
  }
  if (count >= 2) {
    memcpy(text + count - 2, pairs + 2 * (value % 100), 2);
    value /= 100;
  }
  if (count % 2) {
    text[0] = (char)('0' + value);
  }
}

static size_t write_integer(char *text, int64_t value) {
  const uint64_t size = value < 0 ? 0 - (uint64_t)value : (uint64_t)value;
  const int count = count_digits(size);
  const size_t start = value < 0;
  text[0] = '-';
  write_digits(text + start, size, count);
  return start + (size_t)count;
}

// The whole part of the product, made odd if there is a fraction, so that it compares with even
// numbers as the exact product does. One unit of the low word is the error of `power`.
static uint64_t scale_to_odd(mdl_u128 power, uint64_t value) {
  const mdl_u128 product = mdl_u128_scale(power, value);
  return product.high | (product.low > 1);
}

// The shortest decimal that rounds to `bits`, and the closest of those; it may end in zeros.
static inline mdl_scaled shortest_decimal(const mdl_real_format *format, uint64_t bits) {
  const mdl_scaled binary = mdl_real_unpack(format, bits);
  const int point = -binary.exponent;
  if (point >= 0 && point <= __builtin_ctzll(binary.significand)) {
    return (mdl_scaled){binary.significand >> point, 0};
  }
  // At a power of two, the neighbour below is half as far as the one above.
  const bool lopsided = binary.significand == UINT64_C(1) << format->fraction_bits &&
                        binary.exponent > format->min_exponent;
  const int exponent = log10_of_power(binary.exponent, lopsided);
  mdl_u128 power = mdl_powers_of_ten[-exponent - MDL_MIN_POWER];
  power.low++;
  const int shift = binary.exponent + mdl_log2_of_power(-exponent) + 1;

  // The value and the ends of the interval that rounds to it, in quarters of the last digit.
  const uint64_t quarters = 4 * binary.significand;
  const uint64_t open = binary.significand % 2;
  const uint64_t low = scale_to_odd(power, (quarters - 2 + lopsided) << shift) + open;
  const uint64_t value = scale_to_odd(power, quarters << shift);
  const uint64_t high = scale_to_odd(power, (quarters + 2) << shift) - open;

  // The interval is 1 to 10 digits wide: it holds at most one multiple of ten, and some integer.
  const uint64_t shorter = high / 40;
  if (40 * shorter >= low) {
    return (mdl_scaled){shorter, exponent + 1};
  }
  const uint64_t down = value / 4;
  const bool nearer_up = value % 4 + down % 2 > 2;
  const bool up = 4 * down < low || (nearer_up && 4 * (down + 1) <= high);
  return (mdl_scaled){down + up, exponent};
}

static inline void drop_zeros(mdl_scaled *decimal, int count) {
  if (decimal->significand % tens[count] == 0) {
    decimal->significand /= tens[count];
    decimal->exponent += count;
  }
}

static mdl_scaled without_zeros(mdl_scaled decimal) {
  if (decimal.significand % 10 == 0) {
    drop_zeros(&decimal, 1);
    drop_zeros(&decimal, 8);
    drop_zeros(&decimal, 4);
    drop_zeros(&decimal, 2);
    drop_zeros(&decimal, 1);
  }
  return decimal;
}

// Write the digits with a point after the first `whole` of them, unless those are all.
static size_t write_with_point(char *text, uint64_t digits, int count, int whole) {
  write_digits(text + 1, digits, count);
  text[0] = text[1];
  if (whole > 1) {
    memmove(text, text + 1, (size_t)whole);
  }
  text[whole] = '.';
  return (size_t)count + (whole < count);
}

static size_t write_decimal(char *text, mdl_scaled decimal, int plain_digits) {
  decimal = without_zeros(decimal);
  const int count = count_digits(decimal.significand);
  const int whole = count + decimal.exponent;
  if (whole < -MAX_LEADING_ZEROS || whole > plain_digits) {
    size_t length = write_with_point(text, decimal.significand, count, 1);
    text[length++] = 'e';
    return length + write_integer(text + length, whole - 1);
  }
  if (decimal.exponent >= 0) {
    write_digits(text, decimal.significand * tens[decimal.exponent], whole);
    return (size_t)whole;
  }
  if (whole > 0) {
    return write_with_point(text, decimal.significand, count, whole);
  }
  const int start = 2 - whole;
  memset(text, '0', 2 + MAX_LEADING_ZEROS);
  text[1] = '.';
  write_digits(text + start, decimal.significand, count);
  return (size_t)start + (size_t)count;
}

static mdl_scaled round_to_shown(mdl_scaled decimal) {
  const int excess = count_digits(decimal.significand) - SHOWN_DIGITS;
  if (excess <= 0) {
    return decimal;
  }
  return (mdl_scaled){(decimal.significand + tens[excess] / 2) / tens[excess],
                      decimal.exponent + excess};
}

static inline size_t print_real(char *text, const mdl_real_format *format, uint64_t bits,
                                bool rounded) {
  const uint64_t size = bits & ~format->sign;
  size_t length = (size != bits) & (size <= format->infinity);
  text[0] = '-';
  if (size == 0) {
    text[length++] = '0';
  } else if (size >= format->infinity) {
    memcpy(text + length, size == format->infinity ? "inf" : "nan", sizeof "inf");
    length += strlen("inf");
  } else {
    const mdl_scaled decimal = shortest_decimal(format, size);
    length += rounded ? write_decimal(text + length, round_to_shown(decimal), SHOWN_DIGITS)
                      : write_decimal(text + length, decimal, MAX_PLAIN_DIGITS);
  }
  text[length] = '\0';
  return length;
}

size_t mdl_print_double(char text[MDL_NUMBER_TEXT_SIZE], double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  return print_real(text, &mdl_binary64, bits, false);
}

size_t mdl_print_float(char text[MDL_NUMBER_TEXT_SIZE], float value) {
  uint32_t bits;
  memcpy(&bits, &value, sizeof bits);
  return print_real(text, &mdl_binary32, bits, false);
}

size_t mdl_print_int64(char text[MDL_NUMBER_TEXT_SIZE], int64_t value) {
  const size_t length = write_integer(text, value);
  text[length] = '\0';
  return length;
}

mdl_number_text mdl_show(double value) {
  uint64_t bits;
  memcpy(&bits, &value, sizeof bits);
  mdl_number_text shown = {{0}};
  print_real(shown.text, &mdl_binary64, bits, true);
  return shown;
}
