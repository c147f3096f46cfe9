// The motion that a URDF joint allows, and the joints that mimic others.
#include "base/linalg.h"
#include "base/rotation.h"
#include "read/urdf/robot.h"

static void read_range(mdl_urdf_node limit, mdl_urdf_motion motion, mdl_joint *joint) {
  mdl_robot *robot = limit.robot;
  double *range = joint->range;
  const bool has_lower = mdl_urdf_reals(limit, "lower", MDL_URDF_OPTIONAL, &range[0], 1);
  const bool has_upper = mdl_urdf_reals(limit, "upper", MDL_URDF_OPTIONAL, &range[1], 1);
  const bool endless =
      motion == MDL_URDF_CONTINUOUS || motion == MDL_URDF_FLOATING || motion == MDL_URDF_PLANAR;
  if (motion == MDL_URDF_CONTINUOUS ? mdl_urdf_follows(robot, MDL_RULE_URDF_CONTINUOUS_IS_ENDLESS)
                                    : endless && !robot->like_mujoco) {
    if (!mdl_all_zero(range, 2)) {
      mdl_urdf_lose(robot, "range of a joint whose type has none");
    }
    range[0] = range[1] = 0;
    return;
  }
  // In URDF an absent bound is zero.
  if (range[0] > range[1] || (robot->like_mujoco && has_lower != has_upper)) {
    joint->limited = MDL_TRISTATE_FALSE;
  }
  if (!endless && (has_lower || has_upper) &&
      (joint->limited == MDL_TRISTATE_FALSE || range[0] == range[1])) {
    mdl_urdf_lose(robot, "empty or incomplete range of a joint");
  }
}

// URDF requires a <limit> of these joints, and its absent bounds are 0, which would lock them.
static void warn_if_unbounded(mdl_urdf_node at, const mdl_xml_node *limit, mdl_urdf_motion motion,
                              const char *name) {
  const bool turns = motion == MDL_URDF_REVOLUTE;
  if (at.robot->like_mujoco || (!turns && motion != MDL_URDF_PRISMATIC) ||
      (limit && (mdl_xml_value(limit, "lower") || mdl_xml_value(limit, "upper")))) {
    return;
  }
  mdl_diags *diags = at.robot->context->diags;
  mdl_report(diags, MDL_W_SURPRISE, (limit ? limit : at.node)->loc,
             "joint '%s' has %s, so it is unlimited here; ROS %s", name ? name : "",
             limit ? "a <limit> without 'lower' and 'upper' bounds" : "no <limit>",
             limit ? "locks it at 0" : "refuses it");
  mdl_hint(diags, "give it a <limit> with 'lower' and 'upper'%s",
           turns ? ", or type=\"continuous\" if it has no stops" : "");
}

static void read_limit(mdl_urdf_node at, mdl_urdf_motion motion, mdl_joint *joint) {
  const mdl_urdf_node limit = mdl_urdf_child(at, "limit", MDL_URDF_OPTIONAL);
  read_range(limit, motion, joint);
  warn_if_unbounded(at, limit.node, motion, joint->base.name);
  double effort = 0;
  mdl_urdf_reals(limit, "effort", MDL_URDF_OPTIONAL, &effort, 1);
  if (fabs(effort) > 0) {
    joint->actuatorfrcrange[0] = -fabs(effort);
    joint->actuatorfrcrange[1] = fabs(effort);
  }
}

// One of the joints that stand for a URDF joint.
typedef struct freedom {
  mdl_joint_type type;
  const char *suffix;
  double axis[3];
} freedom;

enum { MOST_FREEDOMS = 3 };

static size_t split_plane(const double normal[3], freedom freedoms[MOST_FREEDOMS]) {
  freedoms[0] = (freedom){MDL_JOINT_SLIDE, "_TX", {1, 0, 0}};
  freedoms[1] = (freedom){MDL_JOINT_SLIDE, "_TY", {0, 1, 0}};
  freedoms[2] = (freedom){MDL_JOINT_HINGE, "_RZ", {normal[0], normal[1], normal[2]}};
  double direction[3];
  double quat[4];
  mdl_copy3(direction, normal);
  mdl_normalize(direction, 3);
  mdl_quat_toward(quat, direction);
  for (size_t i = 0; i < 2; i++) {
    mdl_quat_rotate(freedoms[i].axis, quat, freedoms[i].axis);
    mdl_flush_to_zero(freedoms[i].axis, 3);
  }
  return MOST_FREEDOMS;
}

static size_t list_freedoms(mdl_urdf_node at, mdl_urdf_motion motion,
                            freedom freedoms[MOST_FREEDOMS]) {
  if (motion == MDL_URDF_FIXED) {
    return 0;
  }
  freedom *only = &freedoms[0];
  if (motion == MDL_URDF_FLOATING || motion == MDL_URDF_SPHERICAL) {
    *only = (freedom){motion == MDL_URDF_FLOATING ? MDL_JOINT_FREE : MDL_JOINT_BALL, "", {0}};
    mdl_copy3(only->axis, mdl_joint_defaults.axis);
    return 1;
  }
  double axis[3] = {1, 0, 0};
  mdl_urdf_reals(mdl_urdf_child(at, "axis", MDL_URDF_OPTIONAL), "xyz", MDL_URDF_REQUIRED, axis, 3);
  if (motion == MDL_URDF_PLANAR) {
    return split_plane(axis, freedoms);
  }
  *only = (freedom){motion == MDL_URDF_PRISMATIC ? MDL_JOINT_SLIDE : MDL_JOINT_HINGE, "", {0}};
  mdl_copy3(only->axis, axis);
  return 1;
}

static bool join_world(const mdl_robot *robot, const mdl_urdf_joint *joint) {
  const bool fixed = joint->motion == MDL_URDF_FIXED;
  mdl_report(robot->context->diags, fixed ? MDL_W_DROPPED : MDL_E_BAD_TREE, joint->node->loc,
             "joint '%s' cannot place or move its child, which is the world", joint->name);
  mdl_hint(robot->context->diags, "give the link another name if it is a part of the robot");
  return true;
}

bool mdl_urdf_read_joint(mdl_robot *robot, const mdl_urdf_link *child) {
  const mdl_urdf_joint *source = child->joint;
  mdl_body *body = child->body;
  if (body == robot->spec->root->world) {
    return join_world(robot, source);
  }
  mdl_urdf_node at = {robot, NULL, source->node};
  mdl_urdf_origin(at, body->pos, body->quat);
  freedom freedoms[MOST_FREEDOMS];
  const size_t count = list_freedoms(at, source->motion, freedoms);
  for (size_t i = 0; i < count; i++) {
    at.owner = mdl_spec_append(robot->spec, &body->base, MDL_TAG_JOINT, NULL, source->node->loc);
    mdl_joint *joint = (mdl_joint *)at.owner;
    const char *name = mdl_arena_join(robot->scratch, source->name, freedoms[i].suffix, "");
    if (!joint || !mdl_urdf_name(robot, at.owner, name)) {
      return false;
    }
    joint->type = freedoms[i].type;
    mdl_copy3(joint->axis, freedoms[i].axis);
    const mdl_urdf_node dynamics = mdl_urdf_child(at, "dynamics", MDL_URDF_OPTIONAL);
    mdl_urdf_reals(dynamics, "damping", MDL_URDF_OPTIONAL, joint->damping, 1);
    mdl_urdf_reals(dynamics, "friction", MDL_URDF_OPTIONAL, &joint->frictionloss, 1);
    if (i == 0) {
      read_limit(at, source->motion, joint);
    }
  }
  return true;
}

static bool is_scalar(const mdl_urdf_joint *joint) {
  return *joint->name &&
         (joint->motion == MDL_URDF_REVOLUTE || joint->motion == MDL_URDF_CONTINUOUS ||
          joint->motion == MDL_URDF_PRISMATIC);
}

// MuJoCo 3.12 loads a file whatever its <mimic> says, so one that cannot work is no error.
static const mdl_urdf_joint *find_leader(mdl_urdf_node mimic, const mdl_urdf_joint *follower) {
  const mdl_robot *robot = mimic.robot;
  const char *name = mdl_xml_value(mimic.node, "joint");
  const mdl_urdf_joint *leader = name ? mdl_names_find(&robot->joint_names, name) : NULL;
  if (leader && leader != follower && is_scalar(leader) && is_scalar(follower)) {
    return leader;
  }
  const mdl_loc loc = mdl_loc_value(mimic.node->loc, "joint");
  if (leader) {
    mdl_report(robot->context->diags, MDL_W_DROPPED, loc,
               "<mimic> is left out: it needs two joints that each turn or slide along one axis");
  } else {
    mdl_report(robot->context->diags, MDL_W_DROPPED, loc,
               "<mimic> is left out: no joint is named '%s'", name ? name : "");
  }
  return NULL;
}

static bool add_equality(mdl_urdf_node mimic, const char *follower, const char *leader) {
  mdl_spec *spec = mimic.robot->spec;
  mimic.owner = mdl_spec_append(spec, NULL, MDL_TAG_EQUALITY_JOINT, NULL, mimic.node->loc);
  mdl_equality *equality = (mdl_equality *)mimic.owner;
  if (!equality) {
    return false;
  }
  mdl_urdf_reals(mimic, "offset", MDL_URDF_OPTIONAL, &equality->polycoef[0], 1);
  mdl_urdf_reals(mimic, "multiplier", MDL_URDF_OPTIONAL, &equality->polycoef[1], 1);
  equality->joint1 = mdl_arena_string(spec->arena, follower);
  equality->joint2 = mdl_arena_string(spec->arena, leader);
  return equality->joint1 && equality->joint2;
}

bool mdl_urdf_read_mimics(mdl_robot *robot) {
  const bool wanted = mdl_urdf_follows(robot, MDL_RULE_URDF_READS_MIMICS);
  for (size_t i = 0; wanted && i < robot->joint_count; i++) {
    const mdl_urdf_joint *follower = &robot->joints[i];
    const mdl_urdf_node mimic = {robot, NULL, mdl_xml_child(follower->node, "mimic")};
    const mdl_urdf_joint *leader = mimic.node ? find_leader(mimic, follower) : NULL;
    if (leader && !add_equality(mimic, follower->name, leader->name)) {
      return false;
    }
  }
  return true;
}
