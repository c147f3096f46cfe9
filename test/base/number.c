// Number parsing and printing.
#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "support/test.h"
#include "test/base/number_trial.h"

// Check records every passing assertion, which would take longer than the trials.
static void require(bool passed, const char *text) {
  if (!passed) {
    ck_abort_msg("wrong at %s", text);
  }
}

TEST(random_values_agree_with_the_c_library) {
  char text[TRIAL_TEXT_SIZE];
  for (uint64_t i = 0; i < 40000; i++) {
    require(number_trial(i, text), text);
  }
}

TEST(powers_of_two_and_their_neighbours_print_shortest) {
  char text[TRIAL_TEXT_SIZE];
  for (int i = -1074; i <= 1023; i++) {
    require(double_prints_shortest(ldexp(1, i), text), text);
    require(double_prints_shortest(nextafter(ldexp(1, i), 0), text), text);
    require(double_prints_shortest(nextafter(ldexp(1, i), INFINITY), text), text);
  }
  for (int i = -149; i <= 127; i++) {
    require(float_prints_shortest(ldexpf(1, i), text), text);
    require(float_prints_shortest(nextafterf(ldexpf(1, i), 0), text), text);
  }
}

TEST(odd_spellings_end_where_the_c_library_ends_them) {
  char texts[] =
      "1. .5 +1 -0 1e 1e+ 1E+2x . -. + e5 1,5 1.2.3 0x 0x. 0x.8 0X1P-2 0x1p 0xg 00x1 1x inf "
      "-Infinity infinit in nan NaN(ind) nan( 9007199254740993 9007199254740993.0000000000000001 "
      "16777217 1.00000005960464477539062500001 0.000000000000000000000000000000 0e999 "
      "2.4703282292062327e-324 2.4703282292062328e-324 1.7976931348623158e308 "
      "1.7976931348623159e308 1e99999999999999999999999 1e-99999999999999999999999 "
      "18446744073709551616 0x1p-1074 0x1p-1075 0x1.8p-1075 0x1p1024 0x1.00000000000008000001";
  char *rest = NULL;
  for (char *text = strtok_r(texts, " ", &rest); text; text = strtok_r(NULL, " ", &rest)) {
    require(parses_like_libc(text), text);
  }
}

TEST(a_far_digit_breaks_a_tie) {
  char text[2 * TRIAL_TEXT_SIZE];
  (void)snprintf(text, sizeof text, "9007199254740993.%01500d", 1);
  const char *at = text;
  double value;
  ck_assert_int_eq(mdl_parse_double(&at, text + strlen(text), &value), MDL_NUMBER_OK);
  ck_assert(value == 9007199254740994.0);
  at = text;
  ck_assert_int_eq(mdl_parse_double(&at, text + strlen(text) - 1, &value), MDL_NUMBER_OK);
  ck_assert(value == 9007199254740992.0);
}

TEST(the_status_tells_the_range) {
  static const struct {
    const char *text;
    mdl_number_status wide;
    mdl_number_status narrow;
  } cases[] = {
      {"", MDL_NUMBER_INVALID, MDL_NUMBER_INVALID},
      {" 1", MDL_NUMBER_INVALID, MDL_NUMBER_INVALID},
      {"inf", MDL_NUMBER_OK, MDL_NUMBER_OK},
      {"0e-999", MDL_NUMBER_OK, MDL_NUMBER_OK},
      {"-1e39", MDL_NUMBER_OK, MDL_NUMBER_OVERFLOW},
      {"1e-39", MDL_NUMBER_OK, MDL_NUMBER_UNDERFLOW},
      {"1e309", MDL_NUMBER_OVERFLOW, MDL_NUMBER_OVERFLOW},
      {"1e-310", MDL_NUMBER_UNDERFLOW, MDL_NUMBER_UNDERFLOW},
      {"1e-999", MDL_NUMBER_UNDERFLOW, MDL_NUMBER_UNDERFLOW},
  };
  for (size_t i = 0; i < MDL_COUNT_OF(cases); i++) {
    const char *at = cases[i].text;
    const char *end = at + strlen(at);
    ck_assert_int_eq(mdl_parse_double(&at, end, &(double){0}), cases[i].wide);
    at = cases[i].text;
    ck_assert_int_eq(mdl_parse_float(&at, end, &(float){0}), cases[i].narrow);
  }
}

TEST(every_nan_is_the_same) {
  const char *at = "-nan(7)";
  double value;
  uint64_t bits;
  ck_assert_int_eq(mdl_parse_double(&at, at + strlen(at), &value), MDL_NUMBER_OK);
  memcpy(&bits, &value, sizeof bits);
  ck_assert_uint_eq(bits, UINT64_C(0x7ff8) << 48);
}

TEST(integers_saturate) {
  static const struct {
    const char *text;
    int64_t value;
    mdl_number_status status;
    int32_t narrow;
  } cases[] = {
      {"-", 0, MDL_NUMBER_INVALID, 0},
      {"+12.5", 12, MDL_NUMBER_OK, 12},
      {"-000000000000000000000007", -7, MDL_NUMBER_OK, -7},
      {"2147483648", INT64_C(2147483648), MDL_NUMBER_OK, INT32_MAX},
      {"-9223372036854775808", INT64_MIN, MDL_NUMBER_OK, INT32_MIN},
      {"9223372036854775808", INT64_MAX, MDL_NUMBER_OVERFLOW, INT32_MAX},
      {"-18446744073709551617", INT64_MIN, MDL_NUMBER_OVERFLOW, INT32_MIN},
  };
  for (size_t i = 0; i < MDL_COUNT_OF(cases); i++) {
    const char *at = cases[i].text;
    const char *end = at + strlen(at);
    int64_t wide;
    int32_t narrow;
    ck_assert_int_eq(mdl_parse_int64(&at, end, &wide), cases[i].status);
    ck_assert_int_eq(wide, cases[i].value);
    at = cases[i].text;
    const mdl_number_status status = mdl_parse_int32(&at, end, &narrow);
    ck_assert_int_eq(status, wide == narrow ? cases[i].status : MDL_NUMBER_OVERFLOW);
    ck_assert_int_eq(narrow, cases[i].narrow);
  }
}

TEST(ordinary_magnitudes_print_plainly) {
  static const struct {
    double value;
    const char *text;
  } cases[] = {
      {0, "0"},
      {-0.0, "-0"},
      {100, "100"},
      {-9.81, "-9.81"},
      {123.5, "123.5"},
      {0.0001, "0.0001"},
      {0.00001, "1e-5"},
      {1e15, "1000000000000000"},
      {1.5e16, "1.5e16"},
      {1e23, "1e23"},
      {DBL_TRUE_MIN, "5e-324"},
      {-DBL_MAX, "-1.7976931348623157e308"},
      {-INFINITY, "-inf"},
      {-NAN, "nan"},
  };
  char text[MDL_NUMBER_TEXT_SIZE];
  for (size_t i = 0; i < MDL_COUNT_OF(cases); i++) {
    ck_assert_uint_eq(mdl_print_double(text, cases[i].value), strlen(cases[i].text));
    ck_assert_str_eq(text, cases[i].text);
  }
  mdl_print_float(text, 0.1F);
  ck_assert_str_eq(text, "0.1");
  mdl_print_int64(text, INT64_MIN);
  ck_assert_str_eq(text, "-9223372036854775808");
  mdl_print_int64(text, 0);
  ck_assert_str_eq(text, "0");
}

TEST(messages_show_six_digits) {
  static const double values[] = {2.0 / 3, 999999.7, -1234567, 0.1 + 0.2};
  static const char *const texts[] = {"0.666667", "1e6", "-1.23457e6", "0.3"};
  for (size_t i = 0; i < MDL_COUNT_OF(values); i++) {
    const mdl_number_text shown = mdl_show(values[i]);
    ck_assert_str_eq(shown.text, texts[i]);
  }
}
