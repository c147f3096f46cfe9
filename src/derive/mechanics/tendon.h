// The length of a tendon, and its gradient.
#ifndef MDL_DERIVE_MECHANICS_TENDON_H
#define MDL_DERIVE_MECHANICS_TENDON_H

#include "derive/mechanics/row.h"

// Receives a straight part of a path, and the share of its length that counts after pulleys.
typedef void mdl_span_visitor(void *user, const mdl_body_span *span, double share);

// The length of a spatial tendon. `visit` may be NULL.
double mdl_tendon_trace(const mdl_kinematics *kinematics, int tendon, mdl_span_visitor *visit,
                        void *user);

// The length of any tendon. `scale` times its gradient is added to `row`, unless that is NULL.
double mdl_tendon_length(const mdl_kinematics *kinematics, int tendon, mdl_row *row, double scale);

// The `angle` of rope that a drum has on it in the present pose, given that its wrap_prm is about
// so many turns. False if its hinge is not parallel to its axis.
bool mdl_wind_drum(const mdl_kinematics *kinematics, int wrap, double *angle);

// What keeps the geom at `wrap` from lying in a chain with `other`, its neighbour on the path, in
// the present pose; or NULL.
const char *mdl_chain_problem(const mdl_kinematics *kinematics, int wrap, int other);

#endif
