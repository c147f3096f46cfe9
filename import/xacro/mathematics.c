// Python's module `math`.
#include <math.h>

#include "xacro/expander.h"

static double to_radians(double degrees) { return degrees * (M_PI / 180); }
static double to_degrees(double radians) { return radians * (180 / M_PI); }
static double log_to_base(double real, double base) { return log(real) / log(base); }

static const struct real_function {
  const char *name;
  double (*of_one)(double);
  double (*of_two)(double, double);
} real_functions[] = {
    {"sin", sin, NULL},
    {"cos", cos, NULL},
    {"tan", tan, NULL},
    {"asin", asin, NULL},
    {"acos", acos, NULL},
    {"atan", atan, NULL},
    {"sinh", sinh, NULL},
    {"cosh", cosh, NULL},
    {"tanh", tanh, NULL},
    {"asinh", asinh, NULL},
    {"acosh", acosh, NULL},
    {"atanh", atanh, NULL},
    {"sqrt", sqrt, NULL},
    {"cbrt", cbrt, NULL},
    {"exp", exp, NULL},
    {"expm1", expm1, NULL},
    {"log", log, log_to_base},
    {"log2", log2, NULL},
    {"log10", log10, NULL},
    {"log1p", log1p, NULL},
    {"fabs", fabs, NULL},
    {"erf", erf, NULL},
    {"gamma", tgamma, NULL},
    {"radians", to_radians, NULL},
    {"degrees", to_degrees, NULL},
    {"atan2", NULL, atan2},
    {"pow", NULL, pow},
    {"fmod", NULL, fmod},
    {"remainder", NULL, remainder},
    {"copysign", NULL, copysign},
};

// Its object is an index into the table above.
static value apply_real_function(expander *x, const arguments *args) {
  const struct real_function *chosen = &real_functions[args->self.whole];
  const double a = real_of(x, args->given.items[0]);
  const double b = real_of(x, args->given.items[args->given.count - 1]);
  const double result = args->given.count == 1 ? chosen->of_one(a) : chosen->of_two(a, b);
  if (!isfinite(result) && isfinite(a) && isfinite(b)) {
    fail(x, "%s() has no value for %s", chosen->name, show(x, args->given.items[0]));
  }
  return make_float(result);
}

// floor, ceil or trunc.
static value round_to_whole(expander *x, const arguments *args) {
  const value given = args->given.items[0];
  const double real = real_of(x, given);
  const char way = *args->callee;
  return is_whole(given) ? make_int(given.whole)
                         : truncate_real(x, way == 'f'   ? floor(real)
                                            : way == 'c' ? ceil(real)
                                                         : real);
}

static value classify(expander *x, const arguments *args) {
  const double real = real_of(x, args->given.items[0]);
  return make_bool(same(args->callee, "isnan")   ? isnan(real)
                   : same(args->callee, "isinf") ? isinf(real)
                                                 : isfinite(real));
}

static value is_close(expander *x, const arguments *args) {
  const double a = real_of(x, args->given.items[0]);
  const double b = real_of(x, args->given.items[1]);
  const double relative = real_of(x, argument(args, 2, "rel_tol", make_float(1e-9)));
  const double absolute = real_of(x, argument(args, 2, "abs_tol", make_float(0)));
  return make_bool(a == b || fabs(a - b) <= fmax(relative * fmax(fabs(a), fabs(b)), absolute));
}

static value length_of_vector(expander *x, const arguments *args) {
  double length = 0;
  for (size_t i = 0; i < args->given.count; i++) {
    length = hypot(length, real_of(x, args->given.items[i]));
  }
  return make_float(length);
}

static value factorial(expander *x, const arguments *args) {
  value product = make_int(1);
  for (int64_t factor = whole_of(x, args->given.items[0]); factor > 1; factor--) {
    product = apply_binary(x, "*", product, make_int(factor));
  }
  return product;
}

static value greatest_common_divisor(expander *x, const arguments *args) {
  value a = make_int(whole_of(x, args->given.items[0]));
  for (value b = make_int(whole_of(x, args->given.items[1])); b.whole;) {
    const value rest = apply_binary(x, "%", a, b);
    a = b;
    b = rest;
  }
  return a.whole < 0 ? apply_unary(x, "-", a) : a;
}

static const builtin other_functions[] = {
    {"floor", round_to_whole, 1, 1, NULL},
    {"ceil", round_to_whole, 1, 1, NULL},
    {"trunc", round_to_whole, 1, 1, NULL},
    {"isnan", classify, 1, 1, NULL},
    {"isinf", classify, 1, 1, NULL},
    {"isfinite", classify, 1, 1, NULL},
    {"isclose", is_close, 2, 2, "rel_tol abs_tol"},
    {"hypot", length_of_vector, 0, ANY_NUMBER, NULL},
    {"factorial", factorial, 1, 1, NULL},
    {"gcd", greatest_common_divisor, 2, 2, NULL},
    {0},
};

void bind_mathematics(expander *x, scope *in) {
  for (size_t i = 0; i < COUNT_OF(real_functions); i++) {
    const struct real_function *source = &real_functions[i];
    builtin *made = NEW(x->memory, builtin, 1);
    *made = (builtin){source->name, apply_real_function, source->of_one ? 1 : 2,
                      source->of_two ? 2 : 1, NULL};
    bind(x, in, source->name, make_builtin(x, made, make_int((int64_t)i)));
  }
  bind_builtins(x, in, other_functions);
  bind(x, in, "pi", make_float(M_PI));
  bind(x, in, "tau", make_float(2 * M_PI));
  bind(x, in, "e", make_float(M_E));
  bind(x, in, "inf", make_float(INFINITY));
  bind(x, in, "nan", make_float(NAN));
}
