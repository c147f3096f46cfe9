// What remains of the sides of simplices when those that face each other cancel.
#ifndef MDL_ASSET_CELLS_BOUNDARY_H
#define MDL_ASSET_CELLS_BOUNDARY_H

#include <stdbool.h>

#include "asset/bounds.h"
#include "base/arena.h"

// The triangles around tetrahedra, facing outward, or the segments around triangles: none if the
// surface is closed. Points that all but coincide count as one. `boundary` borrows the points.
// False when memory is refused.
bool mdl_find_boundary(mdl_arena *arena, const mdl_simplices *mesh, mdl_simplices *boundary);

// Six times the volume of the tetrahedron; positive if `apex` lies behind the triangle.
double mdl_cone_volume(const double *points, const int32_t triangle[3], const double apex[3]);

#endif
