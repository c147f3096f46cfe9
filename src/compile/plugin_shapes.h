// Meshes that a plugin generates. These need only an indexed spec, so lowering can use them too.
#ifndef MDL_COMPILE_PLUGIN_SHAPES_H
#define MDL_COMPILE_PLUGIN_SHAPES_H

#include "asset/mesh/data.h"
#include "spec/spec.h"

// Whether a plugin generates the mesh, which may be NULL, and the registry lacks that shape.
bool mdl_shape_is_missing(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh);

// Report at `element` that something needs such a shape. `need` reads as "compiling".
void mdl_report_missing_shape(const mdl_context *context, const mdl_spec *spec,
                              const mdl_element *element, const mdl_mesh *mesh, const char *need);

// Generate the mesh. A missing shape fails without a report, since only some callers need it.
bool mdl_make_plugin_shape(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh,
                           mdl_mesh_data *data);

#endif
