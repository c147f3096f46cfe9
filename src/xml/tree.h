// An XML document as a located tree in an arena.
#ifndef MDL_XML_TREE_H
#define MDL_XML_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/context.h"
#include "xml/locate.h"

// The value is terminated, with references replaced and its newlines and tabs kept.
typedef struct mdl_xml_attr {
  const char *name;  // with its prefix, if any; `xmlns` declarations are attributes too
  const char *value;
  size_t length;
} mdl_xml_attr;

typedef struct mdl_xml_node mdl_xml_node;
struct mdl_xml_node {
  const char *name;  // with its prefix, if any
  mdl_loc loc;
  mdl_xml_attr *attrs;
  uint32_t attr_count;
  bool has_instruction;  // a processing instruction stands among its children
  // Its own text and CDATA, joined, or NULL if that is only white space. White space that stands
  // alone between markup is left out: `<a> <![CDATA[x]]> </a>` has "x".
  const char *text;
  mdl_xml_node *parent;
  mdl_xml_node *first_child;
  mdl_xml_node *next;
};

typedef struct mdl_xml_comment_node {
  const char *text;              // without the markers, with LF line ends
  mdl_loc loc;                   // with the markers
  const mdl_xml_node *parent;    // NULL outside the root
  const mdl_xml_node *previous;  // the last element before it in that parent, or NULL
} mdl_xml_comment_node;

typedef struct mdl_xml_document {
  mdl_xml_node *root;
  MDL_VECTOR(mdl_xml_comment_node) comments;  // in the order of the text
  // The comments before the root element or, failing those, the first one inside the root if
  // nothing precedes it there. Without the markers, with LF line ends; NULL if there is none.
  const char *leading_comment;
} mdl_xml_document;

// Parse `size` bytes in any supported encoding. The caller has set the path and origin of `source`;
// this sets its text, in `source_arena`. The tree lives in `tree_arena`, which may be the same.
bool mdl_xml_parse(const mdl_context *context, mdl_arena *tree_arena, mdl_arena *source_arena,
                   mdl_source *source, const void *bytes, size_t size, mdl_xml_document *document);

// NULL if absent.
const mdl_xml_attr *mdl_xml_find_attr(const mdl_xml_node *node, const char *name);
const char *mdl_xml_value(const mdl_xml_node *node, const char *name);
mdl_xml_node *mdl_xml_child(const mdl_xml_node *node, const char *name);

// The element whose start tag comes next in the text; NULL after the last.
const mdl_xml_node *mdl_xml_next(const mdl_xml_node *node);

// The same, skipping what `node` holds.
const mdl_xml_node *mdl_xml_skip(const mdl_xml_node *node);

#endif
