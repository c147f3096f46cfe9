// The loops over all faces or vertices of a mesh. They are written once, in kernels_*.h on the
// lanes of lanes.h, and compiled twice: for any processor, and with twice the lanes for AVX2.
#ifndef MDL_ASSET_MESH_KERNELS_H
#define MDL_ASSET_MESH_KERNELS_H

#include "asset/mesh/moments.h"
#include "asset/mesh/normals.h"
#include "asset/mesh/placement.h"
#include "base/processor.h"

typedef struct mdl_mesh_kernels {
  // As in moments.h, in double precision.
  mdl_first_moment (*surface_moment)(const mdl_mesh_surface *surface);
  mdl_first_moment (*pyramid_moment)(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                     const double apex[3]);
  double (*inertia_tensor)(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                           double tensor[9]);
  // As in normals.h.
  bool (*vertex_normals)(mdl_heap *heap, const mdl_mesh_data *data, mdl_normal_style style,
                         float *normals);

  void (*scale_vertices)(const mdl_placement *placement, const mdl_mesh_data *data, double *points);
  void (*finish_vertices)(const mdl_placement *placement, const mdl_mesh_data *data, float *out);
  // Of the finished vertices, before they are rounded to floats.
  void (*find_bounds)(const mdl_placement *placement, const mdl_mesh_data *data, double lower[3],
                      double upper[3]);
  // Normals follow the scale or, `inversely`, its inverse. `out` may be `normals`.
  void (*finish_normals)(const mdl_placement *placement, bool inversely, const float *normals,
                         size_t count, float *out);
} mdl_mesh_kernels;

extern const mdl_mesh_kernels mdl_narrow_kernels;
extern const mdl_mesh_kernels mdl_wide_kernels;

static inline const mdl_mesh_kernels *mdl_kernels(void) {
  return mdl_has_avx2() ? &mdl_wide_kernels : &mdl_narrow_kernels;
}

#endif
