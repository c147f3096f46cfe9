// Whether two releases have built the same physics, however they store it.
#ifndef MDL_MOVE_PHYSICS_H
#define MDL_MOVE_PHYSICS_H

#include "model/diff/diff.h"
#include "move/build.h"

// Relative. Above the rounding of meshes, which are stored in single precision.
#define MDL_MOVE_TOLERANCE 1e-6

// Within that tolerance of their largest value, or of `least` if that is more.
bool mdl_values_agree(const double *a, const double *b, size_t count, double least);

// Whether the two give a body its frame in the same place.
bool mdl_same_body_pose(const mdl_model *a, const mdl_model *b, size_t body);

bool mdl_same_geom_frame(const mdl_model *a, size_t a_geom, const mdl_model *b, size_t b_geom);

// Whether anything reads the principal axes of bodies, and not only their inertia tensors.
bool mdl_axes_matter(const mdl_model *model);

bool mdl_same_inertia(const mdl_model *a, size_t a_body, const mdl_model *b, size_t b_body,
                      bool axes_matter);

// As mdl_find_changes, without what is derived, what is only drawn, and the choice of equivalent
// frames for meshes and inertias.
bool mdl_find_physical_changes(const mdl_model *before, const mdl_model *after, mdl_arena *arena,
                               mdl_changes *changes);

// Where the subject of a change is written; `before` built the first of the two models.
mdl_loc mdl_change_loc(const mdl_build *before, const mdl_change *change);

#endif
