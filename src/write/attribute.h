// Printing one member as an attribute.
#ifndef MDL_WRITE_ATTRIBUTE_H
#define MDL_WRITE_ATTRIBUTE_H

#include "spec/element.h"
#include "xml/print.h"

// Leave out the trailing values that the reader would refill from `inherited`, which may be NULL.
// `scratch` is working memory; after a refused allocation its `failed` is set.
void mdl_write_attribute(mdl_xml_printer *printer, mdl_buffer *scratch, const mdl_element *element,
                         const mdl_attr *attr, const mdl_element *inherited);

#endif
