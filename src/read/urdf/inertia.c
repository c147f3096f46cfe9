// The mass and inertia of links.
#include "base/eigen.h"
#include "base/linalg.h"
#include "base/number.h"
#include "base/rotation.h"
#include "read/urdf/robot.h"

enum { XX, YY, ZZ, XY, XZ, YZ, TENSOR_TERMS };

// In a thin plate, one moment is the sum of the others, so rounding can put it above that sum: by
// this part of itself if it is written with three digits, and with five.
static const double three_digit_error = 1e-2;
static const double five_digit_error = 1e-4;

// The moments are sorted, largest first.
static double excess_of(const double moments[3]) {
  return (moments[0] - (moments[1] + moments[2])) / moments[0];
}

// Kept as written, the moment would make MuJoCo refuse the saved model.
static void undo_rounding(mdl_urdf_node at, double moments[3]) {
  const double sum = moments[1] + moments[2];
  if (excess_of(moments) > five_digit_error) {
    mdl_report(at.robot->context->diags, MDL_W_SURPRISE, at.node->loc,
               "the principal moment %s is lowered to %s, the sum of the other two, which no body "
               "exceeds",
               mdl_show(moments[0]).text, mdl_show(sum).text);
  }
  moments[0] = sum;
}

static void refuse_tensor(mdl_urdf_node at, double least) {
  mdl_diags *diags = at.robot->context->diags;
  at.owner->broken = true;
  mdl_report(diags, MDL_E_BAD_INERTIA, at.node->loc,
             "each principal moment must be at least %s, but the least moment is %s",
             mdl_show(MDL_EPS).text, mdl_show(least).text);
  mdl_hint(diags,
           "correct it, or delete the <inertial>: a moving body with no stated mass gets that of "
           "its <collision> shapes");
}

// The terms of the tensor in the link's frame.
static void turn_tensor(double terms[TENSOR_TERMS], const double tensor[9], const double quat[4]) {
  static const uint8_t axes[TENSOR_TERMS][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}};
  double turn[9];
  mdl_quat_to_matrix(turn, quat);
  for (size_t i = 0; i < TENSOR_TERMS; i++) {
    double column[3];
    mdl_matrix_apply(column, tensor, turn + 3 * (size_t)axes[i][1]);
    terms[i] = mdl_dot3(turn + 3 * (size_t)axes[i][0], column);
  }
}

static void store_tensor(mdl_urdf_node at, mdl_inertial *inertial, const double terms[]) {
  const mdl_robot *robot = at.robot;
  const double tensor[] = {terms[XX], terms[XY], terms[XZ], terms[XY], terms[YY],
                           terms[YZ], terms[XZ], terms[YZ], terms[ZZ]};
  double moments[3];
  double axes[4];
  mdl_eigen3(moments, axes, tensor);
  const bool is_rounded =
      !robot->like_mujoco && excess_of(moments) > 0 && excess_of(moments) <= three_digit_error;
  if (!(moments[2] >= MDL_EPS)) {
    refuse_tensor(at, moments[2]);
  } else if (!mdl_urdf_follows(robot, MDL_RULE_URDF_TURNS_INERTIA) ||
             (!is_rounded && mdl_quat_is_identity(inertial->quat))) {
    mdl_set4(inertial->quat, 1, 0, 0, 0);
    inertial->fullinertia = mdl_arena_copy(robot->spec->arena, terms, TENSOR_TERMS, sizeof *terms);
  } else if (robot->like_mujoco) {
    // MuJoCo finds the axes of the turned tensor, which decides their signs.
    double turned[TENSOR_TERMS];
    turn_tensor(turned, tensor, inertial->quat);
    mdl_set4(inertial->quat, 1, 0, 0, 0);
    inertial->fullinertia = mdl_arena_copy(robot->spec->arena, turned, TENSOR_TERMS, sizeof *terms);
  } else {
    if (is_rounded) {
      undo_rounding(at, moments);
    }
    // Turning the axes, and not the tensor, keeps rounding from breaking A + B = C in a plate.
    mdl_copy3(inertial->diaginertia, moments);
    mdl_quat_compose(inertial->quat, inertial->quat, axes);
    mdl_flush_to_zero(inertial->quat, 4);
  }
}

static void read_values(mdl_urdf_node at, mdl_inertial *inertial) {
  static const char *const term_names[TENSOR_TERMS] = {"ixx", "iyy", "izz", "ixy", "ixz", "iyz"};
  mdl_urdf_origin(at, inertial->pos, inertial->quat);
  mdl_urdf_reals(mdl_urdf_child(at, "mass", MDL_URDF_REQUIRED), "value", MDL_URDF_REQUIRED,
                 &inertial->mass, 1);
  const mdl_urdf_node inertia = mdl_urdf_child(at, "inertia", MDL_URDF_REQUIRED);
  double terms[TENSOR_TERMS] = {0};
  for (size_t i = 0; i < TENSOR_TERMS; i++) {
    mdl_urdf_reals(inertia, term_names[i], MDL_URDF_REQUIRED, &terms[i], 1);
  }
  if (!inertial->base.broken && !mdl_all_zero(terms, TENSOR_TERMS)) {
    store_tensor(inertia, inertial, terms);
  }
}

// A mistake counts too, so that it is not followed by a warning of missing mass.
static bool states_mass(const mdl_inertial *inertial) {
  return inertial->base.broken ||
         (inertial->mass > 0 && (inertial->fullinertia || inertial->diaginertia[0] > 0));
}

static bool read_inertial(mdl_robot *robot, const mdl_urdf_link *link) {
  mdl_urdf_node at = mdl_urdf_child((mdl_urdf_node){robot, &link->body->base, link->node},
                                    "inertial", MDL_URDF_OPTIONAL);
  if (!at.node) {
    return true;
  }
  if (link->body == robot->spec->root->world) {
    mdl_urdf_lose(robot, "<inertial> of the world");
    return true;
  }
  at.owner = mdl_spec_append(robot->spec, at.owner, MDL_TAG_INERTIAL, NULL, at.node->loc);
  if (at.owner) {
    read_values(at, (mdl_inertial *)at.owner);
    link->weld->mass_is_stated |= states_mass((const mdl_inertial *)at.owner);
  }
  return at.owner != NULL;
}

// In URDF, a link without <inertial> has no mass; in MJCF, it has that of its geoms.
static bool settle_unstated(mdl_robot *robot, const mdl_urdf_link *link) {
  if (link->weld->mass_is_stated) {
    mdl_inertial *none = (mdl_inertial *)mdl_spec_append(robot->spec, &link->body->base,
                                                         MDL_TAG_INERTIAL, NULL, link->node->loc);
    if (none) {
      mdl_set3(none->pos, 0, 0, 0);
    }
    return none != NULL;
  }
  if (link->weld->joint && link->weld->joint->motion != MDL_URDF_FIXED) {
    mdl_diags *diags = robot->context->diags;
    mdl_report(diags, MDL_W_SURPRISE, link->node->loc,
               "link '%s' moves but has no <inertial>, so it gets the mass of its <collision> "
               "shapes at %s kg/m^3",
               link->name, mdl_show(mdl_geom_defaults.density).text);
    mdl_hint(diags, "add an <inertial> with its real mass");
  }
  return true;
}

bool mdl_urdf_read_inertias(mdl_robot *robot) {
  for (size_t i = 0; i < robot->link_count; i++) {
    if (!read_inertial(robot, &robot->links[i]) || robot->needs_xacro) {
      return false;
    }
  }
  for (size_t i = 0; i < robot->link_count && !robot->like_mujoco; i++) {
    const mdl_urdf_link *link = &robot->links[i];
    if (link->body != robot->spec->root->world && !mdl_xml_child(link->node, "inertial") &&
        mdl_xml_child(link->node, "collision") && !settle_unstated(robot, link)) {
      return false;
    }
  }
  return true;
}
