// Parsing for the XML tests.
#ifndef MDL_TEST_XML_PARSED_H
#define MDL_TEST_XML_PARSED_H

#include "support/env.h"
#include "xml/tree.h"

// The root is NULL if parsing fails. The source is that of the root's location.
mdl_xml_document parse_bytes(test_env *env, const void *bytes, size_t size);
mdl_xml_document parse_text(test_env *env, const char *text);

// A tree in one line, such as `(a b=[c](d))`; empty for NULL.
const char *outline(test_env *env, const mdl_xml_node *node);

#endif
