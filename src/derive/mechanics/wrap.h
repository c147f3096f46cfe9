// The path of a string past a sphere or an infinite cylinder.
#ifndef MDL_DERIVE_MECHANICS_WRAP_H
#define MDL_DERIVE_MECHANICS_WRAP_H

#include <stdbool.h>

#include "derive/poses.h"

typedef struct mdl_obstacle {
  mdl_world_pose pose;
  double radius;
  bool cylinder;  // along the z axis
  // The side to pass on, or NULL for the shorter way. From within the radius, it makes the
  // obstacle a ring that the string runs through.
  const double *side;
  bool side_winds;  // go round as the line through `side` does; else it only picks a half plane
  // For a drum, about how far the string turns anticlockwise about the z axis; otherwise NULL.
  const double *winding;
} mdl_obstacle;

// The part of the string that lies on the surface.
typedef struct mdl_arc {
  double ends[2][3];
  double length;
} mdl_arc;

// False if the string runs straight from `start` to `end`.
bool mdl_wrap_around(mdl_arc *arc, const mdl_obstacle *obstacle, const double start[3],
                     const double end[3]);

// The angle from `start` to `end` about the obstacle's z axis, give or take whole turns: the one
// that is nearest to `guess`.
double mdl_winding_between(const mdl_world_pose *pose, const double start[3], const double end[3],
                           double guess);

#endif
