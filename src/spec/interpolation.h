// What a flex's `dof` means for its lattice.
#ifndef MDL_SPEC_INTERPOLATION_H
#define MDL_SPEC_INTERPOLATION_H

#include "mjcf_records.h"

// The degree of a cell along each axis; 0 if the vertices move by themselves.
static inline int32_t mdl_interpolation_order(mdl_flex_dof dof) {
  return dof == MDL_FLEX_DOF_QUADRATIC ? 2 : dof == MDL_FLEX_DOF_TRILINEAR;
}

#endif
