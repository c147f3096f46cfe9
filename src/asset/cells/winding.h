// How many times a surface, which may have holes, wraps around a point.
#ifndef MDL_ASSET_CELLS_WINDING_H
#define MDL_ASSET_CELLS_WINDING_H

#include "asset/bounds.h"
#include "base/arena.h"

typedef struct mdl_winding mdl_winding;

// `triangles` must outlive the result. NULL when memory is refused.
const mdl_winding *mdl_winding_new(mdl_arena *arena, const mdl_simplices *triangles);

// 1 or -1 inside a closed surface, 0 outside it, and 1 on any triangle.
double mdl_winding_number(const mdl_winding *winding, const double point[3]);

#endif
