// Meshes that a plugin generates.
#ifndef MDL_COMPILE_PLUGIN_SHAPES_H
#define MDL_COMPILE_PLUGIN_SHAPES_H

#include "asset/mesh/data.h"
#include "spec/spec.h"

// Generate the mesh. A missing shape fails without a report, since only some callers need it.
bool mdl_make_plugin_shape(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh,
                           mdl_mesh_data *data);

#endif
