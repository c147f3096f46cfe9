// Vertex normals for a mesh that has none.
#ifndef MDL_ASSET_MESH_NORMALS_H
#define MDL_ASSET_MESH_NORMALS_H

#include "asset/mesh/data.h"

// Fill `normals` with one unit vector for each vertex, in the author's coordinates: the mean of the
// faces around it, weighted by area. Unless `smooth`, faces far from that mean are left out.
bool mdl_vertex_normals(mdl_heap *heap, const mdl_mesh_data *data, bool smooth, float *normals);

#endif
