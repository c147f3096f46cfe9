// Elementary functions that give the same bits on every processor.
//
// The C library picks its code by processor, and the choices differ in the last bit. These use only
// the operations that IEEE 754 fixes, and are correctly rounded for all but about one argument in a
// thousand, so they nearly always agree with it.
#ifndef MDL_BASE_ELEMENTARY_H
#define MDL_BASE_ELEMENTARY_H

typedef struct mdl_turn {
  double cosine;
  double sine;
} mdl_turn;

// Both, for the price of one.
mdl_turn mdl_sincos(double angle);

// The same bits for three angles, and sooner.
void mdl_sincos3(const double angles[3], mdl_turn turns[3]);

static inline double mdl_sin(double angle) { return mdl_sincos(angle).sine; }

static inline double mdl_cos(double angle) { return mdl_sincos(angle).cosine; }

double mdl_atan2(double y, double x);
double mdl_asin(double sine);
double mdl_acos(double cosine);
double mdl_exp(double exponent);
double mdl_pow(double base, double exponent);

#endif
