// The points and elements of the flexcomp types that follow a formula.
#include "base/rules.h"
#include "lower/flexcomp/expansion.h"

enum { LEAST_IN_RING = 3 };

static bool wants_texcoords(const mdl_flexcomp *comp, const mdl_simplex_shape *shape) {
  return (comp->material || comp->materials.count) && !comp->texcoord.count &&
         (shape->dim > 1 || mdl_shape_is_box(shape));
}

static bool check_shape(const mdl_flex_expansion *self, const mdl_simplex_shape *shape) {
  const size_t *count = shape->count;
  if (!mdl_shape_is_box(shape)) {
    return shape->dim != 2 || count[2] == 1 ||
           MDL_FLEXCOMP_FAIL(self, count, MDL_E_BAD_VALUE,
                             "the third count of a flat flexcomp must be 1, not %zu", count[2]);
  }
  if (count[0] < 2 || count[1] < 2 || count[2] < 2) {
    return MDL_FLEXCOMP_FAIL(
        self, count, MDL_E_BAD_VALUE,
        "a box, cylinder or ellipsoid needs at least 2 points along each axis");
  }
  return shape->dim == 3 || !self->comp->material || self->comp->texcoord.count ||
         mdl_holds(self->context, MDL_RULE_FLEXCOMP_READS_MESHES) ||
         MDL_FLEXCOMP_FAIL(self, material, MDL_E_MISSING,
                           "a hollow box, cylinder or ellipsoid with a material needs 'texcoord'");
}

bool mdl_flexcomp_make_shape(mdl_flex_expansion *self, const mdl_simplex_shape *shape,
                             bool textured) {
  const mdl_simplex_counts counts = mdl_count_simplices(shape);
  const double bodies = self->comp->rigid || self->lattice.order ? 0 : counts.points;
  mdl_simplices *mesh = &self->mesh;
  mdl_arena *arena = self->spec->arena;
  mesh->corners = (size_t)shape->dim + 1;
  if (!mdl_flexcomp_fits(self, self->comp->count, counts.points, counts.elements, bodies)) {
    return false;
  }
  mesh->point_count = (size_t)counts.points;
  mesh->element_count = (size_t)counts.elements;
  mesh->points = MDL_NEW(arena, double, 3 * mesh->point_count);
  mesh->elements = MDL_NEW(arena, int32_t, mesh->corners * mesh->element_count);
  self->texcoords = textured ? MDL_NEW(arena, float, 2 * mesh->point_count) : NULL;
  if (!mesh->points || !mesh->elements || (textured && !self->texcoords)) {
    return false;
  }
  mdl_make_simplices(shape, mesh, self->texcoords);
  return true;
}

void mdl_flexcomp_string_points(mdl_simplices *mesh) {
  mesh->element_count = mesh->point_count - 1;
  for (size_t i = 0; i < 2 * mesh->element_count; i++) {
    mesh->elements[i] = (int32_t)((i + 1) / 2);
  }
}

bool mdl_flexcomp_generate(mdl_flex_expansion *self) {
  const mdl_flexcomp *comp = self->comp;
  const bool as_mesh = mdl_holds(self->context, MDL_RULE_FLEXCOMP_READS_MESHES);
  const bool flat = comp->type == MDL_FLEXCOMP_SQUARE || comp->type == MDL_FLEXCOMP_DISC;
  const mdl_simplex_shape shape = {
      .type = comp->type,
      .dim = flat ? 2 : comp->dim,
      .count = {(size_t)comp->count[0], (size_t)comp->count[1], (size_t)comp->count[2]},
      .spacing = {comp->spacing[0], comp->spacing[1], comp->spacing[2]}};
  if (!check_shape(self, &shape)) {
    return false;
  }
  const bool ring = as_mesh && shape.type == MDL_FLEXCOMP_CIRCLE && shape.dim == 1;
  if (mdl_count_simplices(&shape).elements < (ring ? LEAST_IN_RING : 1)) {
    return MDL_FLEXCOMP_FAIL(self, count, MDL_E_BAD_VALUE,
                             "these counts are too small to make an element of dimension %d",
                             shape.dim);
  }
  if (!mdl_flexcomp_make_shape(self, &shape, wants_texcoords(comp, &shape))) {
    return false;
  }
  if (as_mesh && mdl_shape_is_box(&shape) && shape.dim == 1) {
    mdl_flexcomp_string_points(&self->mesh);
  }
  return true;
}
