// The physical comparison of two models.
#ifndef MDL_MODEL_DIFF_DIFF_H
#define MDL_MODEL_DIFF_DIFF_H

#include "base/arena.h"
#include "base/buffer.h"
#include "libmodel/diff.h"
#include "model/rows.h"

typedef MDL_VECTOR(mdl_change) mdl_changes;

// Append the changes, and their text, in `arena`. False when memory is refused.
bool mdl_find_changes(const mdl_model *old_model, const mdl_model *new_model, double tolerance,
                      mdl_arena *arena, mdl_changes *changes);

// One of the two models. For each of its elements, the id of its match in the other, or -1.
typedef struct mdl_diff_side {
  const mdl_model *model;
  int32_t *matches[MDL_ENTITY_COUNT];
} mdl_diff_side;

typedef struct mdl_differ {
  mdl_diff_side before;
  mdl_diff_side after;
  double tolerance;
} mdl_differ;

bool mdl_diff_match(mdl_differ *differ, mdl_arena *scratch);

// Append "'arm'", or for an unnamed element "3" or "3 in body 'arm'".
void mdl_diff_label(mdl_buffer *text, const mdl_model *model, mdl_entity entity, int32_t id);

// The items of one member that belong to one element, in each model.
typedef struct mdl_diff_items {
  const mdl_member *member;
  mdl_rows before;
  mdl_rows after;
  int64_t width;  // of the vectors that the tolerance is relative to
} mdl_diff_items;

// Where two lists of items first differ, and how many do; a count of 0 if they are the same.
mdl_rows mdl_diff_compare(const mdl_differ *differ, const mdl_diff_items *items);

typedef struct mdl_diff_words {
  mdl_buffer before;
  mdl_buffer after;
  mdl_buffer remark;  // what a shortened list leaves out
} mdl_diff_words;

// Replace `words` with those for items that have this `difference`.
void mdl_diff_describe(const mdl_differ *differ, const mdl_diff_items *items, mdl_rows difference,
                       mdl_diff_words *words);

#endif
