// Checks of forecast sizes.
#include "spec/capacity.h"

#include <inttypes.h>

enum {
  // A max_asset_size that is meant for small meshes must not refuse ordinary names.
  NAME_BYTES_ALWAYS_ALLOWED = 16 << 20,
  BYTES_PER_FLEX_POINT = 52,   // two positions and a body
  BYTES_PER_FLEX_CORNER = 28,  // its indices, and its share of the edges
};

bool mdl_bodies_fit(const mdl_context *context, mdl_loc loc, double count) {
  return count <= MDL_MAX_BODIES_AND_FLEXES ||
         mdl_report(context->diags, MDL_E_BAD_TREE, loc,
                    "this makes at least %" PRIu64 " bodies, and MuJoCo takes at most %d",
                    mdl_amount(count), MDL_MAX_BODIES_AND_FLEXES);
}

bool mdl_name_bytes_fit(const mdl_context *context, mdl_loc loc, double bytes) {
  return bytes <= NAME_BYTES_ALWAYS_ALLOWED ||
         mdl_within_limit(context, loc, mdl_amount(bytes), "bytes of names",
                          context->options->max_asset_size, "max_asset_size");
}

double mdl_flex_bytes(double points, double element_corners) {
  return BYTES_PER_FLEX_POINT * points + BYTES_PER_FLEX_CORNER * element_corners;
}
