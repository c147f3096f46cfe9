// Tidying models from strings, for the suites of tidy and decompile.
#ifndef MDL_TEST_TIDY_SUPPORT_H
#define MDL_TEST_TIDY_SUPPORT_H

#include <stddef.h>

// What `modelc tidy` with `flags` makes of "model.xml" with this text. Fails the test if a step is
// left out, if the result compiles to other bytes, or if tidying or formatting it again changes it.
const char *test_tidied(const char *xml, const char *flags);

size_t test_occurrences(const char *text, const char *needle);

#endif
