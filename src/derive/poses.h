// Where bodies, geoms and sites are in the world for given joint positions.
#ifndef MDL_DERIVE_POSES_H
#define MDL_DERIVE_POSES_H

#include <stdbool.h>

#include "base/arena.h"

typedef struct mdl_model mdl_model;

typedef struct mdl_world_pose {
  double pos[3];
  double quat[4];
  double mat[9];  // the same rotation, row-major
} mdl_world_pose;

// The pose of every body of a complete model at `qpos`, or NULL when memory is refused. Mocap
// bodies are where the model puts them.
mdl_world_pose *mdl_body_poses(mdl_arena *arena, const mdl_model *model, const double *qpos);

// Of a body's centre of mass and principal axes, of a geom, and of a site.
mdl_world_pose mdl_inertial_pose(const mdl_model *model, const mdl_world_pose *bodies, int body);
mdl_world_pose mdl_geom_pose(const mdl_model *model, const mdl_world_pose *bodies, int geom);
mdl_world_pose mdl_site_pose(const mdl_model *model, const mdl_world_pose *bodies, int site);

#endif
