// Checks the order of the kinematic tree, and the rules that tie one element's arrays together.
#include "base/arena.h"
#include "mjcf_enums.h"
#include "model/rows.h"
#include "model/validate.h"
#include "spec/joint.h"

static bool check_ancestors(const mdl_validator *validator, mdl_array_id array, bool may_be_self) {
  const int32_t *ancestors = validator->model->arrays[array];
  for (int64_t i = 0; i < mdl_member_rows(validator->model, &mdl_array_table[array]); i++) {
    const bool is_world = array == MDL_ARRAY_BODY_PARENTID && i == 0;
    if (ancestors[i] >= i + (may_be_self || is_world)) {
      return mdl_reject_item(validator, array, i, "be an ancestor, which comes earlier");
    }
  }
  return true;
}

static bool check_contents(const mdl_validator *validator, mdl_array_id addresses,
                           mdl_array_id bodies) {
  const mdl_model *model = validator->model;
  const int32_t *body_of = model->arrays[bodies];
  for (int64_t body = 0; body < model->nbody; body++) {
    const mdl_rows run = mdl_member_run(model, &mdl_array_table[addresses], body);
    for (int64_t i = run.first; i < run.first + run.count; i++) {
      if (body_of[i] != body) {
        return mdl_reject_item(validator, bodies, i, "be the body that lists it");
      }
    }
  }
  return true;
}

static bool check_width(const mdl_validator *validator, mdl_array_id addresses, int64_t joint,
                        int width) {
  return mdl_member_run(validator->model, &mdl_array_table[addresses], joint).count == width ||
         mdl_reject_item(validator, addresses, joint,
                         "leave as many values as the joint's type has");
}

static bool check_joints(const mdl_validator *validator) {
  bool ok = true;
  for (int64_t joint = 0; ok && joint < validator->model->njnt; joint++) {
    const mdl_joint_type type = validator->model->jnt_type[joint];
    ok = check_width(validator, MDL_ARRAY_JNT_QPOSADR, joint, mdl_joint_positions(type)) &&
         check_width(validator, MDL_ARRAY_JNT_DOFADR, joint, mdl_joint_dofs(type));
  }
  return ok;
}

static bool check_signatures(const mdl_validator *validator, mdl_array_id array) {
  const mdl_model *model = validator->model;
  const int32_t *signatures = model->arrays[array];
  for (int64_t i = 0; i < mdl_member_rows(model, &mdl_array_table[array]); i++) {
    const mdl_body_pair bodies = mdl_signature_bodies(signatures[i]);
    if (bodies.first >= model->nbody || bodies.second >= model->nbody) {
      return mdl_reject_item(validator, array, i, "hold the ids of two bodies");
    }
  }
  return true;
}

static bool check_equalities(const mdl_validator *validator) {
  const mdl_model *model = validator->model;
  for (int64_t i = 0; i < model->neq; i++) {
    const int32_t type = model->eq_type[i];
    if (type == MDL_EQ_CONNECT || type == MDL_EQ_WELD) {
      const int32_t object = model->eq_objtype[i];
      if (object != MDL_OBJ_BODY && object != MDL_OBJ_SITE) {
        return mdl_reject_item(validator, MDL_ARRAY_EQ_OBJTYPE, i, "stand for bodies or sites");
      }
      if (model->eq_obj2id[i] < 0) {
        return mdl_reject_item(validator, MDL_ARRAY_EQ_OBJ2ID, i, "be an id");
      }
    } else if (type != MDL_EQ_JOINT && type != MDL_EQ_TENDON && model->eq_obj2id[i] != -1) {
      return mdl_reject_item(validator, MDL_ARRAY_EQ_OBJ2ID, i, "be -1 for a flex");
    }
  }
  return true;
}

static bool check_transmissions(const mdl_validator *validator) {
  const mdl_model *model = validator->model;
  const mdl_member *ids = &mdl_array_table[MDL_ARRAY_ACTUATOR_TRNID];
  for (int64_t i = 0; i < 2 * model->nactuator; i++) {
    const bool required = i % 2 == 0 || model->actuator_trntype[i / 2] == MDL_TRN_SLIDERCRANK;
    if (required && model->actuator_trnid[i] < 0 &&
        mdl_member_target(model, ids, i) != MDL_SIZE_NONE) {
      return mdl_reject_item(validator, MDL_ARRAY_ACTUATOR_TRNID, i, "be an id");
    }
  }
  return true;
}

static bool check_object_types(const mdl_validator *validator, mdl_array_id array) {
  const int32_t *types = validator->model->arrays[array];
  for (int64_t i = 0; i < mdl_member_rows(validator->model, &mdl_array_table[array]); i++) {
    if (types[i] && mdl_object_size(types[i]) == MDL_SIZE_NONE) {
      return mdl_reject_item(validator, array, i, "be a type of object");
    }
  }
  return true;
}

// The fewest values that MuJoCo writes for a sensor, whatever its sensor_dim says.
static int32_t least_readings(int32_t type) {
  enum { PIXEL = 2, VECTOR = 3, QUATERNION = 4, SEGMENT = 6 };
  switch (type) {
    case MDL_SENSOR_CONTACT:
    case MDL_SENSOR_TACTILE:
    case MDL_SENSOR_PLUGIN:
    case MDL_SENSOR_USER:
      return 0;
    case MDL_SENSOR_CAMPROJECTION:
      return PIXEL;
    case MDL_SENSOR_BALLANGVEL:
    case MDL_SENSOR_NORMAL:
      return VECTOR;
    case MDL_SENSOR_BALLQUAT:
    case MDL_SENSOR_FRAMEQUAT:
      return QUATERNION;
    case MDL_SENSOR_FROMTO:
      return SEGMENT;
    default:
      break;
  }
  const bool is_inertial = type >= MDL_SENSOR_ACCELEROMETER && type <= MDL_SENSOR_MAGNETOMETER;
  const bool is_spatial = type >= MDL_SENSOR_FRAMEPOS && type <= MDL_SENSOR_SUBTREEANGMOM;
  return is_inertial || is_spatial ? VECTOR : 1;
}

static bool is_on_colliding_body(const mdl_model *model, int32_t geom) {
  const int32_t body = model->geom_bodyid[geom];
  return model->body_contype[body] || model->body_conaffinity[body];
}

static bool check_sensors(const mdl_validator *validator) {
  const mdl_model *model = validator->model;
  for (int64_t i = 0; i < model->nsensor; i++) {
    const int32_t type = model->sensor_type[i];
    if (model->sensor_dim[i] < least_readings(type)) {
      return mdl_reject_item(validator, MDL_ARRAY_SENSOR_DIM, i, "hold what its type measures");
    }
    if (type == MDL_SENSOR_PLUGIN && model->sensor_plugin[i] < 0) {
      return mdl_reject_item(validator, MDL_ARRAY_SENSOR_PLUGIN, i, "be an id");
    }
    if (type == MDL_SENSOR_TACTILE &&
        (model->sensor_reftype[i] != MDL_OBJ_GEOM || model->sensor_refid[i] < 0 ||
         !is_on_colliding_body(model, model->sensor_refid[i]))) {
      return mdl_reject_item(validator, MDL_ARRAY_SENSOR_REFID, i,
                             "be a geom of a body that can collide");
    }
  }
  return true;
}

bool mdl_validate_elements(const mdl_validator *validator) {
  bool ok = check_ancestors(validator, MDL_ARRAY_BODY_PARENTID, false);
  ok &= check_ancestors(validator, MDL_ARRAY_BODY_ROOTID, true);
  ok &= check_ancestors(validator, MDL_ARRAY_BODY_WELDID, true);
  ok &= check_ancestors(validator, MDL_ARRAY_DOF_PARENTID, false);
  ok &= check_contents(validator, MDL_ARRAY_BODY_JNTADR, MDL_ARRAY_JNT_BODYID);
  ok &= check_contents(validator, MDL_ARRAY_BODY_DOFADR, MDL_ARRAY_DOF_BODYID);
  ok &= check_contents(validator, MDL_ARRAY_BODY_GEOMADR, MDL_ARRAY_GEOM_BODYID);
  ok &= check_joints(validator);
  ok &= check_signatures(validator, MDL_ARRAY_PAIR_SIGNATURE);
  ok &= check_signatures(validator, MDL_ARRAY_EXCLUDE_SIGNATURE);
  ok &= check_equalities(validator);
  ok &= check_transmissions(validator);
  ok &= check_sensors(validator);
  ok &= check_object_types(validator, MDL_ARRAY_SENSOR_OBJTYPE);
  ok &= check_object_types(validator, MDL_ARRAY_SENSOR_REFTYPE);
  ok &= check_object_types(validator, MDL_ARRAY_TUPLE_OBJTYPE);
  return ok;
}
