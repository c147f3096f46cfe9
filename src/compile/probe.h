// All that lowering may ask the compiler. Each function needs an indexed spec.
#ifndef MDL_COMPILE_PROBE_H
#define MDL_COMPILE_PROBE_H

#include "asset/mesh/mesh.h"
#include "asset/skin.h"
#include "compile/tree/mass_properties.h"
#include "model/model.h"
#include "spec/spec.h"

// A model that has only its bodies, joints, tendons and actuators. It reports nothing. If it is
// NULL because of a mistake, compiling the spec finds that mistake again.
mdl_model *mdl_probe_rest_state(const mdl_context *context, const mdl_spec *spec);

// The same, with everything that is derived, such as the lengths at which tendons rest.
mdl_model *mdl_probe_constants(const mdl_context *context, const mdl_spec *spec);

// Fill `weights`, by each joint's index, with the mean dof_invweight0 of its dofs. It reports
// nothing. If it fails on a mistake, compiling the spec finds that mistake again.
bool mdl_probe_joint_weights(const mdl_context *context, const mdl_spec *spec, double *weights);

typedef struct mdl_fit {
  mdl_geom *geom;  // a primitive
  const mdl_mesh *mesh;
} mdl_fit;

// Give each geom, in the order of the spec, the size and pose that fit its mesh. If the mesh has a
// mistake, that is reported and the geom is marked broken. False only when memory is refused.
bool mdl_probe_fits(const mdl_context *context, const mdl_spec *spec, const mdl_fit *fits,
                    size_t count);

// Hand the measured mesh to `take`, and return what that does; false if the mesh has a mistake,
// which is reported. For this, the spec need not be indexed.
bool mdl_probe_mesh(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh,
                    bool (*take)(void *user, const mdl_mesh_geometry *geometry), void *user);

// Read a skin's file or attributes into `arena`. It reports nothing. If it fails on a mistake,
// compiling the spec finds that mistake again. The spec need not be indexed.
bool mdl_probe_skin(const mdl_context *context, const mdl_spec *spec, const mdl_skin *skin,
                    mdl_arena *arena, mdl_skin_data *data);

// Report that `sum`, which includes the fused `body`, is not positive definite.
void mdl_report_weak_fusion(const mdl_context *context, const mdl_body *body,
                            const mdl_mass_properties *sum);

typedef struct mdl_inertia_probe {
  const mdl_settings *settings;  // those of the file that the body came from
  mdl_mass_properties inertial;
  bool known;    // no mistake hides it
  bool differs;  // from what the spec's own settings give
} mdl_inertia_probe;

// Compute the inertia of each body but the world, by its index, and report the mistakes found.
bool mdl_probe_inertias(const mdl_context *context, const mdl_spec *spec,
                        mdl_inertia_probe *bodies);

// Report the ranges of a joint, tendon or actuator that the spec's autolimits does not allow.
void mdl_probe_limits(const mdl_context *context, const mdl_spec *spec, const mdl_element *element);

// Whether a plugin generates the mesh, which may be NULL, and the registry lacks that shape.
bool mdl_shape_is_missing(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh);

// Report at `element` that something needs such a shape. `need` reads as "compiling".
void mdl_report_missing_shape(const mdl_context *context, const mdl_spec *spec,
                              const mdl_element *element, const mdl_mesh *mesh, const char *need);

#endif
