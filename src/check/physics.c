// Compiled values that are unlikely: inertias, the sizes of meshes, keyframes and servo ranges.
#include <math.h>
#include <stdio.h>

#include "base/elementary.h"
#include "base/linalg.h"
#include "base/number.h"
#include "check/check.h"
#include "model/names.h"
#include "spec/limited.h"

// An element of the model, and what it was compiled from if that is known.
typedef struct subject {
  const mdl_element *element;
  mdl_label label;
} subject;

// Fusing and discarding renumber, so an id holds only while the counts agree.
static subject subject_of(const mdl_checked *checked, mdl_entity entity, mdl_object kind,
                          int32_t id) {
  const mdl_spec *spec = checked->spec;
  const char *name = mdl_entity_name(checked->model, entity, id);
  subject found = {0};
  if (spec && *name) {
    found.element = mdl_spec_find(spec, kind, name);
  } else if (spec &&
             mdl_spec_count(spec, kind) == (size_t)mdl_entity_count(checked->model, entity)) {
    found.element = mdl_spec_at(spec, kind, (size_t)id);
  }
  if (*name) {
    (void)snprintf(found.label.text, MDL_LABEL_SIZE, "%s '%.100s'", mdl_kind_name(kind), name);
  } else {
    (void)snprintf(found.label.text, MDL_LABEL_SIZE, "%s %d", mdl_kind_name(kind), id);
  }
  return found;
}

static mdl_loc place_of(const mdl_checked *checked, const mdl_element *element,
                        const char *attribute) {
  if (element) {
    return mdl_loc_value(element->loc, attribute);
  }
  return checked->spec ? checked->spec->root->base.loc : checked->file;
}

// The bounding spheres of a body's geoms, seen from its centre of mass.
typedef struct reach {
  double outer;    // the distance to their farthest point
  double inner;    // and to their nearest
  double largest;  // radius
} reach;

static reach reach_of(const mdl_model *m, int32_t body) {
  reach found = {.inner = INFINITY};
  for (int32_t i = 0; i < m->body_geomnum[body]; i++) {
    const int32_t geom = m->body_geomadr[body] + i;
    const double distance = mdl_distance3(m->geom_pos + 3 * geom, m->body_ipos + 3 * body);
    found.outer = fmax(found.outer, distance + m->geom_rbound[geom]);
    found.inner = fmin(found.inner, distance - m->geom_rbound[geom]);
    found.largest = fmax(found.largest, m->geom_rbound[geom]);
  }
  return found;
}

static void check_inertia(const mdl_checked *checked, int32_t body) {
  const double too_wide = 3;
  const double too_narrow = 0.02;
  const double too_far = 3;
  const mdl_model *m = checked->model;
  const double *moments = m->body_inertia + 3 * body;
  const reach geoms = reach_of(m, body);
  // The root mean square distance of the mass from its centre.
  const double spread = sqrt((moments[0] + moments[1] + moments[2]) / (2 * m->body_mass[body]));
  const bool off_centre = geoms.inner > too_far * geoms.largest;
  if (!(geoms.largest > 0) ||
      !(off_centre || spread > too_wide * geoms.outer || spread < too_narrow * geoms.largest)) {
    return;
  }
  const subject about = subject_of(checked, MDL_ENTITY_BODY, MDL_OBJ_BODY, body);
  const mdl_element *inertial =
      about.element ? mdl_seek_tag(about.element->first_child, MDL_TAG_INERTIAL) : NULL;
  mdl_diags *diags = checked->context->diags;
  if (!inertial) {
    return;
  }
  if (off_centre) {
    mdl_report(diags, MDL_W_INERTIA, place_of(checked, inertial, "pos"),
               "the centre of mass of %s lies %s m outside its geoms", about.label.text,
               mdl_show(geoms.inner).text);
    mdl_hint(diags, "'pos' is in metres, in the frame of the body");
    return;
  }
  mdl_report(diags, MDL_W_INERTIA, inertial->loc,
             "the inertia of %s puts its mass %s m from the centre, but its geoms reach %s m",
             about.label.text, mdl_show(spread).text, mdl_show(geoms.outer).text);
  mdl_hint(diags, "moments are in kg m^2; without an <inertial>, they follow from the geoms");
}

// Few things that move are as large as a house, and few that stand still as large as a field.
static void check_mesh_size(const mdl_checked *checked, int32_t geom) {
  const double house = 10;
  const double field = 100;
  const mdl_model *m = checked->model;
  const int32_t mesh = m->geom_dataid[geom];
  const double *half = m->geom_aabb + 6 * geom + 3;
  const double length = 2 * fmax(half[0], fmax(half[1], half[2]));
  const bool moves = m->body_weldid[m->geom_bodyid[geom]] != 0;
  if (mesh < 0 || fabs(m->mesh_scale[3 * mesh]) != 1 || !(length > (moves ? house : field))) {
    return;
  }
  const subject about = subject_of(checked, MDL_ENTITY_MESH, MDL_OBJ_MESH, mesh);
  mdl_report(checked->context->diags, MDL_W_MESH_SCALE, place_of(checked, about.element, "file"),
             "%s is %s m long", about.label.text, mdl_show(length).text);
  mdl_hint(checked->context->diags, "if it is in millimetres, add scale=\"0.001 0.001 0.001\"");
}

// Limits are soft, so a state taken from a simulation may lie a little beyond them.
static bool is_beyond(double value, const double range[2]) {
  const double give = 0.05;
  const double slack = give * (range[1] - range[0]);
  return value < range[0] - slack || value > range[1] + slack;
}

static void report_key(const mdl_checked *checked, int32_t key, const char *attribute,
                       subject limited, double value, const double range[2]) {
  mdl_diags *diags = checked->context->diags;
  const subject about = subject_of(checked, MDL_ENTITY_KEY, MDL_OBJ_KEY, key);
  mdl_report(diags, MDL_W_KEY_RANGE, place_of(checked, about.element, attribute),
             "%s sets %s to %s, outside its range of %s to %s", about.label.text,
             limited.label.text, mdl_show(value).text, mdl_show(range[0]).text,
             mdl_show(range[1]).text);
  if (limited.element) {
    mdl_note_at(diags, limited.element->loc, "the %s is here",
                mdl_kind_name(limited.element->tag->kind));
  }
}

static double joint_position(const mdl_model *m, int32_t joint, const double *qpos) {
  const double *at = qpos + m->jnt_qposadr[joint];
  return m->jnt_type[joint] == MDL_JOINT_BALL ? 2 * mdl_atan2(mdl_norm3(at + 1), fabs(at[0])) : *at;
}

// What a keyframe leaves at its default says nothing about the keyframe.
static void check_key_positions(const mdl_checked *checked, int32_t key) {
  const mdl_model *m = checked->model;
  for (int32_t joint = 0; joint < m->njnt; joint++) {
    const double value = joint_position(m, joint, m->key_qpos + key * m->nq);
    const double *range = m->jnt_range + 2 * joint;
    if (m->jnt_limited[joint] && value != joint_position(m, joint, m->qpos0) &&
        is_beyond(value, range)) {
      report_key(checked, key, "qpos", subject_of(checked, MDL_ENTITY_JOINT, MDL_OBJ_JOINT, joint),
                 value, range);
      if (m->jnt_type[joint] == MDL_JOINT_HINGE && !is_beyond(value * MDL_PI / 180, range)) {
        mdl_hint(checked->context->diags, "'qpos' is in radians, whatever the unit of angles");
      }
    }
  }
}

static void check_key_controls(const mdl_checked *checked, int32_t key) {
  const mdl_model *m = checked->model;
  for (int32_t actuator = 0; actuator < m->nactuator; actuator++) {
    for (int32_t i = 0; i < m->actuator_ctrlnum[actuator]; i++) {
      const int32_t control = m->actuator_ctrladr[actuator] + i;
      const double value = m->key_ctrl[(key * m->nu) + control];
      const double *range = m->actuator_ctrlrange + 2 * control;
      if (m->actuator_ctrllimited[control] && value != 0 && is_beyond(value, range)) {
        report_key(checked, key, "ctrl",
                   subject_of(checked, MDL_ENTITY_ACTUATOR, MDL_OBJ_ACTUATOR, actuator), value,
                   range);
      }
    }
  }
}

// A joint's range may be written in degrees, but the range of a servo on it never is.
static void check_servo(const mdl_checked *checked, const mdl_actuator *servo) {
  const double several_turns = 15;
  const double tenfold = 10;
  const mdl_joint *joint = mdl_spec_find(checked->spec, MDL_OBJ_JOINT, servo->joint);
  if (!joint || joint->type != MDL_JOINT_HINGE || !mdl_is_limited(joint->limited, joint->range) ||
      servo->dyntype == MDL_DYN_INTEGRATOR || servo->gaintype != MDL_GAIN_FIXED ||
      servo->biastype != MDL_BIAS_AFFINE || servo->gainprm[0] == 0 ||
      servo->biasprm[1] != -servo->gainprm[0]) {
    return;
  }
  const double asked = (servo->ctrlrange[1] - servo->ctrlrange[0]) / fabs(servo->gear[0]);
  if (asked > several_turns && asked > tenfold * (joint->range[1] - joint->range[0]) &&
      mdl_report_at(checked->context, &servo->base, servo->ctrlrange, MDL_W_ANGLE_UNIT,
                    "this 'ctrlrange' looks like degrees, but a servo's target is in radians")) {
    mdl_hint(checked->context->diags, "inheritrange=\"1\" gives a servo the range of its joint");
  }
}

void mdl_check_physics(const mdl_checked *checked) {
  const mdl_model *m = checked->model;
  for (int32_t body = 1; body < m->nbody; body++) {
    if (m->body_weldid[body] && m->body_mass[body] > 0) {
      check_inertia(checked, body);
    }
  }
  for (int32_t geom = 0; geom < m->ngeom; geom++) {
    if (m->geom_type[geom] == MDL_GEOM_MESH) {
      check_mesh_size(checked, geom);
    }
  }
  for (int32_t key = 0; key < m->nkey; key++) {
    check_key_positions(checked, key);
    check_key_controls(checked, key);
  }
  for (size_t i = 0; checked->spec && i < mdl_spec_count(checked->spec, MDL_OBJ_ACTUATOR); i++) {
    check_servo(checked, mdl_spec_at(checked->spec, MDL_OBJ_ACTUATOR, i));
  }
}
