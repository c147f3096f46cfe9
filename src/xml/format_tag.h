// The formatter's layout of one start tag.
#ifndef MDL_XML_FORMAT_TAG_H
#define MDL_XML_FORMAT_TAG_H

#include <stddef.h>

#include "xml/format.h"
#include "xml/token.h"

typedef struct mdl_tag_layout {
  const mdl_token *tag;
  const mdl_xml_attr_style *styles;  // one for each attribute
  size_t indent;                     // already written
  size_t width;
  const char *closer;  // ">" or "/>"
} mdl_tag_layout;

void mdl_format_tag(mdl_buffer *out, const mdl_tag_layout *layout);

// Copy text with LF line ends.
void mdl_format_verbatim(mdl_buffer *out, mdl_span text);

// End the line, add a blank one if asked, and indent the next.
void mdl_format_new_line(mdl_buffer *out, bool blank, size_t indent);

size_t mdl_count_line_ends(mdl_span text);

#endif
