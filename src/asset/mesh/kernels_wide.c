// The kernels for processors with AVX2.
#define MDL_WIDE_LANES
#include "asset/mesh/kernels.h"
#include "asset/mesh/kernels_moments.h"
#include "asset/mesh/kernels_normals.h"
#include "asset/mesh/kernels_placement.h"

const mdl_mesh_kernels mdl_wide_kernels = {surface_moment, pyramid_moment, inertia_tensor,
                                           vertex_normals, scale_vertices, finish_vertices,
                                           find_bounds,    finish_normals};
