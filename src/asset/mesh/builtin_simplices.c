// The builtin meshes that have the shapes of flexcomps.
#include <math.h>

#include "asset/mesh/builtin.h"
#include "base/number.h"

enum { SPACING = 3, DIM = 6 };  // their places among the parameters, which start with the counts

static const struct {
  const char *name;
  mdl_flexcomp_type type;
} kinds[] = {
    [MDL_MESH_BUILTIN_GRID] = {"grid", MDL_FLEXCOMP_GRID},
    [MDL_MESH_BUILTIN_BOX] = {"box", MDL_FLEXCOMP_BOX},
    [MDL_MESH_BUILTIN_CYLINDER] = {"cylinder", MDL_FLEXCOMP_CYLINDER},
    [MDL_MESH_BUILTIN_ELLIPSOID] = {"ellipsoid", MDL_FLEXCOMP_ELLIPSOID},
    [MDL_MESH_BUILTIN_SQUARE] = {"square", MDL_FLEXCOMP_SQUARE},
    [MDL_MESH_BUILTIN_DISC] = {"disc", MDL_FLEXCOMP_DISC},
};

// `diags` may be NULL.
static bool read_params(mdl_diags *diags, mdl_loc loc, mdl_mesh_builtin kind, const double *params,
                        size_t count, mdl_simplex_shape *shape) {
  const char *name = kinds[kind].name;
  const bool flat = kind == MDL_MESH_BUILTIN_SQUARE || kind == MDL_MESH_BUILTIN_DISC;
  *shape = (mdl_simplex_shape){.type = kinds[kind].type};
  if (count != DIM && (flat || count != DIM + 1)) {
    return mdl_report(diags, MDL_E_WRONG_COUNT, loc,
                      "a builtin %s takes 3 counts and 3 spacings%s, not %zu parameters", name,
                      flat ? "" : ", and may take a dimension", count);
  }
  const double dim = flat ? 2 : count > DIM ? trunc(params[DIM]) : 3;
  if (dim != 2 && dim != 3) {
    return mdl_report(diags, MDL_E_BAD_VALUE, loc,
                      "the dimension of a builtin %s must be 2 or 3, not %s", name,
                      mdl_show(dim).text);
  }
  shape->dim = (int32_t)dim;
  for (size_t axis = 0; axis < 3; axis++) {
    const bool single = axis == 2 && shape->dim == 2 && !mdl_shape_is_box(shape);
    const double points = trunc(params[axis]);
    if (single ? points != 1 : !(points >= 2)) {
      return mdl_report(diags, MDL_E_BAD_VALUE, loc,
                        "count %zu of this builtin %s must be %s, not %s", axis + 1, name,
                        single ? "1" : "at least 2", mdl_show(params[axis]).text);
    }
    shape->count[axis] = (size_t)fmin(points, INT32_MAX);
    shape->spacing[axis] = params[SPACING + axis];
  }
  return true;
}

bool mdl_builtin_simplex_shape(mdl_mesh_builtin kind, const double *params, size_t param_count,
                               mdl_simplex_shape *shape) {
  return kind >= MDL_MESH_BUILTIN_GRID &&
         read_params(NULL, (mdl_loc){0}, kind, params, param_count, shape);
}

mdl_shape_size mdl_mesh_foresee_simplices(mdl_mesh_builtin kind, const double *params,
                                          size_t param_count) {
  mdl_simplex_shape shape;
  if (!mdl_builtin_simplex_shape(kind, params, param_count, &shape)) {
    return (mdl_shape_size){0};
  }
  const mdl_simplex_counts counts = mdl_count_simplices(&shape);
  return (mdl_shape_size){counts.points, shape.dim == 2 ? counts.elements : 0};
}

bool mdl_mesh_generate_simplices(const mdl_context *context, mdl_mesh_label label,
                                 mdl_mesh_builtin kind, const double *params, size_t param_count,
                                 mdl_mesh_data *data) {
  mdl_simplex_shape shape;
  if (!read_params(context->diags, label.loc, kind, params, param_count, &shape)) {
    return false;
  }
  const mdl_simplex_counts counts = mdl_count_simplices(&shape);
  if (!mdl_mesh_size_allowed(context, label.loc, mdl_amount(counts.points), "vertices") ||
      !mdl_mesh_size_allowed(context, label.loc, mdl_amount(counts.elements), "elements")) {
    return false;
  }
  mdl_heap *heap = context->heap;
  mdl_simplices mesh = {.corners = (size_t)shape.dim + 1,
                        .point_count = (size_t)counts.points,
                        .element_count = (size_t)counts.elements};
  mesh.points = mdl_heap_array(heap, mesh.point_count, 3 * sizeof(double));
  mesh.elements = mdl_mesh_data_own(
      data, mdl_heap_array(heap, mesh.element_count, mesh.corners * sizeof(int32_t)));
  float *vertices =
      mdl_mesh_data_own(data, mdl_heap_raw(heap, mesh.point_count, 3 * sizeof(float)));
  bool ok = mesh.points && mesh.elements && vertices;
  if (ok) {
    mdl_make_simplices(&shape, &mesh, NULL);
    for (size_t i = 0; i < 3 * mesh.point_count; i++) {
      vertices[i] = (float)mesh.points[i];
    }
    data->vertices = vertices;
    data->vertex_count = mesh.point_count;
    data->faces = mesh.elements;
    data->face_count = shape.dim == 2 ? mesh.element_count : 0;
    ok = mdl_mesh_validate(context, label, data);
  }
  mdl_heap_free(heap, mesh.points);
  if (!ok) {
    mdl_mesh_data_free(heap, data);
  }
  return ok;
}
