// What each type of actuator demands of its members, and how many values go in and out of it.
#ifndef MDL_COMPILE_ACTUATOR_TYPES_H
#define MDL_COMPILE_ACTUATOR_TYPES_H

#include "compile/checks.h"

typedef struct mdl_actuator_layout {
  mdl_transmission transmission;
  int32_t inputs;  // as the binary's ctrlspec has them
  int32_t controls;
  int32_t outputs;
  int32_t activations;
  mdl_tristate actlimited;  // the member, unless the type overrules it
} mdl_actuator_layout;

// Reports what does not fit the actuator's types. `target` is what it drives.
mdl_actuator_layout mdl_lay_out_actuator(const mdl_compiler *c, const mdl_actuator *actuator,
                                         const mdl_referent *target);

#endif
