// What equalities, cameras and lights remember of the initial pose, and keyframes' rotations.
#include "base/rules.h"
#include "derive/steps.h"

static void anchor_equality(mdl_model *model, const mdl_world_pose *bodies, int equality) {
  double *data = mdl_eq_data(model, equality);
  const bool connect = model->eq_type[equality] == MDL_EQ_CONNECT;
  if (model->eq_objtype[equality] == MDL_OBJ_SITE) {
    if (connect) {
      memset(data, 0, (size_t)mdl_eq_width(model) * sizeof *data);
    }
    return;
  }
  double *quat = data + MDL_WELD_QUAT;
  if (!connect && !mdl_all_zero(quat, 4)) {
    mdl_make_unit(quat, 4);
    return;
  }
  // The authored anchor of a connect is on the first body, and that of a weld on the second.
  const mdl_world_pose *first = &bodies[model->eq_obj1id[equality]];
  const mdl_world_pose *second = &bodies[model->eq_obj2id[equality]];
  double anchor[3];
  mdl_world_point(anchor, connect ? first : second, data);
  mdl_local_point(data + 3, connect ? second : first, anchor);
  if (!connect) {
    mdl_quat_conjugate(quat, first->quat);
    mdl_quat_product(quat, quat, second->quat);
  }
  if (!connect && mdl_holds_in(model->release, MDL_RULE_WELD_MARKS_DERIVED_POSE)) {
    data[MDL_WELD_DERIVED] = 1;
  }
}

// Three numbers for each body; a massless subtree is taken to be at its first body's centre.
static double *subtree_centers(mdl_derivation *work) {
  const mdl_model *model = work->model;
  double *sums = MDL_NEW(&work->arena, double, 3 * (size_t)model->nbody);
  for (int body = (int)model->nbody - 1; sums && body >= 0; body--) {
    const double *center = work->kinematics.centers[body];
    double *sum = MDL_AT(sums, 3, body);
    mdl_add_scaled3(sum, sum, center, model->body_mass[body]);
    if (body) {
      double *above = MDL_AT(sums, 3, model->body_parentid[body]);
      mdl_add3(above, above, sum);
    }
    if (model->body_subtreemass[body] < MDL_MINVAL) {
      mdl_copy3(sum, center);
    } else {
      mdl_scale3(sum, sum, 1 / model->body_subtreemass[body]);
    }
  }
  return sums;
}

// The offsets, in world axes, that a tracking camera or light keeps from a body and from a centre.
static void set_offsets(double from_body[3], double from_center[3], const mdl_world_pose *body,
                        const double local[3], const double center[3]) {
  mdl_matrix_apply(from_body, body->mat, local);
  mdl_add3(from_center, from_body, body->pos);
  mdl_sub3(from_center, from_center, center);
}

static void place_cameras(mdl_model *model, const mdl_world_pose *bodies, const double *centers) {
  for (int camera = 0; camera < model->ncam; camera++) {
    const int body = model->cam_bodyid[camera];
    const int target = model->cam_targetbodyid[camera];
    set_offsets(MDL_AT(model->cam_pos0, 3, camera), MDL_AT(model->cam_poscom0, 3, camera),
                &bodies[body], MDL_AT(model->cam_pos, 3, camera),
                MDL_AT(centers, 3, target < 0 ? body : target));
    double quat[4];
    mdl_quat_product(quat, bodies[body].quat, MDL_AT(model->cam_quat, 4, camera));
    mdl_quat_to_matrix(MDL_AT(model->cam_mat0, 9, camera), quat);
  }
}

static void place_lights(mdl_model *model, const mdl_world_pose *bodies, const double *centers) {
  for (int light = 0; light < model->nlight; light++) {
    const int body = model->light_bodyid[light];
    const int target = model->light_targetbodyid[light];
    set_offsets(MDL_AT(model->light_pos0, 3, light), MDL_AT(model->light_poscom0, 3, light),
                &bodies[body], MDL_AT(model->light_pos, 3, light),
                MDL_AT(centers, 3, target < 0 ? body : target));
    double *direction = MDL_AT(model->light_dir0, 3, light);
    mdl_matrix_apply(direction, bodies[body].mat, MDL_AT(model->light_dir, 3, light));
    mdl_make_unit(direction, 3);
  }
}

static void normalize_keyframes(mdl_model *model) {
  for (int key = 0; key < model->nkey; key++) {
    for (int joint = 0; joint < model->njnt; joint++) {
      const int address = mdl_joint_quat_address(model, joint);
      if (address >= 0) {
        mdl_make_unit(MDL_AT(model->key_qpos, model->nq, key) + address, 4);
      }
    }
  }
}

bool mdl_derive_references(mdl_derivation *work) {
  mdl_model *model = work->model;
  const mdl_world_pose *bodies = work->kinematics.bodies;
  normalize_keyframes(model);
  for (int equality = 0; equality < model->neq; equality++) {
    if (model->eq_type[equality] == MDL_EQ_CONNECT || model->eq_type[equality] == MDL_EQ_WELD) {
      anchor_equality(model, bodies, equality);
    }
  }
  const double *centers = subtree_centers(work);
  if (!centers) {
    return false;
  }
  place_cameras(model, bodies, centers);
  place_lights(model, bodies, centers);
  return true;
}
