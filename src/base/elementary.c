// Power series, with their leading terms in wide arithmetic.
#include "base/elementary.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/wide.h"

static const mdl_wide half_pi = {0x1.921fb54442d18p+0, 0x1.1a62633145c07p-54};
static const double half_pi_rest = -0x1.f1976b7ed8fbcp-110;
static const mdl_wide ln2 = {0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56};

#define THIRD(scale) \
  { (scale) * 0x1.5555555555555p-2, (scale)*0x1.5555555555555p-56 }
#define FIFTH(scale) \
  { (scale) * 0x1.999999999999ap-3, (scale) * -0x1.999999999999ap-57 }
#define FIFTEENTH(scale) \
  { (scale) * 0x1.1111111111111p-4, (scale)*0x1.1111111111111p-60 }

enum { MOST_WIDE_TERMS = 3, MOST_TERMS = 14 };

// The coefficients of z, z^2 and so on, after a constant term of 1.
typedef struct series {
  size_t wide_count;
  mdl_wide leading[MOST_WIDE_TERMS];
  size_t count;
  double trailing[MOST_TERMS];
} series;

// Of sin(x) / x and cos(x) in z = x^2, for |x| up to pi / 4.
static const series sine_series = {
    2,
    {THIRD(-0.5), FIFTEENTH(0.125)},
    8,
    {-1.0 / 5040, 1.0 / 362880, -1.0 / 39916800, 1.0 / 6227020800.0, -1.0 / 1307674368000.0,
     1.0 / 355687428096000.0, -1.0 / 121645100408832000.0, 1.0 / 51090942171709440000.0}};
static const series cosine_series = {
    2,
    {{-0.5, 0}, THIRD(0.125)},
    8,
    {-1.0 / 720, 1.0 / 40320, -1.0 / 3628800, 1.0 / 479001600, -1.0 / 87178291200.0,
     1.0 / 20922789888000.0, -1.0 / 6402373705728000.0, 1.0 / 2432902008176640000.0}};

// Of exp(z), for |z| up to ln(2) / 2.
static const series exp_series = {
    3,
    {{1, 0}, {0.5, 0}, THIRD(0.5)},
    13,
    {1.0 / 24, 1.0 / 120, 1.0 / 720, 1.0 / 5040, 1.0 / 40320, 1.0 / 362880, 1.0 / 3628800,
     1.0 / 39916800, 1.0 / 479001600, 1.0 / 6227020800.0, 1.0 / 87178291200.0,
     1.0 / 1307674368000.0, 1.0 / 20922789888000.0}};

// Of atanh(x) / x in z = x^2, and of atan(x) / x in z = -x^2, for |x| up to 0.172.
static const series atanh_series = {2,
                                    {THIRD(1), FIFTH(1)},
                                    11,
                                    {1.0 / 7, 1.0 / 9, 1.0 / 11, 1.0 / 13, 1.0 / 15, 1.0 / 17,
                                     1.0 / 19, 1.0 / 21, 1.0 / 23, 1.0 / 25, 1.0 / 27}};

__attribute__((always_inline)) static inline mdl_wide sum_series(const series *terms, mdl_wide z) {
  double tail = 0;
#pragma GCC unroll 16
  for (size_t i = terms->count; i-- > 0;) {
    tail = (tail + terms->trailing[i]) * z.high;
  }
  mdl_wide sum = mdl_wide_of(tail);
#pragma GCC unroll 4
  for (size_t i = terms->wide_count; i-- > 0;) {
    sum = mdl_wide_multiply(mdl_wide_add(terms->leading[i], sum), z);
  }
  return mdl_wide_add(mdl_wide_of(1), sum);
}

// To the nearest whole number, for a magnitude below 2^51.
static inline double nearest_whole(double value) { return (value + 0x1.8p52) - 0x1.8p52; }

typedef struct wide_turn {
  mdl_wide cosine;
  mdl_wide sine;
} wide_turn;

__attribute__((always_inline)) static inline wide_turn small_turn(mdl_wide angle) {
  const mdl_wide square = mdl_wide_multiply(angle, angle);
  return (wide_turn){sum_series(&cosine_series, square),
                     mdl_wide_multiply(angle, sum_series(&sine_series, square))};
}

// An angle as whole quarter turns, and a rest of at most half of one.
typedef struct reduced_angle {
  int64_t quarters;
  mdl_wide rest;
} reduced_angle;

// `angle` is finite. One beyond 2^50 has no digits below a quarter of a radian, and loses accuracy.
static reduced_angle reduce(double angle) {
  angle = fabs(angle) < 0x1p50 ? angle : fmod(angle, 4 * half_pi.high);
  const double quarters = nearest_whole(angle / half_pi.high);
  mdl_wide rest = mdl_wide_of(angle);
  if (quarters != 0) {
    rest = mdl_wide_subtract(rest, mdl_wide_product(quarters, half_pi.high));
    rest = mdl_wide_subtract(rest, mdl_wide_product(quarters, half_pi.low));
    rest = mdl_wide_subtract(rest, mdl_wide_of(quarters * half_pi_rest));
  }
  return (reduced_angle){(int64_t)quarters, rest};
}

static mdl_turn add_quarters(mdl_turn turn, int64_t quarters) {
  for (uint64_t left = (uint64_t)quarters % 4; left > 0; left--) {
    turn = (mdl_turn){-turn.sine, turn.cosine};
  }
  return turn;
}

// A tiny angle is its own sine.
static bool needs_series(double angle) { return fabs(angle) >= 0x1p-28 && isfinite(angle); }

static mdl_turn trivial_turn(double angle) {
  return isfinite(angle) ? (mdl_turn){1, angle} : (mdl_turn){NAN, NAN};
}

mdl_turn mdl_sincos(double angle) {
  if (!needs_series(angle)) {
    return trivial_turn(angle);
  }
  const reduced_angle reduced = reduce(angle);
  const wide_turn turn = small_turn(reduced.rest);
  return add_quarters((mdl_turn){turn.cosine.high, turn.sine.high}, reduced.quarters);
}

// The series are long chains of dependent steps, so a processor runs several side by side in little
// more than the time of one. Compilers turn the middle loop into vector code.
void mdl_sincos3(const double angles[3], mdl_turn turns[3]) {
  enum { LANES = 4 };
  int64_t quarters[3];
  double highs[LANES] = {0};
  double lows[LANES] = {0};
  for (size_t i = 0; i < 3; i++) {
    const reduced_angle reduced = reduce(needs_series(angles[i]) ? angles[i] : 0);
    quarters[i] = reduced.quarters;
    highs[i] = reduced.rest.high;
    lows[i] = reduced.rest.low;
  }
  double cosines[LANES];
  double sines[LANES];
  for (size_t i = 0; i < LANES; i++) {
    const wide_turn turn = small_turn((mdl_wide){highs[i], lows[i]});
    cosines[i] = turn.cosine.high;
    sines[i] = turn.sine.high;
  }
  for (size_t i = 0; i < 3; i++) {
    turns[i] = needs_series(angles[i]) ? add_quarters((mdl_turn){cosines[i], sines[i]}, quarters[i])
                                       : trivial_turn(angles[i]);
  }
}

// Of a ratio from 0 to 1: turn back by a rough guess, and add the small angle that is left.
static mdl_wide arctangent(mdl_wide ratio) {
  const double small_ratio = 0.17;
  double guess = 0;
  if (ratio.high > small_ratio) {
    guess = ratio.high * half_pi.high / 2;
    const wide_turn turn = small_turn(mdl_wide_of(guess));
    ratio = mdl_wide_divide(mdl_wide_subtract(mdl_wide_multiply(ratio, turn.cosine), turn.sine),
                            mdl_wide_add(mdl_wide_multiply(ratio, turn.sine), turn.cosine));
  }
  const mdl_wide z = mdl_wide_negate(mdl_wide_multiply(ratio, ratio));
  return mdl_wide_add(mdl_wide_of(guess), mdl_wide_multiply(ratio, sum_series(&atanh_series, z)));
}

static mdl_wide magnitude(mdl_wide a) { return signbit(a.high) ? mdl_wide_negate(a) : a; }

// The larger coordinate is near 1.
static double angle_of(mdl_wide y, mdl_wide x) {
  const bool steep = fabs(y.high) > fabs(x.high);
  mdl_wide angle = arctangent(mdl_wide_divide(magnitude(steep ? x : y), magnitude(steep ? y : x)));
  angle = steep ? mdl_wide_subtract(half_pi, angle) : angle;
  angle = signbit(x.high) ? mdl_wide_subtract(mdl_wide_add(half_pi, half_pi), angle) : angle;
  return copysign(angle.high, y.high);
}

double mdl_atan2(double y, double x) {
  if (isnan(x) || isnan(y)) {
    return NAN;
  }
  if (isinf(x) || isinf(y)) {
    x = copysign(isinf(x) != 0, x);
    y = copysign(isinf(y) != 0, y);
  } else if (x == 0 && y == 0) {
    x = copysign(1, x);
  }
  int scale = 0;
  (void)frexp(fmax(fabs(x), fabs(y)), &scale);
  return angle_of(mdl_wide_of(ldexp(y, -scale)), mdl_wide_of(ldexp(x, -scale)));
}

static mdl_wide other_leg(double leg) {
  return mdl_wide_sqrt(mdl_wide_subtract(mdl_wide_of(1), mdl_wide_product(leg, leg)));
}

double mdl_asin(double sine) {
  return fabs(sine) <= 1 ? angle_of(mdl_wide_of(sine), other_leg(sine)) : NAN;
}

double mdl_acos(double cosine) {
  return fabs(cosine) <= 1 ? angle_of(other_leg(cosine), mdl_wide_of(cosine)) : NAN;
}

static double exponential(mdl_wide exponent) {
  const double beyond_range = 750;
  if (!(fabs(exponent.high) < beyond_range)) {
    return exponent.high > 0 ? INFINITY : exponent.high < 0 ? 0 : NAN;
  }
  const double doublings = nearest_whole(exponent.high / ln2.high);
  const mdl_wide rest = mdl_wide_subtract(exponent, mdl_wide_multiply(mdl_wide_of(doublings), ln2));
  return ldexp(sum_series(&exp_series, rest).high, (int)doublings);
}

double mdl_exp(double exponent) { return exponential(mdl_wide_of(exponent)); }

// `value` is positive and finite.
static mdl_wide logarithm(double value) {
  int doublings = 0;
  double fraction = frexp(value, &doublings);
  if (2 * fraction * fraction < 1) {
    fraction *= 2;
    doublings--;
  }
  const mdl_wide x = mdl_wide_divide(mdl_wide_of(fraction - 1),
                                     mdl_wide_add(mdl_wide_of(fraction), mdl_wide_of(1)));
  const mdl_wide half = mdl_wide_multiply(x, sum_series(&atanh_series, mdl_wide_multiply(x, x)));
  return mdl_wide_add(mdl_wide_multiply(mdl_wide_of(doublings), ln2), mdl_wide_add(half, half));
}

double mdl_pow(double base, double exponent) {
  const double huge = 0x1p64;
  const bool ordinary = base != 0 && isfinite(base) && fabs(exponent) < huge;
  if (!ordinary || (base < 0 && exponent != trunc(exponent))) {
    return pow(base, exponent);  // exactly 0, 1, an infinity or NaN
  }
  const double size = exponential(mdl_wide_multiply(logarithm(fabs(base)), mdl_wide_of(exponent)));
  return base < 0 && fmod(exponent, 2) != 0 ? -size : size;
}
