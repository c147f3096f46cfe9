// Parsing a document, and looking things up in its tree.
#include "xml/tree.h"

#include <string.h>

#include "xml/build.h"
#include "xml/encoding.h"
#include "xml/repair.h"
#include "xml/sax.h"

bool mdl_xml_parse(const mdl_context *context, mdl_arena *tree_arena, mdl_arena *source_arena,
                   mdl_source *source, const void *bytes, size_t size, mdl_xml_document *document) {
  *document = (mdl_xml_document){0};
  const char *first = size ? bytes : "";
  if (!mdl_xml_decode(context, source_arena, source, (mdl_span){first, first + size})) {
    return false;
  }
  const mdl_xml_builder empty = {.context = context,
                                 .source = source,
                                 .arena = {.heap = tree_arena->heap},
                                 .text = {.heap = tree_arena->heap}};
  mdl_xml_builder builder = empty;
  const mdl_sax_verdict verdict = mdl_xml_read_strictly(&builder);
  bool built = verdict == MDL_SAX_BUILT;
  if (!built && verdict != MDL_SAX_FAILED) {
    mdl_xml_builder_free(&builder);
    builder = empty;
    built = mdl_xml_read_loosely(&builder, verdict == MDL_SAX_ILL_FORMED);
  }
  if (built) {
    *document = builder.document;
    mdl_arena_adopt(tree_arena, &builder.arena);
  }
  mdl_xml_builder_free(&builder);
  return built;
}

const mdl_xml_attr *mdl_xml_find_attr(const mdl_xml_node *node, const char *name) {
  for (uint32_t i = 0; i < node->attr_count; i++) {
    if (node->attrs[i].name[0] == name[0] && strcmp(node->attrs[i].name, name) == 0) {
      return &node->attrs[i];
    }
  }
  return NULL;
}

const char *mdl_xml_value(const mdl_xml_node *node, const char *name) {
  const mdl_xml_attr *attr = mdl_xml_find_attr(node, name);
  return attr ? attr->value : NULL;
}

mdl_xml_node *mdl_xml_child(const mdl_xml_node *node, const char *name) {
  mdl_xml_node *child = node->first_child;
  while (child && strcmp(child->name, name) != 0) {
    child = child->next;
  }
  return child;
}

const mdl_xml_node *mdl_xml_skip(const mdl_xml_node *node) {
  while (node && !node->next) {
    node = node->parent;
  }
  return node ? node->next : NULL;
}

const mdl_xml_node *mdl_xml_next(const mdl_xml_node *node) {
  return node->first_child ? node->first_child : mdl_xml_skip(node);
}
