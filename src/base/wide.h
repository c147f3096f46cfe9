// Numbers of about 106 bits, as the unevaluated sum of two doubles (Dekker, 1971). The steps are
// exact only without fused multiply-adds, and while no product overflows.
#ifndef MDL_BASE_WIDE_H
#define MDL_BASE_WIDE_H

#include <math.h>

typedef struct mdl_wide {
  double high;  // the sum, rounded
  double low;
} mdl_wide;

static inline mdl_wide mdl_wide_of(double value) { return (mdl_wide){value, 0}; }

static inline mdl_wide mdl_wide_negate(mdl_wide a) { return (mdl_wide){-a.high, -a.low}; }

// `small` is not larger than `large`.
static inline mdl_wide mdl_wide_join(double large, double small) {
  const double sum = large + small;
  return (mdl_wide){sum, small - (sum - large)};
}

static inline mdl_wide mdl_wide_add(mdl_wide a, mdl_wide b) {
  const double sum = a.high + b.high;
  const double b_share = sum - a.high;
  const double error = (a.high - (sum - b_share)) + (b.high - b_share);
  return mdl_wide_join(sum, error + (a.low + b.low));
}

static inline mdl_wide mdl_wide_subtract(mdl_wide a, mdl_wide b) {
  return mdl_wide_add(a, mdl_wide_negate(b));
}

// The leading 26 bits.
static inline double mdl_leading_half(double value) {
  const double scaled = value * (0x1p27 + 1);
  return scaled - (scaled - value);
}

static inline mdl_wide mdl_wide_product(double a, double b) {
  const double a1 = mdl_leading_half(a);
  const double b1 = mdl_leading_half(b);
  const double a2 = a - a1;
  const double b2 = b - b1;
  return (mdl_wide){a * b, ((a1 * b1 - a * b) + a1 * b2 + a2 * b1) + a2 * b2};
}

static inline mdl_wide mdl_wide_multiply(mdl_wide a, mdl_wide b) {
  const mdl_wide product = mdl_wide_product(a.high, b.high);
  return mdl_wide_join(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline mdl_wide mdl_wide_divide(mdl_wide a, mdl_wide b) {
  const double quotient = a.high / b.high;
  const mdl_wide rest = mdl_wide_subtract(a, mdl_wide_multiply(b, mdl_wide_of(quotient)));
  return mdl_wide_join(quotient, rest.high / b.high);
}

static inline mdl_wide mdl_wide_sqrt(mdl_wide a) {
  const double root = sqrt(a.high);
  const mdl_wide rest = mdl_wide_subtract(a, mdl_wide_product(root, root));
  return root > 0 ? mdl_wide_join(root, rest.high / (2 * root)) : mdl_wide_of(root);
}

#endif
