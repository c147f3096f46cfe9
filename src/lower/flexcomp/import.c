// The points and elements of the flexcomp types that list them, inline or in a file.
#include "asset/gmsh.h"
#include "asset/mesh/data.h"
#include "base/file.h"
#include "base/linalg.h"
#include "lower/flexcomp/expansion.h"

static bool check_inline(const mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  if (!comp->point.count || !comp->element.count) {
    return MDL_FLEXCOMP_FAIL(self, type, MDL_E_MISSING,
                             "a direct flexcomp needs 'point' and 'element'");
  }
  bool ok = true;
  if (comp->point.count % 3) {
    ok =
        MDL_FLEXCOMP_FAIL(self, point, MDL_E_WRONG_COUNT,
                          "'point' has %zu numbers, and needs 3 for each point", comp->point.count);
  }
  if (comp->element.count % self->mesh.corners) {
    ok = MDL_FLEXCOMP_FAIL(self, element, MDL_E_WRONG_COUNT,
                           "'element' has %zu indices, and needs %zu for each element",
                           comp->element.count, self->mesh.corners);
  }
  for (size_t i = 0; ok && i < comp->element.count; i++) {
    if ((size_t)comp->element.items[i] >= comp->point.count / 3) {
      ok = MDL_FLEXCOMP_FAIL(self, element, MDL_E_BAD_VALUE,
                             "element %zu names point %d, but there are only %zu",
                             i / self->mesh.corners, comp->element.items[i], comp->point.count / 3);
    }
  }
  return ok;
}

static bool import_inline(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  mdl_arena *arena = self->spec->arena;
  mdl_simplices *mesh = &self->mesh;
  if (!check_inline(self)) {
    return false;
  }
  mesh->point_count = comp->point.count / 3;
  mesh->element_count = comp->element.count / mesh->corners;
  mesh->points = mdl_arena_copy(arena, comp->point.items, comp->point.count, sizeof(double));
  mesh->elements = mdl_arena_copy(arena, comp->element.items, comp->element.count, sizeof(int32_t));
  return mesh->points && mesh->elements;
}

// Whether the origin lies behind a triangle, so that the two enclose a volume.
static bool faces_away(const double *points, const int32_t corners[4]) {
  double arms[3][3];
  for (size_t i = 0; i < 3; i++) {
    mdl_sub3(arms[i], points + 3 * (size_t)corners[i + 1], points);
  }
  mdl_cross3(arms[0], arms[0], arms[1]);
  return mdl_dot3(arms[0], arms[2]) >= MDL_MINVAL;
}

// A line is a face's first side, and a tetrahedron joins a face to the origin, which is point 0.
static bool take_faces(mdl_flex_expansion *self, const mdl_mesh_data *data) {
  mdl_simplices *mesh = &self->mesh;
  const size_t added = self->comp->dim == 3 ? 1 : 0;
  mesh->point_count = data->vertex_count + added;
  mesh->points = MDL_NEW(self->spec->arena, double, 3 * mesh->point_count);
  mesh->elements = MDL_NEW(self->spec->arena, int32_t, mesh->corners * data->face_count);
  if (!mesh->points || !mesh->elements) {
    return false;
  }
  if (added) {
    mdl_copy3(mesh->points, self->comp->origin);
  }
  for (size_t i = 0; i < 3 * data->vertex_count; i++) {
    mesh->points[3 * added + i] = (double)data->vertices[i];
  }
  for (size_t face = 0; face < data->face_count; face++) {
    int32_t *corners = mesh->elements + mesh->corners * mesh->element_count;
    for (size_t i = added; i < mesh->corners; i++) {
      corners[i] = data->faces[3 * face + i - added] + (int32_t)added;
    }
    mesh->element_count += !added || faces_away(mesh->points, corners);
  }
  return mesh->element_count ||
         MDL_FLEXCOMP_FAIL(self, origin, MDL_E_BAD_VALUE,
                           "no face of the mesh is turned away from this origin");
}

// MuJoCo takes the faces' indices as they come, whatever the number of corners of an element.
static bool take_texcoords(mdl_flex_expansion *self, const mdl_mesh_data *data) {
  const size_t corners = self->mesh.corners * self->mesh.element_count;
  const size_t given = data->face_texcoords ? 3 * data->face_count : 0;
  const size_t count = given < corners ? given : corners;
  const size_t numbers = 2 * data->texcoord_count;
  float *texcoords = mdl_arena_copy(self->spec->arena, data->texcoords, numbers, sizeof(float));
  int32_t *indices = MDL_NEW(self->spec->arena, int32_t, count);
  if (!texcoords || !indices) {
    return false;
  }
  for (size_t i = 0; i < numbers; i++) {
    texcoords[i] = fpclassify(texcoords[i]) == FP_SUBNORMAL ? 0 : texcoords[i];
  }
  for (size_t i = 0; i < count; i++) {
    indices[i] = data->face_texcoords[i] < 0 ? 0 : data->face_texcoords[i];
  }
  self->flex->texcoord = (mdl_floats){texcoords, numbers};
  self->flex->elemtexcoord = (mdl_ints){count ? indices : NULL, count};
  return true;
}

static bool take_mesh(mdl_flex_expansion *self, const mdl_mesh_data *data) {
  if (!data->vertex_count || !data->face_count) {
    return MDL_FLEXCOMP_FAIL(self, file, MDL_E_BAD_ASSET, "'%s' has no faces or lines",
                             self->comp->file);
  }
  return take_faces(self, data) && (!data->texcoord_count || take_texcoords(self, data));
}

static bool import_mesh(mdl_flex_expansion *self, const char *path, mdl_loc loc) {
  const mdl_mesh_format format = mdl_mesh_format_of(path, NULL);
  if (format == MDL_MESH_MSH) {
    mdl_report(self->context->diags, MDL_E_WRONG_FORMAT, loc,
               "a flexcomp of type mesh takes OBJ and STL files, not MSH");
    mdl_hint(self->context->diags, "for a Gmsh file, use type=\"gmsh\"");
    return false;
  }
  mdl_heap *heap = self->context->heap;
  mdl_mesh_data data;
  mdl_mesh_data welded;
  if (!mdl_mesh_read(self->context, loc, path, format, &data)) {
    return false;
  }
  bool ok = mdl_mesh_weld(heap, &data, &welded);
  if (ok) {
    ok = take_mesh(self, &welded);
    mdl_mesh_data_free(heap, &welded);
  }
  mdl_mesh_data_free(heap, &data);
  return ok;
}

static bool import_gmsh(mdl_flex_expansion *self, const char *path, mdl_loc loc) {
  mdl_file file;
  const bool ok = mdl_file_open(self->context, path, loc, "Gmsh", &file) &&
                  mdl_gmsh_decode(self->context, loc, path, &file, self->spec->arena, &self->mesh);
  mdl_file_close(self->context, &file);
  return ok;
}

static bool import_file(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  if (!comp->file) {
    return MDL_FLEXCOMP_FAIL(self, type, MDL_E_MISSING, "a flexcomp of this type needs 'file'");
  }
  if (comp->type == MDL_FLEXCOMP_MESH && comp->dim == 3 && !comp->origin) {
    return MDL_FLEXCOMP_FAIL(self, dim, MDL_E_MISSING,
                             "filling a mesh with tetrahedra needs 'origin', a point inside it");
  }
  const char *path = mdl_spec_path(self->spec, &self->scratch, MDL_FOLDER_MESHDIR, comp->file);
  const mdl_loc loc = mdl_field_loc(&comp->base, &comp->file);
  return path && (comp->type == MDL_FLEXCOMP_MESH ? import_mesh : import_gmsh)(self, path, loc);
}

bool mdl_flexcomp_import(mdl_flex_expansion *self) {
  const mdl_simplices *mesh = &self->mesh;
  self->mesh.corners = (size_t)self->comp->dim + 1;
  return (self->comp->type == MDL_FLEXCOMP_DIRECT ? import_inline(self) : import_file(self)) &&
         mdl_flexcomp_fits(
             self, NULL, (double)mesh->point_count, (double)mesh->element_count,
             self->comp->rigid || self->lattice.order ? 0 : (double)mesh->point_count);
}
