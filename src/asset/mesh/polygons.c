// Faces whose normals fall in one cell of a grid of directions, and that share edges, form a
// region. Each region's outline is a polygon.
#include "asset/mesh/polygons.h"

#include <string.h>

#include "asset/mesh/edges.h"
#include "asset/mesh/polygons_cells.h"
#include "base/points.h"

enum { NO_CELL = MDL_NO_CELL, NO_EDGE = -1 };

typedef struct merger {
  mdl_edges edges;
  int32_t *cells;    // for each face; NO_CELL once its region is done
  int32_t *inner;    // for each edge, its twin if that lies in the same region
  int32_t *pending;  // a stack of faces
  const float *vertices;
  bool keeps_order;  // for a hull from qhull, whose polygons start where they fall
} merger;

static void link_faces(const merger *m, const mdl_hull *hull) {
  const size_t edge_count = 3 * hull->face_count;
  for (size_t edge = 0; !hull->twins && edge < edge_count; edge++) {
    m->inner[edge] = mdl_edge_twin(&m->edges, (int32_t)edge);
  }
  const int32_t *twins = hull->twins ? hull->twins : m->inner;
  for (uint32_t edge = 0; edge < edge_count; edge++) {
    const uint32_t twin = twins[edge] == NO_EDGE ? edge : (uint32_t)twins[edge];
    // A mask, since a branch here would be mispredicted half of the time.
    m->inner[edge] = twins[edge] | -(m->cells[twin / 3] != m->cells[edge / 3]);
  }
}

// Mark the region of `seed` as done, and return the lowest edge of its outline.
static int32_t claim_region(const merger *m, int32_t seed) {
  int32_t lowest = NO_EDGE;
  size_t count = 0;
  m->pending[count++] = seed;
  m->cells[seed] = NO_CELL;
  while (count) {
    const int32_t face = m->pending[--count];
    for (int32_t edge = 3 * face; edge < 3 * face + 3; edge++) {
      const int32_t twin = m->inner[edge];
      if (twin == NO_EDGE) {
        lowest = lowest == NO_EDGE || edge < lowest ? edge : lowest;
      } else if (m->cells[twin / 3] != NO_CELL) {
        m->cells[twin / 3] = NO_CELL;
        m->pending[count++] = twin / 3;
      }
    }
  }
  return lowest;
}

// The first three vertices give a polygon its normal, which is anything if they lie nearly on a
// line. So start where three span the most area, as seen from outside `face`.
static void start_at_widest_corner(const merger *m, const int32_t face[3], int32_t *outline,
                                   size_t size) {
  double outward[3];
  double widest = 0;
  size_t start = 0;
  mdl_face_area_normal(outward, m->vertices, face);
  int32_t corner[3] = {outline[size - 2], outline[size - 1], outline[0]};
  for (size_t last = 0; last < size; last++) {
    double normal[3];
    corner[2] = outline[last];
    mdl_face_area_normal(normal, m->vertices, corner);
    const double area = mdl_dot3(normal, outward);
    start = area > widest ? last + size - 2 : start;
    widest = area > widest ? area : widest;
    corner[0] = corner[1];
    corner[1] = corner[2];
  }
  start -= start >= size ? size : 0;
  // The stack is idle, and has room: a region has at most two more edges around it than faces.
  memcpy(m->pending, outline, start * sizeof *outline);
  memmove(outline, outline + start, (size - start) * sizeof *outline);
  memcpy(outline + size - start, m->pending, start * sizeof *outline);
}

// Follow the outline from `first`, turning about each vertex across inner edges. `steps_left`, the
// number of edges not yet passed, ends the walk on a hull that rounding has left non-manifold.
static void trace_outline(const merger *m, int32_t first, size_t *steps_left,
                          mdl_polygons *polygons) {
  int32_t *vertices = polygons->vertices + polygons->vertex_count;
  int32_t size = 0;
  int32_t edge = first;
  do {
    if (*steps_left == 0) {
      return;
    }
    --*steps_left;
    if (m->inner[edge] == NO_EDGE) {
      vertices[size++] = m->edges.faces[edge];
    } else {
      edge = m->inner[edge];
    }
    edge = mdl_edge_next(edge);
  } while (edge != first);
  if (size > 3 && !m->keeps_order) {
    start_at_widest_corner(m, m->edges.faces + (first - first % 3), vertices, (size_t)size);
  }
  if (size >= 3) {
    polygons->sizes[polygons->count++] = size;
    polygons->vertex_count += (size_t)size;
  }
}

static void trace_regions(const merger *m, size_t face_count, mdl_polygons *polygons) {
  size_t steps_left = 3 * face_count;
  for (size_t face = 0; face < face_count; face++) {
    if (m->cells[face] == NO_CELL) {
      continue;
    }
    const int32_t *inner = m->inner + 3 * face;
    const bool is_alone = (inner[0] & inner[1] & inner[2]) == NO_EDGE;
    if (is_alone && steps_left >= 3) {
      memcpy(polygons->vertices + polygons->vertex_count, m->edges.faces + 3 * face,
             3 * sizeof(int32_t));
      polygons->sizes[polygons->count++] = 3;
      polygons->vertex_count += 3;
      steps_left -= 3;
      continue;
    }
    const int32_t first = claim_region(m, (int32_t)face);
    if (first != NO_EDGE) {
      trace_outline(m, first, &steps_left, polygons);
    }
  }
}

bool mdl_polygons_merge(mdl_heap *heap, const mdl_mesh_data *data, const mdl_hull *hull,
                        mdl_polygons *polygons) {
  const size_t faces = hull->face_count;
  *polygons = (mdl_polygons){.sizes = mdl_heap_raw(heap, faces, sizeof(int32_t)),
                             .vertices = mdl_heap_raw(heap, 3 * faces, sizeof(int32_t))};
  merger m = {.vertices = data->vertices,
              .keeps_order = !hull->twins,
              .edges.faces = hull->faces,
              .cells = mdl_heap_raw(heap, 2 * faces + 3 * faces + 2, sizeof(int32_t))};
  const bool ok =
      polygons->sizes && polygons->vertices && m.cells &&
      (hull->twins || mdl_edges_index(heap, hull->faces, faces, data->vertex_count, &m.edges));
  if (ok) {
    m.inner = m.cells + faces;
    m.pending = m.inner + 3 * faces;
    mdl_direction_cells(data->vertices, hull->faces, faces, m.cells);
    link_faces(&m, hull);
    trace_regions(&m, faces, polygons);
  }
  mdl_heap_free(heap, m.edges.starts);
  mdl_heap_free(heap, m.cells);
  return ok;
}
