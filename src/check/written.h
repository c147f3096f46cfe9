// What the source says of an element, where the spec no longer does.
#ifndef MDL_CHECK_WRITTEN_H
#define MDL_CHECK_WRITTEN_H

#include <string.h>

#include "spec/report.h"

// Whether the element stands in the text as <name>.
static inline bool mdl_is_written_as(const mdl_element *element, const char *name) {
  const mdl_loc loc = element->loc;
  return loc.source && loc.source->text && loc.length == strlen(name) + 1 &&
         memcmp(loc.source->text + loc.offset + 1, name, loc.length - 1) == 0;
}

static inline bool mdl_is_written_with(const mdl_element *element, const char *attribute) {
  return mdl_loc_attribute(element->loc, attribute).offset != element->loc.offset;
}

#endif
