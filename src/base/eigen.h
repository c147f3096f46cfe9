// Principal moments and axes of a symmetric 3 x 3 tensor.
#ifndef MDL_BASE_EIGEN_H
#define MDL_BASE_EIGEN_H

#include "libmodel/releases.h"

// Find `moments`, largest first, and the rotation R of `quat` with tensor = R diag(moments) R'.
// `tensor` is row-major. The signs of the axes, and the axes of equal moments, are MuJoCo's, since
// sensors and fluid forces read them. As there, entries below 1e-12 count as zero at any scale.
void mdl_eigen3(double moments[3], double quat[4], const double tensor[9]);

// The same as `release` does it. Later ones ignore what is below a share of the largest entry:
// rounding, or `noise` if that is more.
void mdl_principal_axes(mdl_release release, double moments[3], double quat[4],
                        const double tensor[9], double noise);

#endif
