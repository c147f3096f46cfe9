// The dofs and trees that each tendon touches, and the room that actuators' moment arms need.
#include "base/rules.h"
#include "derive/steps.h"

// The row lists the roots of trees in the order in which the path reaches them.
static void list_trees(mdl_model *model, int tendon, const mdl_row *path) {
  int *trees = MDL_AT(model->tendon_treeid, 2, tendon);
  trees[0] = -1;
  trees[1] = -1;
  int count = 0;
  for (int i = 0; i < path->count; i++) {
    const int dof = path->dofs[i];
    if (model->dof_parentid[dof] < 0 && count++ < 2) {
      trees[count - 1] = model->dof_treeid[dof];
    }
  }
  model->tendon_treenum[tendon] = count;
}

// How many dofs of a spatial tendon's path have no column. They lead from the root to the last dof
// that moves every body on it, so a row that holds the path lists them first.
static int unlisted_dofs(const mdl_model *model, int tendon) {
  if (!mdl_holds_in(model->release, MDL_RULE_TENDON_IGNORES_COMMON_DOFS)) {
    return 0;
  }
  const int start = model->tendon_adr[tendon];
  const int first = mdl_wrap_body(model, start + (model->wrap_type[start] == MDL_WRAP_PULLEY));
  int shared = mdl_chain_length(model, mdl_last_dof(model, first));
  for (int i = 1; i < model->tendon_num[tendon]; i++) {
    const int wrap = model->tendon_adr[tendon] + i;
    if (model->wrap_type[wrap] != MDL_WRAP_PULLEY) {
      const int common = mdl_common_dof(model, first, mdl_wrap_body(model, wrap));
      shared = mdl_chain_length(model, common) < shared ? mdl_chain_length(model, common) : shared;
    }
  }
  return shared;
}

// A fixed tendon has a column for each joint that it lists, even for one listed twice.
static bool fill_columns(mdl_model *model, int tendon, mdl_row *row) {
  if (!mdl_tendon_is_fixed(model, tendon)) {
    mdl_row_clear(row);
    mdl_row_hold_tendon(row, tendon);
    mdl_row listed = *row;
    listed.count = model->ten_J_rownnz[tendon];
    listed.dofs += row->count - listed.count;
    return mdl_row_columns(&listed, model->ten_J_colind, model->ten_J_rowadr[tendon]);
  }
  int *columns = model->ten_J_colind + model->ten_J_rowadr[tendon];
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    columns[i] = model->jnt_dofadr[model->wrap_objid[model->tendon_adr[tendon] + i]];
  }
  return mdl_sort_columns(row->heap, columns, model->tendon_num[tendon]);
}

// The dofs that move either site, with or without those that move both.
static int64_t dofs_between_sites(const mdl_model *model, int actuator, bool with_common) {
  const int reference = mdl_actuator_reference(model, actuator);
  const int first = mdl_actuator_body(model, actuator);
  const int second = reference < 0 ? 0 : model->site_bodyid[reference];
  const int64_t common = mdl_chain_length(model, mdl_common_dof(model, first, second));
  return (int64_t)mdl_chain_length(model, mdl_last_dof(model, first)) +
         mdl_chain_length(model, mdl_last_dof(model, second)) - (with_common ? 1 : 2) * common;
}

static int64_t moment_entries(const mdl_model *model, int actuator) {
  const int target = mdl_actuator_target(model, actuator);
  if (!mdl_holds_in(model->release, MDL_RULE_SPARSE_MOMENT_SIZES) &&
      !mdl_actuator_drives_joint(model, actuator)) {
    return model->nv;
  }
  switch (model->actuator_trntype[actuator]) {
    case MDL_TRN_SLIDERCRANK:
      return dofs_between_sites(model, actuator, true);
    case MDL_TRN_TENDON:
      return model->ten_J_rownnz[target];
    case MDL_TRN_SITE:
      return dofs_between_sites(model, actuator, false);
    case MDL_TRN_BODY:
      return model->nv;
    case MDL_TRN_SO3:
      return 3 * (mdl_actuator_reference(model, actuator) < 0 ? 1 : model->nv);
    default:
      return mdl_joint_dof_count(model, target);
  }
}

bool mdl_derive_tendon_patterns(mdl_derivation *work) {
  mdl_model *model = work->model;
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    mdl_row_clear(&work->row);
    mdl_row_hold_tendon(&work->row, tendon);
    list_trees(model, tendon, &work->row);
    model->ten_J_rowadr[tendon] = (int)model->nJten;
    model->ten_J_rownnz[tendon] = mdl_tendon_is_fixed(model, tendon)
                                      ? model->tendon_num[tendon]
                                      : work->row.count - unlisted_dofs(model, tendon);
    model->nJten += model->ten_J_rownnz[tendon];
    if (!mdl_derivation_fits(work, model->nJten, "the Jacobian of the tendons")) {
      return false;
    }
  }
  for (int actuator = 0; actuator < model->nactuator; actuator++) {
    model->nJmom += moment_entries(model, actuator);
  }
  if (!mdl_derivation_fits(work, model->nJmom, "the moment arms of the actuators") ||
      !mdl_model_allocate(model)) {
    return false;
  }
  bool ok = true;
  for (int tendon = 0; ok && tendon < model->ntendon; tendon++) {
    ok = fill_columns(model, tendon, &work->row);
  }
  return ok;
}
