// Moving elements as a frame does.
#ifndef MDL_LOWER_FRAMES_H
#define MDL_LOWER_FRAMES_H

#include "compile/probe.h"
#include "spec/spec.h"

// Re-express an element that is given in `frame` in the frame's parent. An inertial does not move.
void mdl_move_by_frame(const mdl_frame *frame, mdl_element *element);

// As far as that can be told without reading its mesh.
bool mdl_geom_gives_mass(mdl_release release, const mdl_settings *settings, const mdl_geom *geom);

// A body that nothing gives inertia takes its pose before any frame, which is passed here, as its
// inertial frame. This and the next return false when memory is refused.
bool mdl_pin_inertial_frame(mdl_spec *spec, const mdl_settings *settings, mdl_element *body,
                            const double pos[3], const double quat[4]);

// Give the body an inertial with these properties, in place of any that it has.
bool mdl_state_inertia(mdl_spec *spec, mdl_element *body, const mdl_mass_properties *properties);

#endif
