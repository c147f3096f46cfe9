// Where a model keeps the attributes of <flag>.
#ifndef MDL_MODEL_FLAGS_H
#define MDL_MODEL_FLAGS_H

#include "model/model.h"
#include "spec/schema.h"

typedef struct mdl_flag_bit {
  bool starts_on;  // if so, the bit is in disableflags, and otherwise in enableflags
  int32_t mask;    // set where the flag differs from its default
} mdl_flag_bit;

static inline bool mdl_flag_is_on(const void *flags, size_t row) {
  const mdl_attr *attr = mdl_tags[MDL_TAG_FLAG].attrs[row];
  return *(const mdl_switch *)((const char *)flags + attr->offset) == MDL_SWITCH_ENABLE;
}

// Each of the two words numbers its flags in the schema's order.
static inline mdl_flag_bit mdl_flag_bit_of(size_t row) {
  const void *defaults = mdl_tags[MDL_TAG_FLAG].record->defaults;
  mdl_flag_bit bit = {.starts_on = mdl_flag_is_on(defaults, row), .mask = 1};
  for (size_t earlier = 0; earlier < row; earlier++) {
    bit.mask *= mdl_flag_is_on(defaults, earlier) == bit.starts_on ? 2 : 1;
  }
  return bit;
}

static inline bool mdl_model_flag_is_on(const mdl_model *model, size_t row) {
  const mdl_flag_bit bit = mdl_flag_bit_of(row);
  return (bit.starts_on ? ~model->opt.disableflags : model->opt.enableflags) & bit.mask;
}

#endif
