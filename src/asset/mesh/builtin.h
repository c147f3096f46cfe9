// Meshes made from a few parameters.
#ifndef MDL_ASSET_MESH_BUILTIN_H
#define MDL_ASSET_MESH_BUILTIN_H

#include "asset/mesh/data.h"
#include "mjcf_enums.h"

// Check the parameters and generate the shape. Cones and wedges have no faces of their own.
bool mdl_mesh_generate(const mdl_context *context, mdl_mesh_label label, mdl_mesh_builtin kind,
                       const double *params, size_t param_count, mdl_mesh_data *data);

#endif
