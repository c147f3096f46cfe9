// The inertia and the shapes of a link.
#include <string.h>

#include "base/eigen.h"
#include "base/linalg.h"
#include "base/number.h"
#include "base/rotation.h"
#include "read/urdf/robot.h"

enum { XX, YY, ZZ, XY, XZ, YZ, TENSOR_TERMS };
enum { VISUAL_GROUP = 1 };

static void store_tensor(mdl_urdf_node at, mdl_inertial *inertial, const double terms[]) {
  const mdl_robot *robot = at.robot;
  const double tensor[] = {terms[XX], terms[XY], terms[XZ], terms[XY], terms[YY],
                           terms[YZ], terms[XZ], terms[YZ], terms[ZZ]};
  double moments[3];
  double axes[4];
  mdl_eigen3(moments, axes, tensor);
  if (!(moments[2] >= MDL_EPS)) {
    inertial->base.broken = true;
    mdl_report(robot->context->diags, MDL_E_BAD_INERTIA, at.node->loc,
               "the inertia must be positive definite, but its least principal moment is %s",
               mdl_show(moments[2]).text);
    mdl_hint(robot->context->diags,
             "correct it, or delete the <inertial> to have it computed from the collision shapes");
  } else if (robot->like_mujoco || mdl_quat_is_identity(inertial->quat)) {
    mdl_set4(inertial->quat, 1, 0, 0, 0);
    inertial->fullinertia = mdl_arena_copy(robot->spec->arena, terms, TENSOR_TERMS, sizeof *terms);
  } else {
    // Turning the axes, and not the tensor, keeps rounding from breaking A + B = C in a plate.
    mdl_copy3(inertial->diaginertia, moments);
    mdl_quat_compose(inertial->quat, inertial->quat, axes);
    mdl_flush_to_zero(inertial->quat, 4);
  }
}

static bool read_inertial(mdl_urdf_node link) {
  static const char *const term_names[TENSOR_TERMS] = {"ixx", "iyy", "izz", "ixy", "ixz", "iyz"};
  mdl_robot *robot = link.robot;
  mdl_urdf_node at = mdl_urdf_child(link, "inertial", MDL_URDF_OPTIONAL);
  if (!at.node) {
    return true;
  }
  if (link.owner == &robot->spec->root->world->base) {
    mdl_urdf_lose(robot, "<inertial> of the world");
    return true;
  }
  at.owner = mdl_spec_append(robot->spec, link.owner, MDL_TAG_INERTIAL, NULL, at.node->loc);
  mdl_inertial *inertial = (mdl_inertial *)at.owner;
  if (!inertial) {
    return false;
  }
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
  return true;
}

// URDF gives whole lengths, and MJCF halves.
static void read_halves(mdl_urdf_node shape, const char *name, double *size, uint8_t count) {
  mdl_urdf_reals(shape, name, MDL_URDF_REQUIRED, size, count);
  for (size_t i = 0; i < count; i++) {
    size[i] /= 2;
  }
  mdl_flush_to_zero(size, count);
}

static bool read_shape(mdl_urdf_node geometry, mdl_geom *geom) {
  // Of several, the first in this order counts.
  static const struct {
    const char *name;
    mdl_geom_type type;
  } shapes[] = {{"box", MDL_GEOM_BOX},
                {"cylinder", MDL_GEOM_CYLINDER},
                {"sphere", MDL_GEOM_SPHERE},
                {"capsule", MDL_GEOM_CAPSULE},
                {"mesh", MDL_GEOM_MESH}};
  mdl_urdf_node shape = {0};
  for (size_t i = 0; i < MDL_COUNT_OF(shapes) && !shape.node; i++) {
    geom->type = shapes[i].type;
    shape = mdl_urdf_child(geometry, shapes[i].name, MDL_URDF_OPTIONAL);
  }
  if (!shape.node) {
    geom->base.broken = true;
    mdl_report(geometry.robot->context->diags, MDL_E_MISSING, geometry.node->loc,
               "<geometry> needs a <box>, <cylinder>, <sphere>, <capsule> or <mesh>");
    return true;
  }
  geom->base.loc = shape.node->loc;
  for (const mdl_xml_node *other = geometry.node->first_child; other; other = other->next) {
    if (other != shape.node) {
      mdl_urdf_lose(geometry.robot, "second shape of a <geometry>");
    }
  }
  if (geom->type == MDL_GEOM_MESH) {
    return mdl_urdf_read_mesh(shape, geom);
  }
  if (geom->type == MDL_GEOM_BOX) {
    read_halves(shape, "size", geom->size, 3);
    return true;
  }
  mdl_urdf_reals(shape, "radius", MDL_URDF_REQUIRED, geom->size, 1);
  if (geom->type != MDL_GEOM_SPHERE) {
    read_halves(shape, "length", geom->size + 1, 1);
  }
  return true;
}

// URDF lets shapes share a name, and MJCF does not: the first keeps it.
static bool name_geom(mdl_urdf_node at) {
  mdl_robot *robot = at.robot;
  const char *name = mdl_xml_value(at.node, "name");
  if (!name || !*name) {
    return true;
  }
  const mdl_element *first = mdl_names_add(&robot->geom_names, robot->scratch, name, at.owner);
  if (first != at.owner) {
    mdl_urdf_lose(robot, "repeated name of a shape");
    return first != NULL;
  }
  return mdl_urdf_name(robot, at.owner, name);
}

// `at` is a <visual> or <collision>, owned by the body. A negative red means no colour.
static bool read_geom(mdl_urdf_node at, bool visual, const float rgba[4]) {
  at.owner = mdl_spec_append(at.robot->spec, at.owner, MDL_TAG_GEOM, NULL, at.node->loc);
  mdl_geom *geom = (mdl_geom *)at.owner;
  if (!geom) {
    return false;
  }
  if (visual) {
    geom->contype = 0;
    geom->conaffinity = 0;
    geom->group = VISUAL_GROUP;
    geom->density = 0;
  }
  if (rgba[0] >= 0) {
    memcpy(geom->rgba, rgba, sizeof geom->rgba);
  }
  mdl_urdf_origin(at, geom->pos, geom->quat);
  const mdl_urdf_node geometry = mdl_urdf_child(at, "geometry", MDL_URDF_REQUIRED);
  return name_geom(at) && (!geometry.node || read_shape(geometry, geom));
}

static void read_color(mdl_urdf_node visual, float rgba[4]) {
  mdl_robot *robot = visual.robot;
  visual.owner = NULL;
  mdl_urdf_node material = mdl_urdf_child(visual, "material", MDL_URDF_OPTIONAL);
  if (material.node && !mdl_xml_child(material.node, "color")) {
    const char *name = mdl_xml_value(material.node, "name");
    material.node = name ? mdl_names_find(&robot->materials, name) : NULL;
    if (!material.node && !robot->spec->root->compiler->discardvisual) {
      mdl_urdf_lose(robot, "<material> without a colour");
    }
  }
  mdl_urdf_color(mdl_urdf_child(material, "color", MDL_URDF_OPTIONAL), rgba);
}

// A collision shape takes the colour of the visual before it, so it has one when shown alone.
static bool read_geoms(mdl_urdf_node link) {
  mdl_robot *robot = link.robot;
  float rgba[4] = {-1};
  for (mdl_urdf_node at = {robot, link.owner, link.node->first_child}; at.node;
       at.node = at.node->next) {
    const bool visual = strcmp(at.node->name, "visual") == 0;
    const bool wanted = visual ? !robot->spec->root->compiler->discardvisual
                               : strcmp(at.node->name, "collision") == 0;
    if (visual && wanted && !robot->like_mujoco) {
      rgba[0] = -1;
    }
    if (visual) {
      read_color(at, rgba);
    }
    if (wanted && !read_geom(at, visual, rgba)) {
      return false;
    }
  }
  return true;
}

bool mdl_urdf_read_link(mdl_robot *robot, const mdl_urdf_link *link) {
  const mdl_urdf_node at = {robot, &link->body->base, link->node};
  return read_inertial(at) && (!link->joint || mdl_urdf_read_joint(robot, link)) && read_geoms(at);
}
