// Checks the sizes of geoms and sites.
#include "base/number.h"
#include "compile/tree/tree.h"

typedef struct size_rule {
  const char *shape;
  const char *meanings[3];  // of the entries that must be positive
  const char *example;
} size_rule;

static const size_rule rules[MDL_GEOM_COUNT] = {
    [MDL_GEOM_PLANE] = {"a plane", {NULL, NULL, "grid spacing"}, "0 0 1"},
    [MDL_GEOM_SPHERE] = {"a sphere", {"radius"}, "0.1"},
    [MDL_GEOM_CAPSULE] = {"a capsule", {"radius", "half length"}, "0.05 0.2"},
    [MDL_GEOM_CYLINDER] = {"a cylinder", {"radius", "half length"}, "0.05 0.2"},
    [MDL_GEOM_ELLIPSOID] = {"an ellipsoid", {"x radius", "y radius", "z radius"}, "0.1 0.2 0.3"},
    [MDL_GEOM_BOX] = {"a box", {"x half size", "y half size", "z half size"}, "0.1 0.2 0.3"},
};

bool mdl_check_size(const mdl_compiler *c, const mdl_element *element, mdl_geom_type type,
                    const double size[3]) {
  const size_rule *rule = &rules[type];
  for (int i = 0; i < 3; i++) {
    if (rule->meanings[i] && size[i] <= 0) {
      if (mdl_report_at(c->context, element, size, MDL_E_BAD_VALUE,
                        "the %s of %s must be positive, but is %s", rule->meanings[i], rule->shape,
                        mdl_show(size[i]).text)) {
        mdl_hint(c->context->diags, "it is number %d of 'size', as in size=\"%s\"", i + 1,
                 rule->example);
      }
      return false;
    }
  }
  return true;
}
