// Lengths and moment arms for each kind of transmission.
#include "derive/mechanics/transmission.h"

#include "base/rules.h"
#include "derive/arrays.h"
#include "derive/mechanics/tendon.h"

// A ball or free joint. The gear of a free joint has a force before its torque.
static double through_quaternion(const mdl_kinematics *kinematics, int joint, const double *gear,
                                 bool in_parent, mdl_row *row) {
  const mdl_model *model = kinematics->model;
  const bool is_free = model->jnt_type[joint] == MDL_JOINT_FREE;
  int dof = model->jnt_dofadr[joint];
  for (int i = 0; is_free && i < 3; i++) {
    mdl_row_add(row, dof++, *gear++);
  }
  double quat[4];
  mdl_copy4(quat, kinematics->qpos + mdl_joint_quat_address(model, joint));
  mdl_make_unit(quat, 4);
  double rotation[3];
  mdl_rotation_vector(rotation, quat);
  double torque[3];
  mdl_copy3(torque, gear);
  if (in_parent) {
    mdl_quat_conjugate(quat, quat);
    mdl_quat_rotate(torque, quat, torque);
  }
  for (int i = 0; i < 3; i++) {
    mdl_row_add(row, dof++, torque[i]);
  }
  return is_free ? 0 : mdl_dot3(rotation, torque);
}

static double through_joint(const mdl_kinematics *kinematics, int joint, const double *gear,
                            bool in_parent, mdl_row *row) {
  const mdl_model *model = kinematics->model;
  if (mdl_joint_quat_address(model, joint) >= 0) {
    return through_quaternion(kinematics, joint, gear, in_parent, row);
  }
  mdl_row_add(row, model->jnt_dofadr[joint], gear[0]);
  return kinematics->qpos[model->jnt_qposadr[joint]] * gear[0];
}

// A site's pose, and a load at it that has yet to be given a size.
typedef struct terminal {
  int site;
  mdl_world_pose pose;
  mdl_load load;
} terminal;

static terminal terminal_at(const mdl_kinematics *kinematics, int site) {
  terminal end = {
      .site = site,
      .pose = mdl_site_pose(kinematics->model, kinematics->bodies, site),
      .load.body = kinematics->model->site_bodyid[site],
  };
  mdl_copy3(end.load.point, end.pose.pos);
  return end;
}

// The slider runs along its site's z axis, a rod's length from the crank. A rod too short to reach
// the axis points straight at it.
static double through_slider_crank(const mdl_kinematics *kinematics, int actuator, double gear,
                                   mdl_row *row) {
  const mdl_model *model = kinematics->model;
  terminal crank = terminal_at(kinematics, mdl_actuator_target(model, actuator));
  terminal slider = terminal_at(kinematics, mdl_actuator_reference(model, actuator));
  const double rod = model->actuator_cranklength[actuator];
  double local[3];
  mdl_local_point(local, &slider.pose, crank.pose.pos);
  const double rise = sqrt(fmax(rod * rod - local[0] * local[0] - local[1] * local[1], 0));
  const double leverage = rise > 0 ? gear / rise : 0;
  const double force[3] = {local[0] * leverage, local[1] * leverage, gear};
  mdl_matrix_apply(crank.load.force, slider.pose.mat, force);
  mdl_scale3(slider.load.force, crank.load.force, -1);
  mdl_copy3(slider.load.point, crank.load.point);
  mdl_row_add_pair(row, kinematics, &crank.load, &slider.load);
  return (local[2] - rise) * gear;
}

static void measured_orientation(double quat[4], const mdl_kinematics *kinematics,
                                 const terminal *end) {
  const double *site = MDL_AT(kinematics->model->site_quat, 4, end->site);
  const double *body = kinematics->bodies[end->load.body].quat;
  const bool in_order =
      mdl_holds_in(kinematics->model->release, MDL_RULE_SITE_ORIENTATION_IN_ORDER);
  mdl_quat_product(quat, in_order ? body : site, in_order ? site : body);
}

static void relative_rotation(double out[3], const mdl_kinematics *kinematics, const terminal *end,
                              const terminal *reference) {
  double quat[4];
  double base[4];
  measured_orientation(quat, kinematics, end);
  measured_orientation(base, kinematics, reference);
  mdl_quat_conjugate(base, base);
  mdl_quat_product(quat, base, quat);
  mdl_rotation_vector(out, quat);
}

static void set_load(mdl_load *load, const double axes[9], const double gear[MDL_GEAR_WIDTH]) {
  mdl_matrix_apply(load->force, axes, gear);
  mdl_matrix_apply(load->torque, axes, gear + 3);
}

static double between_sites(const mdl_kinematics *kinematics, int actuator,
                            const double gear[MDL_GEAR_WIDTH], mdl_row *row) {
  const mdl_model *model = kinematics->model;
  terminal end = terminal_at(kinematics, mdl_actuator_target(model, actuator));
  if (mdl_actuator_reference(model, actuator) < 0) {
    set_load(&end.load, end.pose.mat, gear);
    mdl_row_add_load(row, kinematics, &end.load);
    return 0;
  }
  terminal reference = terminal_at(kinematics, mdl_actuator_reference(model, actuator));
  const bool own_axes = model->actuator_trntype[actuator] == MDL_TRN_SO3;
  set_load(&end.load, own_axes ? end.pose.mat : reference.pose.mat, gear);
  mdl_scale3(reference.load.force, end.load.force, -1);
  mdl_scale3(reference.load.torque, end.load.torque, -1);
  mdl_row_add_pair(row, kinematics, &end.load, &reference.load);

  double offset[MDL_GEAR_WIDTH];
  mdl_local_point(offset, &reference.pose, end.pose.pos);
  relative_rotation(offset + 3, kinematics, &end, &reference);
  return mdl_dot6(offset, gear);
}

// Each output is a unit torque about one axis.
static double through_orientation(const mdl_kinematics *kinematics, int actuator, int output,
                                  mdl_row *row) {
  const mdl_model *model = kinematics->model;
  const double gear[MDL_GEAR_WIDTH] = {0, 0, 0, output == 0, output == 1, output == 2};
  if (mdl_actuator_reference(model, actuator) < 0) {
    return through_joint(kinematics, mdl_actuator_target(model, actuator), gear + 3, false, row);
  }
  return between_sites(kinematics, actuator, gear, row);
}

double mdl_actuator_length(const mdl_kinematics *kinematics, int actuator, int output,
                           mdl_row *row) {
  const mdl_model *model = kinematics->model;
  const int type = model->actuator_trntype[actuator];
  const int target = mdl_actuator_target(model, actuator);
  const double *gear =
      MDL_AT(model->actuator_gear, MDL_GEAR_WIDTH, model->actuator_outadr[actuator]);
  mdl_row_clear(row);
  switch (type) {
    case MDL_TRN_JOINT:
    case MDL_TRN_JOINTINPARENT:
      return through_joint(kinematics, target, gear, type == MDL_TRN_JOINTINPARENT, row);
    case MDL_TRN_SLIDERCRANK:
      return through_slider_crank(kinematics, actuator, gear[0], row);
    case MDL_TRN_TENDON:
      return mdl_tendon_length(kinematics, target, row, gear[0]) * gear[0];
    case MDL_TRN_SITE:
      return between_sites(kinematics, actuator, gear, row);
    case MDL_TRN_SO3:
      return through_orientation(kinematics, actuator, output, row);
    default:
      return 0;
  }
}
