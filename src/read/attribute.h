// From the text of an attribute to the member that its row describes.
#ifndef MDL_READ_ATTRIBUTE_H
#define MDL_READ_ATTRIBUTE_H

#include <stdbool.h>
#include <stddef.h>

#include "spec/spec.h"
#include "xml/locate.h"
#include "xml/span.h"

typedef struct mdl_attr_text {
  const mdl_context *context;
  mdl_arena *arena;  // for strings and lists
  mdl_loc element;   // of the start tag
  const mdl_attr *attr;
  const char *text;  // terminated
  size_t length;
} mdl_attr_text;

typedef enum mdl_attr_result {
  MDL_ATTR_STORED,
  MDL_ATTR_BLANK,   // numbers were expected and there are none, which counts as absent
  MDL_ATTR_FAILED,  // reported, or memory was refused; the member is unchanged
} mdl_attr_result;

// Parse, check and store into `member`. Values beyond a short vector's are kept. A class is not a
// value: the caller looks it up.
mdl_attr_result mdl_read_attribute(const mdl_attr_text *in, void *member);

// Each reports, and returns MDL_ATTR_FAILED. A `token` is the part of the text that is at fault.
mdl_attr_result mdl_bad_number(const mdl_attr_text *in, mdl_span token, bool out_of_range);
mdl_attr_result mdl_bad_keyword(const mdl_attr_text *in, mdl_span token,
                                const mdl_keywords *keywords);
mdl_attr_result mdl_bad_count(const mdl_attr_text *in, size_t count);
mdl_attr_result mdl_bad_token(const mdl_attr_text *in, mdl_span token, const char *problem);

#endif
