// Laying out a source file afresh, without changing what it says.
#ifndef MDL_XML_FORMAT_H
#define MDL_XML_FORMAT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/buffer.h"
#include "xml/tree.h"

typedef struct mdl_xml_attr_style {
  uint32_t rank;  // lower ranks come first; equal ones keep their order
  bool is_list;   // any white space parts its items; other values are left alone
} mdl_xml_attr_style;

typedef struct mdl_xml_style {
  // Fill `styles[i]`, which starts as zero, for `node->attrs[i]`. Elements come in the order of the
  // text, and their parents give their paths. May be NULL.
  void (*describe)(void *user, const mdl_xml_node *node, mdl_xml_attr_style *styles);
  void *user;
  size_t width;  // of a line, in characters; 0 selects 120
} mdl_xml_style;

// Append the text of `source`, which mdl_xml_parse has read into `document`, as UTF-8 with LF line
// ends. Comments, the order of elements, the spelling of values, single blank lines and the rows of
// tables stay. Formatting the result changes nothing. False only when memory is refused.
bool mdl_xml_format(const mdl_source *source, const mdl_xml_document *document,
                    const mdl_xml_style *style, mdl_buffer *out);

#endif
