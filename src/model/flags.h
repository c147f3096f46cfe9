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

// The mask is 0 for a flag that the release lacks, and for a row that only stands for others.
static inline mdl_flag_bit mdl_flag_bit_of(size_t row, mdl_release release) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_FLAG];
  const mdl_attr *attr = tag->attrs[row];
  if (attr->flags & MDL_ATTR_SHORTHAND) {
    return (mdl_flag_bit){0};
  }
  const bool stored = mdl_attr_exists(attr, release) || attr->flags & MDL_ATTR_RESPELT;
  return (mdl_flag_bit){.starts_on = mdl_flag_is_on(mdl_record_defaults(tag->record, release), row),
                        .mask = (int32_t)stored << mdl_attr_in(attr, release)->bit};
}

static inline bool mdl_model_flag_is_on(const mdl_model *model, size_t row) {
  const mdl_flag_bit bit = mdl_flag_bit_of(row, model->release);
  const int32_t word = bit.starts_on ? model->opt.disableflags : model->opt.enableflags;
  return bit.starts_on != ((word & bit.mask) != 0);
}

// `name` is that of an attribute of <flag>.
static inline bool mdl_model_has_flag(const mdl_model *model, const char *name) {
  return mdl_model_flag_is_on(model, (size_t)mdl_tag_row(&mdl_tags[MDL_TAG_FLAG], name));
}

#endif
