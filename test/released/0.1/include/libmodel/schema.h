// The grammar of MJCF, so that a binding or an editor needs no table of its own.
// Everything here is static, and safe to use from any thread.
#ifndef LIBMODEL_SCHEMA_H
#define LIBMODEL_SCHEMA_H

#include <stdbool.h>
#include <stddef.h>

#include "export.h"

// An element at one place in the grammar: <joint> in a body and in <equality> are two tags.
typedef struct mdl_tag mdl_tag;

typedef struct mdl_tag_info {
  const char *name;
  const char *description;
  const char *kind;  // under which its name is looked up; NULL if it has none
} mdl_tag_info;

typedef enum mdl_value_type {
  MDL_VALUE_REAL = 1,
  MDL_VALUE_INTEGER,
  MDL_VALUE_KEYWORD,  // "false" and "true" too
  MDL_VALUE_TEXT,
  MDL_VALUE_REFERENCE,
  MDL_VALUE_FILE
} mdl_value_type;

typedef struct mdl_attribute_info {
  const char *name;  // NULL past the last attribute
  const char *description;
  const char *refers_to;  // the kind that a reference names; NULL if another attribute decides
  mdl_value_type type;
  size_t min_count;
  size_t max_count;  // 0 for no limit
  bool required;
  bool readable;  // false for a shortcut that is folded into other attributes when it is set
} mdl_attribute_info;

// The tag of <mujoco>.
MDL_API const mdl_tag *mdl_schema_root(void);

// A tag that may stand inside `tag`, or NULL past the last. Some tags hold themselves.
MDL_API const mdl_tag *mdl_schema_child(const mdl_tag *tag, size_t index);

MDL_API mdl_tag_info mdl_schema_describe(const mdl_tag *tag);

// The attributes of a tag, in saved order.
MDL_API mdl_attribute_info mdl_schema_attribute(const mdl_tag *tag, size_t index);

// A keyword of the attribute at `attribute`, or NULL past the last.
MDL_API const char *mdl_schema_keyword(const mdl_tag *tag, size_t attribute, size_t index);

// The built-in default of the attribute at `attribute` as text, empty if it has none. Like
// snprintf, write at most `size` bytes and return the full length.
MDL_API size_t mdl_schema_default(const mdl_tag *tag, size_t attribute, char *buffer, size_t size);

#endif
