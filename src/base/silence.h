// The comment `<!-- modelc: ignore CODE -->`, which silences warnings about one element.
#ifndef MDL_BASE_SILENCE_H
#define MDL_BASE_SILENCE_H

#include "base/source.h"

// Whether such a comment names `code` for the start tag in which `loc` lies. A comment belongs to
// the tag that it follows at the end of a line, and otherwise to the next one.
bool mdl_is_silenced(mdl_loc loc, const char *code);

#endif
