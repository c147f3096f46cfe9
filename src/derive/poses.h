// Where bodies, geoms and sites are in the world for given joint positions.
#ifndef MDL_DERIVE_POSES_H
#define MDL_DERIVE_POSES_H

#include "base/arena.h"

typedef struct mdl_model mdl_model;

typedef struct mdl_world_pose {
  double pos[3];
  double quat[4];
  double mat[9];  // the same rotation, row-major
} mdl_world_pose;

typedef struct mdl_world_joint {
  double anchor[3];
  double axis[3];
} mdl_world_joint;

// The pose of every body of a complete model at `qpos`, or NULL when memory is refused. Mocap
// bodies are where the model puts them.
mdl_world_pose *mdl_body_poses(mdl_arena *arena, const mdl_model *model, const double *qpos);

// The same at a keyframe, or at qpos0 if `key` is negative. `qpos`, unless NULL, replaces its own.
mdl_world_pose *mdl_key_poses(mdl_arena *arena, const mdl_model *model, int key,
                              const double *qpos);

// Set one entry of `bodies` from its parent's, and those of its joints unless `joints` is NULL.
void mdl_place_body(const mdl_model *model, const double *qpos, int body, mdl_world_pose *bodies,
                    mdl_world_joint *joints);

// Of a body's centre of mass and principal axes, of a geom, and of a site.
mdl_world_pose mdl_inertial_pose(const mdl_model *model, const mdl_world_pose *bodies, int body);
mdl_world_pose mdl_geom_pose(const mdl_model *model, const mdl_world_pose *bodies, int geom);
mdl_world_pose mdl_site_pose(const mdl_model *model, const mdl_world_pose *bodies, int site);

// The position alone.
void mdl_site_position(double out[3], const mdl_model *model, const mdl_world_pose *bodies,
                       int site);

// A point given in `frame`, in the world.
void mdl_world_point(double out[3], const mdl_world_pose *frame, const double local[3]);

// A point of the world, in `frame`.
void mdl_local_point(double out[3], const mdl_world_pose *frame, const double world[3]);

#endif
