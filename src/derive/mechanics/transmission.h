// How an actuator is connected to the mechanism.
#ifndef MDL_DERIVE_MECHANICS_TRANSMISSION_H
#define MDL_DERIVE_MECHANICS_TRANSMISSION_H

#include "derive/mechanics/row.h"

// The length of one of an actuator's outputs, counted from 0. `row` is set to its moment arms.
// Adhesion acts through contacts, and so has none here.
double mdl_actuator_length(const mdl_kinematics *kinematics, int actuator, int output,
                           mdl_row *row);

#endif
