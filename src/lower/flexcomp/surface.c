// Makes the lines, triangles or tetrahedra of a flexcomp from the faces of a mesh.
#include "base/linalg.h"
#include "lower/flexcomp/expansion.h"

bool mdl_flexcomp_check_dim(const mdl_flex_expansion *self, int32_t dim) {
  const mdl_flexcomp *comp = self->comp;
  return comp->dim == dim || !mdl_given(&comp->base, &comp->dim) ||
         MDL_FLEXCOMP_FAIL(self, dim, MDL_E_CONFLICT, "'dim' is %d, but the mesh has dimension %d",
                           comp->dim, dim);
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

// A tetrahedron joins a face to the origin, which is point 0.
static size_t added_points(const mdl_flex_expansion *self) { return self->mesh.corners == 4; }

// The indices of an element from those of its face. A line is a face's first side.
static void take_corners(const mdl_flex_expansion *self, const int32_t face[3], int32_t *corners) {
  const size_t added = added_points(self);
  for (size_t i = added; i < self->mesh.corners; i++) {
    corners[i] = (face[i - added] < 0 ? 0 : face[i - added]) + (int32_t)added;
  }
}

// `textured` gets the texture indices, unless it is NULL.
static bool take_faces(mdl_flex_expansion *self, const mdl_mesh_data *data, int32_t *textured) {
  mdl_simplices *mesh = &self->mesh;
  mesh->element_count = 0;
  for (size_t face = 0; face < data->face_count; face++) {
    const size_t place = mesh->corners * mesh->element_count;
    take_corners(self, data->faces + 3 * face, mesh->elements + place);
    if (textured) {
      take_corners(self, data->face_texcoords + 3 * face, textured + place);
    }
    mesh->element_count += !added_points(self) || faces_away(mesh->points, mesh->elements + place);
  }
  return mesh->element_count ||
         MDL_FLEXCOMP_FAIL(self, origin, MDL_E_BAD_VALUE,
                           "no face of the mesh is turned away from this origin");
}

static bool take_points(mdl_flex_expansion *self, const mdl_mesh_data *data, const double *points) {
  mdl_simplices *mesh = &self->mesh;
  const size_t added = added_points(self);
  if (added && !self->comp->origin) {
    return MDL_FLEXCOMP_FAIL(self, dim, MDL_E_MISSING,
                             "filling a mesh with tetrahedra needs 'origin', a point inside it");
  }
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
    mesh->points[3 * added + i] = points ? points[i] : (double)data->vertices[i];
  }
  return true;
}

// `indices` has those of the elements. In older releases it gets those of the faces as they come,
// whatever the number of corners of an element.
static bool take_texcoords(mdl_flex_expansion *self, const mdl_mesh_data *data, int32_t *indices) {
  const bool by_element = mdl_holds(self->context, MDL_RULE_FLEX_TEXCOORD_CHECKS);
  const size_t added = by_element ? 2 * added_points(self) : 0;
  const size_t numbers = 2 * data->texcoord_count;
  float *texcoords = MDL_NEW(self->spec->arena, float, added + numbers);
  for (size_t i = 0; texcoords && i < numbers; i++) {
    texcoords[added + i] = fpclassify(data->texcoords[i]) == FP_SUBNORMAL ? 0 : data->texcoords[i];
  }
  size_t count = indices ? self->mesh.corners * self->mesh.element_count : 0;
  count = by_element || count < 3 * data->face_count ? count : 3 * data->face_count;
  for (size_t i = 0; !by_element && i < count; i++) {
    indices[i] = data->face_texcoords[i] < 0 ? 0 : data->face_texcoords[i];
  }
  self->flex->texcoord = (mdl_floats){texcoords, added + numbers};
  self->flex->elemtexcoord = (mdl_ints){indices, count};
  return texcoords != NULL;
}

bool mdl_flexcomp_take_surface(mdl_flex_expansion *self, const mdl_mesh_data *surface,
                               const double *points) {
  const mdl_flexcomp *comp = self->comp;
  if (!surface->vertex_count || !surface->face_count) {
    return MDL_FLEXCOMP_FAIL(self, file, MDL_E_BAD_ASSET, "'%s' has no faces or lines", comp->file);
  }
  self->mesh.corners = (size_t)comp->dim + 1;
  const bool indexed = surface->texcoord_count && surface->face_texcoords;
  int32_t *indices =
      indexed ? MDL_NEW(self->spec->arena, int32_t, self->mesh.corners * surface->face_count)
              : NULL;
  return (indices || !indexed) &&
         (comp->type != MDL_FLEXCOMP_GMSH || mdl_flexcomp_check_dim(self, 2)) &&
         take_points(self, surface, points) && take_faces(self, surface, indices) &&
         (!surface->texcoord_count || take_texcoords(self, surface, indices));
}
