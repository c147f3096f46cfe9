// Meshes made from a few parameters.
#ifndef MDL_ASSET_MESH_BUILTIN_H
#define MDL_ASSET_MESH_BUILTIN_H

#include "asset/mesh/data.h"

typedef enum mdl_shape_kind {
  MDL_SHAPE_SPHERE,
  MDL_SHAPE_HEMISPHERE,
  MDL_SHAPE_CONE,
  MDL_SHAPE_SUPERSPHERE,
  MDL_SHAPE_SUPERTORUS,
  MDL_SHAPE_WEDGE,
  MDL_SHAPE_PLATE,
} mdl_shape_kind;

// Check the parameters and generate the shape. Cones and wedges have no faces of their own.
bool mdl_mesh_generate(const mdl_context *context, mdl_mesh_label label, mdl_shape_kind kind,
                       const double *params, size_t param_count, mdl_mesh_data *data);

#endif
