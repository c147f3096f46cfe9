// The `scale`, `scaling` and `massscale` of frames.
//
// What a frame holds is scaled while the frames still stand. What refers to it is scaled once the
// spec is indexed, and keyframes once they are complete. Mistakes are reported; functions return
// false only when memory is refused or a limit is passed.
#ifndef MDL_LOWER_SCALE_SCALE_H
#define MDL_LOWER_SCALE_SCALE_H

#include "lower/compose/history.h"
#include "lower/scale/factors.h"
#include "model/model.h"
#include "spec/report.h"

// A stretch of the tree of bodies and frames in which the factors are the same.
typedef struct mdl_scope {
  mdl_factors factors;
  const struct mdl_scope *outer;
  size_t depth;
} mdl_scope;

// A body counts as inside itself.
typedef struct mdl_scoped {
  mdl_element *element;
  const mdl_scope *scope;
  // Frames are about to turn the element, so its axis or orientation is kept as it was written.
  double bearing[4];
} mdl_scoped;

// How a scaled child of the world moves: keyframes give its position in the world's coordinates.
typedef struct mdl_placement {
  const mdl_body *body;
  mdl_factors factors;  // in those coordinates
  double from[3];       // its origin without scaling
  double to[3];         // and with
} mdl_placement;

enum { MDL_MOST_CONTROLS = 4 };

typedef struct mdl_scaled_actuator {
  mdl_factors factors;
  mdl_travel coordinate;
  double controls[MDL_MOST_CONTROLS];  // the factor of each
  double activation;
} mdl_scaled_actuator;

typedef struct mdl_scaled_tendon {
  const mdl_scope *scope;
  mdl_travel coordinate;
} mdl_scaled_tendon;

typedef struct mdl_scaler {
  const mdl_context *context;
  mdl_spec *spec;
  mdl_arena *arena;  // the history's
  mdl_scope world;
  MDL_VECTOR(mdl_scoped) members;
  MDL_VECTOR(mdl_placement) placements;
  // By index:
  const mdl_scoped **scoped[MDL_OBJ_COUNT];  // of the kinds that stand in bodies
  mdl_scaled_tendon *tendons;
  mdl_scaled_actuator *actuators;
  bool scales_flex;
} mdl_scaler;

// Those of an element that stands in a body, of a body's contents, or else none. It may be NULL.
const mdl_factors *mdl_factors_of(const mdl_scaler *self, const mdl_element *element);

// What the element names in that role, or NULL.
mdl_element *mdl_scaler_target(const mdl_scaler *self, const mdl_element *element,
                               mdl_attr_flag role);

// Of a joint or tendon. Anything else, NULL included, has an angle's.
mdl_travel mdl_coordinate_of(const mdl_scaler *self, const mdl_element *element);

// Report that the element cannot be scaled, because it `is` so, and mark it broken.
void mdl_refuse_scale(const mdl_scaler *self, mdl_element *element, const void *field,
                      const char *is, const char *advice);

// Of an inertial, joint, geom, site, camera or light.
bool mdl_scale_fixture(const mdl_scaler *self, mdl_element *element, const mdl_factors *factors);

// A mesh geom needs the index, to see whether its mesh is a shell. Others are scaled before frames
// are applied, which asks whether they have mass.
void mdl_scale_density(const mdl_scaler *self, mdl_geom *geom, const mdl_factors *factors);

// Give each geom and site a mesh or height field of its own scale. The spec needs a new index.
bool mdl_scale_assets(const mdl_scaler *self);
bool mdl_scale_skins(const mdl_scaler *self);
bool mdl_scale_actuators(mdl_scaler *self);

// Scale a vector of a keyframe of `model`, or with `back` undo that.
void mdl_scale_key_vector(const mdl_scaler *self, const mdl_model *model, mdl_key_field field,
                          double *values, bool back);
bool mdl_scale_key_plastic(const mdl_scaler *self, const mdl_model *model, mdl_key *key);

#endif
