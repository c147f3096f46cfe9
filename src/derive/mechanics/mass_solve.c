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

// Turn what is left into an acceleration. The ancestors have been visited, and `carried` has their
// spatial accelerations.
static void pass_outward(mdl_mass *mass, int dof, double *values) {
  static const double at_rest[MDL_SPATIAL] = {0};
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
  const double *base = parent >= 0 ? mass->carried[parent] : at_rest;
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

double mdl_mass_inverse_along(mdl_mass *mass, mdl_row *row) {
  for (int i = 0; i < row->count; i++) {
    memset(mass->carried[row->dofs[i]], 0, sizeof *mass->carried);
  }
  double sum = 0;
  for (int i = row->count - 1; i >= 0; i--) {
    const int dof = row->dofs[i];
    pass_inward(mass, dof, row->values);
    sum += row->values[dof] * row->values[dof] * mass->inverse_pivots[dof];
  }
  mdl_row_clear(row);
  return sum;
}

double mdl_mass_response(mdl_mass *mass, mdl_row *row) {
  const mdl_model *model = mass->kinematics->model;
  double square = 0;
  for (int i = 0; i < row->count; i++) {
    const int root = row->dofs[i];
    if (model->dof_parentid[root] >= 0) {
      continue;
    }
    const int tree = model->dof_treeid[root];
    mdl_mass_solve(mass, tree, row->values);
    for (int dof = root; dof < root + model->tree_dofnum[tree]; dof++) {
      square += row->values[dof] * row->values[dof];
      row->values[dof] = 0;
    }
  }
  mdl_row_clear(row);
  return sqrt(square);
}
