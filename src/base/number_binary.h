// What number parsing and printing share: the IEEE 754 layouts, and powers of ten in 128 bits.
#ifndef MDL_BASE_NUMBER_BINARY_H
#define MDL_BASE_NUMBER_BINARY_H

#include <stdint.h>

// A finite number is an integer significand times two to an exponent of `min_exponent` or more.
typedef struct mdl_real_format {
  int fraction_bits;
  int min_exponent;
  uint64_t infinity;
  uint64_t sign;
} mdl_real_format;

static const mdl_real_format mdl_binary64 = {52, -1074, UINT64_C(0x7ff) << 52, UINT64_C(1) << 63};
static const mdl_real_format mdl_binary32 = {23, -149, UINT64_C(0xff) << 23, UINT64_C(1) << 31};

typedef struct mdl_scaled {
  uint64_t significand;
  int exponent;
} mdl_scaled;

// `bits` is finite and has no sign. The exponent is of two.
static inline mdl_scaled mdl_real_unpack(const mdl_real_format *format, uint64_t bits) {
  const uint64_t field = bits >> format->fraction_bits;
  const uint64_t steps = field - (field != 0);
  return (mdl_scaled){bits - (steps << format->fraction_bits), format->min_exponent + (int)steps};
}

typedef struct mdl_u128 {
  uint64_t high;
  uint64_t low;
} mdl_u128;

static inline mdl_u128 mdl_u128_product(uint64_t a, uint64_t b) {
#ifdef __SIZEOF_INT128__
  const __uint128_t product = (__uint128_t)a * b;
  return (mdl_u128){(uint64_t)(product >> 64), (uint64_t)product};
#else
  const uint64_t first = (a >> 32) * (uint32_t)b + (((a & UINT32_MAX) * (uint32_t)b) >> 32);
  const uint64_t second = (uint32_t)a * (b >> 32) + (uint32_t)first;
  return (mdl_u128){(a >> 32) * (b >> 32) + (first >> 32) + (second >> 32), a * b};
#endif
}

// The top 128 bits of the 192-bit product.
static inline mdl_u128 mdl_u128_scale(mdl_u128 wide, uint64_t factor) {
  mdl_u128 product = mdl_u128_product(wide.high, factor);
  const uint64_t below = mdl_u128_product(wide.low, factor).high;
  product.low += below;
  product.high += product.low < below;
  return product;
}

enum { MDL_MIN_POWER = -342, MDL_MAX_POWER = 324 };

// The first 128 bits of each power of ten, rounded down. gen/powers.c computes them.
extern const mdl_u128 mdl_powers_of_ten[MDL_MAX_POWER - MDL_MIN_POWER + 1];

// The logarithms that the conversions need are products with constants of this many fraction bits.
enum { MDL_LOG_SHIFT = 22 };

static inline int mdl_log_floor(int64_t fixed_point) {
  const int64_t bias = 4096;  // keeps the shifted value positive
  return (int)(((fixed_point + (bias << MDL_LOG_SHIFT)) >> MDL_LOG_SHIFT) - bias);
}

// floor(log2(10 ^ power)), for the powers in the table.
static inline int mdl_log2_of_power(int power) {
  const int64_t log2_of_ten = 13933176;
  return mdl_log_floor(power * log2_of_ten);
}

#endif
