// Handlers for what a row cannot say. The schema names one with `reader NAME`.
#ifndef MDL_READ_CUSTOM_H
#define MDL_READ_CUSTOM_H

#include <stdint.h>

#include "spec/report.h"
#include "spec/spec.h"

// An element whose attributes and children have been read.
typedef struct mdl_reading {
  const mdl_context *context;
  mdl_spec *spec;
  mdl_element *element;
  uint64_t given;  // the members that this XML element set; a part may have been read before
  const mdl_shorthand *shorthand;
  const mdl_element *before;  // what it inherited
  bool has_shorthand;         // whether any was written, even an empty one
} mdl_reading;

static inline bool mdl_given_here(const mdl_reading *reading, const void *field) {
  return reading->given >> mdl_element_row(reading->element, field)->member & 1;
}

typedef void mdl_custom_reader(const mdl_reading *reading);

#define MDL_DECLARE_READER(tag, name) mdl_custom_reader mdl_read_##name;
MDL_CUSTOM_READERS(MDL_DECLARE_READER)
#undef MDL_DECLARE_READER

#endif
