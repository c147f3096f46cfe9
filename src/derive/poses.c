// Forward kinematics.
#include "derive/poses.h"

#include "base/rotation.h"
#include "derive/arrays.h"
#include "derive/mechanics/spatial.h"

static const mdl_world_pose world_pose = {.quat = {1, 0, 0, 0}, .mat = {1, 0, 0, 0, 1, 0, 0, 0, 1}};

void mdl_world_point(double out[3], const mdl_world_pose *frame, const double local[3]) {
  mdl_matrix_apply(out, frame->mat, local);
  mdl_add3(out, out, frame->pos);
}

void mdl_local_point(double out[3], const mdl_world_pose *frame, const double world[3]) {
  mdl_sub3(out, world, frame->pos);
  mdl_matrix_apply_transposed(out, frame->mat, out);
}

static void set_orientation(mdl_world_pose *pose, const double outer[4], const double inner[4]) {
  mdl_quat_product(pose->quat, outer, inner);
  mdl_make_unit(pose->quat, 4);
  mdl_quat_to_matrix(pose->mat, pose->quat);
}

static void turn_at_anchor(mdl_world_pose *pose, const double turn[4], const double local_anchor[3],
                           const double anchor[3]) {
  double arm[3];
  set_orientation(pose, pose->quat, turn);
  mdl_matrix_apply(arm, pose->mat, local_anchor);
  mdl_sub3(pose->pos, anchor, arm);
}

static mdl_world_joint apply_joint(mdl_world_pose *pose, const mdl_model *model, const double *qpos,
                                   int joint) {
  const int address = model->jnt_qposadr[joint];
  const double *local_anchor = MDL_AT(model->jnt_pos, 3, joint);
  const double *local_axis = MDL_AT(model->jnt_axis, 3, joint);
  const double travel = qpos[address] - model->qpos0[address];
  mdl_world_joint placed;
  mdl_world_point(placed.anchor, pose, local_anchor);
  mdl_matrix_apply(placed.axis, pose->mat, local_axis);
  double turn[4];
  switch (model->jnt_type[joint]) {
    case MDL_JOINT_FREE:
      mdl_copy3(pose->pos, qpos + address);
      mdl_copy3(placed.anchor, pose->pos);
      set_orientation(pose, world_pose.quat, qpos + address + 3);
      break;
    case MDL_JOINT_BALL:
      mdl_copy4(turn, qpos + address);
      mdl_make_unit(turn, 4);
      turn_at_anchor(pose, turn, local_anchor, placed.anchor);
      break;
    case MDL_JOINT_SLIDE:
      mdl_add_scaled3(pose->pos, pose->pos, placed.axis, travel);
      break;
    default:
      if (travel != 0) {
        mdl_quat_about(turn, local_axis, travel);
        turn_at_anchor(pose, turn, local_anchor, placed.anchor);
      }
      break;
  }
  return placed;
}

void mdl_place_body(const mdl_model *model, const double *qpos, int body, mdl_world_pose *bodies,
                    mdl_world_joint *joints) {
  mdl_world_pose *pose = &bodies[body];
  if (body == 0) {
    *pose = world_pose;
    return;
  }
  const mdl_world_pose *parent = &bodies[model->body_parentid[body]];
  mdl_world_point(pose->pos, parent, MDL_AT(model->body_pos, 3, body));
  set_orientation(pose, parent->quat, MDL_AT(model->body_quat, 4, body));
  for (int i = 0; i < model->body_jntnum[body]; i++) {
    const int joint = model->body_jntadr[body] + i;
    const mdl_world_joint placed = apply_joint(pose, model, qpos, joint);
    if (joints) {
      joints[joint] = placed;
    }
  }
}

mdl_world_pose *mdl_body_poses(mdl_arena *arena, const mdl_model *model, const double *qpos) {
  mdl_world_pose *bodies = mdl_arena_raw(arena, (size_t)model->nbody, sizeof *bodies);
  for (int body = 0; bodies && body < model->nbody; body++) {
    mdl_place_body(model, qpos, body, bodies, NULL);
  }
  return bodies;
}

// A keyframe also moves the mocap bodies, which the model's own poses stand for.
mdl_world_pose *mdl_key_poses(mdl_arena *arena, const mdl_model *model, int key,
                              const double *qpos) {
  if (key < 0) {
    return mdl_body_poses(arena, model, qpos ? qpos : model->qpos0);
  }
  mdl_model *moved = mdl_arena_copy(arena, model, 1, sizeof *model);
  double *pos = mdl_arena_copy(arena, model->body_pos, (size_t)model->nbody, 3 * sizeof *pos);
  double *quat = mdl_arena_copy(arena, model->body_quat, (size_t)model->nbody, 4 * sizeof *quat);
  if (!moved || !pos || !quat) {
    return NULL;
  }
  for (int64_t body = 0; body < model->nbody; body++) {
    const int64_t slot = key * model->nmocap + model->body_mocapid[body];
    if (model->body_mocapid[body] >= 0) {
      mdl_copy3(pos + 3 * body, model->key_mpos + 3 * slot);
      mdl_copy4(quat + 4 * body, model->key_mquat + 4 * slot);
    }
  }
  moved->body_pos = pos;
  moved->body_quat = quat;
  return mdl_body_poses(arena, moved, qpos ? qpos : model->key_qpos + key * model->nq);
}

// Something fixed to a body. Like the simulator, we snap it to the frame that it shares.
typedef struct fixture {
  int body;
  mdl_shared_frame shares;
  const double *pos;
  const double *quat;
} fixture;

static fixture inertial_fixture(const mdl_model *model, int body) {
  return (fixture){body, (mdl_shared_frame)model->body_sameframe[body],
                   MDL_AT(model->body_ipos, 3, body), MDL_AT(model->body_iquat, 4, body)};
}

static fixture site_fixture(const mdl_model *model, int site) {
  return (fixture){model->site_bodyid[site], (mdl_shared_frame)model->site_sameframe[site],
                   MDL_AT(model->site_pos, 3, site), MDL_AT(model->site_quat, 4, site)};
}

static void fixture_position(double out[3], const mdl_model *model, const mdl_world_pose *bodies,
                             fixture object) {
  if (object.shares == MDL_SHARES_INERTIAL) {
    object = inertial_fixture(model, object.body);
  }
  if (object.shares == MDL_SHARES_BODY) {
    mdl_copy3(out, bodies[object.body].pos);
  } else {
    mdl_world_point(out, &bodies[object.body], object.pos);
  }
}

static mdl_world_pose fixture_pose(const mdl_model *model, const mdl_world_pose *bodies,
                                   fixture object) {
  mdl_world_pose pose = bodies[object.body];
  fixture_position(pose.pos, model, bodies, object);
  if (object.shares == MDL_SHARES_INERTIAL || object.shares == MDL_SHARES_INERTIAL_AXES) {
    object = inertial_fixture(model, object.body);
  }
  if (object.shares == MDL_SHARES_NOTHING) {
    set_orientation(&pose, pose.quat, object.quat);
  }
  return pose;
}

mdl_world_pose mdl_inertial_pose(const mdl_model *model, const mdl_world_pose *bodies, int body) {
  return fixture_pose(model, bodies, inertial_fixture(model, body));
}

mdl_world_pose mdl_geom_pose(const mdl_model *model, const mdl_world_pose *bodies, int geom) {
  const fixture object = {model->geom_bodyid[geom], (mdl_shared_frame)model->geom_sameframe[geom],
                          MDL_AT(model->geom_pos, 3, geom), MDL_AT(model->geom_quat, 4, geom)};
  return fixture_pose(model, bodies, object);
}

mdl_world_pose mdl_site_pose(const mdl_model *model, const mdl_world_pose *bodies, int site) {
  return fixture_pose(model, bodies, site_fixture(model, site));
}

void mdl_site_position(double out[3], const mdl_model *model, const mdl_world_pose *bodies,
                       int site) {
  fixture_position(out, model, bodies, site_fixture(model, site));
}
