// Poses, inertias and dof motions, a tree at a time.
#include "derive/mechanics/kinematics.h"

#include "derive/arrays.h"

// Set the body's pose, centre, and inertia about that centre.
static void place_body(mdl_kinematics *kinematics, int body) {
  const mdl_model *model = kinematics->model;
  mdl_place_body(model, kinematics->qpos, body, kinematics->bodies, kinematics->joints);
  const mdl_world_pose frame = mdl_inertial_pose(model, kinematics->bodies, body);
  mdl_copy3(kinematics->centers[body], frame.pos);

  const double *moments = MDL_AT(model->body_inertia, 3, body);
  mdl_spatial_inertia *inertia = &kinematics->inertias[body];
  inertia->mass = model->body_mass[body];
  for (int i = 0; i < 3; i++) {
    const double *row = MDL_AT(frame.mat, 3, i);
    const double scaled[3] = {row[0] * moments[0], row[1] * moments[1], row[2] * moments[2]};
    mdl_matrix_apply(MDL_AT(inertia->rotational, 3, i), frame.mat, scaled);
  }
}

static void refer_inertia(mdl_spatial_inertia *inertia, const double center[3],
                          const double origin[3]) {
  double arm[3];
  mdl_sub3(arm, center, origin);
  mdl_scale3(inertia->moment, arm, inertia->mass);
  for (int i = 0; i < 3; i++) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    double *row = MDL_AT(inertia->rotational, 3, i);
    row[i] += inertia->moment[j] * arm[j] + inertia->moment[k] * arm[k];
    row[j] -= inertia->moment[i] * arm[j];
    row[k] -= inertia->moment[i] * arm[k];
  }
}

static void set_slide(double motion[6], const double axis[3]) {
  mdl_set3(motion, 0, 0, 0);
  mdl_copy3(motion + MDL_LINEAR, axis);
}

static void set_spin(double motion[6], const double axis[3], const double anchor_to_origin[3]) {
  mdl_copy3(motion, axis);
  mdl_cross3(motion + MDL_LINEAR, axis, anchor_to_origin);
}

static void set_axes(mdl_kinematics *kinematics, int joint, const double origin[3]) {
  const mdl_model *model = kinematics->model;
  const mdl_world_joint *placed = &kinematics->joints[joint];
  const int type = model->jnt_type[joint];
  int dof = model->jnt_dofadr[joint];
  double arm[3];
  mdl_sub3(arm, origin, placed->anchor);
  if (type == MDL_JOINT_SLIDE) {
    set_slide(kinematics->axes[dof], placed->axis);
    return;
  }
  if (type == MDL_JOINT_HINGE) {
    set_spin(kinematics->axes[dof], placed->axis, arm);
    return;
  }
  for (int i = 0; type == MDL_JOINT_FREE && i < 3; i++) {
    set_slide(kinematics->axes[dof++], (const double[3]){i == 0, i == 1, i == 2});
  }
  const double *mat = kinematics->bodies[model->jnt_bodyid[joint]].mat;
  for (int i = 0; i < 3; i++) {
    set_spin(kinematics->axes[dof++], (const double[3]){mat[i], mat[3 + i], mat[6 + i]}, arm);
  }
}

void mdl_kinematics_update(mdl_kinematics *kinematics, int tree) {
  const mdl_model *model = kinematics->model;
  const int first = model->tree_bodyadr[tree];
  const int end = first + model->tree_bodynum[tree];
  double mass = 0;
  double moment[3] = {0, 0, 0};
  for (int body = first; body < end; body++) {
    place_body(kinematics, body);
    double arm[3];
    mdl_sub3(arm, kinematics->centers[body], kinematics->centers[first]);
    mdl_add_scaled3(moment, moment, arm, model->body_mass[body]);
    mass += model->body_mass[body];
  }
  double *origin = kinematics->origins[tree];
  mdl_add_scaled3(origin, kinematics->centers[first], moment, 1 / fmax(mass, MDL_MINVAL));
  for (int body = first; body < end; body++) {
    refer_inertia(&kinematics->inertias[body], kinematics->centers[body], origin);
    for (int i = 0; i < model->body_jntnum[body]; i++) {
      set_axes(kinematics, model->body_jntadr[body] + i, origin);
    }
  }
}

bool mdl_kinematics_init(mdl_kinematics *kinematics, mdl_arena *arena, const mdl_model *model) {
  const size_t bodies = (size_t)model->nbody;
  *kinematics = (mdl_kinematics){
      .model = model,
      .qpos = model->qpos0,
      .bodies = mdl_arena_raw(arena, bodies, sizeof *kinematics->bodies),
      .joints = mdl_arena_raw(arena, (size_t)model->njnt, sizeof *kinematics->joints),
      .centers = mdl_arena_raw(arena, bodies, sizeof *kinematics->centers),
      .origins = mdl_arena_raw(arena, (size_t)model->ntree, sizeof *kinematics->origins),
      .inertias = mdl_arena_raw(arena, bodies, sizeof *kinematics->inertias),
      .axes = mdl_arena_raw(arena, (size_t)model->nv, sizeof *kinematics->axes),
  };
  if (!kinematics->bodies || !kinematics->joints || !kinematics->centers || !kinematics->origins ||
      !kinematics->inertias || !kinematics->axes) {
    return false;
  }
  for (int body = 0; body < model->nbody; body++) {
    if (model->body_treeid[body] < 0) {
      place_body(kinematics, body);
    }
  }
  for (int tree = 0; tree < model->ntree; tree++) {
    mdl_kinematics_update(kinematics, tree);
  }
  return true;
}
