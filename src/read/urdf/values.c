// The children, numbers and poses of URDF elements, with the same messages as in MJCF.
#include <string.h>

#include "base/linalg.h"
#include "base/rotation.h"
#include "base/text.h"
#include "read/attribute.h"
#include "read/grammar.h"
#include "read/urdf/robot.h"

static void mark_broken(mdl_urdf_node at) {
  if (at.owner) {
    at.owner->broken = true;
  }
}

mdl_urdf_node mdl_urdf_child(mdl_urdf_node at, const char *name, mdl_urdf_need need) {
  if (!at.node) {
    return at;
  }
  const mdl_xml_node *found = mdl_xml_child(at.node, name);
  if (!found && need == MDL_URDF_REQUIRED) {
    mark_broken(at);
    if (at.robot->first_macro) {
      mdl_urdf_refuse_xacro(at.robot, at.robot->first_macro->loc);
    } else {
      mdl_report(at.robot->context->diags, MDL_E_MISSING, at.node->loc, "<%s> needs %s <%s>",
                 at.node->name, mdl_article(name), name);
    }
  }
  for (const mdl_xml_node *other = found ? found->next : NULL; other; other = other->next) {
    if (strcmp(other->name, name) == 0) {
      mdl_report_repeated_element(at.robot->context, other);
      break;
    }
  }
  at.node = found;
  return at;
}

static void report_missing(mdl_urdf_node at, const char *name) {
  mark_broken(at);
  mdl_report(at.robot->context->diags, MDL_E_MISSING, at.node->loc, "<%s> needs the attribute '%s'",
             at.node->name, name);
}

const char *mdl_urdf_text(mdl_urdf_node at, const char *name) {
  const char *text = at.node ? mdl_xml_value(at.node, name) : NULL;
  if (at.node && !text) {
    report_missing(at, name);
  }
  return text;
}

void mdl_urdf_advise_xacro(const mdl_robot *robot, const char *condition) {
  const char *path = robot->reader->input->source.path;
  mdl_hint(robot->context->diags,
           "%srun 'modelc import %s -o FOLDER' for MJCF, or 'modelc xacro %s' for a plain URDF",
           condition, path, path);
}

bool mdl_urdf_has_expression(const char *text) {
  return text && (strstr(text, "${") || strstr(text, "$("));
}

bool mdl_urdf_refuse_xacro(mdl_robot *robot, mdl_loc loc) {
  if (!robot->needs_xacro) {
    robot->needs_xacro = true;
    mdl_report(robot->context->diags, MDL_E_WRONG_FORMAT, loc,
               "this is a xacro template, not a finished URDF");
    mdl_urdf_advise_xacro(robot, "");
  }
  return false;
}

bool mdl_urdf_is_template(mdl_urdf_node at, const char *name) {
  if (!mdl_urdf_has_expression(mdl_xml_value(at.node, name))) {
    return false;
  }
  mark_broken(at);
  mdl_urdf_refuse_xacro(at.robot, mdl_loc_value(at.node->loc, name));
  return true;
}

static bool read_row(mdl_urdf_node at, const mdl_attr *row, mdl_urdf_need need, void *values) {
  if (!at.node || mdl_urdf_is_template(at, row->name)) {
    return false;
  }
  const mdl_xml_attr *xml = mdl_xml_find_attr(at.node, row->name);
  mdl_attr_result result = MDL_ATTR_BLANK;
  if (xml) {
    const mdl_attr_text in = {at.robot->context, at.robot->scratch, at.node->loc, row,
                              xml->value,        xml->length};
    result = mdl_read_attribute(&in, values);
  }
  if (result == MDL_ATTR_FAILED) {
    mark_broken(at);
  } else if (result == MDL_ATTR_BLANK && need == MDL_URDF_REQUIRED) {
    report_missing(at, row->name);
  }
  return result == MDL_ATTR_STORED;
}

bool mdl_urdf_reals(mdl_urdf_node at, const char *name, mdl_urdf_need need, double *values,
                    uint8_t count) {
  const mdl_attr row = {
      .name = name, .type = MDL_TYPE_REAL, .min_count = count, .max_count = count};
  return read_row(at, &row, need, values);
}

bool mdl_urdf_color(mdl_urdf_node color, float rgba[4]) {
  static const mdl_attr row = {
      .name = "rgba", .type = MDL_TYPE_FLOAT, .min_count = 4, .max_count = 4};
  return read_row(color, &row, MDL_URDF_REQUIRED, rgba);
}

bool mdl_urdf_keyword(mdl_urdf_node at, const char *name, const mdl_keywords *keywords,
                      int32_t *value) {
  const mdl_attr row = {
      .name = name, .type = MDL_TYPE_KEYWORD, .keywords = keywords, .min_count = 1, .max_count = 1};
  return read_row(at, &row, MDL_URDF_REQUIRED, value);
}

// URDF 1.1 has this in place of `rpy`.
static void read_quaternion(mdl_urdf_node origin, bool has_rpy, double quat[4]) {
  static const char name[] = "quat_xyzw";
  mdl_robot *robot = origin.robot;
  double xyzw[4];
  if (robot->like_mujoco && origin.node && mdl_xml_value(origin.node, name)) {
    mdl_urdf_lose(robot, "'quat_xyzw' of <origin>");
  }
  if (robot->like_mujoco || !mdl_urdf_reals(origin, name, MDL_URDF_OPTIONAL, xyzw, 4)) {
    return;
  }
  const mdl_loc loc = mdl_loc_value(origin.node->loc, name);
  if (has_rpy) {
    mdl_report(robot->context->diags, MDL_E_CONFLICT, loc, "'rpy' and '%s' exclude each other",
               name);
  } else if (mdl_all_zero(xyzw, 4)) {
    mdl_report(robot->context->diags, MDL_E_BAD_VALUE, loc, "a quaternion cannot be all zero");
    mdl_hint(robot->context->diags, "write %s=\"0 0 0 1\" for no rotation", name);
  } else {
    mdl_set4(quat, xyzw[3], xyzw[0], xyzw[1], xyzw[2]);
    mdl_normalize(quat, 4);
  }
}

void mdl_urdf_origin(mdl_urdf_node at, double pos[3], double quat[4]) {
  const mdl_urdf_node origin = mdl_urdf_child(at, "origin", MDL_URDF_OPTIONAL);
  double angles[3];
  mdl_urdf_reals(origin, "xyz", MDL_URDF_OPTIONAL, pos, 3);
  const bool has_rpy = mdl_urdf_reals(origin, "rpy", MDL_URDF_OPTIONAL, angles, 3);
  if (has_rpy) {
    mdl_quat_from_euler(quat, "XYZ", angles);
  }
  read_quaternion(origin, has_rpy, quat);
  mdl_flush_to_zero(quat, 4);
}

bool mdl_urdf_name(const mdl_robot *robot, mdl_element *element, const char *name) {
  if (!name || !*name) {
    return name != NULL;
  }
  element->name = mdl_arena_string(robot->spec->arena, name);
  return element->name != NULL;
}
