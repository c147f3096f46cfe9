// Integrals over a mesh, as sums over its faces.
#ifndef MDL_ASSET_MESH_MOMENTS_H
#define MDL_ASSET_MESH_MOMENTS_H

#include "asset/mesh/mesh.h"

typedef struct mdl_mesh_surface {
  const double *points;
  const int32_t *faces;
  size_t face_count;
  bool reversed;  // each face's last two corners count as exchanged
  bool single;    // the points hold floats, and are worked on in single precision
} mdl_mesh_surface;

// A total weight, and the sum of positions times their weights.
typedef struct mdl_first_moment {
  double weight;
  double sum[3];
} mdl_first_moment;

// The faces' centres, weighted by area.
mdl_first_moment mdl_surface_moment(const mdl_mesh_surface *surface);

// The centres of the pyramids from `apex` to each face, weighted as `model` says.
mdl_first_moment mdl_pyramid_moment(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                    const double apex[3]);

// The weight in the integral of a product of coordinates over a triangle or a tetrahedron.
static inline double mdl_product_divisor(mdl_mesh_inertia model) {
  enum { TRIANGLE_DIVISOR = 12, TETRAHEDRON_DIVISOR = 20 };
  return model == MDL_MESH_INERTIA_SHELL ? TRIANGLE_DIVISOR : TETRAHEDRON_DIVISOR;
}

// The inertia tensor about the origin at unit density. Returns the volume, or a shell's area.
double mdl_inertia_tensor(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                          double tensor[9]);

#endif
