// Access to any member through its row.
#include "spec/value.h"

#include <string.h>

#include "mjcf_records.h"
#include "spec/limited.h"

size_t mdl_type_size(mdl_type type) {
  switch (type) {
    case MDL_TYPE_REAL:
      return sizeof(double);
    case MDL_TYPE_BYTES:
      return sizeof(int64_t);
    case MDL_TYPE_FLOAT:
      return sizeof(float);
    case MDL_TYPE_INT:
    case MDL_TYPE_MASK:
    case MDL_TYPE_BITS:
    case MDL_TYPE_KEYWORD:
      return sizeof(int32_t);
    case MDL_TYPE_BOOL:
      return sizeof(bool);
    default:
      return sizeof(const char *);
  }
}

mdl_values mdl_values_of(const mdl_element *element, const mdl_attr *attr) {
  const char *member = (const char *)element + attr->offset;
  mdl_values values = {member, attr->max_count};
  if (attr->storage == MDL_STORED_LIST) {
    memcpy(&values, member, sizeof values);
  } else if (attr->storage == MDL_STORED_BOXED) {
    memcpy(&values.items, member, sizeof values.items);
    values.count = values.items ? values.count : 0;
  }
  return values;
}

bool mdl_text_equal(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

static const char *class_name(const mdl_element *element) {
  return element->default_class ? element->default_class->base.name : NULL;
}

bool mdl_values_equal(const mdl_element *a, const mdl_element *b, const mdl_attr *attr) {
  if (attr->type == MDL_TYPE_CLASS || attr->type == MDL_TYPE_CHILDCLASS) {
    return mdl_text_equal(class_name(a), class_name(b));
  }
  const mdl_values first = mdl_values_of(a, attr);
  const mdl_values second = mdl_values_of(b, attr);
  if (first.count != second.count) {
    return false;
  }
  if (!mdl_type_is_text(attr->type)) {
    return !first.count ||
           memcmp(first.items, second.items, first.count * mdl_type_size(attr->type)) == 0;
  }
  for (size_t i = 0; i < first.count; i++) {
    if (!mdl_text_equal(((const char *const *)first.items)[i],
                        ((const char *const *)second.items)[i])) {
      return false;
    }
  }
  return true;
}

void mdl_value_assign(mdl_element *to, const mdl_element *from, const mdl_attr *attr) {
  size_t size = attr->max_count * mdl_type_size(attr->type);
  if (attr->storage != MDL_STORED_INLINE) {
    size = attr->storage == MDL_STORED_LIST ? sizeof(mdl_values) : sizeof(const void *);
  }
  memmove(mdl_field(to, attr), (const char *)from + attr->offset, size);
}

bool mdl_holds_angles(const mdl_element *element, const mdl_attr *attr) {
  if (attr->angle < MDL_ANGLES_HINGE) {
    return attr->angle != MDL_ANGLES_NONE;
  }
  const mdl_joint *joint = (const mdl_joint *)element;
  const bool turns = joint->type == MDL_JOINT_HINGE ||
                     (joint->type == MDL_JOINT_BALL && attr->angle != MDL_ANGLES_HINGE);
  // MuJoCo leaves a range that is not enforced as it is written.
  return turns &&
         (attr->angle != MDL_ANGLES_LIMITED || mdl_is_limited(joint->limited, joint->range));
}
