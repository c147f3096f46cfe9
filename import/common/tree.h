// XML that can be changed: templates, what they expand to, and the files that are written.
#ifndef IMPORT_COMMON_TREE_H
#define IMPORT_COMMON_TREE_H

#include "common/job.h"

typedef struct attribute {
  const char *name;
  const char *value;
} attribute;

typedef struct node {
  mdl_node_kind kind;
  const char *text;  // an element's name; otherwise the contents
  VECTOR(attribute) attributes;
  struct node *first;
  struct node *last;
  struct node *next;
  place origin;
} node;

// NULL after a report.
node *parse_tree(const job *work, const mdl_bytes *bytes, const char *path);

// Append to `parent`, unless that is NULL.
node *add_node(arena *memory, node *parent, mdl_node_kind kind, const char *text);

// `attributes` is NULL, or as from ATTRIBUTES. One whose value is NULL is left out.
node *add_element(arena *memory, node *parent, const char *name, const char *const *attributes);

#define ATTRIBUTES(...) ((const char *const[]){__VA_ARGS__, NULL})

void set_attribute(arena *memory, node *element, const char *name, const char *value);

// Remove every child element of that name.
void remove_children(node *parent, const char *name);

// Each of these accepts a NULL element, and gives NULL for what is absent.
const char *attribute_of(const node *element, const char *name);
node *child_named(const node *parent, const char *name);
node *next_named(const node *element);
const char *text_in(const node *element);

// NOLINTBEGIN(bugprone-macro-parentheses): it declares a variable
#define EACH_CHILD(child, parent, name) \
  for (node *child = child_named(parent, name); child; child = next_named(child))
// NOLINTEND(bugprone-macro-parentheses)

static inline place place_of(const node *element, const char *name) {
  return (place){element->origin.node, name, element->origin.calls};
}

// The element that starts on each line of printed text, from line 1 at index 0.
typedef VECTOR(const node *) line_table;

// With an indent of two spaces. `lines` may be NULL.
void print_tree(buffer *out, const node *root, line_table *lines);

#endif
