// Small questions about a model's arrays.
#ifndef MDL_DERIVE_ARRAYS_H
#define MDL_DERIVE_ARRAYS_H

#include <stdbool.h>
#include <stddef.h>

#include "mjcf_enums.h"
#include "model/model.h"
#include "spec/joint.h"

// Row `index` of an array that holds `width` values for each object.
#define MDL_AT(array, width, index) ((array) + (ptrdiff_t)(width) * (index))

enum {
  MDL_FLAP_BENDING_WIDTH = 17,  // a matrix over four vertices, and a term for the rest angle
  MDL_GAIN_WIDTH = 10,          // also of the bias
  MDL_GEAR_WIDTH = 6,
  MDL_POLY_WIDTH = 2,
};

// Where a weld keeps its relative orientation, and the weight of its rotational error.
enum { MDL_WELD_QUAT = 6, MDL_WELD_TORQUE_SCALE = 10, MDL_WELD_DERIVED = 11 };

// Which pose an object shares with its body, so that the simulator can skip computing it.
typedef enum mdl_shared_frame {
  MDL_SHARES_NOTHING,
  MDL_SHARES_BODY,
  MDL_SHARES_INERTIAL,
  MDL_SHARES_BODY_AXES,
  MDL_SHARES_INERTIAL_AXES,
} mdl_shared_frame;

// The values of body_simple.
typedef enum mdl_simple_level {
  MDL_NOT_SIMPLE,
  MDL_SIMPLE,  // its block of the mass matrix is constant and diagonal
  MDL_SIMPLE_SLIDER,
} mdl_simple_level;

static inline int mdl_joint_dof_count(const mdl_model *model, int joint) {
  return mdl_joint_dofs(model->jnt_type[joint]);
}

// The joint whose first dof this is, or -1.
static inline int mdl_joint_starting_at(const mdl_model *model, int dof) {
  const int joint = model->dof_jntid[dof];
  return model->jnt_dofadr[joint] == dof ? joint : -1;
}

// Where the joint's quaternion is in qpos, or -1.
static inline int mdl_joint_quat_address(const mdl_model *model, int joint) {
  switch (model->jnt_type[joint]) {
    case MDL_JOINT_FREE:
      return model->jnt_qposadr[joint] + 3;
    case MDL_JOINT_BALL:
      return model->jnt_qposadr[joint];
    default:
      return -1;
  }
}

// The last of the dofs that move a body, or -1. The others are its ancestors.
static inline int mdl_last_dof(const mdl_model *model, int body) {
  const int weld = model->body_weldid[body];
  return model->body_dofnum[weld] ? model->body_dofadr[weld] + model->body_dofnum[weld] - 1 : -1;
}

// The body that carries an entry of a tendon's path. Pulleys count as the world's.
static inline int mdl_wrap_body(const mdl_model *model, int wrap) {
  const int object = model->wrap_objid[wrap];
  switch (model->wrap_type[wrap]) {
    case MDL_WRAP_JOINT:
      return model->jnt_bodyid[object];
    case MDL_WRAP_SITE:
      return model->site_bodyid[object];
    case MDL_WRAP_SPHERE:
    case MDL_WRAP_CYLINDER:
    case MDL_WRAP_SPOOL:
      return model->geom_bodyid[object];
    default:
      return 0;
  }
}

static inline bool mdl_tendon_is_fixed(const mdl_model *model, int tendon) {
  return model->wrap_type[model->tendon_adr[tendon]] == MDL_WRAP_JOINT;
}

// The bodies that carry a flex: those of its nodes if it is interpolated, else of its vertices.
static inline int mdl_flex_body_count(const mdl_model *model, int flex) {
  return model->flex_interp[flex] ? model->flex_nodenum[flex] : model->flex_vertnum[flex];
}

static inline int mdl_flex_body(const mdl_model *model, int flex, int index) {
  return model->flex_interp[flex] ? model->flex_nodebodyid[model->flex_nodeadr[flex] + index]
                                  : model->flex_vertbodyid[model->flex_vertadr[flex] + index];
}

// The body at end 0 or 1 of a connect or weld.
static inline int mdl_equality_body(const mdl_model *model, int equality, int end) {
  const int object = end ? model->eq_obj2id[equality] : model->eq_obj1id[equality];
  return model->eq_objtype[equality] == MDL_OBJ_SITE ? model->site_bodyid[object] : object;
}

static inline int mdl_actuator_target(const mdl_model *model, int actuator) {
  return MDL_AT(model->actuator_trnid, 2, actuator)[0];
}

// The slider or reference site, or -1.
static inline int mdl_actuator_reference(const mdl_model *model, int actuator) {
  return MDL_AT(model->actuator_trnid, 2, actuator)[1];
}

static inline bool mdl_actuator_drives_joint(const mdl_model *model, int actuator) {
  const int type = model->actuator_trntype[actuator];
  return type == MDL_TRN_JOINT || type == MDL_TRN_JOINTINPARENT;
}

// The body that carries an actuator's target. A tendon counts as the world's.
static inline int mdl_actuator_body(const mdl_model *model, int actuator) {
  const int target = mdl_actuator_target(model, actuator);
  switch (model->actuator_trntype[actuator]) {
    case MDL_TRN_TENDON:
      return 0;
    case MDL_TRN_BODY:
      return target;
    case MDL_TRN_SITE:
    case MDL_TRN_SLIDERCRANK:
      return model->site_bodyid[target];
    case MDL_TRN_SO3:
      return mdl_actuator_reference(model, actuator) < 0 ? model->jnt_bodyid[target]
                                                         : model->site_bodyid[target];
    default:
      return model->jnt_bodyid[target];
  }
}

#endif
