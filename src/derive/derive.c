// Runs the steps of the derivation.
#include "derive/derive.h"

#include <inttypes.h>

#include "derive/steps.h"

mdl_loc mdl_locate(const mdl_locator *locator, int type, int id, const char *attribute) {
  return locator->find ? locator->find(locator->user, type, id, attribute) : (mdl_loc){0};
}

mdl_loc mdl_derivation_loc(const mdl_derivation *work, int type, int id, const char *attribute) {
  return mdl_locate(&work->settings->locator, type, id, attribute);
}

bool mdl_derivation_fits(const mdl_derivation *work, int64_t count, const char *what) {
  return count <= INT32_MAX ||
         mdl_report(work->context->diags, MDL_E_BAD_TREE,
                    mdl_derivation_loc(work, MDL_OBJ_BODY, 0, NULL),
                    "%s would have more than the %" PRId32 " entries that a binary can hold", what,
                    INT32_MAX);
}

static bool derive_structure(mdl_derivation *work) {
  mdl_model *model = work->model;
  if (!mdl_derive_trees(model)) {
    return false;
  }
  mdl_derive_shortcuts(model);
  mdl_derive_masses(model, work->settings->total_mass);
  return mdl_derive_dof_rows(work) && mdl_row_init(&work->row, &work->arena, model);
}

static bool derive_all(mdl_derivation *work) {
  if (!derive_structure(work) || !mdl_derive_dof_columns(work->model) ||
      !mdl_derive_tendon_patterns(work)) {
    return false;
  }
  mdl_derive_summaries(work->model);
  bool ok = mdl_derive_arena_size(work);
  ok = mdl_derive_sleep(work) && ok;
  ok = mdl_derive_flex_patterns(work) && ok;
  ok = mdl_derive_flex_integrator(work) && ok;
  if (!mdl_derive_inertia(work) || !mdl_derive_bending_factor(work) || !ok ||
      !mdl_derive_flex_order(work)) {
    return false;
  }
  mdl_derive_body_weights(work);
  mdl_derive_tendons(work);
  mdl_derive_flex_edges(work);
  if (!mdl_derive_actuators(work) || !mdl_derive_references(work) || !mdl_derive_statistics(work)) {
    return false;
  }
  mdl_derive_spring_lengths(work);
  return true;
}

static bool derive_weights(mdl_derivation *work) {
  if (!derive_structure(work) || !mdl_derive_inertia(work)) {
    return false;
  }
  mdl_derive_body_weights(work);
  return true;
}

static bool run(bool (*steps)(mdl_derivation *), const mdl_context *context, mdl_model *model,
                const mdl_derive_settings *settings) {
  mdl_derivation work = {
      .context = context, .model = model, .settings = settings, .arena.heap = context->heap};
  const bool ok = steps(&work);
  mdl_arena_free(&work.arena);
  return ok;
}

bool mdl_derive(const mdl_context *context, mdl_model *model, const mdl_derive_settings *settings) {
  return run(derive_all, context, model, settings);
}

bool mdl_derive_dof_weights(const mdl_context *context, mdl_model *model,
                            const mdl_derive_settings *settings) {
  return run(derive_weights, context, model, settings);
}
