// The order of the lowering passes.
#include "lower/lower.h"

#include "lower/passes.h"

typedef bool lowering_pass(const mdl_context *context, mdl_spec *spec);

// clang-format off
static lowering_pass *const passes[] = {
    mdl_lower_assets,
    mdl_lower_poses,
    mdl_lower_macros,
    mdl_lower_frames,
    mdl_lower_order,
    mdl_spec_index,
    mdl_lower_plugins,
    mdl_lower_fits,
    mdl_lower_inherited_ranges,
    mdl_lower_springdampers,
    mdl_lower_classes,
};
// clang-format on

bool mdl_lower(const mdl_context *context, mdl_spec *spec) {
  for (size_t i = 0; i < MDL_COUNT_OF(passes); i++) {
    if (!passes[i](context, spec)) {
      return false;
    }
  }
  return true;
}
