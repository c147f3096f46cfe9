// Faces whose normals fall in one cell of a grid of directions, and that share edges, form a
// region. Each region's outline is a polygon.
#include "asset/mesh/polygons.h"
#include "base/elementary.h"

#include "asset/mesh/edges.h"
#include "base/points.h"

enum { NO_CELL = -1, NO_EDGE = -1, CELLS_PER_ROW = 1024 };

static const double cell_angle = 0.01;
static const double polar_cap = 1e-7;

typedef struct merger {
  mdl_edges edges;
  int32_t *cells;    // for each face; NO_CELL once its region is done
  int32_t *inner;    // for each edge, its twin if that lies in the same region
  int32_t *pending;  // a stack of faces
} merger;

// Only here could the last bits of the C library's faster functions, which vary with the processor,
// choose the cell.
static bool is_on_border(double angle) {
  const double doubt = 1e-9;
  const double cells = fabs(angle) / cell_angle;
  return fabs(cells - (int32_t)cells - 0.5) < doubt;
}

static int32_t direction_cell(const float *vertices, const int32_t face[3]) {
  double normal[3];
  mdl_face_area_normal(normal, vertices, face);
  const double length = mdl_norm3(normal);
  if (length < MDL_MINVAL) {
    return NO_CELL;
  }
  mdl_divide3(normal, normal, length);
  double polar = normal[2] < 0 ? MDL_PI : 0;
  double azimuth = 0;
  if (fabs(normal[2]) <= 1 - polar_cap) {
    const double x = normal[0] + 0.0;  // the sum has no negative zero
    const double y = normal[1] + 0.0;
    polar = acos(normal[2]);
    azimuth = atan2(y, x);
    if (is_on_border(polar) || is_on_border(azimuth)) {
      polar = mdl_acos(normal[2]);
      azimuth = mdl_atan2(y, x);
    }
  }
  return (int32_t)round(polar / cell_angle) * CELLS_PER_ROW + CELLS_PER_ROW / 2 +
         (int32_t)round(azimuth / cell_angle);
}

static void link_faces(const merger *m, const mdl_hull *hull) {
  for (int32_t edge = 0; edge < (int32_t)(3 * hull->face_count); edge++) {
    const int32_t twin = hull->twins ? hull->twins[edge] : mdl_edge_twin(&m->edges, edge);
    const bool joined = twin != NO_EDGE && m->cells[twin / 3] == m->cells[edge / 3];
    m->inner[edge] = joined ? twin : NO_EDGE;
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
  if (size >= 3) {
    polygons->sizes[polygons->count++] = size;
    polygons->vertex_count += (size_t)size;
  }
}

bool mdl_polygons_merge(mdl_heap *heap, const mdl_mesh_data *data, const mdl_hull *hull,
                        mdl_polygons *polygons) {
  const size_t faces = hull->face_count;
  *polygons = (mdl_polygons){.sizes = mdl_heap_raw(heap, faces, sizeof(int32_t)),
                             .vertices = mdl_heap_raw(heap, 3 * faces, sizeof(int32_t))};
  merger m = {.edges.faces = hull->faces,
              .cells = mdl_heap_raw(heap, 2 * faces + 3 * faces, sizeof(int32_t))};
  const bool ok =
      polygons->sizes && polygons->vertices && m.cells &&
      (hull->twins || mdl_edges_index(heap, hull->faces, faces, data->vertex_count, &m.edges));
  if (ok) {
    m.pending = m.cells + faces;
    m.inner = m.pending + faces;
    for (size_t face = 0; face < faces; face++) {
      m.cells[face] = direction_cell(data->vertices, hull->faces + 3 * face);
    }
    link_faces(&m, hull);
    size_t steps_left = 3 * faces;
    for (size_t face = 0; face < faces; face++) {
      const int32_t first = m.cells[face] == NO_CELL ? NO_EDGE : claim_region(&m, (int32_t)face);
      if (first != NO_EDGE) {
        trace_outline(&m, first, &steps_left, polygons);
      }
    }
  }
  mdl_heap_free(heap, m.edges.starts);
  mdl_heap_free(heap, m.cells);
  return ok;
}
