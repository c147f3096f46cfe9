// The mass matrix at qpos0, and the inverse masses of bodies and dofs that scale soft constraints.
#include "base/number.h"
#include "base/rules.h"
#include "derive/steps.h"

static int *count_up(mdl_arena *arena, int64_t count) {
  int *ids = mdl_arena_raw(arena, (size_t)count, sizeof *ids);
  for (int i = 0; ids && i < count; i++) {
    ids[i] = i;
  }
  return ids;
}

static mdl_loc dof_loc(const mdl_derivation *work, int dof) {
  return mdl_derivation_loc(work, MDL_OBJ_JOINT, work->model->dof_jntid[dof], NULL);
}

static bool check_diagonal(mdl_derivation *work, int tree) {
  const mdl_model *model = work->model;
  for (int i = 0; i < model->tree_dofnum[tree]; i++) {
    const int dof = model->tree_dofadr[tree] + i;
    if (!isfinite(model->dof_M0[dof]) || model->dof_M0[dof] <= 0) {
      return mdl_report(work->context->diags, MDL_E_BAD_INERTIA, dof_loc(work, dof),
                        "the inertia that this joint moves is %s, where it must be positive and "
                        "finite",
                        mdl_show(model->dof_M0[dof]).text);
    }
  }
  return true;
}

// MuJoCo accepts such a model, which may be sound in other poses, so this is only a warning.
static void warn_of_singular_dofs(mdl_derivation *work) {
  for (int dof = 0; dof < work->model->nv; dof++) {
    if (mdl_mass_is_singular(&work->mass, dof)) {
      mdl_report(work->context->diags, MDL_W_SURPRISE, dof_loc(work, dof),
                 "the mass matrix is singular in the initial pose: later joints can undo this "
                 "one's motion without moving any mass");
      mdl_hint(work->context->diags, "remove the redundant joint, or give %s",
               mdl_wording(dof_loc(work, dof), "it some armature", "its child link an <inertial>"));
    }
  }
}

bool mdl_derive_inertia(mdl_derivation *work) {
  mdl_model *model = work->model;
  const mdl_scope everything = {
      .trees = count_up(&work->arena, model->ntree),
      .tree_count = (int)model->ntree,
      .tendons = count_up(&work->arena, model->ntendon),
      .tendon_count = (int)model->ntendon,
  };
  if (!everything.trees || !everything.tendons ||
      !mdl_kinematics_init(&work->kinematics, &work->arena, model) ||
      !mdl_mass_init(&work->mass, &work->arena, &work->kinematics)) {
    return false;
  }
  bool ok = true;
  for (int tree = 0; tree < model->ntree; tree++) {
    mdl_mass_diagonal(&work->mass, tree, model->dof_M0);
    ok = check_diagonal(work, tree) && ok;
  }
  if (ok) {
    mdl_mass_factor(&work->mass, &everything, &work->row);
    warn_of_singular_dofs(work);
  }
  return ok;
}

static double mean_diagonal(const mdl_matrix6 *matrix, int first) {
  double sum = 0;
  for (int i = first; i < first + 3; i++) {
    sum += matrix->rows[i][i];
  }
  return fmax(sum / 3, 0);
}

// A body's mobility maps a load at its centre of mass to its acceleration there. It follows from
// its parent's, a dof at a time, and each step gives a diagonal entry of the inverse mass matrix.
static void weigh_articulated(mdl_derivation *work, int body, int tree) {
  mdl_model *model = work->model;
  const mdl_kinematics *kinematics = &work->kinematics;
  const int first = model->tree_bodyadr[tree];
  const int parent = model->body_parentid[body];
  mdl_matrix6 *mobility = &work->mass.matrices[body - first];
  *mobility = (mdl_matrix6){0};
  if (body > first) {
    double offset[3];
    mdl_sub3(offset, kinematics->centers[body], kinematics->centers[parent]);
    *mobility = mdl_matrix6_shifted(&work->mass.matrices[parent - first], offset, mdl_shift_motion);
  }
  for (int i = 0; i < model->body_dofnum[body]; i++) {
    const int dof = model->body_dofadr[body] + i;
    double axis[MDL_SPATIAL];
    double gain[MDL_SPATIAL];
    mdl_mass_local_pair(&work->mass, dof, axis, gain);
    model->dof_invweight0[dof] =
        mdl_matrix6_project(mobility, axis, gain, work->mass.inverse_pivots[dof]);
  }
  double *weights = MDL_AT(model->body_invweight0, 2, body);
  weights[0] = mean_diagonal(mobility, MDL_LINEAR);
  weights[1] = mean_diagonal(mobility, 0);
}

static double weigh_load(mdl_derivation *work, const mdl_load *load) {
  mdl_row_add_load(&work->row, &work->kinematics, load);
  return mdl_mass_inverse_along(&work->mass, &work->row);
}

static void weigh_coupled(mdl_derivation *work, int body) {
  mdl_model *model = work->model;
  double *weights = MDL_AT(model->body_invweight0, 2, body);
  mdl_row_clear(&work->row);
  for (int i = 0; i < 3; i++) {
    mdl_load push = {.body = body};
    mdl_copy3(push.point, work->kinematics.centers[body]);
    mdl_load twist = push;
    push.force[i] = 1;
    twist.torque[i] = 1;
    weights[0] += weigh_load(work, &push) / 3;
    weights[1] += weigh_load(work, &twist) / 3;
  }
  for (int i = 0; i < model->body_dofnum[body]; i++) {
    const int dof = model->body_dofadr[body] + i;
    mdl_row_add(&work->row, dof, 1);
    model->dof_invweight0[dof] = mdl_mass_inverse_along(&work->mass, &work->row);
  }
}

// MuJoCo treats these as point masses, whatever their armature and number of joints.
static void weigh_slider(mdl_model *model, int body) {
  const double inverse = 1 / fmax(model->body_mass[body], MDL_MINVAL);
  MDL_AT(model->body_invweight0, 2, body)[0] = inverse;
  for (int i = 0; i < model->body_dofnum[body]; i++) {
    model->dof_invweight0[model->body_dofadr[body] + i] = inverse;
  }
}

// The three translations of a joint share one weight, and so do its three rotations.
static void average_triples(mdl_model *model, int joint) {
  for (int i = 0; i < mdl_joint_dof_count(model, joint) / 3; i++) {
    double *triple = MDL_AT(model->dof_invweight0 + model->jnt_dofadr[joint], 3, i);
    const double mean = (triple[0] + triple[1] + triple[2]) / 3;
    mdl_set3(triple, mean, mean, mean);
  }
}

static void borrow_missing_weight(double weights[2]) {
  for (int i = 0; i < 2; i++) {
    weights[i] =
        weights[i] < MDL_MINVAL && weights[1 - i] > MDL_MINVAL ? weights[1 - i] : weights[i];
  }
}

void mdl_derive_body_weights(mdl_derivation *work) {
  mdl_model *model = work->model;
  for (int body = 1; body < model->nbody; body++) {
    const int tree = model->body_treeid[body];
    if (tree < 0) {
      continue;
    }
    if (model->body_simple[body] == MDL_SIMPLE_SLIDER) {
      weigh_slider(model, body);
      continue;
    }
    if (work->mass.coupled[tree]) {
      weigh_coupled(work, body);
    } else {
      weigh_articulated(work, body, tree);
    }
    if (mdl_holds_in(model->release, MDL_RULE_INVERSE_WEIGHTS_BORROW)) {
      borrow_missing_weight(MDL_AT(model->body_invweight0, 2, body));
    }
  }
  for (int joint = 0; joint < model->njnt; joint++) {
    average_triples(model, joint);
  }
}
