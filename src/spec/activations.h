// How many activations an actuator has, as far as its dynamics tell.
#ifndef MDL_SPEC_ACTIVATIONS_H
#define MDL_SPEC_ACTIVATIONS_H

#include "base/rules.h"
#include "mjcf_records.h"
#include "spec/parameters.h"

// Each optional effect of a DC motor keeps its state in one activation.
static inline int32_t mdl_dc_motor_activations(const mdl_actuator *actuator) {
  const double *dynamics = actuator->dynprm;
  return (dynamics[MDL_DC_SLEWMAX] > 0) + (actuator->gainprm[MDL_DC_KI] > 0) +
         (dynamics[MDL_DC_HEAT_RESISTANCE] > 0) + (dynamics[MDL_DC_BRISTLE_STIFFNESS] > 0) +
         (dynamics[MDL_DC_TIME_CONSTANT] > 0);
}

static inline bool mdl_counts_own_activations(mdl_release release, const mdl_actuator *actuator) {
  return actuator->dyntype == MDL_DYN_DCMOTOR &&
         mdl_holds_in(release, MDL_RULE_DCMOTOR_COUNTS_STATES);
}

#endif
