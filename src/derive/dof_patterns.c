// The sparsity of matrices over dofs, and the maps between their layouts.
//
// Dofs are in depth-first order, so every row is a chain of ancestors followed by one consecutive
// run. A row of D has a dof's ancestors, itself and its descendants. A row of M stops at the
// diagonal, and has nothing else for a simple dof. A row of B has the dofs above a body and those
// of its subtree. D_diag doubles as the depth of a dof.
#include "derive/steps.h"

static int dofs_above(const mdl_model *model, int body) {
  return mdl_chain_length(model, mdl_last_dof(model, model->body_parentid[body]));
}

static void count_dof_rows(mdl_model *model) {
  for (int dof = (int)model->nv - 1; dof >= 0; dof--) {
    model->D_rownnz[dof]++;
    if (model->dof_parentid[dof] >= 0) {
      model->D_rownnz[model->dof_parentid[dof]] += model->D_rownnz[dof];
    }
  }
  for (int dof = 0; dof < model->nv; dof++) {
    const int depth = mdl_chain_length(model, model->dof_parentid[dof]);
    model->D_diag[dof] = depth;
    model->D_rownnz[dof] += depth;
    model->M_rownnz[dof] = model->dof_simplenum[dof] ? 1 : depth + 1;
    model->nM += depth + 1;
    model->nC += model->M_rownnz[dof];
    model->nD += model->D_rownnz[dof];
  }
}

static void count_body_rows(mdl_model *model) {
  for (int body = (int)model->nbody - 1; body > 0; body--) {
    model->B_rownnz[body] += model->body_dofnum[body];
    model->B_rownnz[model->body_parentid[body]] += model->B_rownnz[body];
  }
  for (int body = 0; body < model->nbody; body++) {
    model->B_rownnz[body] += dofs_above(model, body);
    model->nB += model->B_rownnz[body];
  }
}

bool mdl_derive_dof_rows(mdl_derivation *work) {
  mdl_model *model = work->model;
  count_dof_rows(model);
  count_body_rows(model);
  if (!mdl_derivation_fits(work, model->nD > model->nB ? model->nD : model->nB,
                           "the mass matrix")) {
    mdl_hint(work->context->diags, "its size grows with the square of a chain's length");
    return false;
  }
  for (int dof = 1; dof < model->nv; dof++) {
    model->dof_Madr[dof] = model->dof_Madr[dof - 1] + model->D_diag[dof - 1] + 1;
    model->M_rowadr[dof] = model->M_rowadr[dof - 1] + model->M_rownnz[dof - 1];
    model->D_rowadr[dof] = model->D_rowadr[dof - 1] + model->D_rownnz[dof - 1];
  }
  for (int body = 1; body < model->nbody; body++) {
    model->B_rowadr[body] = model->B_rowadr[body - 1] + model->B_rownnz[body - 1];
  }
  return true;
}

// The chain that ends in dof `last`, which is -1 or has its row of D, and then a run from `next`.
static void fill_row(int *columns, int count, const mdl_model *model, int last, int next) {
  int filled = 0;
  if (last >= 0) {
    filled = model->D_diag[last] + 1;
    memcpy(columns, model->D_colind + model->D_rowadr[last], (size_t)filled * sizeof *columns);
  }
  while (filled < count) {
    columns[filled++] = next++;
  }
}

static void fill_dof_row(mdl_model *model, int dof) {
  const int depth = model->D_diag[dof];
  const int full = model->D_rowadr[dof];
  fill_row(model->D_colind + full, model->D_rownnz[dof], model, model->dof_parentid[dof], dof);

  const bool simple = model->dof_simplenum[dof] != 0;
  for (int k = 0; simple && k < model->D_rownnz[dof]; k++) {
    model->mapM2D[full + k] = -1;
  }
  for (int k = simple ? depth : 0, entry = model->M_rowadr[dof]; k <= depth; k++, entry++) {
    model->M_colind[entry] = model->D_colind[full + k];
    model->mapM2M[entry] = model->dof_Madr[dof] + depth - k;  // that layout starts at the diagonal
    model->mapD2M[entry] = full + k;
    model->mapM2D[full + k] = entry;
  }
  for (int k = depth + 1; !simple && k < model->D_rownnz[dof]; k++) {
    model->mapM2D[full + k] = model->M_rowadr[dof + k - depth] + depth;
  }
}

bool mdl_derive_dof_columns(mdl_model *model) {
  if (!mdl_model_allocate(model)) {
    return false;
  }
  for (int dof = 0; dof < model->nv; dof++) {
    fill_dof_row(model, dof);
  }
  int next_dof = 0;
  for (int body = 0; model->nv && body < model->nbody; body++) {
    fill_row(model->B_colind + model->B_rowadr[body], model->B_rownnz[body], model,
             mdl_last_dof(model, model->body_parentid[body]), next_dof);
    next_dof += model->body_dofnum[body];
  }
  return true;
}
