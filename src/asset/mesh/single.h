// The integrals of moments.h, for releases that work them out in single precision.
#ifndef MDL_ASSET_MESH_SINGLE_H
#define MDL_ASSET_MESH_SINGLE_H

#include "asset/mesh/moments.h"

// As mdl_pyramid_moment; for a shell without an `apex`, as mdl_surface_moment.
mdl_first_moment mdl_moment_single(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                   const double *apex);

// As mdl_inertia_tensor, at this density.
double mdl_inertia_tensor_single(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                 double density, double tensor[9]);

#endif
