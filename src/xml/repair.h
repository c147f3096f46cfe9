// Reading text that libxml2 would not read, as MuJoCo does.
#ifndef MDL_XML_REPAIR_H
#define MDL_XML_REPAIR_H

#include <stdbool.h>

#include "xml/build.h"

// Build the tree and warn once of each kind of flaw, or report why MuJoCo refuses the text too.
// A text that is known to be `ill_formed` gets at least one warning.
bool mdl_xml_read_loosely(mdl_xml_builder *builder, bool ill_formed);

#endif
