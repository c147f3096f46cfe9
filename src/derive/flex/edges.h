// The edges of flexes whose vertices are carried by bodies.
#ifndef MDL_DERIVE_FLEX_EDGES_H
#define MDL_DERIVE_FLEX_EDGES_H

#include <stdbool.h>

#include "derive/arrays.h"
#include "derive/mechanics/row.h"

// Whether the vertices have dofs of their own, and can move apart.
static inline bool mdl_flex_has_free_vertices(const mdl_model *model, int flex) {
  return !model->flex_interp[flex] && !model->flex_rigid[flex];
}

static inline bool mdl_flex_has_edge_forces(const mdl_model *model, int flex) {
  return model->flex_edgestiffness[flex] != 0 || model->flex_edgedamping[flex] != 0 ||
         model->flex_damping[flex] != 0;
}

// `edge` is counted over all flexes.
mdl_body_span mdl_edge_span(const mdl_kinematics *kinematics, int flex, int edge);

#endif
