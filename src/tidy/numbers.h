// Numbers as people write them.
#ifndef MDL_TIDY_NUMBERS_H
#define MDL_TIDY_NUMBERS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/arena.h"

// The most significant digits that a double can need.
enum { MDL_ALL_DIGITS = 17 };

// An entry of a vector is judged against the largest one, but against no more than this.
enum { MDL_TIDY_LARGEST_SCALE = 1000 };

// The nearest number with so many decimal places, or significant digits. Never -0.
double mdl_round_places(double value, int places);
double mdl_round_digits(double value, unsigned digits);

// Read up to `most` numbers, and return how many there were.
size_t mdl_read_reals(const char *text, double *values, size_t most);

// With spaces between them. NULL when memory is refused.
const char *mdl_reals_text(mdl_arena *arena, const double *values, size_t count);

// Whether a list, which may be NULL, has a number with more digits than people type. Where
// `rounding` is allowed, a few are enough: 1.571 stands for something simpler.
bool mdl_is_worked_out(const char *text, bool rounding);

#endif
