// Sensors: what they measure, and how many values each gives.
#include "base/rules.h"
#include "base/text.h"
#include "compile/checks.h"
#include "compile/passes.h"
#include "compile/plugins.h"
#include "spec/limited.h"

enum { VECTOR_SIZE = 3, QUAT_SIZE = 4, INTPRM_WIDTH = 3 };

// The kinds of data that are one number; all others are vectors.
enum {
  RAY_SCALARS = MDL_RAYDATA_DIST | MDL_RAYDATA_DEPTH,
  CONTACT_SCALARS = MDL_CONDATA_FOUND | MDL_CONDATA_DIST,
};

typedef struct subject {
  const mdl_compiler *c;
  const mdl_sensor *sensor;
  mdl_referent object;
  mdl_referent reference;
} subject;

static void refuse(const subject *s, const mdl_referent *referent, const char *need) {
  const char *type = s->sensor->base.tag->name;
  mdl_report_at(s->c->context, &s->sensor->base, referent->field, MDL_E_BAD_REFERENCE,
                "%s %s sensor cannot use %s: %s", mdl_article(type), type,
                mdl_describe(referent->element).text, need);
}

static void check_not_height_field(const subject *s, const mdl_referent *side) {
  if (side->element && side->kind == MDL_OBJ_GEOM &&
      ((const mdl_geom *)side->element)->type == MDL_GEOM_HFIELD) {
    refuse(s, side, "distances to a height field are not computed");
  }
}

static void check_pixels(const subject *s, const mdl_referent *side) {
  const mdl_camera *camera = (const mdl_camera *)side->element;
  if (side->kind == MDL_OBJ_CAMERA && (!camera->resolution[0] || !camera->resolution[1])) {
    refuse(s, side, "its 'resolution' has no pixels");
  }
}

// No more than one past what a binary can hold, so that products stay in range.
static int64_t ray_count(const mdl_referent *source) {
  if (!source->element || source->kind != MDL_OBJ_CAMERA) {
    return 1;
  }
  const int32_t *resolution = ((const mdl_camera *)source->element)->resolution;
  const int64_t pixels = (int64_t)resolution[0] * resolution[1];
  return pixels > INT32_MAX ? INT32_MAX + INT64_C(1) : pixels;
}

static void check_rays(const subject *s) {
  if (ray_count(&s->object) < 0) {
    refuse(s, &s->object, "its 'resolution' is negative");
  }
}

static bool is_compact(mdl_geom_type type) {
  return type != MDL_GEOM_PLANE && type != MDL_GEOM_HFIELD && type != MDL_GEOM_SDF;
}

// An xbody stands for its whole subtree.
static bool is_enclosable(const mdl_element *object, bool whole_subtree) {
  if (object->tag->kind != MDL_OBJ_BODY) {
    return mdl_is(object, MDL_TAG_SITE) ||
           (mdl_is(object, MDL_TAG_GEOM) && is_compact(((const mdl_geom *)object)->type));
  }
  bool has_geom = false;
  for (const mdl_element *each = object->first_child; each;
       each = whole_subtree ? mdl_element_next(each, object) : each->next) {
    if (mdl_is(each, MDL_TAG_GEOM) && !is_compact(((const mdl_geom *)each)->type)) {
      return false;
    }
    has_geom |= mdl_is(each, MDL_TAG_GEOM);
  }
  return has_geom;
}

static void check_object(const subject *s) {
  const mdl_joint *joint = (const mdl_joint *)s->object.element;
  const mdl_tendon *tendon = (const mdl_tendon *)s->object.element;
  switch (s->sensor->type) {
    case MDL_SENSOR_RANGEFINDER:
      check_pixels(s, &s->object);
      check_rays(s);
      break;
    case MDL_SENSOR_JOINTPOS:
    case MDL_SENSOR_JOINTVEL:
    case MDL_SENSOR_JOINTACTUATORFRC:
      mdl_require_scalar_joint(s->c, &s->sensor->base, &s->object, "this sensor");
      break;
    case MDL_SENSOR_BALLQUAT:
    case MDL_SENSOR_BALLANGVEL:
      if (joint->type != MDL_JOINT_BALL) {
        refuse(s, &s->object, "it is not a ball joint");
      }
      break;
    case MDL_SENSOR_JOINTLIMITPOS:
    case MDL_SENSOR_JOINTLIMITVEL:
    case MDL_SENSOR_JOINTLIMITFRC:
      if (!s->c->model->jnt_limited[s->object.id]) {
        refuse(s, &s->object, "it has no limits");
      }
      break;
    case MDL_SENSOR_TENDONLIMITPOS:
    case MDL_SENSOR_TENDONLIMITVEL:
    case MDL_SENSOR_TENDONLIMITFRC:
      if (!mdl_is_limited(tendon->limited, tendon->range)) {
        refuse(s, &s->object, "it has no limits");
      }
      break;
    case MDL_SENSOR_INSIDESITE:
      if (s->sensor->enclosed &&
          !is_enclosable(s->object.element, s->object.kind == MDL_OBJ_XBODY)) {
        refuse(s, &s->object, "'enclosed' needs a shape, and one that is convex and bounded");
      }
      break;
    case MDL_SENSOR_DISTANCE:
    case MDL_SENSOR_NORMAL:
    case MDL_SENSOR_FROMTO:
      check_not_height_field(s, &s->object);
      check_not_height_field(s, &s->reference);
      if (s->object.element == s->reference.element) {
        refuse(s, &s->reference, "it is on both sides");
      }
      break;
    default:
      break;
  }
}

static void check_can_touch(const subject *s) {
  const mdl_model *m = s->c->model;
  const int32_t body = m->geom_bodyid[s->reference.id];
  if (!m->body_contype[body] && !m->body_conaffinity[body]) {
    refuse(s, &s->reference, "no geom of its body has a 'contype' or 'conaffinity'");
  }
}

static void check_reference(const subject *s) {
  const mdl_object kind = s->reference.element->tag->kind;
  if (kind != MDL_OBJ_BODY && kind != MDL_OBJ_GEOM && kind != MDL_OBJ_SITE &&
      kind != MDL_OBJ_CAMERA) {
    refuse(s, &s->reference, "a reference must be a body, geom, site or camera");
  } else if (s->sensor->type == MDL_SENSOR_CAMPROJECTION) {
    check_pixels(s, &s->reference);
  } else if (s->sensor->type == MDL_SENSOR_TACTILE) {
    check_can_touch(s);
  }
}

static void check_timing(const mdl_compiler *c, const mdl_sensor *sensor) {
  const double period = sensor->interval[0];
  const double phase = sensor->interval[1];
  mdl_require_not_negative(c, &sensor->base, sensor->interval);
  if (phase > 0 || (period > 0 && phase <= -period)) {
    mdl_report_at(c->context, &sensor->base, sensor->interval, MDL_E_BAD_VALUE,
                  "the phase in 'interval' must be 0, or negative by less than one period");
  }
}

static void check_values(const mdl_compiler *c, const mdl_sensor *sensor) {
  if (sensor->type == MDL_SENSOR_CONTACT && sensor->reduce == MDL_REDUCE_NETFORCE &&
      sensor->contact_data & (MDL_CONDATA_LINVEL | MDL_CONDATA_ANGVEL)) {
    mdl_report_at(c->context, &sensor->base, &sensor->reduce, MDL_E_CONFLICT,
                  "a net force has no 'linvel' or 'angvel' to report");
  }
  const bool is_quat = sensor->datatype == MDL_DATATYPE_QUATERNION;
  const int32_t size = is_quat ? QUAT_SIZE : VECTOR_SIZE;
  mdl_require_not_negative(c, &sensor->base, &sensor->noise);
  mdl_require_not_negative(c, &sensor->base, &sensor->cutoff);
  if (sensor->dim < 0) {
    mdl_report_at(c->context, &sensor->base, &sensor->dim, MDL_E_BAD_VALUE,
                  "'dim' cannot be negative");
  }
  if (!is_quat && sensor->datatype != MDL_DATATYPE_AXIS) {
    return;
  }
  if (sensor->dim != size) {
    mdl_report_at(c->context, &sensor->base, &sensor->dim, MDL_E_CONFLICT,
                  "%s has a 'dim' of %d, not %d", is_quat ? "a quaternion" : "an axis", size,
                  sensor->dim);
  }
  // The cutoff of a normal sensor is the distance up to which it looks.
  if (sensor->cutoff > 0 && sensor->type != MDL_SENSOR_NORMAL) {
    mdl_report_at(c->context, &sensor->base, &sensor->cutoff, MDL_E_CONFLICT,
                  "%s has unit length, so it takes no 'cutoff'",
                  is_quat ? "a quaternion" : "an axis");
  }
}

static int64_t data_size(int32_t data, int32_t scalars) {
  return __builtin_popcount((unsigned)(data & scalars)) +
         VECTOR_SIZE * (int64_t)__builtin_popcount((unsigned)(data & ~scalars));
}

static int64_t count_values(const subject *s) {
  const mdl_sensor *sensor = s->sensor;
  const mdl_model *m = s->c->model;
  switch (sensor->type) {
    case MDL_SENSOR_RANGEFINDER:
      return ray_count(&s->object) * data_size(sensor->ray_data, RAY_SCALARS);
    case MDL_SENSOR_CONTACT:
      return sensor->num * data_size(sensor->contact_data, CONTACT_SCALARS);
    case MDL_SENSOR_TACTILE:
      return s->object.element ? VECTOR_SIZE * (int64_t)m->mesh_vertnum[s->object.id] : 0;
    case MDL_SENSOR_ACTUATORPOS:
    case MDL_SENSOR_ACTUATORVEL:
    case MDL_SENSOR_ACTUATORFRC:
      return s->object.element ? m->actuator_outnum[s->object.id] : 0;
    default:
      return sensor->dim;
  }
}

static mdl_stage stage_of(const subject *s) {
  const mdl_sensor *sensor = s->sensor;
  if (sensor->type == MDL_SENSOR_TACTILE &&
      mdl_holds(s->c->context, MDL_RULE_TACTILE_NEEDS_VELOCITY)) {
    return MDL_STAGE_VEL;
  }
  if (sensor->type != MDL_SENSOR_CONTACT ||
      !mdl_holds(s->c->context, MDL_RULE_CONTACT_STAGE_FOLLOWS_DATA)) {
    return sensor->needstage;
  }
  if (sensor->contact_data & (MDL_CONDATA_FORCE | MDL_CONDATA_TORQUE) ||
      sensor->reduce == MDL_REDUCE_MAXFORCE || sensor->reduce == MDL_REDUCE_NETFORCE) {
    return MDL_STAGE_ACC;
  }
  return sensor->contact_data & (MDL_CONDATA_LINVEL | MDL_CONDATA_ANGVEL) ? MDL_STAGE_VEL
                                                                          : MDL_STAGE_POS;
}

static void write_values(const subject *s, size_t id) {
  mdl_model *m = s->c->model;
  const mdl_sensor *sensor = s->sensor;
  const mdl_plugin_instance *instance = mdl_instance_of(s->c, &sensor->base);
  const int64_t wanted = instance ? instance->facts.sensor_size : count_values(s);
  if (instance && mdl_plugin_is_touch_grid(instance->plugin) && sensor->objtype != MDL_OBJ_SITE) {
    mdl_report_at(s->c->context, &sensor->base, &sensor->objtype, MDL_E_PLUGIN,
                  "a sensor of plugin '%s' needs a site as its object", instance->plugin_name);
  }
  m->sensor_plugin[id] = instance ? instance->id : -1;
  m->sensor_needstage[id] = instance ? (int32_t)instance->facts.sensor_stage : (int32_t)stage_of(s);
  m->sensor_adr[id] = mdl_take_places(s->c, &sensor->base, &m->nsensordata, wanted > 0 ? wanted : 0,
                                      "sensor values");
  m->sensor_dim[id] = (int32_t)(m->nsensordata - m->sensor_adr[id]);
  m->sensor_historyadr[id] =
      mdl_compile_history(s->c, &sensor->base, &sensor->nsample, &sensor->delay, m->sensor_dim[id]);
  int32_t *settings = m->sensor_intprm + INTPRM_WIDTH * id;
  if (sensor->type == MDL_SENSOR_RANGEFINDER) {
    settings[0] = mdl_holds(s->c->context, MDL_RULE_RANGEFINDER_IS_POSITIVE) ? 0 : sensor->ray_data;
  } else if (sensor->type == MDL_SENSOR_CONTACT) {
    settings[0] = sensor->contact_data;
    settings[1] = (int32_t)sensor->reduce;
    settings[2] = sensor->num;
  } else if (sensor->enclosed) {
    settings[0] = 1;
    m->sensor_datatype[id] = MDL_DATATYPE_REAL;  // a signed distance
  }
}

static mdl_data_type data_type(const mdl_sensor *sensor, mdl_release release) {
  const bool was_positive =
      (sensor->type == MDL_SENSOR_RANGEFINDER &&
       mdl_holds_in(release, MDL_RULE_RANGEFINDER_IS_POSITIVE)) ||
      (sensor->type == MDL_SENSOR_DISTANCE && mdl_holds_in(release, MDL_RULE_DISTANCE_IS_POSITIVE));
  return was_positive ? MDL_DATATYPE_POSITIVE : sensor->datatype;
}

static void write_sensor(const subject *s, size_t id) {
  mdl_model *m = s->c->model;
  const mdl_sensor *sensor = s->sensor;
  m->sensor_type[id] = (int32_t)sensor->type;
  m->sensor_datatype[id] = (int32_t)data_type(sensor, m->release);
  m->sensor_objtype[id] = (int32_t)s->object.kind;
  m->sensor_objid[id] = s->object.id;
  m->sensor_reftype[id] = (int32_t)s->reference.kind;
  m->sensor_refid[id] = s->reference.id;
  m->sensor_cutoff[id] = sensor->cutoff;
  m->sensor_noise[id] = sensor->noise;
  m->sensor_delay[id] = sensor->delay;
  m->sensor_history[2 * id] = sensor->nsample;
  m->sensor_history[2 * id + 1] = (int32_t)sensor->interp;
  MDL_SET_ROW(m->sensor_interval, id, sensor->interval);
  mdl_compile_user(s->c, &sensor->base, &sensor->user, m->sensor_user, id, m->nuser_sensor);
}

bool mdl_compile_sensors(mdl_compiler *c) {
  for (size_t id = 0; id < mdl_count(c, MDL_OBJ_SENSOR); id++) {
    subject s = {.c = c, .sensor = mdl_at(c, MDL_OBJ_SENSOR, id)};
    s.object = mdl_find_referent(c, &s.sensor->base, MDL_ATTR_FIRST);
    s.reference = mdl_find_referent(c, &s.sensor->base, MDL_ATTR_SECOND);
    if (s.object.element) {
      check_object(&s);
    }
    if (s.reference.element) {
      check_reference(&s);
    }
    check_timing(c, s.sensor);
    check_values(c, s.sensor);
    write_sensor(&s, id);
    write_values(&s, id);
  }
  return true;
}
