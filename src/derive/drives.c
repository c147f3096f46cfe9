// The constants of tendons and actuators.
#include "derive/mechanics/tendon.h"
#include "derive/mechanics/transmission.h"
#include "derive/steps.h"

// MuJoCo weighs a fixed tendon as if the joints that it lists more than once were absent. Returns
// whether there are any.
static bool drop_repeated_joints(const mdl_model *model, int tendon, mdl_row *row) {
  const int first = model->ten_J_rowadr[tendon];
  bool any = false;
  for (int i = first + 1; i < first + model->ten_J_rownnz[tendon]; i++) {
    if (model->ten_J_colind[i] == model->ten_J_colind[i - 1]) {
      row->values[model->ten_J_colind[i]] = 0;
      any = true;
    }
  }
  return any;
}

void mdl_derive_tendons(mdl_derivation *work) {
  mdl_model *model = work->model;
  mdl_row_clear(&work->row);
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    model->tendon_length0[tendon] = mdl_tendon_length(&work->kinematics, tendon, &work->row, 1);
    if (drop_repeated_joints(model, tendon, &work->row)) {
      mdl_report(work->context->diags, MDL_W_SURPRISE,
                 mdl_derivation_loc(work, MDL_OBJ_TENDON, tendon, NULL),
                 "this tendon lists a joint more than once, so its inertia ignores that joint");
      mdl_hint(work->context->diags, "list the joint once, with the sum of the coefficients");
    }
    model->tendon_invweight0[tendon] = mdl_mass_inverse_along(&work->mass, &work->row);
  }
}

// The inertia of the driven dofs, each seen through its own moment arm.
static double reflected_inertia(const mdl_model *model, const mdl_row *moments) {
  double inertia = 0;
  for (int i = 0; i < moments->count; i++) {
    const int dof = moments->dofs[i];
    const double square = moments->values[dof] * moments->values[dof];
    if (square > MDL_MINVAL) {
      inertia += model->dof_M0[dof] / square;
    }
  }
  return inertia;
}

// A servo's velocity term is negative. A positive one stands for a share of critical damping.
static void resolve_damping_ratio(mdl_model *model, int actuator, const mdl_row *moments) {
  double *bias = MDL_AT(model->actuator_biasprm, MDL_GAIN_WIDTH, actuator);
  const double stiffness = -bias[1];
  const bool servo = model->actuator_gaintype[actuator] == MDL_GAIN_PID ||
                     MDL_AT(model->actuator_gainprm, MDL_GAIN_WIDTH, actuator)[0] == stiffness;
  if (servo && bias[2] > 0) {
    bias[2] *= -2 * sqrt(stiffness * reflected_inertia(model, moments));
  }
}

bool mdl_derive_actuators(mdl_derivation *work) {
  mdl_model *model = work->model;
  if (model->nactuator && !mdl_mass_summarize_branches(&work->mass, &work->arena)) {
    return false;
  }
  for (int actuator = 0; actuator < model->nactuator; actuator++) {
    for (int i = 0; i < model->actuator_outnum[actuator]; i++) {
      const int output = model->actuator_outadr[actuator] + i;
      model->actuator_length0[output] =
          mdl_actuator_length(&work->kinematics, actuator, i, &work->row);
      if (i == 0) {
        resolve_damping_ratio(model, actuator, &work->row);
      }
      if (model->actuator_trntype[actuator] == MDL_TRN_TENDON) {
        drop_repeated_joints(model, mdl_actuator_target(model, actuator), &work->row);
      }
      model->actuator_acc0[output] = mdl_mass_response(&work->mass, &work->row);
    }
  }
  return true;
}

void mdl_derive_spring_lengths(mdl_derivation *work) {
  mdl_model *model = work->model;
  mdl_kinematics *kinematics = &work->kinematics;
  const bool springs_move_it =
      model->ntendon && model->nq &&
      memcmp(model->qpos0, model->qpos_spring, (size_t)model->nq * sizeof(double)) != 0;
  kinematics->qpos = model->qpos_spring;
  for (int tree = 0; springs_move_it && tree < model->ntree; tree++) {
    mdl_kinematics_update(kinematics, tree);
  }
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    double *slack = MDL_AT(model->tendon_lengthspring, 2, tendon);
    if (slack[0] == -1 && slack[1] == -1) {
      slack[0] = springs_move_it ? mdl_tendon_length(kinematics, tendon, NULL, 1)
                                 : model->tendon_length0[tendon];
      slack[1] = slack[0];
    }
  }
}
