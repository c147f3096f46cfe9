// The errors and Jacobians of equality constraints.
#include "derive/flex/edges.h"
#include "derive/lengthrange/trial.h"
#include "derive/mechanics/tendon.h"

static mdl_trial_softness soften(const mdl_trial *trial, int equality, double error) {
  return mdl_trial_soften(trial, trial->model->eq_solref, trial->model->eq_solimp, equality, error);
}

// `row` holds the gradient of the error.
static void add_scalar(mdl_trial *trial, int equality, double error, double inverse_weight) {
  const mdl_trial_demand demand = {
      .softness = soften(trial, equality, error), .error = error, .inverse_weight = inverse_weight};
  mdl_trial_constrain(trial, &demand);
}

// How far a joint or tendon is from its initial value. `scale` times its gradient is added to
// `row`, unless that is NULL.
static double displacement(const mdl_trial *trial, bool tendon, int id, mdl_row *row,
                           double scale) {
  const mdl_model *model = trial->model;
  if (tendon) {
    return mdl_tendon_length(&trial->kinematics, id, row, scale) - model->tendon_length0[id];
  }
  if (row) {
    mdl_row_add(row, model->jnt_dofadr[id], scale);
  }
  return trial->qpos[model->jnt_qposadr[id]] - model->qpos0[model->jnt_qposadr[id]];
}

static double inverse_weight(const mdl_model *model, bool tendon, int id) {
  return tendon ? model->tendon_invweight0[id] : model->dof_invweight0[model->jnt_dofadr[id]];
}

// One displacement is a quartic of another, or a constant.
static void add_coupling(mdl_trial *trial, int equality) {
  enum { DEGREE = 4 };
  const mdl_model *model = trial->model;
  const bool tendon = model->eq_type[equality] == MDL_EQ_TENDON;
  const double *coefficients = mdl_eq_data(model, equality);
  const int follower = model->eq_obj1id[equality];
  const int leader = model->eq_obj2id[equality];
  const double x = leader < 0 ? 0 : displacement(trial, tendon, leader, NULL, 1);
  double value = 0;
  double slope = 0;
  for (int i = DEGREE; i >= 0; i--) {
    slope = slope * x + value;
    value = value * x + coefficients[i];
  }
  double weight = inverse_weight(model, tendon, follower);
  if (leader >= 0) {
    displacement(trial, tendon, leader, &trial->row, -slope);
    weight += inverse_weight(model, tendon, leader);
  }
  const double error = displacement(trial, tendon, follower, &trial->row, 1) - value;
  add_scalar(trial, equality, error, weight);
}

static void add_flex_edges(mdl_trial *trial, int equality) {
  const mdl_model *model = trial->model;
  const int flex = model->eq_obj1id[equality];
  for (int i = 0; mdl_flex_has_free_vertices(model, flex) && i < model->flex_edgenum[flex]; i++) {
    const int edge = model->flex_edgeadr[flex] + i;
    if (!model->flexedge_rigid[edge]) {
      const mdl_body_span span = mdl_edge_span(&trial->kinematics, flex, edge);
      const double length = mdl_distance3(span.points[0], span.points[1]);
      mdl_row_add_span(&trial->row, &trial->kinematics, &span, 1);
      add_scalar(trial, equality, length - model->flexedge_length0[edge],
                 model->flexedge_invweight0[edge]);
    }
  }
}

// A connect or weld holds a frame on one body to a frame on another. Three errors of position come
// first, and then a weld's three of orientation.
typedef struct attachment {
  mdl_body_span anchors;
  double quats[2][4];
  double errors[MDL_SPATIAL];
  double drifts[MDL_SPATIAL];
  double torques[3][3];  // the load of each error of orientation
} attachment;

static void place_frame(attachment *joined, const mdl_trial *trial, int equality, int end) {
  const mdl_model *model = trial->model;
  const int body = mdl_equality_body(model, equality, end);
  const mdl_world_pose *pose = &trial->kinematics.bodies[body];
  joined->anchors.bodies[end] = body;
  if (model->eq_objtype[equality] == MDL_OBJ_SITE) {
    const int site = end ? model->eq_obj2id[equality] : model->eq_obj1id[equality];
    mdl_site_position(joined->anchors.points[end], model, trial->kinematics.bodies, site);
    mdl_quat_product(joined->quats[end], pose->quat, MDL_AT(model->site_quat, 4, site));
    return;
  }
  const double *data = mdl_eq_data(model, equality);
  const bool weld = model->eq_type[equality] == MDL_EQ_WELD;
  mdl_world_point(joined->anchors.points[end], pose, MDL_AT(data, 3, weld ? 1 - end : end));
  mdl_copy4(joined->quats[end], pose->quat);
  if (weld && end == 0) {
    mdl_quat_product(joined->quats[end], pose->quat, data + MDL_WELD_QUAT);
  }
}

static void measure_position(attachment *joined, const mdl_trial *trial) {
  const mdl_body_span *anchors = &joined->anchors;
  double velocity[3];
  double drifts[2][3];
  for (int end = 0; end < 2; end++) {
    mdl_trial_point_motion(trial, anchors->bodies[end], anchors->points[end], velocity,
                           drifts[end]);
  }
  mdl_sub3(joined->errors, anchors->points[0], anchors->points[1]);
  mdl_sub3(joined->drifts, drifts[0], drifts[1]);
}

// `scale` times the vector part of conjugate(second frame) * middle * (first frame). The error has
// 1 in the middle, and its derivatives have spins there.
static void between_frames(double out[3], const attachment *joined, const double middle[4],
                           double scale) {
  double product[4];
  mdl_quat_conjugate(product, joined->quats[1]);
  mdl_quat_product(product, product, middle);
  mdl_quat_product(product, product, joined->quats[0]);
  mdl_scale3(out, product + 1, scale);
}

static void measure_orientation(attachment *joined, const mdl_trial *trial, double scale) {
  between_frames(joined->errors + 3, joined, (const double[4]){1}, scale);
  for (int axis = 0; axis < 3; axis++) {
    double rates[3];
    between_frames(rates, joined, (const double[4]){0, axis == 0, axis == 1, axis == 2}, scale / 2);
    for (int i = 0; i < 3; i++) {
      joined->torques[i][axis] = rates[i];
    }
  }
  const mdl_trial_motion *first = &trial->motions[joined->anchors.bodies[0]];
  const mdl_trial_motion *second = &trial->motions[joined->anchors.bodies[1]];
  double slip[3];
  mdl_sub3(slip, first->velocity, second->velocity);
  double middle[4] = {-mdl_dot3(slip, slip) / 2};
  mdl_sub3(middle + 1, first->drift, second->drift);
  mdl_add_cross3(middle + 1, first->velocity, second->velocity);
  between_frames(joined->drifts + 3, joined, middle, scale / 2);
}

// Add the gradient of one error to `row`, and return the model's inverse weight for it.
static double add_attachment_row(mdl_trial *trial, const attachment *joined, int index) {
  const bool rotational = index >= 3;
  double weight = 0;
  for (int end = 0; end < 2; end++) {
    const double sense = end ? -1 : 1;
    mdl_load load = {.body = joined->anchors.bodies[end]};
    mdl_copy3(load.point, joined->anchors.points[end]);
    if (rotational) {
      mdl_scale3(load.torque, joined->torques[index - 3], sense);
    } else {
      load.force[index] = sense;
    }
    mdl_row_add_load(&trial->row, &trial->kinematics, &load);
    weight += MDL_AT(trial->model->body_invweight0, 2, load.body)[rotational];
  }
  return weight;
}

static void add_attachment(mdl_trial *trial, int equality) {
  const mdl_model *model = trial->model;
  const bool weld = model->eq_type[equality] == MDL_EQ_WELD;
  attachment joined = {0};
  place_frame(&joined, trial, equality, 0);
  place_frame(&joined, trial, equality, 1);
  measure_position(&joined, trial);
  if (weld) {
    const double *data = mdl_eq_data(model, equality);
    measure_orientation(&joined, trial, data[MDL_WELD_TORQUE_SCALE]);
  }
  mdl_trial_demand demand = {
      .softness = soften(trial, equality, sqrt(mdl_dot6(joined.errors, joined.errors)))};
  for (int i = 0; i < (weld ? MDL_SPATIAL : 3); i++) {
    demand.error = joined.errors[i];
    demand.drift = joined.drifts[i];
    demand.inverse_weight = add_attachment_row(trial, &joined, i);
    mdl_trial_constrain(trial, &demand);
  }
}

bool mdl_trial_simulates_equality(int type) {
  return type != MDL_EQ_FLEXVERT && type != MDL_EQ_FLEXSTRAIN;
}

void mdl_trial_add_equalities(mdl_trial *trial) {
  for (int i = 0; i < trial->island.equality_count; i++) {
    const int equality = trial->island.equalities[i];
    const int type = trial->model->eq_type[equality];
    if (type == MDL_EQ_CONNECT || type == MDL_EQ_WELD) {
      add_attachment(trial, equality);
    } else if (type == MDL_EQ_FLEX) {
      add_flex_edges(trial, equality);
    } else {
      add_coupling(trial, equality);
    }
  }
}
