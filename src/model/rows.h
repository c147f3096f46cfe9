// How the rows of a model's arrays belong to its elements, and what its ids refer to.
#ifndef MDL_MODEL_ROWS_H
#define MDL_MODEL_ROWS_H

#include <stdint.h>

#include "base/number.h"
#include "model/layout.h"

typedef struct mdl_rows {
  int64_t first;
  int64_t count;
} mdl_rows;

// An element, and a row counted from the first that it owns.
typedef struct mdl_owner {
  mdl_entity entity;  // none if the row belongs to no named kind of element
  int32_t id;
  int64_t row;
} mdl_owner;

// Item `index` of a member, counted across rows. The first is only for int32 and int64.
int64_t mdl_member_integer(const mdl_model *model, const mdl_member *member, int64_t index);
double mdl_member_real(const mdl_model *model, const mdl_member *member, int64_t index);
mdl_number_text mdl_member_text(const mdl_model *model, const mdl_member *member, int64_t index);

// The run that item `index` of an array of addresses begins. In a damaged model its count may be
// negative, or reach past the end.
mdl_rows mdl_member_run(const mdl_model *model, const mdl_member *addresses, int64_t index);

// The size that counts the elements to which the rows of `size` belong; itself if it has no owner.
mdl_size_id mdl_owning_size(mdl_size_id size);

// The rows of `size` that belong to row `row` of `owner`, which owns them at any remove.
mdl_rows mdl_owned_rows(const mdl_model *model, mdl_size_id size, mdl_size_id owner, int64_t row);

// Searches, so it suits a message and not a loop.
mdl_owner mdl_row_owner(const mdl_model *model, mdl_size_id size, int64_t row);

// The size that item `index` of an array of ids counts in; none if that item is not an id.
mdl_size_id mdl_member_target(const mdl_model *model, const mdl_member *ids, int64_t index);

// The size that counts objects of a type such as sensor_objtype holds; none if there is none.
mdl_size_id mdl_object_size(int32_t object_type);

// Fill each tree's runs of bodies and dofs, which must be zero, from body_treeid.
void mdl_index_trees(mdl_model *model);

typedef struct mdl_body_pair {
  int32_t first;
  int32_t second;
} mdl_body_pair;

// The signature of a pair or an exclude holds the ids of its two bodies.
enum { MDL_SIGNATURE_ID_BITS = 16 };

static inline int32_t mdl_signature_of(mdl_body_pair bodies) {
  return (int32_t)(((uint32_t)bodies.first << MDL_SIGNATURE_ID_BITS) + (uint32_t)bodies.second);
}

static inline mdl_body_pair mdl_signature_bodies(int32_t signature) {
  return (mdl_body_pair){.first = (int32_t)((uint32_t)signature >> MDL_SIGNATURE_ID_BITS),
                         .second = (uint16_t)signature};
}

#endif
