// The signed distance from a point to a mesh.
#ifndef MDL_ASSET_OCTREE_DISTANCE_H
#define MDL_ASSET_OCTREE_DISTANCE_H

#include "asset/octree.h"

// Negative inside. `*face` is any face on entry and the nearest on return; starting from the result
// for a point close by saves most of the search.
double mdl_solid_distance(const mdl_solid *solid, const double point[3], int32_t *face);

#endif
