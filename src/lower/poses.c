// Turning degrees into radians, and fromto and every other orientation into pos and quat.
#include "base/linalg.h"
#include "base/rotation.h"
#include "lower/flexcomp/flexcomp.h"
#include "lower/lower.h"
#include "lower/passes.h"
#include "spec/value.h"

// The orientation members, which several records have.
typedef struct orientation {
  double *quat;
  const double **axisangle;
  const double **xyaxes;
  const double **zaxis;
  const double **euler;
} orientation;

#define ORIENTATION_OF(type, element)                                        \
  ((orientation){((type *)(element))->quat, &((type *)(element))->axisangle, \
                 &((type *)(element))->xyaxes, &((type *)(element))->zaxis,  \
                 &((type *)(element))->euler})

typedef struct converter {
  const mdl_context *context;
  bool degrees;
  const char *sequence;
} converter;

static double radians(const converter *self, double angle) {
  return self->degrees ? angle / 180 * MDL_PI : angle;
}

// A wrong value in a class is reported only at the elements that inherit it.
static void refuse(const converter *self, mdl_element *element, const void *field, mdl_code code,
                   const char *problem) {
  if (!element->tag->defaults_for) {
    mdl_report_at(self->context, element, field, code, "%s", problem);
    element->broken = true;
  }
}

static bool from_xyaxes(double quat[4], const double xyaxes[6]) {
  double x[3];
  double y[3];
  double z[3];
  mdl_copy3(x, xyaxes);
  const bool has_x = mdl_normalize(x, 3) > 0;
  mdl_add_scaled3(y, xyaxes + 3, x, -mdl_dot3(x, xyaxes + 3));
  const bool has_y = mdl_normalize(y, 3) > 0;
  mdl_cross3(z, x, y);
  if (!has_x || !has_y || mdl_normalize(z, 3) == 0) {
    return false;
  }
  mdl_quat_from_axes(quat, x, y, z);
  return true;
}

static void forget_directives(orientation at) {
  *at.axisangle = NULL;
  *at.xyaxes = NULL;
  *at.zaxis = NULL;
  *at.euler = NULL;
}

static void lower_orientation(const converter *self, mdl_element *element, orientation at) {
  const double *direction = *at.axisangle ? *at.axisangle : *at.zaxis;
  double axis[3];
  if (direction) {
    mdl_copy3(axis, direction);
    if (mdl_normalize(axis, 3) == 0) {
      refuse(self, element, *at.axisangle ? at.axisangle : at.zaxis, MDL_E_BAD_VALUE,
             "the axis has no length");
    } else if (*at.axisangle) {
      mdl_quat_about(at.quat, axis, radians(self, direction[3]));
    } else {
      mdl_quat_toward(at.quat, axis);
    }
  } else if (*at.euler) {
    const double *euler = *at.euler;
    mdl_set3(axis, radians(self, euler[0]), radians(self, euler[1]), radians(self, euler[2]));
    mdl_quat_from_euler(at.quat, self->sequence, axis);
  } else if (!*at.xyaxes) {
    return;
  } else if (!from_xyaxes(at.quat, *at.xyaxes)) {
    refuse(self, element, at.xyaxes, MDL_E_BAD_VALUE,
           "the x and y axes must both have a length, and must not be parallel");
  }
  mdl_flush_to_zero(at.quat, 4);
  forget_directives(at);
}

// What fromto sets in a geom or site.
typedef struct segment {
  mdl_geom_type type;
  const double **fromto;
  double *size;
  double *pos;
  bool *spans;
} segment;

static void lower_segment(const converter *self, mdl_element *element, segment shape,
                          orientation at) {
  const double *ends = *shape.fromto;
  *shape.fromto = NULL;
  *shape.spans = !element->tag->defaults_for;
  forget_directives(at);
  const bool round = shape.type == MDL_GEOM_CAPSULE || shape.type == MDL_GEOM_CYLINDER;
  double direction[3];
  mdl_sub3(direction, ends, ends + 3);
  const double length = mdl_normalize(direction, 3);
  if (!round && shape.type != MDL_GEOM_BOX && shape.type != MDL_GEOM_ELLIPSOID) {
    refuse(self, element, shape.fromto, MDL_E_CONFLICT,
           "'fromto' needs the type capsule, cylinder, box or ellipsoid");
  } else if (!mdl_all_zero(shape.pos, 3)) {
    refuse(self, element, shape.pos, MDL_E_CONFLICT, "'pos' and 'fromto' exclude each other");
  } else if (length == 0) {
    refuse(self, element, shape.fromto, MDL_E_BAD_VALUE, "the two points of 'fromto' coincide");
  } else {
    shape.size[1] = round ? length / 2 : shape.size[0];
    shape.size[2] = round ? shape.size[2] : length / 2;
    mdl_add3(shape.pos, ends, ends + 3);
    mdl_scale3(shape.pos, shape.pos, 0.5);
    mdl_quat_toward(at.quat, direction);
    mdl_flush_to_zero(shape.pos, 3);
    mdl_flush_to_zero(at.quat, 4);
  }
}

static void lower_geom(const converter *self, mdl_geom *geom) {
  const orientation at = ORIENTATION_OF(mdl_geom, geom);
  if (geom->fromto && geom->mesh) {
    refuse(self, &geom->base, &geom->fromto, MDL_E_CONFLICT,
           "'fromto' and 'mesh' exclude each other");
  }
  if (geom->fromto) {
    lower_segment(self, &geom->base,
                  (segment){geom->type, &geom->fromto, geom->size, geom->pos, &geom->spans}, at);
  }
  lower_orientation(self, &geom->base, at);
}

static void lower_site(const converter *self, mdl_site *site) {
  const orientation at = ORIENTATION_OF(mdl_site, site);
  if (site->fromto) {
    lower_segment(self, &site->base,
                  (segment){site->type, &site->fromto, site->size, site->pos, &site->spans}, at);
  }
  lower_orientation(self, &site->base, at);
}

static void scale_angles(double *angles, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (angles[i] != 0) {
      angles[i] *= MDL_PI / 180;
      mdl_flush_to_zero(&angles[i], 1);
    }
  }
}

void mdl_joint_to_radians(mdl_joint *joint) {
  const mdl_record *record = joint->base.tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    if (row->angle && mdl_holds_angles(&joint->base, row)) {
      scale_angles(mdl_field(&joint->base, row), row->max_count);
    }
  }
}

static void lower_element(const converter *self, mdl_element *element) {
  switch (element->tag->id) {
    case MDL_TAG_GEOM:
    case MDL_TAG_DEFAULT_GEOM:
      lower_geom(self, (mdl_geom *)element);
      break;
    case MDL_TAG_SITE:
    case MDL_TAG_DEFAULT_SITE:
      lower_site(self, (mdl_site *)element);
      break;
    case MDL_TAG_JOINT:
    case MDL_TAG_DEFAULT_JOINT:
      if (self->degrees) {
        mdl_joint_to_radians((mdl_joint *)element);
      }
      break;
    case MDL_TAG_CAMERA:
    case MDL_TAG_DEFAULT_CAMERA:
      lower_orientation(self, element, ORIENTATION_OF(mdl_camera, element));
      break;
    case MDL_TAG_BODY:
      lower_orientation(self, element, ORIENTATION_OF(mdl_body, element));
      break;
    case MDL_TAG_INERTIAL:
      lower_orientation(self, element, ORIENTATION_OF(mdl_inertial, element));
      break;
    case MDL_TAG_FRAME:
      lower_orientation(self, element, ORIENTATION_OF(mdl_frame, element));
      break;
    case MDL_TAG_FLEXCOMP:
      lower_orientation(self, element, ORIENTATION_OF(mdl_flexcomp, element));
      break;
    default:
      break;
  }
}

void mdl_lower_pose(const mdl_context *context, const mdl_settings *settings,
                    mdl_element *element) {
  lower_element(&(converter){context, settings->angle == MDL_ANGLE_DEGREE, settings->eulerseq},
                element);
}

// Elements already hold their values, so a class's only decide what a save can leave out. They are
// converted alike. Classes share defaults, hence the copy.
static bool lower_class(const converter *self, mdl_spec *spec, mdl_class *lowered) {
  static const mdl_tag_id posed[] = {MDL_TAG_DEFAULT_JOINT, MDL_TAG_DEFAULT_GEOM,
                                     MDL_TAG_DEFAULT_SITE, MDL_TAG_DEFAULT_CAMERA};
  for (size_t i = 0; i < MDL_COUNT_OF(posed); i++) {
    if (lowered->defaults[mdl_tags[posed[i]].defaults_for]) {
      mdl_element *defaults = mdl_class_edit(spec, lowered, posed[i]);
      if (!defaults) {
        return false;
      }
      lower_element(self, defaults);
    }
  }
  return true;
}

void mdl_check_euler_sequence(const mdl_context *context, mdl_settings *settings) {
  if (!mdl_is_euler_sequence(settings->eulerseq)) {
    mdl_report_at(context, &settings->base, &settings->eulerseq, MDL_E_BAD_VALUE,
                  "'eulerseq' must be three of the letters x, y, z, X, Y and Z");
    settings->eulerseq = mdl_settings_defaults.eulerseq;
  }
}

bool mdl_lower_poses(const mdl_context *context, mdl_spec *spec) {
  mdl_settings *settings = spec->root->compiler;
  const converter self = {context, settings->angle == MDL_ANGLE_DEGREE, settings->eulerseq};
  const mdl_element *top = &spec->root->base;
  for (mdl_element *element = top->first_child; element; element = mdl_element_next(element, top)) {
    lower_element(&self, element);
    if (mdl_is(element, MDL_TAG_FLEXCOMP) &&
        !mdl_flexcomp_keep_joints(spec, (mdl_flexcomp *)element)) {
      return false;
    }
  }
  mdl_element *classes = &spec->root->main_class->base;
  for (mdl_element *each = classes; each; each = mdl_element_next(each, classes)) {
    if (mdl_is(each, MDL_TAG_DEFAULT) && !lower_class(&self, spec, (mdl_class *)each)) {
      return false;
    }
  }
  settings->angle = MDL_ANGLE_RADIAN;
  settings->eulerseq = mdl_settings_defaults.eulerseq;
  return true;
}
