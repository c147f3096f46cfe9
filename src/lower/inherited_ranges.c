// Turning an actuator's inheritrange into a range.
#include "base/rotation.h"
#include "lower/passes.h"
#include "spec/joint.h"

// Only a servo's control means what its target's coordinate does; others ignore inheritrange.
static bool is_servo(const mdl_actuator *actuator) {
  return actuator->biastype == MDL_BIAS_AFFINE &&
         (actuator->gaintype == MDL_GAIN_PID ||
          (actuator->gaintype == MDL_GAIN_FIXED && actuator->gainprm[0] == -actuator->biasprm[1]));
}

static double *setpoint_range(mdl_actuator *actuator) {
  switch (actuator->dyntype) {
    case MDL_DYN_NONE:
    case MDL_DYN_FILTEREXACT:
    case MDL_DYN_PID:
      return actuator->ctrlrange;
    case MDL_DYN_INTEGRATOR:
      return actuator->actrange;
    default:
      return NULL;
  }
}

static const double *target_range(const mdl_actuator *actuator, const mdl_element *target) {
  if (target->tag->kind == MDL_OBJ_TENDON) {
    return ((const mdl_tendon *)target)->range;
  }
  const mdl_joint *joint = actuator->joint ? (const mdl_joint *)target : NULL;
  return joint && mdl_joint_is_scalar(joint->type) ? joint->range : NULL;
}

static bool inherit(const mdl_context *context, const mdl_spec *spec, mdl_actuator *actuator) {
  const mdl_element *element = &actuator->base;
  const void *field = &actuator->inheritrange;
  const mdl_target named = mdl_element_target(element, MDL_ATTR_FIRST);
  const mdl_element *target = named.attr ? mdl_spec_find(spec, named.kind, *named.name) : NULL;
  if (!target || target->broken) {
    return !target;  // compiling reports a missing target
  }
  const bool by_joint = named.name == &actuator->joint;
  const double *from =
      by_joint || named.kind == MDL_OBJ_TENDON ? target_range(actuator, target) : NULL;
  double *to = setpoint_range(actuator);
  if (!to) {
    return MDL_FAIL(context, element, field, MDL_E_CONFLICT,
                    "'inheritrange' needs the dynamics of a position, intvelocity or pid actuator");
  }
  if (!from) {
    return MDL_FAIL(context, element, field, MDL_E_BAD_REFERENCE,
                    "'inheritrange' needs a hinge, a slide or a tendon as the target");
  }
  if (from[0] == from[1]) {
    return MDL_FAIL(context, element, field, MDL_E_BAD_REFERENCE, "%s has no range to inherit",
                    mdl_describe(target).text);
  }
  const double middle = 0.5 * (from[1] + from[0]);
  const double reach = 0.5 * (from[1] - from[0]) * actuator->inheritrange;
  to[0] = middle - reach;
  to[1] = middle + reach;
  mdl_flush_to_zero(to, 2);
  return true;
}

bool mdl_lower_inherited_ranges(const mdl_context *context, mdl_spec *spec) {
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_ACTUATOR); i++) {
    mdl_actuator *actuator = mdl_spec_at(spec, MDL_OBJ_ACTUATOR, i);
    if (actuator->inheritrange > 0 && is_servo(actuator) && !inherit(context, spec, actuator)) {
      actuator->base.broken = true;
    }
    actuator->inheritrange = 0;
  }
  return true;
}
