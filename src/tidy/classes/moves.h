// Moving a pattern into a class. The reader is asked about every element before anything changes.
#ifndef MDL_TIDY_CLASSES_MOVES_H
#define MDL_TIDY_CLASSES_MOVES_H

#include "tidy/classes/group.h"

// A pattern, and the defaults that a class would have with it.
typedef struct mdl_move {
  const mdl_group *group;
  mdl_pattern *pattern;
  mdl_phrase defaults;
  mdl_class values;
} mdl_move;

// Try the pattern on top of the defaults of `base`, a class; as part of its own element for the
// kind if `amending`. Then the pattern's saving is exact. Unless the fit was MDL_FIT_WILLING, in
// which case they drop out, one sharer that would change its meaning makes this false.
bool mdl_move_try(mdl_move *move, const mdl_scope *base, bool amending, mdl_fit fit);

// Write the defaults into `class_node`, and rephrase the sharers.
void mdl_move_make(const mdl_move *move, mdl_draft_node *class_node);

// The attributes that it takes to give a new class to the sharers, which are in the group's order.
// With `spreading`, a body gets `childclass` where all that inherit from it are among them.
size_t mdl_label_cost(const mdl_group *group, const mdl_sharers *sharers, bool spreading);

// Give it to them. True if a body got `childclass`, which moves elements of other kinds too.
bool mdl_label(const mdl_group *group, const mdl_sharers *sharers, bool spreading,
               mdl_draft_node *class_node);

// The element of a class, made if it is a `main` that is not written. NULL when memory is refused.
mdl_draft_node *mdl_scope_node(mdl_survey *survey, mdl_scope *scope);

// An empty class under `parent`, with a provisional name. NULL when memory is refused.
mdl_draft_node *mdl_add_class(mdl_survey *survey, mdl_scope *parent);

// Remove the inferred classes that have given all their defaults away. True if there were any.
bool mdl_dissolve_empty_classes(mdl_survey *survey);

// Write the name that each class now has into the attributes that lead to it.
void mdl_relabel(mdl_survey *survey);

// Replace by `childclass` the labels on which a subtree agrees, and drop those that say nothing.
void mdl_settle_labels(mdl_survey *survey);

// Give the inferred classes their names, which avoid those in `taken`.
void mdl_name_classes(mdl_survey *survey, const mdl_names *taken);

#endif
