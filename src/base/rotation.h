// Quaternions from the other ways in which MJCF gives an orientation. Angles are in radians.
#ifndef MDL_BASE_ROTATION_H
#define MDL_BASE_ROTATION_H

#include <stdbool.h>
#include <stddef.h>

// `axis` has unit length.
void mdl_quat_about(double quat[4], const double axis[3], double angle);

// `sequence` is three of xyzXYZ: lower case for axes that turn along, upper case for fixed ones.
void mdl_quat_from_euler(double quat[4], const char *sequence, const double angles[3]);
bool mdl_is_euler_sequence(const char *sequence);

// The least turn that takes the z axis to `direction`, which has unit length.
void mdl_quat_toward(double quat[4], const double direction[3]);

// The three axes are orthonormal and right-handed.
void mdl_quat_from_axes(double quat[4], const double x[3], const double y[3], const double z[3]);

// Make computed values fit to be saved: MuJoCo refuses to read a subnormal, and -0 is noise.
void mdl_flush_to_zero(double *values, size_t count);

#endif
