// A random model in the making: a tree of the schema's tags with attributes as text.
#ifndef MDL_TEST_GENERATED_DRAFT_H
#define MDL_TEST_GENERATED_DRAFT_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"
#include "spec/schema.h"

enum { DRAFT_MAX_ROWS = 64 };

typedef struct draft_node draft_node;
struct draft_node {
  const mdl_tag *tag;
  draft_node *parent;
  draft_node *first_child;
  draft_node *next;
  const char *values[DRAFT_MAX_ROWS];  // by row of the tag; NULL when absent
  uint64_t fixed;                      // the rows that come from its stem
  unsigned strikes;                    // how often it has been blamed
  bool removed;
};

typedef struct draft {
  mdl_arena arena;
  uint64_t random;
  mdl_release release;
  draft_node *root;
  MDL_VECTOR(draft_node *) nodes;
  MDL_VECTOR(const draft_node *) named;
  const char *part;         // a file that it may attach, or NULL
  const uint64_t *reached;  // the rows of each tag that need no favour; NULL for all
  bool avoids_defects;      // the rest matters only if it does
  bool is_part;             // another model attaches it
  bool may_discard;         // visuals, so that only geoms use assets
  bool has_plugins;         // in place of replicates and attachments
  bool lacks_pad;           // the touch grid that sensors share
} draft;

// values.c

// From 0 to `count` - 1.
size_t draft_below(draft *self, size_t count);
bool draft_chance(draft *self, unsigned percent);

// A fresh value for a row, or NULL if it must name something that the draft lacks.
const char *draft_value(draft *self, const draft_node *node, size_t row);

// Whether the node and all above it are still there.
bool draft_holds(const draft_node *node);

// The text of an attribute; NULL if the node lacks it.
const char *draft_get(const draft_node *node, const char *attr);

// Does nothing if the tag has no such attribute.
void draft_set(draft_node *node, const char *attr, const char *value);

// defects.c

// Take out what runs into one of MuJoCo's known defects.
void draft_avoid_defects(draft *self);

// Whether a warning announces such a defect.
bool draft_warns_of_defect(const char *message);

// hints.c

// One of the values that suit an attribute, for those whose type allows much more; or NULL.
const char *draft_hint(draft *self, const mdl_tag *tag, const mdl_attr *attr);

// Give a node attributes that are valid only together, and return them as rows.
uint64_t draft_apply_stem(draft *self, draft_node *node);

// grow.c

// Fill an empty draft. The result follows the grammar, but is rarely a valid model.
void draft_grow(draft *self);

#endif
