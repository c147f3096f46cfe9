// The order of the lowering passes.
#include "lower/lower.h"

#include "lower/passes.h"

// clang-format off
static bool run_passes(mdl_history *history, mdl_spec *spec) {
  const mdl_context *context = history->context;
  return mdl_lower_macros(history, spec) &&
         mdl_lower_scaled_contents(history, spec) &&
         mdl_lower_frames(history, spec) &&
         mdl_lower_order(context, spec) &&
         mdl_spec_index(context, spec) &&
         mdl_lower_scaled_referrers(history, spec) &&
         mdl_lower_plugins(context, spec) &&
         mdl_lower_fits(context, spec) &&
         mdl_lower_inherited_ranges(context, spec) &&
         mdl_lower_settings(history, spec) &&
         mdl_lower_static_bodies(history, spec) &&
         mdl_lower_keyframes(history, spec) &&
         mdl_lower_springdampers(context, spec) &&
         mdl_lower_classes(context, spec);
}
// clang-format on

bool mdl_lower(const mdl_context *context, mdl_spec *spec) {
  mdl_history history = {.context = context, .arena = {.heap = context->heap}};
  const bool ok = run_passes(&history, spec);
  mdl_arena_free(&history.arena);
  mdl_stage_ended(context, "lower");
  return ok;
}
