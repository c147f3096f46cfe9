// The meaning of a `limited` attribute and its range.
#ifndef MDL_SPEC_LIMITED_H
#define MDL_SPEC_LIMITED_H

#include <stdbool.h>

#include "mjcf_enums.h"

static inline bool mdl_is_limited(mdl_tristate limited, const double range[2]) {
  return limited == MDL_TRISTATE_TRUE || (limited == MDL_TRISTATE_AUTO && range[0] < range[1]);
}

#endif
