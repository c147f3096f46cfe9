// The factors by which the frames around an element scale it.
#ifndef MDL_LOWER_SCALE_FACTORS_H
#define MDL_LOWER_SCALE_FACTORS_H

#include "spec/spec.h"

typedef struct mdl_factors {
  double map[9];  // of positions, in the coordinates of the frame or body that holds the element
  bool uniform;   // the map is `length` times the identity
  double length;  // of a length without a direction: the geometric mean over three axes
  double mass;
  // The same two as they count in a force. A frame with scaling="geometry" adds nothing to these.
  double force_length;
  double force_mass;
} mdl_factors;

extern const mdl_factors mdl_unscaled;

// What the coordinate of a joint, tendon or actuator is, and its factor, which for an angle is 1.
typedef struct mdl_travel {
  bool is_length;
  double factor;
} mdl_travel;

extern const mdl_travel mdl_angular;

// Those of the frame's contents, where `outer` is in the coordinates of those contents.
mdl_factors mdl_factors_inside(const mdl_factors *outer, const mdl_frame *frame);

// The same factors in the coordinates of something with this orientation.
mdl_factors mdl_factors_turned(const mdl_factors *factors, const double quat[4]);

// Their geometric mean, which has no directions.
mdl_factors mdl_factors_between(const mdl_factors *a, const mdl_factors *b);

static inline bool mdl_scales_forces(const mdl_factors *factors) {
  return factors->force_length != 1 || factors->force_mass != 1;
}

static inline bool mdl_scales(const mdl_factors *factors) {
  return !factors->uniform || factors->length != 1 || factors->mass != 1 ||
         mdl_scales_forces(factors);
}

void mdl_scale_vector(const mdl_factors *factors, double vector[3]);

// By how much a vector along `direction` grows.
double mdl_stretch_along(const mdl_factors *factors, const double direction[3]);

// Whether such a vector turns by less than two degrees, which MuJoCo lets pass.
bool mdl_keeps_direction(const mdl_factors *factors, const double direction[3]);

// Whether two factors are as close.
bool mdl_nearly_equal_factors(double a, double b);

double mdl_unit_factor(const mdl_factors *factors, mdl_travel coordinate, mdl_unit unit);

// Scale each member whose row has units. False when memory is refused.
bool mdl_scale_rows(mdl_arena *arena, mdl_element *element, const mdl_factors *factors,
                    mdl_travel coordinate);

#endif
