// The rest lengths and inverse masses of flex edges.
#include "derive/flex/edges.h"

#include "derive/steps.h"

mdl_body_span mdl_edge_span(const mdl_kinematics *kinematics, int flex, int edge) {
  const mdl_model *model = kinematics->model;
  mdl_body_span span;
  for (int i = 0; i < 2; i++) {
    const int vertex = model->flex_vertadr[flex] + MDL_AT(model->flex_edge, 2, edge)[i];
    span.bodies[i] = model->flex_vertbodyid[vertex];
    const mdl_world_pose *body = &kinematics->bodies[span.bodies[i]];
    if (model->flex_centered[flex]) {
      mdl_copy3(span.points[i], body->pos);
    } else {
      mdl_world_point(span.points[i], body, MDL_AT(model->flex_vert, 3, vertex));
    }
  }
  return span;
}

// MuJoCo gives two point masses the mean of their inverses, and any other edge a weight only if a
// force or constraint acts along it.
static double edge_weight(mdl_derivation *work, int flex, const mdl_body_span *span) {
  const mdl_model *model = work->model;
  const int first = span->bodies[0];
  const int second = span->bodies[1];
  if (model->body_simple[first] == MDL_SIMPLE_SLIDER &&
      model->body_simple[second] == MDL_SIMPLE_SLIDER) {
    return (1 / model->body_mass[first] + 1 / model->body_mass[second]) / 2;
  }
  if (model->flex_edgeequality[flex] != MDL_FLEX_EQUALITY_TRUE &&
      !mdl_flex_has_edge_forces(model, flex)) {
    return 0;
  }
  mdl_row_add_span(&work->row, &work->kinematics, span, 1);
  return mdl_mass_inverse_along(&work->mass, &work->row);
}

static void measure_edge(mdl_derivation *work, int flex, int edge) {
  mdl_model *model = work->model;
  model->flexedge_rigid[edge] = model->flex_rigid[flex];
  if (model->flex_interp[flex]) {
    return;
  }
  const mdl_body_span span = mdl_edge_span(&work->kinematics, flex, edge);
  model->flexedge_length0[edge] = mdl_distance3(span.points[0], span.points[1]);
  if (model->body_weldid[span.bodies[0]] == model->body_weldid[span.bodies[1]]) {
    model->flexedge_rigid[edge] = true;
  }
  if (!model->flexedge_rigid[edge]) {
    model->flexedge_invweight0[edge] = edge_weight(work, flex, &span);
  }
}

void mdl_derive_flex_edges(mdl_derivation *work) {
  const mdl_model *model = work->model;
  mdl_row_clear(&work->row);
  for (int flex = 0; flex < model->nflex; flex++) {
    for (int i = 0; i < model->flex_edgenum[flex]; i++) {
      measure_edge(work, flex, model->flex_edgeadr[flex] + i);
    }
  }
}
