// Masses and their distributions.
#ifndef MDL_COMPILE_TREE_MASS_PROPERTIES_H
#define MDL_COMPILE_TREE_MASS_PROPERTIES_H

#include <stdbool.h>
#include <stddef.h>

#include "libmodel/releases.h"
#include "mjcf_enums.h"

typedef struct mdl_mass_properties {
  double mass;
  double moments[3];  // about the principal axes
  double pos[3];      // the centre of mass and those axes
  double quat[4];
} mdl_mass_properties;

// Set the moments and axes from a tensor given as xx, yy, zz, xy, xz, yz. False unless MuJoCo takes
// it to be positive definite.
bool mdl_mass_properties_set_tensor(mdl_release release, mdl_mass_properties *inertial,
                                    const double tensor[6]);

// Combine `parts`, whose total mass must be positive. Returns as mdl_mass_properties_set_tensor.
bool mdl_mass_properties_sum(mdl_release release, mdl_mass_properties *sum,
                             const mdl_mass_properties *parts, size_t count);

// The volume of a primitive, or its area if it is a shell. A height field counts as a box.
double mdl_primitive_measure(mdl_geom_type type, const double size[3], bool shell);

// Its principal moments at a given mass.
void mdl_primitive_moments(double moments[3], mdl_geom_type type, const double size[3], bool shell,
                           double mass);

#endif
