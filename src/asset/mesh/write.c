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
