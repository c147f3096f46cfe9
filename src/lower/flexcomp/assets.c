// The points and elements of a flexcomp that names a mesh asset. The asset's scale and reference
// pose count, but its points stay where they are, and are not moved to their centre of mass.
#include "asset/mesh/builtin.h"
#include "asset/mesh/placement.h"
#include "compile/probe.h"
#include "lower/flexcomp/expansion.h"

// MuJoCo moves the points to the principal frame and back, and a surface's are floats there.
static void place(double point[3], const mdl_placement *placement, bool rounded) {
  mdl_scale_point(point, placement, point);
  mdl_sub3(point, point, placement->centre);
  mdl_matrix_apply(point, placement->to_principal, point);
  if (rounded) {
    mdl_round_to_floats(point);
  }
  mdl_matrix_apply_transposed(point, placement->to_principal, point);
  mdl_add3(point, point, placement->centre);
}

static const int32_t *reversed(mdl_arena *arena, const int32_t *faces, size_t count) {
  int32_t *copy = mdl_arena_raw(arena, 3 * count, sizeof *copy);
  for (size_t i = 0; copy && i < 3 * count; i++) {
    copy[i] = faces[i - i % 3 + (3 - i % 3) % 3];
  }
  return copy;
}

static bool take_surface(mdl_flex_expansion *self, const mdl_mesh_geometry *geometry) {
  const mdl_placement placement = mdl_mesh_placement(geometry);
  mdl_mesh_data data = mdl_mesh_data_view(&geometry->data);
  data.face_texcoords = data.face_texcoords ? data.face_texcoords : data.faces;
  if (mdl_mesh_is_mirrored(&geometry->params)) {
    data.faces = reversed(&self->scratch, data.faces, data.face_count);
    data.face_texcoords = reversed(&self->scratch, data.face_texcoords, data.face_count);
  }
  double *points = mdl_arena_raw(&self->scratch, 3 * data.vertex_count, sizeof *points);
  if (!points || !data.faces || !data.face_texcoords) {
    return false;
  }
  for (size_t i = 0; i < data.vertex_count; i++) {
    mdl_widen3(points + 3 * i, data.vertices, i);
    place(points + 3 * i, &placement, true);
  }
  return mdl_flexcomp_take_surface(self, &data, points);
}

// A mesh keeps only the surface of its tetrahedra, so they are made or read again. If it has none,
// the flexcomp's own mesh does not end up with four corners.
static bool find_tetrahedra(mdl_flex_expansion *self, const mdl_mesh_data *data) {
  const mdl_mesh *asset = self->asset;
  mdl_simplex_shape shape;
  self->mesh.corners = 0;
  if (mdl_builtin_simplex_shape(asset->builtin, asset->params.items, asset->params.count, &shape)) {
    return shape.dim != 3 || mdl_flexcomp_make_shape(self, &shape, false);
  }
  if (data->format != MDL_MESH_GMSH) {
    return true;
  }
  const char *path = mdl_spec_path(self->spec, &self->scratch, MDL_FOLDER_MESHDIR, asset->file);
  return path && mdl_flexcomp_import_gmsh(self, path, mdl_field_loc(&asset->base, &asset->file));
}

static bool take_asset(void *user, const mdl_mesh_geometry *geometry) {
  mdl_flex_expansion *self = user;
  if (!find_tetrahedra(self, &geometry->data)) {
    return false;
  }
  if (self->mesh.corners != 4) {
    return take_surface(self, geometry);
  }
  const mdl_placement placement = mdl_mesh_placement(geometry);
  for (size_t i = 0; i < self->mesh.point_count; i++) {
    place(self->mesh.points + 3 * i, &placement, false);
  }
  if (self->asset->texcoord.count == 2 * self->mesh.point_count) {
    self->flex->texcoord = self->asset->texcoord;
  }
  return mdl_flexcomp_check_dim(self, 3);
}

bool mdl_flexcomp_import_asset(mdl_flex_expansion *self) {
  if (!self->asset) {
    return MDL_FLEXCOMP_FAIL(self, mesh, MDL_E_UNKNOWN_NAME, "no mesh named '%s'",
                             self->comp->mesh);
  }
  if (!self->asset->file && mdl_seek_tag(self->asset->base.first_child, MDL_TAG_PLUGIN)) {
    return MDL_FLEXCOMP_FAIL(self, mesh, MDL_E_UNSUPPORTED,
                             "modelc cannot make a flexcomp of mesh '%s', which a plugin generates",
                             self->comp->mesh);
  }
  return mdl_probe_mesh(self->context, self->spec, self->asset, take_asset, self);
}
