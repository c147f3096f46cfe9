// What editing shares with reading.
#ifndef MDL_API_SPEC_WALK_H
#define MDL_API_SPEC_WALK_H

#include "api/spec_home.h"

// How many elements enclose `element`; or -1, which is reported, if it is NULL or not in the spec.
ptrdiff_t mdl_require_member(const mdl_context *context, const mdl_spec *spec,
                             const mdl_element *element);

// The kind with this word, as "geom"; MDL_OBJ_UNKNOWN if there is none.
mdl_object mdl_kind_of_word(const char *word);

// The row of an attribute of the element, or -1, which is reported.
int mdl_require_row(const mdl_context *context, const mdl_element *element, const char *attribute);

#endif
