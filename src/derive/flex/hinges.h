// The records of a rod in flex_bending, which follow their count.
#ifndef MDL_DERIVE_FLEX_HINGES_H
#define MDL_DERIVE_FLEX_HINGES_H

#include "base/rules.h"

// A record starts with the three vertices of a hinge. Where rods twist, a fourth follows if the
// record is that of two hinges in a row, or else -1.
enum { MDL_HINGE_FOURTH = 3, MDL_TWISTING_HINGE_WIDTH = 10 };

static inline size_t mdl_hinge_width(mdl_release release) {
  return mdl_holds_in(release, MDL_RULE_ROD_TWIST) ? MDL_TWISTING_HINGE_WIDTH : 4;
}

#endif
