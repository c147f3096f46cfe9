// The classes of a draft, and the value of each element under its class.
#ifndef MDL_TIDY_SURVEY_H
#define MDL_TIDY_SURVEY_H

#include "tidy/meaning.h"

typedef MDL_VECTOR(mdl_draft_node *) mdl_draft_nodes;

// A class. It copies its parent as it is read, so several outermost <default> elements form a
// chain, of which the last is `main`.
typedef struct mdl_scope mdl_scope;
struct mdl_scope {
  mdl_draft_node *node;  // NULL for a `main` that is not written
  const char *name;
  mdl_scope *parent;
  const mdl_class *inherited;
  mdl_class values;
  uint64_t unknown;             // a bit for each kind whose defaults could not be interpreted
  size_t users[MDL_OBJ_COUNT];  // elements of each kind, here and in the classes below
  bool pinned;                  // a macro takes defaults from it, or from a class below
  bool stale;                   // an edit has outdated what the survey says of it
  mdl_draft_nodes members;      // the elements that it fills in, in the order of the document
  MDL_VECTOR(mdl_scope *) subclasses;
};

typedef struct mdl_survey {
  mdl_interpreter *interpreter;
  mdl_arena arena;
  MDL_VECTOR(mdl_scope *) scopes;  // parents first
  mdl_scope *main;
  mdl_names classes;
} mdl_survey;

// Fill the survey, and the surveyed members of every node. False when memory is refused. Free it in
// either case; the nodes' members then mean nothing.
bool mdl_survey_take(mdl_interpreter *interpreter, mdl_survey *survey);
void mdl_survey_free(mdl_survey *survey);

// A class that says nothing of its own. In some releases a shortcut looks up through its parents.
static inline mdl_class mdl_class_under(const mdl_class *parent) {
  mdl_class made = *parent;
  made.base.parent = (mdl_element *)&parent->base;
  return made;
}

// Run a pass on a fresh survey.
void mdl_with_survey(mdl_interpreter *interpreter, void (*pass)(mdl_survey *survey));

// Interpret a class's defaults anew, after an edit of them or of its parent's.
void mdl_scope_refresh(mdl_survey *survey, mdl_scope *scope);

// What a node with a value inherits from; NULL if its tag has no class.
const mdl_class *mdl_inherited_by(const mdl_draft_node *node);

// The last element of a class that sets defaults for `kind`, or NULL.
mdl_draft_node *mdl_scope_defaults(const mdl_scope *scope, mdl_object kind);

// The name of the attribute by which a body, frame or replicate passes a class on; NULL if it has
// none.
const char *mdl_childclass_attribute(const mdl_draft_node *node);

#endif
