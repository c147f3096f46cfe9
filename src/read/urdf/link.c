// The shapes of a link.
#include <string.h>

#include "base/linalg.h"
#include "base/number.h"
#include "base/rotation.h"
#include "read/urdf/robot.h"

enum { VISUAL_GROUP = 1 };

static void read_lengths(mdl_urdf_node shape, const char *name, double *size, uint8_t count) {
  const bool read = mdl_urdf_reals(shape, name, MDL_URDF_REQUIRED, size, count);
  for (size_t i = 0; read && i < count; i++) {
    if (size[i] <= 0) {
      mdl_diags *diags = shape.robot->context->diags;
      shape.owner->broken = true;
      mdl_report(diags, MDL_E_BAD_VALUE, mdl_loc_value(shape.node->loc, name),
                 "the %s of a <%s> must be positive, not %s", name, shape.node->name,
                 mdl_show(size[i]).text);
      mdl_hint(diags, "correct it, or delete the <%s>", shape.node->parent->parent->name);
      return;
    }
  }
}

// URDF gives whole lengths, and MJCF halves.
static void read_halves(mdl_urdf_node shape, const char *name, double *size, uint8_t count) {
  read_lengths(shape, name, size, count);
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
  read_lengths(shape, "radius", geom->size, 1);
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

static const char *rgba_text(const mdl_xml_node *material) {
  const char *text = mdl_xml_value(mdl_xml_child(material, "color"), "rgba");
  return text ? text : "";
}

// In URDF, a name stands for one material, whatever a visual says beside it. Exporters give all
// their materials the empty name.
static const mdl_xml_node *find_material(mdl_robot *robot, const mdl_xml_node *own) {
  const char *name = mdl_xml_value(own, "name");
  const mdl_xml_node *named = name ? mdl_names_find(&robot->materials, name) : NULL;
  const bool has_color = mdl_xml_child(own, "color") != NULL;
  if (has_color && (robot->like_mujoco || !named || !*name)) {
    return own;
  }
  if (robot->spec->root->compiler->discardvisual) {
    return named;
  }
  if (!named) {
    mdl_urdf_lose(robot, "<material> without a colour");
  } else if (has_color && strcmp(rgba_text(own), rgba_text(named)) != 0) {
    mdl_urdf_lose(robot, "<color> of a <material> whose name already has one");
  }
  return named;
}

static void read_color(mdl_urdf_node visual, float rgba[4]) {
  visual.owner = NULL;
  mdl_urdf_node material = mdl_urdf_child(visual, "material", MDL_URDF_OPTIONAL);
  material.node = material.node ? find_material(visual.robot, material.node) : NULL;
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
  return (!link->joint || mdl_urdf_read_joint(robot, link)) && read_geoms(at);
}
