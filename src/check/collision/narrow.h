// The narrow phase: the overlap of any two geoms.
#ifndef MDL_CHECK_COLLISION_NARROW_H
#define MDL_CHECK_COLLISION_NARROW_H

#include "check/collision/convex.h"

// `poses` is by geom. The depth is at most `min_depth` unless the geoms lie deeper than that in
// each other; two planes or height fields never do.
mdl_overlap mdl_geom_overlap(const mdl_model *model, const mdl_world_pose *poses, int32_t geom1,
                             int32_t geom2, double min_depth);

#endif
