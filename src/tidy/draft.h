// An MJCF document that can be edited and still be its author's: elements in their order, values as
// they were spelt, comments and blank lines. A spec keeps none of these.
//
// An edit for which memory is refused is left undone. The heap remembers that, and the caller asks
// it once, at the end.
#ifndef MDL_TIDY_DRAFT_H
#define MDL_TIDY_DRAFT_H

#include <stdbool.h>
#include <stddef.h>

#include "base/buffer.h"
#include "spec/spec.h"

typedef struct mdl_draft_attr {
  const char *name;
  const char *text;
  const mdl_attr *row;  // NULL if the schema has none
} mdl_draft_attr;

typedef struct mdl_draft_node mdl_draft_node;
struct mdl_draft_node {
  const char *name;    // NULL for a comment
  const mdl_tag *tag;  // NULL also for an element that the reader passes over
  const char *text;    // a comment with its markers, or the character data of an element
  MDL_VECTOR(mdl_draft_attr) attrs;
  mdl_draft_node *parent;
  mdl_draft_node *first_child;
  mdl_draft_node *last_child;
  mdl_draft_node *previous;
  mdl_draft_node *next;
  bool after_gap;  // a blank line precedes it
  bool trails;     // a comment on the line of what precedes it
  bool inferred;   // a class that this run has made

  // As of the last survey.
  struct mdl_scope *scope;   // the class that fills it in, or that it passes on; NULL if unknown
  const mdl_element *value;  // what the reader makes of it; NULL if it must stay as it is
  size_t order;              // in the document
  size_t last_order;         // of all that it holds
  bool holds_macro;          // something inside makes elements from the class in force
};

typedef struct mdl_draft {
  const mdl_context *context;
  mdl_arena arena;
  mdl_draft_node *top;  // holds the root, and the comments around it
  mdl_draft_node *root;
  bool spliced;  // it has the contents of included files
} mdl_draft;

// Read `text`, a valid model, as the file at `path`, with its includes in place. The draft starts
// as zero, and is freed in either case. If the text is not MJCF, `root` stays NULL.
bool mdl_draft_read(const mdl_context *context, const char *path, const char *text, size_t size,
                    mdl_draft *draft);
void mdl_draft_free(mdl_draft *draft);

// One tag or comment a line, for the formatter to lay out.
void mdl_draft_print(const mdl_draft *draft, mdl_buffer *out);

// A node outside the tree. NULL when memory is refused.
mdl_draft_node *mdl_draft_element(mdl_draft *draft, const mdl_tag *tag);
mdl_draft_node *mdl_draft_comment(mdl_draft *draft, const char *text, size_t size);

// Move `node` into `parent`, before `sibling`, or to the end if that is NULL.
void mdl_draft_insert(mdl_draft_node *parent, mdl_draft_node *sibling, mdl_draft_node *node);
void mdl_draft_detach(mdl_draft_node *node);

// The next node under `top`, parents first; NULL at the end.
mdl_draft_node *mdl_draft_next(const mdl_draft_node *node, const mdl_draft_node *top);

// The first of the comments that lead up to an element, or else the element.
mdl_draft_node *mdl_draft_lead(mdl_draft_node *node);

static inline bool mdl_draft_is(const mdl_draft_node *node, mdl_tag_id tag) {
  return node->tag == &mdl_tags[tag];
}

// NULL if there is none.
mdl_draft_node *mdl_draft_child(const mdl_draft_node *parent, mdl_tag_id tag);
const char *mdl_draft_get(const mdl_draft_node *node, const char *name);

// The draft borrows both strings. A NULL `text` stands for memory that was refused.
void mdl_draft_set(mdl_draft *draft, mdl_draft_node *node, const char *name, const char *text);
void mdl_draft_unset(mdl_draft_node *node, const char *name);

// The child of the root for a section, made in its usual place if there is none. Of several, the
// last. NULL when memory is refused.
mdl_draft_node *mdl_draft_section(mdl_draft *draft, mdl_tag_id tag);

// Where the schema lists a section among the others.
size_t mdl_section_rank(const mdl_tag *tag);

// The tag's row of that name, or NULL.
const mdl_attr *mdl_row_named(const mdl_tag *tag, const char *name);

#endif
