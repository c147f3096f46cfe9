// A short cut for runs of OBJ lines that are spelt as exporters do: with single spaces and short
// numbers. Each function takes lines from `*cursor` on, moves it past them, and returns how
// many. It stops before any other line and well before `end`; the general reader takes those.
#ifndef MDL_ASSET_MESH_OBJ_RUNS_H
#define MDL_ASSET_MESH_OBJ_RUNS_H

#include <stddef.h>
#include <stdint.h>

// Each array needs room for this many lines of this many numbers.
enum { MDL_OBJ_RUN = 64, MDL_OBJ_RUN_WIDTH = 4 };

// The numbers of lines that start with 'v' and `letter`: three for ' ' and 'n', two for 't'.
size_t mdl_obj_read_values(const char **cursor, const char *end, char letter, float *values);

// Indices from 0. Faces must have exactly the attributes that are not NULL.
typedef struct mdl_obj_corners {
  int32_t *positions;
  int32_t *texcoords;
  int32_t *normals;
} mdl_obj_corners;

// Triangles and quadrilaterals. `sizes` gets the number of corners of each.
size_t mdl_obj_read_faces(const char **cursor, const char *end, mdl_obj_corners out,
                          uint8_t sizes[MDL_OBJ_RUN]);

#endif
