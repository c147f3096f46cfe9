// Lines, sheets, blocks and boxes of simplices: the shapes of flexcomps and of some builtin meshes.
#ifndef MDL_ASSET_SIMPLEX_SHAPES_H
#define MDL_ASSET_SIMPLEX_SHAPES_H

#include <stdbool.h>

#include "asset/bounds.h"
#include "mjcf_enums.h"

typedef struct mdl_simplex_shape {
  mdl_flexcomp_type type;  // one that follows a formula
  int32_t dim;             // 2 for a square or disc
  size_t count[3];         // at least 1, and for a box at least 2; a sheet's third is 1
  double spacing[3];
} mdl_simplex_shape;

// A cylinder and an ellipsoid are bent boxes.
static inline bool mdl_shape_is_box(const mdl_simplex_shape *shape) {
  return shape->type == MDL_FLEXCOMP_BOX || shape->type == MDL_FLEXCOMP_CYLINDER ||
         shape->type == MDL_FLEXCOMP_ELLIPSOID;
}

// Real, so that products of counts cannot overflow.
typedef struct mdl_simplex_counts {
  double points;
  double elements;
} mdl_simplex_counts;

mdl_simplex_counts mdl_count_simplices(const mdl_simplex_shape *shape);

// Fill the arrays of `mesh`, which are zero and have room for those counts. `texcoords`, which may
// be NULL, gets a pair for each point.
void mdl_make_simplices(const mdl_simplex_shape *shape, const mdl_simplices *mesh,
                        float *texcoords);

#endif
