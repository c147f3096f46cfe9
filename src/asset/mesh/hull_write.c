// Writing a mesh's hull and polygons into the arrays of a model.
#include "asset/mesh/mesh.h"
#include "asset/mesh/placement.h"
#include "asset/mesh/quads.h"

enum { DIRECTION_QUADS = (MDL_MESH_EXTREMA + MDL_QUAD - 1) / MDL_QUAD };

// Those whose components are -1, 0 or 1, with z varying fastest.
static void list_directions(mdl_quad3 directions[DIRECTION_QUADS]) {
  for (int i = 0; i < DIRECTION_QUADS * MDL_QUAD; i++) {
    const int steps[3] = {i / 3 / 3 - 1, i / 3 % 3 - 1, i % 3 - 1};
    mdl_quad3 *quad = &directions[i / MDL_QUAD];
    quad->x[i % MDL_QUAD] = (float)steps[0];
    quad->y[i % MDL_QUAD] = (float)steps[1];
    quad->z[i % MDL_QUAD] = (float)steps[2];
  }
}

// For each direction, the first hull vertex that reaches furthest. The engine starts its searches
// there.
static void write_extrema(const mdl_mesh_geometry *mesh, const mdl_placement *placement,
                          int32_t extrema[MDL_MESH_EXTREMA]) {
  mdl_quad3 directions[DIRECTION_QUADS];
  mdl_quad furthest[DIRECTION_QUADS];
  mdl_quad_ints best[DIRECTION_QUADS] = {{0}};
  list_directions(directions);
  for (size_t k = 0; k < DIRECTION_QUADS; k++) {
    furthest[k] = mdl_quad_repeat(-INFINITY);
  }
  for (size_t i = 0; i < mesh->hull.vertex_count; i++) {
    double point[3];
    mdl_finished_vertex(point, placement, mesh->data.vertices, (size_t)mesh->hull.vertices[i]);
    const mdl_quad3 p = {mdl_quad_repeat((float)point[0]), mdl_quad_repeat((float)point[1]),
                         mdl_quad_repeat((float)point[2])};
    const mdl_quad_ints rank = mdl_quad_repeat_int((int32_t)i);
    for (size_t k = 0; k < DIRECTION_QUADS; k++) {
      const mdl_quad reach = mdl_quad_dot(directions[k], p);
      best[k] ^= (best[k] ^ rank) & (reach > furthest[k]);
      furthest[k] = mdl_quad_max(reach, furthest[k]);
    }
  }
  memcpy(extrema, best, MDL_MESH_EXTREMA * sizeof *extrema);
}

// A polygon's first three vertices give its normal.
static void write_polygon_normal(double out[3], const mdl_mesh_geometry *mesh,
                                 const mdl_placement *placement, const int32_t *vertices) {
  double corners[3][3];
  double normal[3];
  mdl_finished_vertex(corners[0], placement, mesh->data.vertices, (size_t)vertices[0]);
  mdl_finished_vertex(corners[1], placement, mesh->data.vertices, (size_t)vertices[1]);
  mdl_finished_vertex(corners[2], placement, mesh->data.vertices, (size_t)vertices[2]);
  mdl_area_normal(normal, corners[0], corners[1], corners[2]);
  const double length = mdl_norm3(normal);
  if (length < MDL_EPS) {
    mdl_set3(out, 1, 0, 0);
  } else {
    mdl_divide3(out, normal, length);
  }
}

static void write_polygon_map(const mdl_mesh_geometry *mesh, const mdl_hull_arrays *out) {
  const mdl_polygons *polygons = &mesh->polygons;
  memset(out->map_sizes, 0, mesh->data.vertex_count * sizeof *out->map_sizes);
  for (size_t i = 0; i < polygons->vertex_count; i++) {
    out->map_sizes[polygons->vertices[i]]++;
  }
  int32_t end = out->first_polygon_vertex;
  for (size_t i = 0; i < mesh->data.vertex_count; i++) {
    end += out->map_sizes[i];
    out->map_starts[i] = end;
  }
  // Filling each list from its end leaves `map_starts` at its start.
  int32_t polygon = (int32_t)polygons->count - 1;
  for (int32_t i = (int32_t)polygons->vertex_count - 1; i >= 0; i--) {
    polygon -= out->first_polygon_vertex + i < out->polygon_starts[polygon];
    out->map[--out->map_starts[polygons->vertices[i]] - out->first_polygon_vertex] = polygon;
  }
}

// Flattened, so that finishing a vertex is no call.
__attribute__((flatten)) void mdl_mesh_write_hull(const mdl_mesh_geometry *mesh,
                                                  const mdl_hull_arrays *out) {
  const mdl_polygons *polygons = &mesh->polygons;
  const mdl_placement placement = mdl_mesh_placement(mesh);
  if (mesh->hull.graph) {
    memcpy(out->graph, mesh->hull.graph, mesh->hull.graph_size * sizeof(int32_t));
    write_extrema(mesh, &placement, out->extrema);
  }
  if (polygons->count == 0) {
    for (size_t i = 0; i < mesh->data.vertex_count; i++) {
      out->map_starts[i] = out->first_polygon_vertex;
    }
    return;
  }
  memcpy(out->polygon_sizes, polygons->sizes, polygons->count * sizeof(int32_t));
  memcpy(out->polygon_vertices, polygons->vertices, polygons->vertex_count * sizeof(int32_t));
  int32_t start = 0;
  for (size_t i = 0; i < polygons->count; i++) {
    out->polygon_starts[i] = out->first_polygon_vertex + start;
    write_polygon_normal(out->polygon_normals + 3 * i, mesh, &placement,
                         polygons->vertices + start);
    start += polygons->sizes[i];
  }
  write_polygon_map(mesh, out);
}
