// Random comparisons of number parsing and printing with the C library's, in the C locale.
#ifndef MDL_TEST_BASE_NUMBER_TRIAL_H
#define MDL_TEST_BASE_NUMBER_TRIAL_H

#include <stdbool.h>
#include <stdint.h>

enum { TRIAL_TEXT_SIZE = 1024 };

// Each of these tries one value. On failure, the text is the one that went wrong.
bool parses_like_libc(const char *text);
bool double_prints_shortest(double value, char text[TRIAL_TEXT_SIZE]);
bool float_prints_shortest(float value, char text[TRIAL_TEXT_SIZE]);

// The value, and the kind of trial, follow from `index`.
bool number_trial(uint64_t index, char text[TRIAL_TEXT_SIZE]);

#endif
