// Each vertex's metric is the inverse of the mass-weighted second moment of the edges around it.
#include "derive/flex/sheet.h"

#include "base/elementary.h"
#include "base/rotation.h"

static double *rest_vertex(const mdl_model *model, int flex, int vertex) {
  return MDL_AT(model->flex_vert0, 3, model->flex_vertadr[flex] + vertex);
}

// Rest positions are stored as shares of the flex's box.
static void rest_offset(double out[3], const mdl_model *model, int flex, int from, int to) {
  mdl_sub3(out, rest_vertex(model, flex, to), rest_vertex(model, flex, from));
  for (int i = 0; i < 3; i++) {
    out[i] *= 2 * MDL_AT(model->flex_size, 3, flex)[i];
  }
}

// False if one of the vertex's edges leaves the plane.
static bool set_metric(mdl_model *model, int flex, int vertex) {
  const int id = model->flex_vertadr[flex] + vertex;
  double xx = 0;
  double xy = 0;
  double yy = 0;
  for (int i = 0; i < model->flex_vertedgenum[id]; i++) {
    const int edge = model->flex_vertedge[model->flex_vertedgeadr[id] + i];
    const int *ends = MDL_AT(model->flex_edge, 2, model->flex_edgeadr[flex] + edge);
    const int neighbor = ends[ends[0] == vertex];
    double offset[3];
    rest_offset(offset, model, flex, vertex, neighbor);
    if (fabs(offset[2]) > MDL_MINVAL) {
      return false;
    }
    const double mass = fmax(model->body_mass[mdl_flex_body(model, flex, neighbor)], MDL_MINVAL);
    xx += mass * offset[0] * offset[0];
    xy += mass * offset[0] * offset[1];
    yy += mass * offset[1] * offset[1];
  }
  const double determinant = xx * yy - xy * xy;
  if (fabs(determinant) >= MDL_MINVAL) {
    mdl_set4(MDL_AT(model->flex_vertmetric, 4, id), yy / determinant, -xy / determinant,
             -xy / determinant, xx / determinant);
  }
  return true;
}

bool mdl_sheet_metric(mdl_derivation *work, int flex) {
  for (int vertex = 0; vertex < work->model->flex_vertnum[flex]; vertex++) {
    if (!set_metric(work->model, flex, vertex)) {
      mdl_report(work->context->diags, MDL_E_BAD_VALUE,
                 mdl_derivation_loc(work, MDL_OBJ_FLEX, flex, NULL),
                 "a flex with a vertex equality must be flat and level, but an edge at vertex %d "
                 "rises or falls",
                 vertex);
      mdl_hint(work->context->diags, "an edge equality suits any shape");
      return false;
    }
  }
  return true;
}

void mdl_sheet_face_up(mdl_model *model, int flex) {
  const int *corners = model->flex_elem + model->flex_elemdataadr[flex];
  double sides[2][3];
  for (int i = 0; i < 2; i++) {
    mdl_sub3(sides[i], rest_vertex(model, flex, corners[i + 1]),
             rest_vertex(model, flex, corners[0]));
  }
  double normal[3];
  mdl_cross3(normal, sides[0], sides[1]);
  mdl_make_unit(normal, 3);
  double axis[3] = {normal[1], -normal[0], 0};
  const double tilt = mdl_atan2(mdl_make_unit(axis, 3), normal[2]);
  double quat[4];
  mdl_quat_about(quat, axis, tilt);
  for (int vertex = 0; tilt != 0 && vertex < model->flex_vertnum[flex]; vertex++) {
    double *rest = rest_vertex(model, flex, vertex);
    mdl_quat_rotate(rest, quat, rest);
  }
}
