// The geoms of a compiled model that can collide and lie inside each other at a pose.
//
// MuJoCo's filters apply: contype and conaffinity, <exclude>, bodies that are welded together or
// are parent and child, trees that start asleep, and the flags `contact`, `constraint` and
// `filterparent`. A <pair> passes all but the first two flags. A mesh counts as its convex hull.
// Flexes and SDF geoms are left out.
#ifndef LIBMODEL_PENETRATIONS_H
#define LIBMODEL_PENETRATIONS_H

#include <stddef.h>
#include <stdint.h>

#include "export.h"
#include "model.h"
#include "poses.h"

// Only the library makes these, so later versions may add members at the end.
typedef struct mdl_penetration {
  int32_t geom1;  // the lower id
  int32_t geom2;
  int32_t body1;
  int32_t body2;
  int32_t pair;  // the <pair> that names the two, which no <exclude> overrides; otherwise -1
  // The shortest move that parts them: geom2 goes `depth` metres along `normal`, a unit vector in
  // the world. Against a height field it is the move out of the cell that is entered deepest.
  double depth;
  double normal[3];
} mdl_penetration;

typedef struct mdl_penetrations mdl_penetrations;

// List the pairs that are more than `min_depth` metres deep, ordered by geom1 and then geom2.
// `key` is the id of a keyframe, or MDL_REFERENCE_POSE for qpos0. Unless `qpos` is NULL, its nq
// values replace that pose's, which then only places the mocap bodies.
//
// The caller frees the result, which outlives the model. On failure, return NULL and record why.
// `options` and `diags` may be NULL.
MDL_API mdl_penetrations *mdl_model_penetrations(const mdl_model *model, int32_t key,
                                                 const double *qpos, double min_depth,
                                                 const mdl_options *options, mdl_diags *diags);

MDL_API size_t mdl_penetrations_count(const mdl_penetrations *list);

// The pair at `index`, or NULL past the end. The list owns it.
MDL_API const mdl_penetration *mdl_penetrations_get(const mdl_penetrations *list, size_t index);

// Release a list and its pairs. Accepts NULL.
MDL_API void mdl_penetrations_free(mdl_penetrations *list);

#endif
