// Which trees may fall asleep.
#include "base/rules.h"
#include "derive/flex/forces.h"
#include "derive/steps.h"

static bool take_authored_policies(mdl_derivation *work) {
  mdl_model *model = work->model;
  const int *policies = work->settings->body_sleep;
  bool ok = true;
  for (int body = 1; policies && body < model->nbody; body++) {
    const int tree = model->body_treeid[body];
    if (policies[body] == MDL_SLEEP_AUTO) {
      continue;
    }
    if (tree >= 0 && model->tree_bodyadr[tree] == body) {
      model->tree_sleep_policy[tree] = policies[body];
      continue;
    }
    mdl_diags *diags = work->context->diags;
    ok = mdl_report(diags, MDL_E_BAD_TREE, mdl_derivation_loc(work, MDL_OBJ_BODY, body, "sleep"),
                    tree < 0 ? "a body that cannot move has no use for a sleep policy"
                             : "a sleep policy belongs on the first moving body of a tree");
    if (tree >= 0) {
      mdl_note_at(diags, mdl_derivation_loc(work, MDL_OBJ_BODY, model->tree_bodyadr[tree], NULL),
                  "the tree starts here");
    }
  }
  return ok;
}

static void keep_awake(mdl_model *model, int body) {
  const int tree = model->body_treeid[body];
  if (tree >= 0 && model->tree_sleep_policy[tree] == MDL_SLEEP_AUTO) {
    model->tree_sleep_policy[tree] = MDL_SLEEP_AUTO_NEVER;
  }
}

static void keep_path_awake(mdl_model *model, int tendon) {
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    keep_awake(model, mdl_wrap_body(model, model->tendon_adr[tendon] + i));
  }
}

static void keep_driven_awake(mdl_model *model, int actuator) {
  const int other_site = mdl_actuator_reference(model, actuator);
  keep_awake(model, mdl_actuator_body(model, actuator));
  if (model->actuator_trntype[actuator] == MDL_TRN_TENDON) {
    keep_path_awake(model, mdl_actuator_target(model, actuator));
  } else if (other_site >= 0 && mdl_holds_in(model->release, MDL_RULE_BOTH_SITES_STAY_AWAKE)) {
    keep_awake(model, model->site_bodyid[other_site]);
  }
}

// The simulator can wake a tree through a tendon only if that joins two trees, by a constraint.
static bool forbids_sleep(const mdl_model *model, int tendon) {
  const bool passive_force =
      model->tendon_stiffness[tendon] != 0 || model->tendon_damping[tendon] != 0 ||
      !mdl_all_zero(MDL_AT(model->tendon_stiffnesspoly, MDL_POLY_WIDTH, tendon), MDL_POLY_WIDTH) ||
      !mdl_all_zero(MDL_AT(model->tendon_dampingpoly, MDL_POLY_WIDTH, tendon), MDL_POLY_WIDTH) ||
      model->tendon_actuatorid[tendon] != -1;
  return model->tendon_treenum[tendon] > (passive_force ? 1 : 2);
}

static bool check_path_is_awake(mdl_derivation *work, int tendon) {
  mdl_model *model = work->model;
  bool ok = true;
  for (int i = 0; i < model->tendon_num[tendon]; i++) {
    const int tree = model->body_treeid[mdl_wrap_body(model, model->tendon_adr[tendon] + i)];
    if (tree < 0 || (model->tree_sleep_policy[tree] != MDL_SLEEP_ALLOWED &&
                     model->tree_sleep_policy[tree] != MDL_SLEEP_INIT)) {
      continue;
    }
    mdl_diags *diags = work->context->diags;
    ok = mdl_report(diags, MDL_E_CONFLICT,
                    mdl_derivation_loc(work, MDL_OBJ_BODY, model->tree_bodyadr[tree], "sleep"),
                    "this tree cannot sleep, as %s",
                    model->tendon_treenum[tendon] > 2
                        ? "a tendon joins it to several others"
                        : "a tendon with stiffness or damping joins it to another");
    mdl_note_at(diags, mdl_derivation_loc(work, MDL_OBJ_TENDON, tendon, NULL),
                "the tendon is here");
    model->tree_sleep_policy[tree] = MDL_SLEEP_NEVER;  // one report is enough
  }
  return ok;
}

static void keep_flex_awake(mdl_model *model, int flex) {
  for (int i = 0; i < mdl_flex_body_count(model, flex); i++) {
    keep_awake(model, mdl_flex_body(model, flex, i));
  }
}

// The trees of a flex must be joined, so that they wake each other.
static bool flex_can_sleep(const mdl_model *model, int flex) {
  return model->flex_edgeequality[flex] ||
         (mdl_holds_in(model->release, MDL_RULE_ELASTIC_FLEX_SLEEPS) &&
          (mdl_flex_is_elastic(model, flex) || mdl_flex_has_passive_contact(model, flex)));
}

bool mdl_derive_sleep(mdl_derivation *work) {
  mdl_model *model = work->model;
  bool ok = take_authored_policies(work);
  for (int actuator = 0; actuator < model->nactuator; actuator++) {
    keep_driven_awake(model, actuator);
  }
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    if (forbids_sleep(model, tendon)) {
      keep_path_awake(model, tendon);
      ok = check_path_is_awake(work, tendon) && ok;
    }
  }
  for (int flex = 0; flex < model->nflex; flex++) {
    if (!flex_can_sleep(model, flex)) {
      keep_flex_awake(model, flex);
    }
  }
  for (int tree = 0; tree < model->ntree; tree++) {
    if (model->tree_sleep_policy[tree] == MDL_SLEEP_AUTO) {
      model->tree_sleep_policy[tree] = MDL_SLEEP_AUTO_ALLOWED;
    }
  }
  return ok;
}
