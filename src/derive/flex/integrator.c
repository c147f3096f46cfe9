// Refuses flexes that MuJoCo cannot step with the model's options.
#include "base/rules.h"
#include "derive/flex/edges.h"
#include "derive/flex/forces.h"
#include "model/flags.h"

typedef struct obstacle {
  const char *what;  // NULL for none
  const char *advice;
} obstacle;

static obstacle without_discrete(const mdl_model *model, int flex) {
  const int integrator = model->opt.integrator;
  if (mdl_flex_has_passive_contact(model, flex)) {
    return (obstacle){"passive contacts need the discrete integrator",
                      "use <option integrator=\"discrete\"/>"};
  }
  if ((integrator == MDL_INTEGRATOR_IMPLICIT || integrator == MDL_INTEGRATOR_IMPLICITFAST) &&
      mdl_flex_is_elastic(model, flex) &&
      (model->flex_dim[flex] > 1 || mdl_holds_in(model->release, MDL_RULE_ROD_NEEDS_DISCRETE))) {
    return (obstacle){"the integrators implicit and implicitfast cannot step an elastic flex",
                      "use <option integrator=\"discrete\"/>"};
  }
  return (obstacle){0};
}

// Older releases assemble the matrix of Newton's method only for points that slide by themselves.
static bool suits_newton(const mdl_model *model, int flex) {
  if (!mdl_holds_in(model->release, MDL_RULE_FLEX_NEWTON_NEEDS_SLIDERS)) {
    return true;
  }
  if (!model->flex_interp[flex]) {
    return !mdl_holds_in(model->release, MDL_RULE_FLEX_PINS_ANYWHERE) ||
           mdl_flex_slides_freely(model, flex);
  }
  for (int i = 0; i < model->flex_nodenum[flex]; i++) {
    const int body = mdl_flex_body(model, flex, i);
    const bool slides =
        model->body_simple[body] == MDL_SIMPLE_SLIDER && model->body_dofnum[body] == 3;
    if (!slides && mdl_last_dof(model, body) >= 0) {
      return model->flex_stiffnessadr[flex] < 0 ||
             model->flex_edgeequality[flex] == MDL_FLEX_EQUALITY_STRAIN;
    }
  }
  return true;
}

// IPC sweeps the vertices of a sheet along straight lines, in frames that stand still.
static obstacle with_ipc(const mdl_model *model, int flex) {
  for (int i = 0; i < model->flex_vertnum[flex]; i++) {
    const int body = mdl_flex_body(model, flex, i);
    for (int dof = mdl_last_dof(model, body); dof >= 0; dof = model->dof_parentid[dof]) {
      if (model->jnt_type[model->dof_jntid[dof]] != MDL_JOINT_SLIDE) {
        return (obstacle){"with 'ipc', a sheet cannot hang from a joint that turns",
                          "pin it to a body that is static or only slides"};
      }
    }
    if (model->body_dofnum[body] == 3 && mdl_last_dof(model, model->body_parentid[body]) >= 0) {
      return (obstacle){"with 'ipc', the free vertices of a sheet cannot hang from a moving body",
                        "put the flex in a static body, or pin all its vertices"};
    }
  }
  return (obstacle){0};
}

static obstacle with_discrete(const mdl_model *model, int flex) {
  const bool elastic = mdl_flex_is_elastic(model, flex);
  const bool implicit = elastic || mdl_flex_has_passive_contact(model, flex);
  if (mdl_holds_in(model->release, MDL_RULE_DISCRETE_LACKS_EDGE_SPRINGS) &&
      !model->flex_rigid[flex] &&
      (model->flex_edgestiffness[flex] > 0 || model->flex_edgedamping[flex] > 0)) {
    return (obstacle){"the discrete integrator cannot step the stiffness or damping of edges",
                      "use <elasticity>, or an equality on the edges"};
  }
  if (implicit && (model->opt.solver == MDL_SOLVER_PGS || model->opt.noslip_iterations > 0)) {
    return (obstacle){"the discrete integrator cannot step this flex with PGS or noslip",
                      "use the solver Newton or CG, without 'noslip_iterations'"};
  }
  if (elastic && model->opt.solver == MDL_SOLVER_NEWTON && !suits_newton(model, flex)) {
    return (obstacle){
        "Newton's solver cannot step an elastic flex that hangs from other joints "
        "than three sliders for each point",
        "use <option solver=\"CG\"/>"};
  }
  if (model->flex_dim[flex] == 2 && !model->flex_interp[flex] && mdl_model_has_flag(model, "ipc")) {
    return with_ipc(model, flex);
  }
  return (obstacle){0};
}

static obstacle find_obstacle(const mdl_model *model, int flex) {
  if (model->flex_rigid[flex] && mdl_flex_has_edge_forces(model, flex) &&
      mdl_last_dof(model, mdl_flex_body(model, flex, 0)) >= 0 &&
      mdl_holds_in(model->release, MDL_RULE_RIGID_FLEX_DAMPING_FAILS)) {
    return (obstacle){"MuJoCo fails on a rigid flex that has damping or edge stiffness and moves",
                      "delete them: they have no effect on a rigid flex"};
  }
  return (model->opt.integrator == MDL_INTEGRATOR_DISCRETE ? with_discrete : without_discrete)(
      model, flex);
}

bool mdl_derive_flex_integrator(mdl_derivation *work) {
  const mdl_model *model = work->model;
  bool ok = true;
  for (int flex = 0;
       mdl_holds_in(model->release, MDL_RULE_FLEX_NEEDS_DISCRETE) && flex < model->nflex; flex++) {
    const obstacle found = find_obstacle(model, flex);
    if (found.what) {
      ok = mdl_report(work->context->diags, MDL_E_CONFLICT,
                      mdl_derivation_loc(work, MDL_OBJ_FLEX, flex, NULL), "%s", found.what);
      mdl_hint(work->context->diags, "%s", found.advice);
    }
  }
  return ok;
}
