// How bodies and dofs hang together, and the masses of subtrees.
#include "base/rules.h"
#include "derive/steps.h"
#include "model/rows.h"

static void link_dofs(mdl_model *model, int body) {
  const int joints = model->body_jntnum[body];
  int previous = mdl_last_dof(model, model->body_parentid[body]);
  if (joints && previous < 0) {
    model->ntree++;
  }
  model->body_dofadr[body] = joints ? model->jnt_dofadr[model->body_jntadr[body]] : -1;
  for (int i = 0; i < joints; i++) {
    const int joint = model->body_jntadr[body] + i;
    for (int k = 0; k < mdl_joint_dof_count(model, joint); k++) {
      const int dof = model->jnt_dofadr[joint] + k;
      model->dof_bodyid[dof] = body;
      model->dof_jntid[dof] = joint;
      model->dof_parentid[dof] = previous;
      model->dof_treeid[dof] = (int)model->ntree - 1;
      model->body_dofnum[body]++;
      previous = dof;
    }
  }
}

static void link_body(mdl_model *model, int body) {
  const int parent = model->body_parentid[body];
  const bool moves =
      model->body_jntnum[body] ||
      (model->body_mocapid[body] >= 0 && mdl_holds_in(model->release, MDL_RULE_MOCAP_WELD_GROUP));
  model->body_rootid[body] = parent ? model->body_rootid[parent] : body;
  model->body_weldid[body] = moves ? body : model->body_weldid[parent];
  link_dofs(model, body);
  const int last = mdl_last_dof(model, body);
  model->body_treeid[body] = last < 0 ? -1 : model->dof_treeid[last];
}

bool mdl_derive_trees(mdl_model *model) {
  for (int body = 0; body < model->nbody; body++) {
    link_body(model, body);
  }
  if (!mdl_model_allocate(model)) {
    return false;
  }
  mdl_index_trees(model);
  return true;
}

static void scale_masses(mdl_model *model, double total_mass) {
  double present = 0;
  for (int body = 1; body < model->nbody; body++) {
    present += model->body_mass[body];
  }
  const double scale = fmax(total_mass / fmax(present, MDL_MINVAL), MDL_MINVAL);
  for (int body = 1; body < model->nbody; body++) {
    double *inertia = MDL_AT(model->body_inertia, 3, body);
    mdl_scale3(inertia, inertia, scale);
    model->body_mass[body] *= scale;
  }
}

void mdl_derive_masses(mdl_model *model, double total_mass) {
  if (total_mass > 0) {
    scale_masses(model, total_mass);
  }
  memcpy(model->body_subtreemass, model->body_mass, (size_t)model->nbody * sizeof(double));
  for (int body = (int)model->nbody - 1; body > 0; body--) {
    model->body_subtreemass[model->body_parentid[body]] += model->body_subtreemass[body];
  }
}
