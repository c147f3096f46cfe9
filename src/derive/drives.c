// The constants of tendons and actuators.
#include "base/rules.h"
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

static void wind_drums(mdl_derivation *work, int tendon) {
  mdl_model *model = work->model;
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    const int wrap = model->tendon_adr[tendon] + i;
    if (model->wrap_type[wrap] == MDL_WRAP_SPOOL &&
        !mdl_wind_drum(&work->kinematics, wrap, &model->wrap_prm[wrap])) {
      mdl_report(work->context->diags, MDL_E_BAD_REFERENCE,
                 mdl_derivation_loc(work, MDL_OBJ_TENDON, tendon, NULL),
                 "a geom with 'turns' must have its axis parallel to the hinge of its body");
    }
  }
}

static bool wraps_cylinder(const mdl_model *model, int wrap) {
  return model->wrap_type[wrap] == MDL_WRAP_CYLINDER || model->wrap_type[wrap] == MDL_WRAP_SPOOL;
}

static void check_chains(const mdl_derivation *work, int tendon) {
  const mdl_model *model = work->model;
  const char *problem = NULL;
  for (int i = 1; !problem && i < model->tendon_num[tendon]; i++) {
    const int wrap = model->tendon_adr[tendon] + i;
    if (wraps_cylinder(model, wrap - 1) && wraps_cylinder(model, wrap)) {
      problem = mdl_chain_problem(&work->kinematics, wrap - 1, wrap);
      problem = problem ? problem : mdl_chain_problem(&work->kinematics, wrap, wrap - 1);
    }
  }
  if (problem) {
    mdl_report(work->context->diags, MDL_E_BAD_VALUE,
               mdl_derivation_loc(work, MDL_OBJ_TENDON, tendon, NULL),
               "cylinders that follow each other on this path must %s", problem);
  }
}

void mdl_derive_tendons(mdl_derivation *work) {
  mdl_model *model = work->model;
  mdl_row_clear(&work->row);
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    wind_drums(work, tendon);
    check_chains(work, tendon);
    model->tendon_length0[tendon] = mdl_tendon_length(&work->kinematics, tendon, &work->row, 1);
    if (drop_repeated_joints(model, tendon, &work->row)) {
      const bool refused = mdl_holds(work->context, MDL_RULE_STRICT_TENDONS);
      mdl_report(work->context->diags, refused ? MDL_E_BAD_REFERENCE : MDL_W_SURPRISE,
                 mdl_derivation_loc(work, MDL_OBJ_TENDON, tendon, NULL),
                 "this tendon lists a joint more than once%s",
                 refused ? "" : ", so its inertia ignores that joint");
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

// The inertia that the actuator feels when every joint is free to move; for several outputs, the
// harmonic mean.
static double operational_inertia(mdl_derivation *work, int actuator) {
  const int outputs = work->model->actuator_outnum[actuator];
  double inverse = 0;
  for (int i = 0; i < outputs; i++) {
    mdl_actuator_length(&work->kinematics, actuator, i, &work->row);
    inverse += mdl_mass_inverse_along(&work->mass, &work->row);
  }
  return inverse / outputs > MDL_MINVAL ? outputs / inverse : 0;
}

static double driven_inertia(mdl_derivation *work, int actuator) {
  if (mdl_holds(work->context, MDL_RULE_DAMPRATIO_OPERATIONAL_INERTIA)) {
    return operational_inertia(work, actuator);
  }
  mdl_actuator_length(&work->kinematics, actuator, 0, &work->row);
  const double inertia = reflected_inertia(work->model, &work->row);
  mdl_row_clear(&work->row);
  return inertia;
}

// A servo's velocity term is negative. A positive one stands for a share of critical damping.
static void resolve_damping_ratio(mdl_derivation *work, int actuator) {
  mdl_model *model = work->model;
  double *bias = MDL_AT(model->actuator_biasprm, MDL_GAIN_WIDTH, actuator);
  const double stiffness = -bias[1];
  const bool servo = model->actuator_gaintype[actuator] == MDL_GAIN_PID ||
                     MDL_AT(model->actuator_gainprm, MDL_GAIN_WIDTH, actuator)[0] == stiffness;
  if (servo && bias[2] > 0 && model->actuator_outnum[actuator]) {
    bias[2] *= -2 * sqrt(stiffness * driven_inertia(work, actuator));
  }
}

bool mdl_derive_actuators(mdl_derivation *work) {
  mdl_model *model = work->model;
  if (model->nactuator && !mdl_mass_summarize_branches(&work->mass, &work->arena)) {
    return false;
  }
  for (int actuator = 0; actuator < model->nactuator; actuator++) {
    resolve_damping_ratio(work, actuator);
    for (int i = 0; i < model->actuator_outnum[actuator]; i++) {
      const int output = model->actuator_outadr[actuator] + i;
      model->actuator_length0[output] =
          mdl_actuator_length(&work->kinematics, actuator, i, &work->row);
      if (model->actuator_trntype[actuator] == MDL_TRN_TENDON) {
        drop_repeated_joints(model, mdl_actuator_target(model, actuator), &work->row);
      }
      model->actuator_acc0[output] = mdl_mass_response(&work->mass, &work->row);
    }
  }
  return true;
}

static void rest_in_keyframes(mdl_model *model, int tendon, const double slack[2]) {
  const int address = model->tendon_plasticadr[tendon];
  for (int key = 0; address >= 0 && key < model->nkey; key++) {
    double *state = MDL_AT(model->key_plastic, model->nplastic, key) + address;
    for (int i = 0; i < 2; i++) {
      state[i] = isnan(state[i]) ? slack[i] : state[i];
    }
  }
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
    rest_in_keyframes(model, tendon, slack);
  }
}
