// The hull as MuJoCo builds it.
#ifndef MDL_ASSET_MESH_HULL_QHULL_H
#define MDL_ASSET_MESH_HULL_QHULL_H

#include "asset/mesh/hull.h"

// mdl_hull_build for points that have passed mdl_hull_check.
bool mdl_qhull_build(const mdl_context *context, const mdl_hull_request *request, mdl_hull *hull);

#endif
