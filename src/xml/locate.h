// Finding an attribute's place in the text, which the tree does not record.
#ifndef MDL_XML_LOCATE_H
#define MDL_XML_LOCATE_H

#include "base/source.h"

// The value of attribute `name` in the start tag at `element`; `element` itself if it has none.
mdl_loc mdl_loc_value(mdl_loc element, const char *name);

// The same for the attribute's name.
mdl_loc mdl_loc_attribute(mdl_loc element, const char *name);

#endif
