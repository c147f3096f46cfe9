// Whether two specs say the same.
#ifndef MDL_SPEC_COMPARE_H
#define MDL_SPEC_COMPARE_H

#include <stdbool.h>
#include <stddef.h>

#include "spec/spec.h"

// Compare every element, member and class; not locations, folders or comments. If they differ,
// describe the first difference in `text`, cut to `size` bytes.
bool mdl_spec_compare(const mdl_spec *a, const mdl_spec *b, char *text, size_t size);

#endif
