// The convex hull of a set of points.
#ifndef MDL_ASSET_MESH_HULL_H
#define MDL_ASSET_MESH_HULL_H

#include "asset/mesh/data.h"

// Views into `graph`, which has the layout of MuJoCo's `mesh_graph`. All zero is no hull.
typedef struct mdl_hull {
  int32_t *graph;
  size_t graph_size;
  size_t vertex_count;
  size_t face_count;
  int32_t *neighbour_starts;  // for each hull vertex
  int32_t *vertices;          // the mesh's index of each hull vertex
  int32_t *neighbours;        // lists of hull vertices, each ended by -1
  int32_t *faces;             // three of the mesh's indices each, anticlockwise from outside
  // For each edge of `faces`, as edges.h counts them, the one that runs the other way. Only
  // quickhull gives these; they follow the graph in its block.
  int32_t *twins;
} mdl_hull;

enum { MDL_END_OF_NEIGHBOURS = -1 };

// The views into a graph whose first two entries count its vertices and faces.
mdl_hull mdl_hull_of_graph(int32_t *graph);

// A hull whose counts alone are filled in. False when memory is refused.
bool mdl_hull_allocate(mdl_heap *heap, size_t vertices, size_t faces, bool with_twins,
                       mdl_hull *hull);

typedef struct mdl_hull_request {
  mdl_mesh_label label;
  const float *vertices;
  size_t vertex_count;
  int32_t max_vertices;  // negative for no limit
  bool in_qhull_order;   // as MuJoCo has it, which is much slower; a limit implies it
} mdl_hull_request;

// Report points that coincide or lie on one line or plane.
bool mdl_hull_check(const mdl_context *context, const mdl_hull_request *request);

// Report a flat side with so many corners that qhull is sure to give up.
bool mdl_hull_side_fits(const mdl_context *context, mdl_mesh_label label, uint64_t corners);

// Includes mdl_hull_check, and gives up on a hull that takes too many steps. The caller frees
// `hull->graph`.
bool mdl_hull_build(const mdl_context *context, const mdl_hull_request *request, mdl_hull *hull);

#endif
