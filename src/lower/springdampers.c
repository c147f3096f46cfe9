// Turning a joint's springdamper into stiffness and damping.
#include "base/linalg.h"
#include "base/rotation.h"
#include "compile/probe.h"
#include "lower/passes.h"

// Leaves the directive only on the joints where it asks for something.
static bool screen(const mdl_context *context, mdl_joint *joint) {
  const double *wanted = joint->springdamper;
  if (wanted && wanted[0] > 0 && wanted[1] > 0) {
    return true;
  }
  if (wanted && !mdl_all_zero(wanted, 2)) {
    mdl_report_at(context, &joint->base, &joint->springdamper, MDL_E_BAD_VALUE,
                  "both values of 'springdamper' must be positive");
  }
  joint->springdamper = NULL;
  return false;
}

// The spring and damper that give the joint's inertia this time constant and damping ratio.
static void bake(mdl_joint *joint, double inverse_inertia) {
  const double time = joint->springdamper[0];
  const double ratio = joint->springdamper[1];
  const double inertia = 1 / fmax(MDL_MINVAL, inverse_inertia);
  joint->stiffness[0] = inertia / fmax(MDL_MINVAL, time * time * ratio * ratio);
  joint->damping[0] = 2 * inertia / fmax(MDL_MINVAL, time);
  mdl_flush_to_zero(joint->stiffness, 1);
  mdl_flush_to_zero(joint->damping, 1);
}

bool mdl_lower_springdampers(const mdl_context *context, mdl_spec *spec) {
  const size_t count = mdl_spec_count(spec, MDL_OBJ_JOINT);
  bool any = false;
  for (size_t i = 0; i < count; i++) {
    any |= screen(context, mdl_spec_at(spec, MDL_OBJ_JOINT, i));
  }
  if (!any) {
    return true;
  }
  double *weights = mdl_heap_array(context->heap, count, sizeof *weights);
  const bool probed = weights && mdl_probe_joint_weights(context, spec, weights);
  for (size_t i = 0; i < count; i++) {
    mdl_joint *joint = mdl_spec_at(spec, MDL_OBJ_JOINT, i);
    if (probed && joint->springdamper) {
      bake(joint, weights[i]);
    }
    joint->springdamper = NULL;
  }
  mdl_heap_free(context->heap, weights);
  return !context->heap->fault;
}
