// Printing one member as an attribute.
#ifndef MDL_WRITE_ATTRIBUTE_H
#define MDL_WRITE_ATTRIBUTE_H

#include "spec/element.h"
#include "xml/print.h"

// Leave out the trailing values that the reader would refill from `inherited`, which may be NULL.
// `scratch` is working memory; after a refused allocation its `failed` is set.
void mdl_write_attribute(mdl_xml_printer *printer, mdl_buffer *scratch, const mdl_element *element,
                         const mdl_attr *attr, const mdl_element *inherited);

// How many values mdl_write_attribute writes.
size_t mdl_needed_count(const mdl_element *element, const mdl_attr *attr,
                        const mdl_element *inherited);

// Whether an element of the tag has a value for the row. Of shorthands only a material's texture
// has.
bool mdl_is_readable(const mdl_tag *tag, const mdl_attr *attr);

// Put the whole value of a readable row, as plain text, into `text`, which is empty.
void mdl_format_attribute(mdl_buffer *text, const mdl_element *element, const mdl_attr *attr);

// The same for the schema's default; nothing if it has none.
void mdl_format_default(mdl_buffer *text, const mdl_tag *tag, const mdl_attr *attr,
                        mdl_release release);

#endif
