// Exact conversion between numbers and text, whatever the locale.
#ifndef MDL_BASE_NUMBER_H
#define MDL_BASE_NUMBER_H

#include <stddef.h>
#include <stdint.h>

typedef enum mdl_number_status {
  MDL_NUMBER_OK,
  MDL_NUMBER_INVALID,    // no number starts here
  MDL_NUMBER_OVERFLOW,   // the value is set to the nearest extreme or infinity
  MDL_NUMBER_UNDERFLOW,  // the value is set, to zero or a subnormal, but the text is not zero
} mdl_number_status;

// Read the longest number that starts at `*cursor` and ends by `end`, and move the cursor past it.
// Reals are correctly rounded, once, and may be decimal, hexadecimal, `inf`, `infinity` or `nan`.
// Every NaN is the same quiet one. Leading white space is not skipped.
mdl_number_status mdl_parse_double(const char **cursor, const char *end, double *value);
mdl_number_status mdl_parse_float(const char **cursor, const char *end, float *value);
mdl_number_status mdl_parse_int64(const char **cursor, const char *end, int64_t *value);
mdl_number_status mdl_parse_int32(const char **cursor, const char *end, int32_t *value);

enum { MDL_NUMBER_TEXT_SIZE = 32 };

// Write the fewest digits that read back to the same bits, terminated, and return their length.
size_t mdl_print_double(char text[MDL_NUMBER_TEXT_SIZE], double value);
size_t mdl_print_float(char text[MDL_NUMBER_TEXT_SIZE], float value);
size_t mdl_print_int64(char text[MDL_NUMBER_TEXT_SIZE], int64_t value);

// For messages, where printf's `%g` would follow the locale: `mdl_show(mass).text`.
typedef struct mdl_number_text {
  char text[MDL_NUMBER_TEXT_SIZE];
} mdl_number_text;

// `value` rounded to six significant digits.
mdl_number_text mdl_show(double value);

#endif
