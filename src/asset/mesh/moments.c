// Choosing the precision in which a mesh is weighed.
#include "asset/mesh/moments.h"

#include "asset/mesh/kernels.h"
#include "asset/mesh/single.h"

mdl_first_moment mdl_surface_moment(const mdl_mesh_surface *surface) {
  return surface->single ? mdl_moment_single(surface, MDL_MESH_INERTIA_SHELL, NULL)
                         : mdl_kernels()->surface_moment(surface);
}

mdl_first_moment mdl_pyramid_moment(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                    const double apex[3]) {
  return surface->single ? mdl_moment_single(surface, model, apex)
                         : mdl_kernels()->pyramid_moment(surface, model, apex);
}

double mdl_inertia_tensor(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                          double tensor[9]) {
  return mdl_kernels()->inertia_tensor(surface, model, tensor);
}
