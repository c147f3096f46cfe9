// Convex shapes, known by their farthest point in each direction.
#ifndef MDL_CHECK_COLLISION_SHAPE_H
#define MDL_CHECK_COLLISION_SHAPE_H

#include <stdbool.h>
#include <stdint.h>

#include "asset/mesh/hull.h"
#include "derive/poses.h"
#include "mjcf_enums.h"

// All points within `radius` of a core. A sphere's core is a point and a capsule's a segment, which
// makes their depths exact. Other shapes are their own cores.
typedef struct mdl_shape {
  int32_t type;  // of geom
  const mdl_world_pose *pose;
  const double *size;
  double radius;
  const float *vertices;  // of a mesh
  int32_t vertex_count;
  mdl_hull hull;          // none if every vertex has to be tried
  int32_t last_vertex;    // of the hull, where the next search starts
  const double *corners;  // in place of `vertices`, for a piece of a height field
} mdl_shape;

// False for a geom that is not convex and bounded. The shape points to `pose`.
bool mdl_shape_of_geom(mdl_shape *shape, const mdl_model *model, int32_t geom,
                       const mdl_world_pose *pose);

// The point of the core that lies farthest along `direction`. Both are in the world.
void mdl_shape_support(double point[3], mdl_shape *shape, const double direction[3]);

// The largest product of a unit `direction` with a point of the whole shape.
double mdl_shape_reach(mdl_shape *shape, const double direction[3]);

#endif
