// What each type of joint adds to the state.
#ifndef MDL_SPEC_JOINT_H
#define MDL_SPEC_JOINT_H

#include <stdbool.h>

#include "mjcf_enums.h"

static inline int mdl_joint_positions(mdl_joint_type type) {
  return type == MDL_JOINT_FREE ? 7 : type == MDL_JOINT_BALL ? 4 : 1;
}

static inline int mdl_joint_dofs(mdl_joint_type type) {
  return type == MDL_JOINT_FREE ? 6 : type == MDL_JOINT_BALL ? 3 : 1;
}

// A hinge or a slide.
static inline bool mdl_joint_is_scalar(mdl_joint_type type) { return mdl_joint_dofs(type) == 1; }

#endif
