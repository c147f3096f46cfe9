// Vertex normals for a mesh that has none.
#ifndef MDL_ASSET_MESH_NORMALS_H
#define MDL_ASSET_MESH_NORMALS_H

#include "asset/mesh/data.h"

typedef struct mdl_normal_style {
  bool smooth;    // otherwise, faces far from a vertex's mean normal are left out
  bool single;    // the sides of a face are rounded to floats
  bool reversed;  // each face's last two corners count as exchanged
} mdl_normal_style;

// Fill `normals` with one unit vector for each vertex, in the author's coordinates: the mean of the
// faces around it, weighted by area.
bool mdl_vertex_normals(mdl_heap *heap, const mdl_mesh_data *data, mdl_normal_style style,
                        float *normals);

#endif
