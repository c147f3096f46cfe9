// Reading one element that comes from a program, not from a file. Diagnostics show it as XML.
#ifndef MDL_READ_FRAGMENT_H
#define MDL_READ_FRAGMENT_H

#include <stdbool.h>

#include "spec/spec.h"

// `attributes` is NULL, or names and values in turn with a NULL after the last. After an error the
// spec may hold some of what was read.

// Read `<tag attributes/>` as a child of `parent`, and return the element that took the values.
mdl_element *mdl_read_fragment(const mdl_context *context, mdl_spec *spec, mdl_element *parent,
                               const char *tag, const char *const *attributes);

// Read more attributes into `element`, without asking which others are present.
bool mdl_read_amendment(const mdl_context *context, mdl_spec *spec, mdl_element *element,
                        const char *const *attributes);

#endif
