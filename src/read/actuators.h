// What the readers of the actuator shortcuts share.
#ifndef MDL_READ_ACTUATORS_H
#define MDL_READ_ACTUATORS_H

#include "read/custom.h"

// Report a mistake at an attribute, which need not be a member, and mark the element broken.
void mdl_refuse_shortcut(const mdl_reading *reading, mdl_code code, const char *attribute,
                         const char *message);

// Set the three types and make the element a general actuator.
void mdl_finish_shortcut(const mdl_reading *reading, mdl_dynamics dynamics, mdl_gain gain,
                         mdl_bias bias);

// Before the handler of an actuator or its defaults: drop what the release does not let it inherit.
void mdl_start_actuator(const mdl_reading *reading);

#endif
