// A model at one set of joint positions, in the terms that dynamics needs. The six-vectors of each
// tree refer to its centre of mass, so they add without transforms and stay well scaled.
#ifndef MDL_DERIVE_MECHANICS_KINEMATICS_H
#define MDL_DERIVE_MECHANICS_KINEMATICS_H

#include <stdbool.h>

#include "base/arena.h"
#include "derive/mechanics/spatial.h"
#include "derive/poses.h"

typedef struct mdl_kinematics {
  const mdl_model *model;
  const double *qpos;
  mdl_world_pose *bodies;
  mdl_world_joint *joints;
  double (*centers)[3];           // each body's centre of mass
  double (*origins)[3];           // each tree's
  mdl_spatial_inertia *inertias;  // of each body that moves
  double (*axes)[MDL_SPATIAL];    // the motion of each dof at unit speed
} mdl_kinematics;

// Starts at qpos0. False when memory is refused.
bool mdl_kinematics_init(mdl_kinematics *kinematics, mdl_arena *arena, const mdl_model *model);

// Bring one tree up to date with `kinematics->qpos`.
void mdl_kinematics_update(mdl_kinematics *kinematics, int tree);

#endif
