// Where the parts of a compiled model are in the world.
#ifndef LIBMODEL_POSES_H
#define LIBMODEL_POSES_H

#include <stdbool.h>
#include <stdint.h>

#include "export.h"
#include "model.h"

typedef struct mdl_pose {
  double position[3];
  double quaternion[4];  // scalar part first
} mdl_pose;

enum { MDL_REFERENCE_POSE = -1 };

// Fill `poses`, which has room for every element of `kind`: "body", "geom" or "site". `key` is the
// id of a keyframe, or MDL_REFERENCE_POSE for qpos0. `options` and `diags` may be NULL.
MDL_API bool mdl_model_poses(const mdl_model *model, const char *kind, int32_t key, mdl_pose *poses,
                             const mdl_options *options, mdl_diags *diags);

#endif
