// Access to any member through its row.
#ifndef MDL_SPEC_VALUE_H
#define MDL_SPEC_VALUE_H

#include <stdbool.h>
#include <stddef.h>

#include "spec/element.h"

// The values of a member, however it is stored. None for an absent optional member.
typedef struct mdl_values {
  const void *items;
  size_t count;
} mdl_values;

size_t mdl_type_size(mdl_type type);

// Whether its values are strings.
static inline bool mdl_type_is_text(mdl_type type) {
  return type >= MDL_TYPE_TEXT && type <= MDL_TYPE_NAME;
}

static inline void *mdl_field(mdl_element *element, const mdl_attr *attr) {
  return (char *)element + attr->offset;
}

// One of the values of a real, float or int member.
static inline double mdl_number_at(mdl_type type, const void *values, size_t index) {
  if (type == MDL_TYPE_REAL) {
    return ((const double *)values)[index];
  }
  return type == MDL_TYPE_FLOAT ? ((const float *)values)[index]
                                : (double)((const int32_t *)values)[index];
}

mdl_values mdl_values_of(const mdl_element *element, const mdl_attr *attr);

// Numbers compare bit for bit, and classes by name.
bool mdl_values_equal(const mdl_element *a, const mdl_element *b, const mdl_attr *attr);

// Give `to` the value that `from`, of the same record, has.
void mdl_value_assign(mdl_element *to, const mdl_element *from, const mdl_attr *attr);

// Whether, on this element, the row has values in the unit of the compiler's `angle`.
bool mdl_holds_angles(const mdl_element *element, const mdl_attr *attr);

// Either may be NULL.
bool mdl_text_equal(const char *a, const char *b);

#endif
