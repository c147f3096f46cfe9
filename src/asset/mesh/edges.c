#include "asset/mesh/edges.h"

bool mdl_edges_index(mdl_heap *heap, const int32_t *faces, size_t face_count, size_t vertex_count,
                     mdl_edges *edges) {
  const size_t count = 3 * face_count;
  int32_t *starts = mdl_heap_array(heap, vertex_count + 1 + count, sizeof *starts);
  if (!starts) {
    return false;
  }
  *edges = (mdl_edges){.faces = faces, .starts = starts, .leaving = starts + vertex_count + 1};
  for (size_t edge = 0; edge < count; edge++) {
    starts[faces[edge]]++;
  }
  for (size_t vertex = 0; vertex < vertex_count; vertex++) {
    starts[vertex + 1] += starts[vertex];
  }
  for (size_t edge = count; edge-- > 0;) {
    edges->leaving[--starts[faces[edge]]] = (int32_t)edge;
  }
  return true;
}

// Searching at the end with fewer edges keeps the hub of a large fan from costing its square.
int32_t mdl_edge_twin(const mdl_edges *edges, int32_t edge) {
  const int32_t *starts = edges->starts;
  const int32_t from = edges->faces[edge];
  const int32_t to = edges->faces[mdl_edge_next(edge)];
  const int32_t pivot = starts[to + 1] - starts[to] <= starts[from + 1] - starts[from] ? to : from;
  for (int32_t i = starts[pivot]; i < starts[pivot + 1]; i++) {
    const int32_t other = pivot == to ? edges->leaving[i] : mdl_edge_previous(edges->leaving[i]);
    if (edges->faces[other] == to && edges->faces[mdl_edge_next(other)] == from) {
      return other;
    }
  }
  return -1;
}
