// The forces that velocity alone calls for, by the recursive Newton-Euler method.
#include "derive/lengthrange/trial.h"
#include "derive/mechanics/tendon.h"

// Add dofs whose axes turn together: a hinge, a slide, or three of a ball or free joint.
static void add_dof_group(mdl_trial_motion *motion, const mdl_kinematics *kinematics, int first,
                          int count, const double *velocity) {
  double relative[MDL_SPATIAL] = {0};
  for (int dof = first; dof < first + count; dof++) {
    mdl_add_scaled6(relative, relative, kinematics->axes[dof], velocity[dof]);
  }
  mdl_add_cross3(motion->drift, motion->velocity, relative);
  mdl_add_cross3(motion->drift + MDL_LINEAR, motion->velocity, relative + MDL_LINEAR);
  mdl_add_cross3(motion->drift + MDL_LINEAR, motion->velocity + MDL_LINEAR, relative);
  mdl_add_scaled6(motion->velocity, motion->velocity, relative, 1);
}

static void move_body(mdl_trial *trial, int body, const double *velocity) {
  const mdl_model *model = trial->model;
  mdl_trial_motion *motion = &trial->motions[body];
  *motion = trial->motions[model->body_parentid[body]];
  const int end = model->body_dofadr[body] + model->body_dofnum[body];
  for (int dof = model->body_dofadr[body]; dof < end;) {
    const int count = mdl_joint_dof_count(model, model->dof_jntid[dof]) == 1 ? 1 : 3;
    add_dof_group(motion, &trial->kinematics, dof, count, velocity);
    dof += count;
  }
  const mdl_spatial_inertia *inertia = &trial->kinematics.inertias[body];
  double momentum[MDL_SPATIAL];
  mdl_momentum(momentum, inertia, motion->velocity);
  mdl_momentum(motion->load, inertia, motion->drift);
  mdl_add_cross3(motion->load, motion->velocity, momentum);
  mdl_add_cross3(motion->load, motion->velocity + MDL_LINEAR, momentum + MDL_LINEAR);
  mdl_add_cross3(motion->load + MDL_LINEAR, motion->velocity, momentum + MDL_LINEAR);
}

void mdl_trial_add_bias(mdl_trial *trial, int tree, const double *velocity, double scale,
                        double *forces) {
  const mdl_model *model = trial->model;
  const int first = model->tree_bodyadr[tree];
  const int end = first + model->tree_bodynum[tree];
  for (int body = first; body < end; body++) {
    move_body(trial, body, velocity);
  }
  for (int body = end - 1; body >= first; body--) {
    const double *load = trial->motions[body].load;
    for (int i = 0; i < model->body_dofnum[body]; i++) {
      const int dof = model->body_dofadr[body] + i;
      forces[dof] += scale * mdl_dot6(trial->kinematics.axes[dof], load);
    }
    if (body > first) {
      double *above = trial->motions[model->body_parentid[body]].load;
      mdl_add_scaled6(above, above, load, 1);
    }
  }
}

void mdl_trial_point_motion(const mdl_trial *trial, int body, const double point[3],
                            double velocity[3], double drift[3]) {
  mdl_trial_motion motion = trial->motions[body];
  const int tree = trial->model->body_treeid[body];
  if (tree >= 0) {
    double offset[3];
    mdl_sub3(offset, point, trial->kinematics.origins[tree]);
    mdl_shift_motion(motion.velocity, offset);
    mdl_shift_motion(motion.drift, offset);
  }
  mdl_copy3(velocity, motion.velocity + MDL_LINEAR);
  mdl_copy3(drift, motion.drift + MDL_LINEAR);
  mdl_add_cross3(drift, motion.velocity, velocity);
}

typedef struct stretch {
  const mdl_trial *trial;
  double drift;  // of a tendon's length
} stretch;

// A span lengthens as its ends accelerate apart, and as they pass each other sideways.
static void add_span_drift(void *user, const mdl_body_span *span, double share) {
  stretch *sum = user;
  double velocity[2][3];
  double drift[2][3];
  for (int i = 0; i < 2; i++) {
    mdl_trial_point_motion(sum->trial, span->bodies[i], span->points[i], velocity[i], drift[i]);
  }
  double direction[3];
  mdl_sub3(direction, span->points[1], span->points[0]);
  const double length = mdl_make_unit(direction, 3);
  double sideways[3];
  mdl_sub3(sideways, velocity[1], velocity[0]);
  mdl_cross3(sideways, sideways, direction);
  const double swing = length > MDL_MINVAL ? mdl_dot3(sideways, sideways) / length : 0;
  sum->drift += share * (mdl_dot3(direction, drift[1]) - mdl_dot3(direction, drift[0]) + swing);
}

void mdl_trial_subtract_tendon_bias(mdl_trial *trial, double *forces) {
  mdl_row *row = &trial->row;
  for (int i = 0; i < trial->island.scope.tendon_count; i++) {
    const int tendon = trial->island.scope.tendons[i];
    const double armature = trial->mass.tendon_armature[tendon];
    if (armature == 0 || mdl_tendon_is_fixed(trial->model, tendon)) {
      continue;
    }
    stretch sum = {.trial = trial};
    mdl_tendon_trace(&trial->kinematics, tendon, add_span_drift, &sum);
    mdl_tendon_length(&trial->kinematics, tendon, row, armature * sum.drift);
    for (int k = 0; k < row->count; k++) {
      forces[row->dofs[k]] -= row->values[row->dofs[k]];
    }
    mdl_row_clear(row);
  }
}
