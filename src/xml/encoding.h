// From the bytes of a file to UTF-8 text.
#ifndef MDL_XML_ENCODING_H
#define MDL_XML_ENCODING_H

#include <stdbool.h>

#include "base/context.h"
#include "xml/span.h"

// Set the source's text: valid UTF-8, terminated, without a byte-order mark or any other NUL.
// Refuses bytes that are plainly no XML, and says what they are instead.
bool mdl_xml_decode(const mdl_context *context, mdl_arena *arena, mdl_source *source,
                    mdl_span bytes);

// Whether writing the text back as UTF-8 keeps the file's characters. Reports why not.
bool mdl_xml_may_rewrite(const mdl_context *context, const mdl_source *source);

// The encoding that the XML declaration at the start of `text` names; empty if there is none.
mdl_span mdl_xml_declared_encoding(mdl_span text);

#endif
