// What editing shares with finding and reading.
#ifndef MDL_API_SPEC_WALK_H
#define MDL_API_SPEC_WALK_H

#include "api/spec_home.h"

void mdl_directory_drop(mdl_directory *directory);

// Drops the directory when memory is refused.
void mdl_directory_add(mdl_directory *directory, mdl_element *element);

// The row of an attribute of the element, or -1, which is reported.
int mdl_require_row(const mdl_context *context, const mdl_element *element, const char *attribute);

#endif
