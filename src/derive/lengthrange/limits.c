// The limits of joints and tendons. A limit's error is its clearance less its margin, and it acts
// while that is negative.
#include "derive/lengthrange/trial.h"
#include "derive/mechanics/tendon.h"

// `row` holds the gradient of the clearance.
static void push_back(mdl_trial *trial, mdl_trial_softness softness, double error,
                      double inverse_weight) {
  const mdl_trial_demand demand = {
      .softness = softness, .error = error, .inverse_weight = inverse_weight, .one_sided = true};
  mdl_trial_constrain(trial, &demand);
}

static void limit_joint(mdl_trial *trial, int joint, double clearance, const double *gradient) {
  const mdl_model *model = trial->model;
  const int dof = model->jnt_dofadr[joint];
  const double error = clearance - model->jnt_margin[joint];
  if (error >= 0) {
    mdl_trial_constrain(trial, NULL);
    return;
  }
  for (int i = 0; i < mdl_joint_dof_count(model, joint); i++) {
    mdl_row_add(&trial->row, dof + i, gradient[i]);
  }
  push_back(trial, mdl_trial_soften(trial, model->jnt_solref, model->jnt_solimp, joint, error),
            error, model->dof_invweight0[dof]);
}

static void add_joint_limits(mdl_trial *trial, int joint) {
  const mdl_model *model = trial->model;
  const double *range = MDL_AT(model->jnt_range, 2, joint);
  const double *position = trial->qpos + model->jnt_qposadr[joint];
  if (model->jnt_type[joint] == MDL_JOINT_BALL) {
    double axis[3];
    mdl_rotation_vector(axis, position);
    const double angle = mdl_make_unit(axis, 3);
    mdl_scale3(axis, axis, -1);
    limit_joint(trial, joint, fmax(range[0], range[1]) - angle, axis);
  } else if (model->jnt_type[joint] != MDL_JOINT_FREE) {
    limit_joint(trial, joint, *position - range[0], (const double[3]){1});
    limit_joint(trial, joint, range[1] - *position, (const double[3]){-1});
  }
}

static void limit_tendon(mdl_trial *trial, int tendon, double clearance, double sense) {
  const mdl_model *model = trial->model;
  const double error = clearance - model->tendon_margin[tendon];
  if (error >= 0) {
    mdl_trial_constrain(trial, NULL);
    return;
  }
  mdl_tendon_length(&trial->kinematics, tendon, &trial->row, sense);
  const mdl_trial_softness softness =
      mdl_trial_soften(trial, model->tendon_solref_lim, model->tendon_solimp_lim, tendon, error);
  push_back(trial, softness, error, model->tendon_invweight0[tendon]);
}

void mdl_trial_add_limits(mdl_trial *trial) {
  const mdl_model *model = trial->model;
  const mdl_island *island = &trial->island;
  for (int i = 0; i < island->dof_count; i++) {
    const int joint = mdl_joint_starting_at(model, island->dofs[i]);
    if (joint >= 0 && model->jnt_limited[joint]) {
      add_joint_limits(trial, joint);
    }
  }
  for (int i = 0; i < island->scope.tendon_count; i++) {
    const int tendon = island->scope.tendons[i];
    if (model->tendon_limited[tendon]) {
      const double *range = MDL_AT(model->tendon_range, 2, tendon);
      const double length = mdl_tendon_length(&trial->kinematics, tendon, NULL, 1);
      limit_tendon(trial, tendon, length - range[0], 1);
      limit_tendon(trial, tendon, range[1] - length, -1);
    }
  }
}
