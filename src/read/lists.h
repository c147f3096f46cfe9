// Lists whose items are separated by white space. Nothing here reports a mistake.
#ifndef MDL_READ_LISTS_H
#define MDL_READ_LISTS_H

#include "spec/spec.h"
#include "xml/span.h"

// The first item; empty if there is none.
mdl_span mdl_list_token(mdl_span text);

size_t mdl_list_length(mdl_span text);

typedef enum mdl_list_end {
  MDL_LIST_COMPLETE,
  MDL_LIST_FULL,  // there are more items than room
  MDL_LIST_NOT_A_NUMBER,
  MDL_LIST_OUT_OF_RANGE,
} mdl_list_end;

typedef struct mdl_list_outcome {
  mdl_list_end end;
  bool has_nan;
  size_t count;      // of the numbers stored
  const char *stop;  // the item that was not
} mdl_list_outcome;

// `type` is that of a real, a float or an integer.
mdl_list_outcome mdl_list_parse(mdl_span text, mdl_type type, void *values, size_t capacity);

// The same into a new array, which is NULL when memory is refused. A long list uses all cores.
mdl_list_outcome mdl_list_parse_new(const mdl_context *context, mdl_arena *arena, mdl_span text,
                                    mdl_type type, void **values);

#endif
