// The elements of one kind that one class fills in, and what they have in common.
//
// This is the cheap half of inference. It counts attributes to find a pattern that promises to pay;
// classes/moves.h then tries that on the reader.
#ifndef MDL_TIDY_CLASSES_GROUP_H
#define MDL_TIDY_CLASSES_GROUP_H

#include "tidy/survey.h"

typedef struct mdl_sharer mdl_sharer;
typedef MDL_VECTOR(mdl_sharer *) mdl_sharers;

// An attribute with one value, which a class could hold.
typedef struct mdl_trait {
  mdl_draft_attr attr;
  const mdl_tag *tag;  // under which a class would hold it
  struct mdl_trait_slot *slot;
  mdl_sharers holders;
  size_t count;   // of holders in the pool that is being fitted
  size_t weight;  // and of their elements
} mdl_trait;

// An element of the class, or a class below it that has elements of the kind.
struct mdl_sharer {
  mdl_draft_node *node;  // NULL for a class that says nothing about the kind
  mdl_scope *subclass;   // NULL for an element
  MDL_VECTOR(mdl_trait *) traits;
  bool fixed;     // it cannot be rephrased
  bool inherits;  // it has the class without naming it, so a `childclass` could give it another
  bool taken;     // it has moved to another class
  size_t weight;  // the elements that it stands for
  size_t place;   // among those that inherit
};

typedef struct mdl_group {
  mdl_survey *survey;
  mdl_scope *scope;
  mdl_object kind;
  mdl_sharers sharers;  // elements in the order of the document, then classes
  mdl_sharers heirs;    // those that inherit
  MDL_VECTOR(mdl_trait *) traits;
} mdl_group;

// In the survey's arena. False when memory is refused.
bool mdl_group_gather(mdl_survey *survey, mdl_scope *scope, mdl_object kind, mdl_group *group);

typedef enum mdl_fit {
  MDL_FIT_UNANIMOUS,  // all of the pool join, and each states every attribute of the pattern
  MDL_FIT_ALL,        // all join, and a few may have to take a value back
  MDL_FIT_WILLING,    // those join that gain by it
} mdl_fit;

typedef struct mdl_pattern {
  mdl_phrase shared;  // without attributes if there is no pattern
  mdl_sharers sharers;
  ptrdiff_t saving;  // attributes that leave the sharers, less those that the class needs
} mdl_pattern;

// What most of `pool` say. Attributes that `stated`, a node or NULL, already has are left out.
void mdl_pattern_fit(mdl_arena *arena, const mdl_sharers *pool, mdl_fit fit,
                     const mdl_draft_node *stated, mdl_pattern *pattern);

// Whether a node is a geom that touches nothing.
bool mdl_is_visual(const mdl_draft_node *node);

#endif
