// The tables generated from schema/model.schema, and access to a model through them.
//
// A model in memory has the members of all releases, and its keywords have the numbers of the MDL_
// enumerators. model/projection.h gives the view that its own release has of it.
#ifndef MDL_MODEL_LAYOUT_H
#define MDL_MODEL_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/release.h"
#include "libmodel/model.h"
#include "model_struct.h"

typedef enum mdl_member_role {
  MDL_MEMBER_AUTHORED,  // says what the source says
  MDL_MEMBER_DERIVED,   // a physical quantity that follows from others
  MDL_MEMBER_INTERNAL,  // bookkeeping
} mdl_member_role;

// What the integers of an array mean.
typedef enum mdl_member_link {
  MDL_LINK_NONE,
  MDL_LINK_RANGE,   // a choice from `least` to `most`
  MDL_LINK_INDEX,   // a row of `target`; if `least` is -2, that stands for several
  MDL_LINK_RUN,     // the first of several rows of `target`
  MDL_LINK_OWNED,   // the same, where the runs ascend and no other array divides those rows up
  MDL_LINK_LOCAL,   // an index below the owning element's value in `factors[0]`
  MDL_LINK_VARIES,  // an id whose kind depends on other arrays
} mdl_member_link;

enum { MDL_MAX_FACTORS = 3 };

// The name and type that an array has in the files of some older releases.
typedef struct mdl_former {
  const char *name;
  mdl_scalar type;
  uint8_t item_size;
  mdl_releases releases;
} mdl_former;

// An array, or a setting such as "opt.timestep", which is one row held in the struct itself.
typedef struct mdl_member {
  const char *name;
  const char *label;                    // in MJCF's words
  const struct mdl_keywords *keywords;  // for its values, or NULL
  const struct mdl_member *next_form;   // the same array in other releases, or NULL
  const mdl_former *former;             // or NULL
  mdl_releases releases;
  mdl_array_id id;  // none for a setting
  mdl_member_role role;
  mdl_scalar type;
  uint16_t offset;
  uint8_t item_size;
  uint8_t columns;
  mdl_size_id column_size;  // multiplies `columns`
  mdl_size_id rows;         // none for a setting
  mdl_member_link link;
  mdl_size_id target;
  // A run's length is the product of these arrays; without any it is `most`, and if that is zero
  // the run ends where the next begins.
  mdl_array_id factors[MDL_MAX_FACTORS];
  uint8_t factor_count;
  bool optional;  // -1 stands for none
  int16_t least;
  int16_t most;
  int16_t otherwise;   // the value of its items when it is read from a file that lacks it
  bool otherwise_row;  // that value is the number of the row
} mdl_member;

typedef struct mdl_size_info {
  const char *name;
  int64_t least;
  int64_t most;
  mdl_entity entity;   // the kind of element that it counts
  mdl_array_id owner;  // the addresses that divide its rows among elements
  mdl_releases releases;
  mdl_size_id otherwise;  // the size that it equals in the other releases; none if it is 0
  bool counts_bytes;      // so it has 64 bits in every file
} mdl_size_info;

// A kind of element that has names.
typedef struct mdl_entity_info {
  const char *name;
  mdl_size_id count;
  mdl_array_id names;
  int32_t object_type;  // as in sensor_objtype
} mdl_entity_info;

extern const mdl_size_info mdl_size_table[MDL_SIZE_COUNT];
extern const mdl_entity_info mdl_entity_table[MDL_ENTITY_COUNT];
extern const mdl_member mdl_setting_table[MDL_SETTING_COUNT];
extern const mdl_member mdl_array_table[MDL_ARRAY_COUNT];

// The order of a file: of these places, those whose releases include the model's.
typedef struct mdl_size_place {
  mdl_releases releases;
  mdl_size_id size;
} mdl_size_place;

typedef struct mdl_setting_place {
  mdl_releases releases;
  uint16_t offset;  // in mdl_model
  uint16_t bytes;
} mdl_setting_place;

typedef struct mdl_array_place {
  mdl_releases releases;
  mdl_array_id array;
} mdl_array_place;

extern const mdl_size_place mdl_size_places[MDL_SIZE_PLACES];
extern const mdl_setting_place mdl_setting_places[MDL_SETTING_PLACES];
extern const mdl_array_place mdl_array_places[MDL_ARRAY_PLACES];

// The releases whose files have sizes of 32 bits, and a count of them in place of the version.
extern const mdl_releases mdl_counted_headers;

enum { MDL_MEMBER_COUNT = MDL_SETTING_COUNT + MDL_ARRAY_COUNT };

// The settings and then the arrays.
static inline const mdl_member *mdl_member_at(size_t index) {
  return index < MDL_SETTING_COUNT ? &mdl_setting_table[index]
                                   : &mdl_array_table[index - MDL_SETTING_COUNT];
}

// The form of `member` that the model's release has; `member` itself if there is none.
static inline const mdl_member *mdl_member_form(const mdl_model *model, const mdl_member *member) {
  for (const mdl_member *form = member->next_form; form; form = form->next_form) {
    if (mdl_releases_have(form->releases, model->release)) {
      return form;
    }
  }
  return member;
}

static inline const mdl_member *mdl_array_form(const mdl_model *model, mdl_array_id array) {
  return mdl_member_form(model, &mdl_array_table[array]);
}

// Whether the model's release has the member. Memory has it in any case.
static inline bool mdl_member_held(const mdl_model *model, const mdl_member *member) {
  return mdl_releases_have(mdl_member_form(model, member)->releases, model->release);
}

static inline bool mdl_model_has(const mdl_model *model, mdl_array_id array) {
  return mdl_member_held(model, &mdl_array_table[array]);
}

static inline bool mdl_model_has_size(const mdl_model *model, mdl_size_id size) {
  return mdl_releases_have(mdl_size_table[size].releases, model->release);
}

static inline int64_t mdl_member_rows(const mdl_model *model, const mdl_member *member) {
  member = mdl_member_form(model, member);
  return member->rows == MDL_SIZE_NONE ? 1 : model->sizes[member->rows];
}

static inline int64_t mdl_member_columns(const mdl_model *model, const mdl_member *member) {
  member = mdl_member_form(model, member);
  return member->column_size == MDL_SIZE_NONE ? member->columns
                                              : member->columns * model->sizes[member->column_size];
}

// Requires sizes that mdl_model_check_sizes() accepts.
static inline size_t mdl_member_bytes(const mdl_model *model, const mdl_member *member) {
  return (size_t)(mdl_member_rows(model, member) * mdl_member_columns(model, member)) *
         member->item_size;
}

static inline const void *mdl_member_data(const mdl_model *model, const mdl_member *member) {
  return member->rows == MDL_SIZE_NONE ? (const char *)model + member->offset
                                       : model->arrays[member->id];
}

static inline int64_t mdl_eq_width(const mdl_model *model) {
  return mdl_member_columns(model, &mdl_array_table[MDL_ARRAY_EQ_DATA]);
}

// The row of eq_data for one equality.
static inline double *mdl_eq_data(const mdl_model *model, int64_t equality) {
  return model->eq_data + (mdl_eq_width(model) * equality);
}

static inline int32_t mdl_entity_count(const mdl_model *model, mdl_entity entity) {
  return (int32_t)model->sizes[mdl_entity_table[entity].count];
}

#endif
