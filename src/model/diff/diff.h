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

static inline void mdl_diff_join(mdl_differ *differ, mdl_entity entity, int32_t old_id,
                                 int32_t new_id) {
  differ->before.matches[entity][old_id] = new_id;
  differ->after.matches[entity][new_id] = old_id;
}

// Append "'arm'", or for an unnamed element "3" or "3 in body 'arm'".
void mdl_diff_label(mdl_buffer *text, const mdl_model *model, mdl_entity entity, int32_t id);

// The items of one member that belong to one element, in each model.
typedef struct mdl_diff_items {
  const mdl_member *member;
  mdl_rows before;
  mdl_rows after;
  int64_t width;  // of the vectors that the tolerance is relative to
  bool negated;   // there is one, which MJCF writes with the other sign
} mdl_diff_items;

mdl_diff_items mdl_diff_items_of(const mdl_differ *differ, const mdl_member *member,
                                 mdl_entity entity, int32_t old_id, int32_t new_id);

bool mdl_diff_is_comparable(const mdl_differ *differ, const mdl_member *member);

// The arrays of one role that describe a kind of element.
typedef struct mdl_diff_members {
  const mdl_member *items[MDL_ARRAY_COUNT];
  size_t count;
} mdl_diff_members;

void mdl_diff_list_members(const mdl_differ *differ, mdl_entity entity, mdl_member_role role,
                           mdl_diff_members *members);

typedef struct mdl_aligner {
  mdl_differ *differ;
  mdl_heap *heap;
  mdl_entity entity;
  mdl_diff_members members;
} mdl_aligner;

typedef struct mdl_id_list {
  const int32_t *ids;
  size_t count;
} mdl_id_list;

// Match siblings that their names have not matched. False when memory is refused.
bool mdl_diff_align(const mdl_aligner *self, mdl_id_list before, mdl_id_list after);

// Where two lists of items first differ, and how many do; a count of 0 if they are the same.
mdl_rows mdl_diff_compare(const mdl_differ *differ, const mdl_diff_items *items);

// Whether two meshes have the same hull, in whatever order. Never so at a tolerance of 0.
bool mdl_diff_same_hull(const mdl_differ *differ, int32_t old_id, int32_t new_id);

typedef struct mdl_diff_words {
  mdl_buffer before;
  mdl_buffer after;
  mdl_buffer remark;  // what a shortened list leaves out, or the change in degrees
} mdl_diff_words;

// Replace `words` with those for items that have this `difference`.
void mdl_diff_describe(const mdl_differ *differ, const mdl_diff_items *items, mdl_rows difference,
                       mdl_diff_words *words);

#endif
