// The order of the rules.
#include "check/rules.h"

bool mdl_check_source(const mdl_context *context, const mdl_spec *spec, mdl_written_keys *written) {
  mdl_check_angles(context, spec);
  mdl_check_effects(context, spec);
  mdl_check_values(context, spec);
  mdl_check_shortcuts(context, spec);
  mdl_check_robot_root(context, spec);
  return mdl_check_settings(context, spec) && mdl_check_uses(context, spec) &&
         mdl_keep_written_keys(spec, written);
}

bool mdl_check_model(const mdl_checked *checked) {
  mdl_arena scratch = {.heap = checked->context->heap};
  mdl_check_masses(checked);
  mdl_check_keyframes(checked);
  const bool ok = mdl_check_joints(checked, &scratch) && mdl_check_stability(checked, &scratch) &&
                  mdl_check_contacts(checked, &scratch);
  mdl_arena_free(&scratch);
  return ok && !checked->context->heap->fault;
}
