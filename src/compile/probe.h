// What lowering asks the compiler about composed models. Each needs an indexed spec.
#ifndef MDL_COMPILE_PROBE_H
#define MDL_COMPILE_PROBE_H

#include "compile/tree/mass_properties.h"
#include "model/model.h"
#include "spec/spec.h"

// A model that has only its bodies, joints, tendons and actuators. It reports nothing. If it is
// NULL because of a mistake, compiling the spec finds that mistake again.
mdl_model *mdl_probe_rest_state(const mdl_context *context, const mdl_spec *spec);

typedef struct mdl_inertia_probe {
  const mdl_settings *settings;  // by which the body is to be weighed
  mdl_mass_properties inertial;
  bool known;    // no mistake hides it
  bool differs;  // from what the spec's own settings give
} mdl_inertia_probe;

// Weigh each body but the world, by its index, and report the mistakes that this shows.
bool mdl_probe_inertias(const mdl_context *context, const mdl_spec *spec,
                        mdl_inertia_probe *bodies);

// Report the ranges of a joint, tendon or actuator that the spec's autolimits does not allow.
void mdl_probe_limits(const mdl_context *context, const mdl_spec *spec, const mdl_element *element);

#endif
