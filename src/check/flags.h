// The attributes of <flag>, by name.
#ifndef MDL_CHECK_FLAGS_H
#define MDL_CHECK_FLAGS_H

#include "model/flags.h"

static inline bool mdl_model_has_flag(const mdl_model *model, const char *name) {
  return mdl_model_flag_is_on(model, (size_t)mdl_tag_row(&mdl_tags[MDL_TAG_FLAG], name));
}

#endif
