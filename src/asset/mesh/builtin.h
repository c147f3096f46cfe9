// Meshes made from a few parameters.
#ifndef MDL_ASSET_MESH_BUILTIN_H
#define MDL_ASSET_MESH_BUILTIN_H

#include "asset/mesh/data.h"
#include "asset/simplex_shapes.h"

// Check the parameters and generate the shape. Cones and wedges have no faces of their own.
bool mdl_mesh_generate(const mdl_context *context, mdl_mesh_label label, mdl_mesh_builtin kind,
                       const double *params, size_t param_count, mdl_mesh_data *data);

typedef struct mdl_shape_size {
  double vertices;  // real, so that absurd parameters cannot overflow them
  double faces;
} mdl_shape_size;

// What mdl_mesh_generate would make; nothing if it would refuse. It reports nothing.
mdl_shape_size mdl_mesh_foresee(const mdl_context *context, mdl_mesh_builtin kind,
                                const double *params, size_t param_count);

// Whether the builtin is one of the shapes of flexcomps, with parameters that suit it.
bool mdl_builtin_simplex_shape(mdl_mesh_builtin kind, const double *params, size_t param_count,
                               mdl_simplex_shape *shape);

// The parts of mdl_mesh_generate and mdl_mesh_foresee for the kinds from `grid` on. A solid has no
// faces of its own.
bool mdl_mesh_generate_simplices(const mdl_context *context, mdl_mesh_label label,
                                 mdl_mesh_builtin kind, const double *params, size_t param_count,
                                 mdl_mesh_data *data);
mdl_shape_size mdl_mesh_foresee_simplices(mdl_mesh_builtin kind, const double *params,
                                          size_t param_count);

#endif
