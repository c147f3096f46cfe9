// The mistakes that a <composite> can have.
#include <string.h>

#include "base/linalg.h"
#include "lower/composite/composite.h"
#include "spec/geom.h"
#include "spec/report.h"
#include "spec/value.h"

static const char cable_plugin[] = "mujoco.elasticity.cable";

static size_t count_points(const mdl_context *context, const mdl_composite *composite) {
  const mdl_element *element = &composite->base;
  const int32_t *count = composite->count;
  const bool listed = composite->vertex.count > 0;
  const size_t points = listed ? composite->vertex.count / 3 : (size_t)count[0];
  if (count[0] < 1 || count[1] < 1 || count[2] < 1) {
    mdl_report_at(context, element, count, MDL_E_BAD_VALUE, "each 'count' must be positive");
  } else if (listed && count[0] > 1) {
    mdl_report_at(context, element, count, MDL_E_CONFLICT, "give 'vertex' or 'count', not both");
  } else if ((!listed && count[1] > 1) || count[2] > 1) {
    mdl_report_at(context, element, count, MDL_E_BAD_VALUE,
                  "a cable has one dimension, so only its first 'count' can exceed 1");
  } else if (points < 2) {
    mdl_report_at(context, element, listed ? (const void *)&composite->vertex : count,
                  MDL_E_BAD_VALUE, "a cable needs at least two points, from 'count' or 'vertex'");
  } else if (!listed && mdl_dot3(composite->size, composite->size) < MDL_MINVAL) {
    mdl_report_at(context, element, composite->size, MDL_E_BAD_VALUE,
                  "a cable without 'vertex' needs a 'size'");
  } else {
    return points;
  }
  return 0;
}

static bool check_geom(const mdl_context *context, const mdl_element *composite) {
  const mdl_geom *geom = (mdl_geom *)mdl_seek_tag(composite->first_child, MDL_TAG_COMPOSITE_GEOM);
  if (!geom) {
    return MDL_FAIL(context, composite, NULL, MDL_E_MISSING,
                    "a cable needs a <geom> of the type capsule, cylinder or box");
  }
  return geom->type == MDL_GEOM_CAPSULE || geom->type == MDL_GEOM_CYLINDER ||
         geom->type == MDL_GEOM_BOX ||
         MDL_FAIL(context, &geom->base, &geom->type, MDL_E_BAD_VALUE,
                  "the geom of a cable must be a capsule, cylinder or box");
}

static bool check_linear(const mdl_context *context, const mdl_joint *joint, const double *terms) {
  return mdl_all_zero(terms + 1, 2) || MDL_FAIL(context, &joint->base, terms, MDL_E_WRONG_COUNT,
                                                "on the joint of a cable, '%s' has one value",
                                                mdl_element_row(&joint->base, terms)->name);
}

static bool check_joint(const mdl_context *context, const mdl_element *composite) {
  const mdl_joint *joint =
      (mdl_joint *)mdl_seek_tag(composite->first_child, MDL_TAG_COMPOSITE_JOINT);
  if (!joint) {
    return true;
  }
  const mdl_element *second = mdl_seek_tag(joint->base.next, MDL_TAG_COMPOSITE_JOINT);
  bool ok = !second ||
            MDL_FAIL(context, second, NULL, MDL_E_REPEATED_ELEMENT, "a cable has only one <joint>");
  ok &= check_linear(context, joint, joint->stiffness);
  ok &= check_linear(context, joint, joint->damping);
  if (mdl_given(&joint->base, &joint->type) && joint->type != MDL_JOINT_BALL) {
    mdl_report_at(context, &joint->base, &joint->type, MDL_W_SURPRISE,
                  "the joints of a cable are balls, whatever 'type' says");
  }
  return ok;
}

static bool check_skin(const mdl_context *context, const mdl_element *composite) {
  const mdl_composite_skin *skin =
      (mdl_composite_skin *)mdl_seek_tag(composite->first_child, MDL_TAG_COMPOSITE_SKIN);
  const mdl_geom *geom = (mdl_geom *)mdl_seek_tag(composite->first_child, MDL_TAG_COMPOSITE_GEOM);
  if (skin && geom && geom->type != MDL_GEOM_BOX) {
    mdl_report_at(context, &skin->base, NULL, MDL_W_DROPPED, "only a cable of boxes has a skin");
  } else if (skin && skin->inflate != 0) {
    mdl_report_at(context, &skin->base, &skin->inflate, MDL_W_SURPRISE,
                  "MuJoCo inflates the skin of a cable by the thickness of its boxes instead");
  }
  return !skin || (skin->group >= 0 && skin->group < MDL_GROUP_COUNT) ||
         MDL_FAIL(context, &skin->base, &skin->group, MDL_E_BAD_VALUE,
                  "the group of a skin must be from 0 to %d", MDL_GROUP_COUNT - 1);
}

static bool check_plugin(const mdl_context *context, const mdl_element *composite) {
  const mdl_plugin_use *use =
      (mdl_plugin_use *)mdl_seek_tag(composite->first_child, MDL_TAG_PLUGIN);
  const mdl_element *second = use ? mdl_seek_tag(use->base.next, MDL_TAG_PLUGIN) : NULL;
  if (second) {
    mdl_report_at(context, second, NULL, MDL_W_DROPPED, "only the first plugin of a cable counts");
  }
  return !use || mdl_text_equal(use->plugin, cable_plugin) ||
         MDL_FAIL(context, &use->base, &use->plugin, MDL_E_PLUGIN,
                  "the plugin of a cable must have plugin=\"%s\"", cable_plugin);
}

static void check_initial(const mdl_context *context, const mdl_composite *composite) {
  const char *word = composite->initial;
  if (word && strcmp(word, "ball") != 0 && strcmp(word, "free") != 0 && strcmp(word, "none") != 0) {
    mdl_report_at(context, &composite->base, &composite->initial, MDL_W_SURPRISE,
                  "'%s' is not free, ball or none, and counts as ball", word);
  }
}

size_t mdl_check_composite(const mdl_context *context, const mdl_composite *composite) {
  const mdl_element *element = &composite->base;
  const size_t points = count_points(context, composite);
  check_initial(context, composite);
  bool ok = check_geom(context, element);
  ok &= check_joint(context, element);
  ok &= check_skin(context, element);
  ok &= check_plugin(context, element);
  return ok ? points : 0;
}
