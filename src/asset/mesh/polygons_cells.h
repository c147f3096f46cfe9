// The grid of directions by which MuJoCo merges the faces of a hull: cells of 0.01 radians in the
// polar angle and the azimuth.
#ifndef MDL_ASSET_MESH_POLYGONS_CELLS_H
#define MDL_ASSET_MESH_POLYGONS_CELLS_H

#include <stddef.h>
#include <stdint.h>

enum { MDL_NO_CELL = -1 };

// The cell of a face's normal; MDL_NO_CELL for a face without area.
int32_t mdl_direction_cell(const float *vertices, const int32_t face[3]);

// The same for many faces, several times as fast.
void mdl_direction_cells(const float *vertices, const int32_t *faces, size_t face_count,
                         int32_t *cells);

#endif
