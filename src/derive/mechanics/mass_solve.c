// Solving with the factored mass matrix: a sweep towards the root, then one away from it.
#include "derive/arrays.h"
#include "derive/mechanics/mass.h"

// Take from the dof's force what its descendants have used up. They have been visited, and
// `carried` has the load that they put on it.
static void pass_inward(mdl_mass *mass, int dof, double *values) {
  const mdl_model *model = mass->kinematics->model;
  const int parent = model->dof_parentid[dof];
  if (mass->coupled[model->dof_treeid[dof]]) {
    const double *row = mass->entries + model->M_rowadr[dof];
    for (int k = model->M_rownnz[dof] - 2, at = parent; k >= 0; k--, at = model->dof_parentid[at]) {
      values[at] -= row[k] * values[dof];
    }
    return;
  }
  double *load = mass->carried[dof];
  values[dof] -= mdl_dot6(mass->kinematics->axes[dof], load);
  if (parent >= 0) {
    mdl_add_scaled6(load, load, mass->gains[dof], values[dof]);
    mdl_add_scaled6(mass->carried[parent], mass->carried[parent], load, 1);
  }
}

static const double *base_acceleration(const mdl_mass *mass, int dof) {
  static const double at_rest[MDL_SPATIAL] = {0};
  const int parent = mass->kinematics->model->dof_parentid[dof];
  return parent >= 0 ? mass->carried[parent] : at_rest;
}

// Turn what is left into an acceleration. The ancestors have been visited, and `carried` has their
// spatial accelerations.
static void pass_outward(mdl_mass *mass, int dof, double *values) {
  const mdl_model *model = mass->kinematics->model;
  const int parent = model->dof_parentid[dof];
  values[dof] *= mass->inverse_pivots[dof];
  if (mass->coupled[model->dof_treeid[dof]]) {
    const double *row = mass->entries + model->M_rowadr[dof];
    for (int k = model->M_rownnz[dof] - 2, at = parent; k >= 0; k--, at = model->dof_parentid[at]) {
      values[dof] -= row[k] * values[at];
    }
    return;
  }
  const double *base = base_acceleration(mass, dof);
  values[dof] -= mdl_dot6(mass->gains[dof], base);
  mdl_add_scaled6(mass->carried[dof], base, mass->kinematics->axes[dof], values[dof]);
}

void mdl_mass_solve(mdl_mass *mass, int tree, double *values) {
  const mdl_model *model = mass->kinematics->model;
  const int first = model->tree_dofadr[tree];
  const int end = first + model->tree_dofnum[tree];
  memset(mass->carried + first, 0, (size_t)(end - first) * sizeof *mass->carried);
  for (int dof = end - 1; dof >= first; dof--) {
    pass_inward(mass, dof, values);
  }
  for (int dof = first; dof < end; dof++) {
    pass_outward(mass, dof, values);
  }
}

static void pass_row_inward(mdl_mass *mass, mdl_row *row) {
  for (int i = 0; i < row->count; i++) {
    memset(mass->carried[row->dofs[i]], 0, sizeof *mass->carried);
  }
  for (int i = row->count - 1; i >= 0; i--) {
    pass_inward(mass, row->dofs[i], row->values);
  }
}

double mdl_mass_inverse_along(mdl_mass *mass, mdl_row *row) {
  pass_row_inward(mass, row);
  double sum = 0;
  for (int i = 0; i < row->count; i++) {
    const int dof = row->dofs[i];
    sum += row->values[dof] * row->values[dof] * mass->inverse_pivots[dof];
  }
  mdl_row_clear(row);
  return sum;
}

static bool is_large(const mdl_mass *mass, int tree) {
  enum { MOST_DOFS_TO_WALK = 256 };
  return !mass->coupled[tree] && mass->kinematics->model->tree_dofnum[tree] > MOST_DOFS_TO_WALK;
}

// A dof's entry of `branches` is the quadratic form that takes its body's acceleration to the sum
// of the squared accelerations of the dof's descendants, when no force acts on those. It refers to
// the body's centre, where it is well conditioned.
static void summarize_tree(mdl_mass *mass, int tree) {
  const mdl_kinematics *kinematics = mass->kinematics;
  const mdl_model *model = kinematics->model;
  const int first = model->tree_dofadr[tree];
  memset(mass->branches + first, 0, (size_t)model->tree_dofnum[tree] * sizeof *mass->branches);
  for (int dof = first + model->tree_dofnum[tree] - 1; dof > first; dof--) {
    const int parent = model->dof_parentid[dof];
    double axis[MDL_SPATIAL];
    double gain[MDL_SPATIAL];
    mdl_mass_local_pair(mass, dof, axis, gain);
    mdl_matrix6 branch = mass->branches[dof];
    mdl_matrix6_project(&branch, gain, axis, 1);
    double offset[3];
    mdl_sub3(offset, kinematics->centers[model->dof_bodyid[parent]],
             kinematics->centers[model->dof_bodyid[dof]]);
    branch = mdl_matrix6_shifted(&branch, offset, mdl_shift_load);
    mdl_matrix6_add(&mass->branches[parent], &branch);
  }
}

bool mdl_mass_summarize_branches(mdl_mass *mass, mdl_arena *arena) {
  const mdl_model *model = mass->kinematics->model;
  for (int tree = 0; tree < model->ntree; tree++) {
    if (!is_large(mass, tree)) {
      continue;
    }
    if (!mass->branches) {
      mass->branches = mdl_arena_raw(arena, (size_t)model->nv, sizeof *mass->branches);
    }
    if (!mass->branches) {
      return false;
    }
    summarize_tree(mass, tree);
  }
  return true;
}

// Of a dof that has acceleration `value`, and of its descendants as they follow freely.
static double branch_square(const mdl_mass *mass, int dof, const double base[6], double value) {
  const mdl_kinematics *kinematics = mass->kinematics;
  double offset[3];
  mdl_sub3(offset, kinematics->centers[kinematics->model->dof_bodyid[dof]],
           kinematics->origins[kinematics->model->dof_treeid[dof]]);
  double motion[MDL_SPATIAL];
  mdl_add_scaled6(motion, base, kinematics->axes[dof], value);
  mdl_shift_motion(motion, offset);
  double image[MDL_SPATIAL];
  mdl_matrix6_apply(image, &mass->branches[dof], motion);
  return value * value + mdl_dot6(motion, image);
}

// The parent has counted this dof as following freely; return what its real acceleration adds.
static double correct_branch(mdl_mass *mass, int dof, double *values) {
  const double *base = base_acceleration(mass, dof);
  pass_outward(mass, dof, values);
  return branch_square(mass, dof, base, values[dof]) -
         branch_square(mass, dof, base, -mdl_dot6(mass->gains[dof], base));
}

static double walk_tree(mdl_mass *mass, int tree, double *values) {
  const mdl_model *model = mass->kinematics->model;
  const int first = model->tree_dofadr[tree];
  const int end = first + model->tree_dofnum[tree];
  double square = 0;
  for (int dof = first; dof < end; dof++) {
    pass_outward(mass, dof, values);
    square += values[dof] * values[dof];
  }
  memset(values + first, 0, (size_t)(end - first) * sizeof *values);
  return square;
}

double mdl_mass_response(mdl_mass *mass, mdl_row *row) {
  const mdl_model *model = mass->kinematics->model;
  pass_row_inward(mass, row);
  double square = 0;
  for (int i = 0; i < row->count; i++) {
    const int dof = row->dofs[i];
    const int tree = model->dof_treeid[dof];
    if (mass->branches && is_large(mass, tree)) {
      square += correct_branch(mass, dof, row->values);
    } else if (model->dof_parentid[dof] < 0) {
      square += walk_tree(mass, tree, row->values);
    }
  }
  mdl_row_clear(row);
  return sqrt(fmax(square, 0));
}
