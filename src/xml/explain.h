// Saying why a text is not XML, by its likely cause rather than by where reading stopped.
#ifndef MDL_XML_EXPLAIN_H
#define MDL_XML_EXPLAIN_H

#include <stdbool.h>

#include "xml/token.h"
#include "xml/tree.h"

// Both report an error and return false. `open` may be NULL.
bool mdl_xml_explain_fault(mdl_diags *diags, const mdl_source *source, const mdl_token *token);
bool mdl_xml_explain_mismatch(mdl_diags *diags, const mdl_source *source, const mdl_token *end_tag,
                              const mdl_xml_node *open);

// The first character that looks like a space, or like nothing, but is no white space in XML.
// All zero if there is none.
mdl_span mdl_xml_find_odd_space(mdl_span text);

#endif
