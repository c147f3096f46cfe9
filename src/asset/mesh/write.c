// Writing a measured mesh into the arrays of a model.
#include "asset/mesh/kernels.h"
#include "asset/mesh/mesh.h"
#include "asset/mesh/normals.h"
#include "asset/mesh/placement.h"
#include "base/rules.h"

// Copy the faces' indices, times `stride`, keeping the faces outward under mirroring.
static void write_indices(int32_t *out, const mdl_mesh_geometry *mesh, const int32_t *indices,
                          int32_t stride) {
  const size_t second = mdl_mesh_is_reversed(mesh) ? 2 : 1;
  const size_t count = 3 * mesh->data.face_count;
  if (second == 1 && stride == 1) {
    memcpy(out, indices, count * sizeof *out);
    return;
  }
  for (size_t i = 0; i < count; i += 3) {
    out[i] = stride * indices[i];
    out[i + 1] = stride * indices[i + second];
    out[i + 2] = stride * indices[i + 3 - second];
  }
}

static void write_faces(const mdl_mesh_geometry *mesh, const mdl_surface_arrays *out) {
  const mdl_mesh_data *data = &mesh->data;
  write_indices(out->faces, mesh, data->faces, 1);
  if (data->face_normals) {
    write_indices(out->face_normals, mesh, data->face_normals, 1);
  } else {
    // Where each vertex has several normals, faces use the first.
    const bool several = data->normal_count && data->vertex_count &&
                         mdl_holds_in(mesh->release, MDL_RULE_SEVERAL_NORMALS_PER_VERTEX);
    const size_t normals_each = several ? data->normal_count / data->vertex_count : 1;
    write_indices(out->face_normals, mesh, data->faces, (int32_t)normals_each);
  }
  if (data->texcoord_count) {
    memcpy(out->texcoords, data->texcoords, 2 * data->texcoord_count * sizeof(float));
    write_indices(out->face_texcoords, mesh,
                  data->face_texcoords ? data->face_texcoords : data->faces, 1);
  }
}

void mdl_mesh_write_surface(const mdl_mesh_geometry *mesh, const mdl_surface_arrays *out) {
  const mdl_placement placement = mdl_mesh_placement(mesh);
  mdl_kernels()->finish_vertices(&placement, &mesh->data, out->vertices);
  write_faces(mesh, out);
}

bool mdl_mesh_write_normals(mdl_heap *heap, const mdl_mesh_geometry *mesh,
                            const mdl_surface_arrays *out) {
  const mdl_mesh_data *data = &mesh->data;
  const mdl_placement placement = mdl_mesh_placement(mesh);
  const mdl_normal_style style = {
      .smooth = mesh->params.smooth_normals,
      .single = placement.single,
      .reversed =
          mdl_mesh_is_reversed(mesh) && !mdl_holds_in(mesh->release, MDL_RULE_MIRROR_ANY_MESH)};
  if (!data->normal_count && !mdl_vertex_normals(heap, data, style, out->normals)) {
    return false;
  }
  const float *normals = data->normal_count ? data->normals : out->normals;
  const size_t normal_count = mdl_mesh_normal_count(mesh);
  const bool inversely = mdl_holds_in(mesh->release, MDL_RULE_NORMALS_SCALE_INVERSELY);
  mdl_kernels()->finish_normals(&placement, inversely, normals, normal_count, out->normals);
  return true;
}

double *mdl_mesh_finished_points(mdl_heap *heap, const mdl_mesh_geometry *mesh) {
  const mdl_placement placement = mdl_mesh_placement(mesh);
  double *points = mdl_heap_raw(heap, mesh->data.vertex_count, 3 * sizeof *points);
  for (size_t i = 0; points && i < mesh->data.vertex_count; i++) {
    mdl_finished_vertex(points + 3 * i, &placement, mesh->data.vertices, i);
  }
  return points;
}

// For each direction whose components are -1, 0 or 1, with z varying fastest, the first hull vertex
// that reaches furthest. The engine starts its searches there.
static void write_extrema(const mdl_mesh_geometry *mesh, const mdl_placement *placement,
                          int32_t extrema[MDL_MESH_EXTREMA]) {
  float furthest[MDL_MESH_EXTREMA];
  for (size_t i = 0; i < mesh->hull.vertex_count; i++) {
    double point[3];
    float p[3];
    mdl_finished_vertex(point, placement, mesh->data.vertices, (size_t)mesh->hull.vertices[i]);
    mdl_narrow3(p, point);
    const float terms[3][3] = {{-p[0], 0, p[0]}, {-p[1], 0, p[1]}, {-p[2], 0, p[2]}};
    for (size_t row = 0; row < MDL_MESH_EXTREMA / 3; row++) {
      const float level = terms[0][row / 3] + terms[1][row % 3];
      for (size_t z = 0; z < 3; z++) {
        if (i == 0 || level + terms[2][z] > furthest[3 * row + z]) {
          furthest[3 * row + z] = level + terms[2][z];
          extrema[3 * row + z] = (int32_t)i;
        }
      }
    }
  }
}

// A polygon's first three vertices give its normal.
static void write_polygon_normal(double out[3], const mdl_mesh_geometry *mesh,
                                 const mdl_placement *placement, const int32_t *vertices) {
  double corners[3][3];
  for (size_t k = 0; k < 3; k++) {
    mdl_finished_vertex(corners[k], placement, mesh->data.vertices, (size_t)vertices[k]);
  }
  mdl_area_normal(out, corners[0], corners[1], corners[2]);
  const double length = mdl_norm3(out);
  if (length < MDL_EPS) {
    mdl_set3(out, 1, 0, 0);
  } else {
    mdl_divide3(out, out, length);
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
  const int32_t *vertex = polygons->vertices + polygons->vertex_count;
  for (size_t polygon = polygons->count; polygon-- > 0;) {
    for (int32_t k = 0; k < polygons->sizes[polygon]; k++) {
      out->map[--out->map_starts[*--vertex] - out->first_polygon_vertex] = (int32_t)polygon;
    }
  }
}

void mdl_mesh_write_hull(const mdl_mesh_geometry *mesh, const mdl_hull_arrays *out) {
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
