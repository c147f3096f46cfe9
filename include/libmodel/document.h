// Any XML file as a tree, read as models are, and diagnostics that point into it. This is for tools
// that make models out of other formats.
#ifndef LIBMODEL_DOCUMENT_H
#define LIBMODEL_DOCUMENT_H

#include <stddef.h>

#include "bytes.h"
#include "diagnostics.h"
#include "export.h"
#include "options.h"

typedef enum mdl_node_kind { MDL_NODE_ELEMENT = 1, MDL_NODE_TEXT, MDL_NODE_COMMENT } mdl_node_kind;

// Only the library makes these, so later versions may add members at the end. All text is UTF-8
// with references replaced. Text that is only white space has no node.
typedef struct mdl_node {
  mdl_node_kind kind;
  const char *text;               // an element's name, with its prefix; otherwise the contents
  const char *const *attributes;  // names and values in turn, then NULL
  const struct mdl_node *first_child;
  const struct mdl_node *next;
} mdl_node;

typedef struct mdl_document mdl_document;

// Parse `data`, to which the result keeps no pointer; `path` labels diagnostics. The caller frees
// the result. On failure, return NULL and record why. `options` and `diags` may be NULL.
MDL_API mdl_document *mdl_document_parse(const void *data, size_t size, const char *path,
                                         const mdl_options *options, mdl_diags *diags);

// The document owns its nodes.
MDL_API const mdl_node *mdl_document_root(const mdl_document *document);

// Accepts NULL.
MDL_API void mdl_document_free(mdl_document *document);

// Below, a place is the value of `attribute` in `node`. It is the node itself if it has no such
// attribute or that is NULL, and nowhere if `node` is NULL.

// Read the file at `path`, which a document asks for at this place; `role` names it in errors, as
// "mesh" does. Otherwise like mdl_bytes_load.
MDL_API mdl_bytes *mdl_bytes_load_for(const mdl_node *node, const char *attribute, const char *role,
                                      const char *path, const mdl_options *options,
                                      mdl_diags *diags);

// Record a diagnostic. `code` decides the severity; one that mdl_diag_code lacks becomes "usage".
MDL_API void mdl_diags_add(mdl_diags *diags, const char *code, const mdl_node *node,
                           const char *attribute, const char *message);

// Add a related place, or advice, to the diagnostic that was recorded last.
MDL_API void mdl_diags_add_note(mdl_diags *diags, const mdl_node *node, const char *attribute,
                                const char *message);
MDL_API void mdl_diags_add_hint(mdl_diags *diags, const char *hint);

#endif
