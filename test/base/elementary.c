// The elementary functions, against the C library's long double ones.
#include "base/elementary.h"

#include <float.h>
#include <math.h>
#include <stdint.h>

#include "base/linalg.h"
#include "support/test.h"

enum { TRIALS = 20000, FUNCTIONS = 7 };

static double uniform(uint64_t *state, double reach) {
  *state = *state * 6364136223846793005U + 1442695040888963407U;
  return reach * ((double)(*state >> 11) * 0x1p-52 - 1);
}

static double try_one(int function, double a, double b, long double *want) {
  switch (function) {
    case 0:
      return *want = sinl(a * b * 100), mdl_sin(a * b * 100);
    case 1:
      return *want = cosl(a * b * 100), mdl_cos(a * b * 100);
    case 2:
      return *want = atan2l(a, b), mdl_atan2(a, b);
    case 3:
      return *want = asinl(a), mdl_asin(a);
    case 4:
      return *want = acosl(a), mdl_acos(a);
    case 5:
      return *want = expl(a * 50), mdl_exp(a * 50);
    default:
      return *want = powl(fabs(a) * 9, b), mdl_pow(fabs(a) * 9, b);
  }
}

LOOP_TEST(errors_barely_exceed_half_a_unit, FUNCTIONS) {
  // Where long double is no wider, the reference has an error of its own.
  const double allowed = LDBL_MANT_DIG > DBL_MANT_DIG ? 0.505 : 1;
  uint64_t state = 1;
  double worst = 0;
  for (int i = 0; i < TRIALS; i++) {
    long double want = 0;
    const double a = uniform(&state, 1);
    const double got = try_one(_i, a, uniform(&state, 4), &want);
    const double error = (double)(fabsl(got - want) / ldexpl(DBL_EPSILON, ilogbl(want)));
    worst = error <= worst ? worst : error;
  }
  ck_assert_double_le(worst, allowed);
}

static void assert_same(double got, double want) {
  ck_assert_msg(isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want),
                "%a, not %a", got, want);
}

TEST(three_angles_at_once_give_the_bits_of_one_at_a_time) {
  const double special[] = {0, -0.0, 1e-9, -MDL_PI, MDL_PI / 4, 1e300, INFINITY, NAN};
  uint64_t state = 1;
  for (size_t i = 0; i < TRIALS / 10; i++) {
    double angles[3] = {uniform(&state, 10), uniform(&state, 1e4), uniform(&state, 1)};
    angles[i % 3] = i < 24 ? special[i / 3] : angles[i % 3];
    mdl_turn turns[3];
    mdl_sincos3(angles, turns);
    for (size_t k = 0; k < 3; k++) {
      assert_same(turns[k].sine, mdl_sin(angles[k]));
      assert_same(turns[k].cosine, mdl_cos(angles[k]));
    }
  }
}

TEST(special_arguments_give_what_the_c_library_does) {
  const double values[] = {0, -0.0, 1, -1, 2, -2, 0.5, 1e-200, -1e200, INFINITY, -INFINITY, NAN};
  for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
    assert_same(mdl_asin(values[i]), asin(values[i]));
    assert_same(mdl_acos(values[i]), acos(values[i]));
    assert_same(mdl_exp(values[i]), exp(values[i]));
    for (size_t j = 0; j < sizeof values / sizeof *values; j++) {
      assert_same(mdl_atan2(values[i], values[j]), atan2(values[i], values[j]));
      assert_same(mdl_pow(values[i], values[j]), pow(values[i], values[j]));
    }
  }
  assert_same(mdl_sin(-0.0), -0.0);
  assert_same(mdl_cos(INFINITY), NAN);
  ck_assert_double_le(fabs(mdl_sin(1e300)), 1);
  for (int eighths = -64; eighths <= 64; eighths++) {
    assert_same(mdl_sin(eighths * MDL_PI / 4), (double)sinl(eighths * MDL_PI / 4));
    assert_same(mdl_cos(eighths * MDL_PI / 4), (double)cosl(eighths * MDL_PI / 4));
  }
}
