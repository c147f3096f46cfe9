// Growing the tree, from libxml2's events or from tokens.
#ifndef MDL_XML_BUILD_H
#define MDL_XML_BUILD_H

#include <stdbool.h>
#include <stdint.h>

#include "base/buffer.h"
#include "xml/token.h"
#include "xml/tree.h"

// The character data of an open element, from `start` to the end of the builder's `text`.
typedef struct mdl_xml_text_run {
  const mdl_xml_node *node;
  size_t start;
  struct mdl_xml_text_run *outer;
} mdl_xml_text_run;

// Set the context, the source and the heaps of `arena` and `text`, and zero the rest.
typedef struct mdl_xml_builder {
  const mdl_context *context;
  const mdl_source *source;
  mdl_arena arena;  // its own, so that a failed attempt leaves nothing behind
  mdl_xml_document document;
  mdl_xml_node *open;      // the innermost open element
  mdl_xml_node *previous;  // its last child so far
  uint64_t depth;
  uint64_t element_count;
  mdl_xml_text_run *run;
  mdl_buffer text;  // before the root, the comments so far
} mdl_xml_builder;

typedef struct mdl_xml_tag {
  mdl_span head;  // `<name`, in the source's text
  mdl_span name;
  const mdl_token_attr *attrs;
  size_t attr_count;
  const bool *escaped;  // which values are still as written; NULL if all are
} mdl_xml_tag;

// Each is false after a report, or when memory is refused.
bool mdl_xml_build_start(mdl_xml_builder *builder, const mdl_xml_tag *tag);
bool mdl_xml_build_end(mdl_xml_builder *builder);
bool mdl_xml_build_text(mdl_xml_builder *builder, mdl_span text);

// The same for any token. An end tag must match the open element.
bool mdl_xml_build(mdl_xml_builder *builder, const mdl_token *token);

// Release the builder's memory, and the tree unless its arena has been adopted.
void mdl_xml_builder_free(mdl_xml_builder *builder);

#endif
