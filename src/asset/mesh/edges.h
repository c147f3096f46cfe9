// The directed edges of triangles, grouped by the vertex that they leave. Edge e runs from corner e
// of the faces to the next corner of the same face.
#ifndef MDL_ASSET_MESH_EDGES_H
#define MDL_ASSET_MESH_EDGES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/heap.h"

typedef struct mdl_edges {
  const int32_t *faces;
  int32_t *starts;   // into `leaving`, for each vertex and one more; the only heap block
  int32_t *leaving;  // edges, in rising order for each vertex
} mdl_edges;

static inline int32_t mdl_edge_next(int32_t edge) { return edge % 3 == 2 ? edge - 2 : edge + 1; }

static inline int32_t mdl_edge_previous(int32_t edge) { return edge % 3 ? edge - 1 : edge + 2; }

bool mdl_edges_index(mdl_heap *heap, const int32_t *faces, size_t face_count, size_t vertex_count,
                     mdl_edges *edges);

// The edge that runs the other way between the same vertices, or -1.
int32_t mdl_edge_twin(const mdl_edges *edges, int32_t edge);

#endif
