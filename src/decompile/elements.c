// What stands outside the tree: constraints, actuators, sensors and the application's data.
#include <string.h>

#include "base/linalg.h"
#include "decompile/decompiler.h"
#include "derive/arrays.h"
#include "model/rows.h"

enum { CHART_QUAT = 2, INTPRM_WIDTH = 3 };

// The child of a section that sets the member at `offset` to `type`; the last if there is none.
static mdl_tag_id tag_of_type(mdl_tag_id section, size_t offset, int32_t type) {
  const mdl_tag *tag = NULL;
  for (size_t i = 0; i < mdl_tags[section].child_count; i++) {
    tag = mdl_tags[section].children[i].tag;
    for (size_t j = 0; j < tag->preset_count; j++) {
      if (tag->presets[j].offset == offset && tag->presets[j].value == type) {
        return tag->id;
      }
    }
  }
  return tag ? tag->id : section;
}

static void recover_wrap(mdl_decompiler *self, mdl_element *tendon, int32_t address) {
  const int32_t type = self->model->wrap_type[address];
  const double parameter = self->model->wrap_prm[address];
  const mdl_tag_id tag = type == MDL_WRAP_JOINT    ? MDL_TAG_WRAP_JOINT
                         : type == MDL_WRAP_PULLEY ? MDL_TAG_PULLEY
                         : type == MDL_WRAP_SITE   ? MDL_TAG_WRAP_SITE
                                                   : MDL_TAG_WRAP_GEOM;
  mdl_wrap *wrap = mdl_add_element(self, tendon, tag);
  if (!wrap) {
    return;
  }
  mdl_set_target(self, &wrap->base, MDL_ATTR_FIRST, wrap->base.tag->attrs[0]->kind,
                 self->model->wrap_objid[address]);
  if (type == MDL_WRAP_SPOOL) {
    wrap->turns = self->model->wrap_prm + address;
  } else if (tag == MDL_TAG_WRAP_GEOM && parameter >= 0 && parameter < (double)self->model->nsite) {
    wrap->sidesite = mdl_name_in(self, MDL_OBJ_SITE, (int32_t)parameter);
  }
  wrap->coef = tag == MDL_TAG_WRAP_JOINT ? parameter : 0;
  wrap->divisor = tag == MDL_TAG_PULLEY ? parameter : 0;
}

// The length at rest is stated later, if compiling finds another.
static void recover_tendon(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  const int32_t first = m->tendon_adr[id];
  const bool is_fixed = m->tendon_num[id] > 0 && m->wrap_type[first] == MDL_WRAP_JOINT;
  mdl_tendon *tendon = mdl_recover(self, NULL, is_fixed ? MDL_TAG_FIXED : MDL_TAG_SPATIAL, id);
  for (int32_t i = 0; tendon && i < m->tendon_num[id]; i++) {
    memcpy(tendon->springlength, mdl_tendon_defaults.springlength, sizeof tendon->springlength);
    recover_wrap(self, &tendon->base, first + i);
  }
}

// So is the relative pose of a weld.
static void recover_equality(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  const int32_t type = m->eq_type[id];
  mdl_equality *equality = mdl_recover(
      self, NULL, tag_of_type(MDL_TAG_EQUALITY, offsetof(mdl_equality, type), type), id);
  if (!equality) {
    return;
  }
  const bool joins_frames = type == MDL_EQ_CONNECT || type == MDL_EQ_WELD;
  const mdl_object kind = joins_frames
                              ? (m->eq_objtype[id] == MDL_OBJ_SITE ? MDL_OBJ_SITE : MDL_OBJ_BODY)
                          : type == MDL_EQ_JOINT  ? MDL_OBJ_JOINT
                          : type == MDL_EQ_TENDON ? MDL_OBJ_TENDON
                                                  : MDL_OBJ_FLEX;
  mdl_set_target(self, &equality->base, MDL_ATTR_FIRST, kind, m->eq_obj1id[id]);
  if (kind != MDL_OBJ_BODY || m->eq_obj2id[id] > 0) {
    mdl_set_target(self, &equality->base, MDL_ATTR_SECOND, kind, m->eq_obj2id[id]);
  }
  const double *data = mdl_eq_data(m, id);
  if (kind == MDL_OBJ_BODY) {
    mdl_copy3(equality->anchor, data);
  } else if (kind == MDL_OBJ_JOINT || kind == MDL_OBJ_TENDON) {
    memcpy(equality->polycoef, data, sizeof equality->polycoef);
  } else if (type == MDL_EQ_FLEXSTRAIN) {
    mdl_copy3(equality->cell, data);
  }
  if (type == MDL_EQ_WELD) {
    equality->torquescale = data[MDL_WELD_TORQUE_SCALE];
  }
}

void mdl_recover_constraints(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  for (int32_t id = 0; id < m->npair; id++) {
    mdl_recover(self, NULL, MDL_TAG_PAIR, id);
  }
  for (int32_t id = 0; id < m->nexclude; id++) {
    mdl_element *exclude = mdl_recover(self, NULL, MDL_TAG_EXCLUDE, id);
    const mdl_body_pair bodies = mdl_signature_bodies(m->exclude_signature[id]);
    if (exclude) {
      mdl_set_target(self, exclude, MDL_ATTR_FIRST, MDL_OBJ_BODY, bodies.first);
      mdl_set_target(self, exclude, MDL_ATTR_SECOND, MDL_OBJ_BODY, bodies.second);
    }
  }
  for (int32_t id = 0; id < m->ntendon; id++) {
    recover_tendon(self, id);
  }
  for (int32_t id = 0; id < m->neq; id++) {
    recover_equality(self, id);
  }
}

static void recover_transmission(const mdl_decompiler *self, mdl_actuator *actuator, size_t id) {
  const int32_t *ids = self->model->actuator_trnid + 2 * id;
  int32_t type = self->model->actuator_trntype[id];
  if (type == MDL_TRN_SO3) {
    type = ids[1] >= 0 ? MDL_TRN_SITE : MDL_TRN_JOINT;
  }
  if (type == MDL_TRN_SLIDERCRANK) {
    actuator->cranksite = mdl_name_in(self, MDL_OBJ_SITE, ids[0]);
    actuator->slidersite = mdl_name_in(self, MDL_OBJ_SITE, ids[1]);
    return;
  }
  actuator->cranklength = 0;
  if (type == MDL_TRN_SITE) {
    actuator->site = mdl_name_in(self, MDL_OBJ_SITE, ids[0]);
    actuator->refsite = mdl_name_in(self, MDL_OBJ_SITE, ids[1]);
  } else if (type == MDL_TRN_JOINTINPARENT) {
    actuator->jointinparent = mdl_name_in(self, MDL_OBJ_JOINT, ids[0]);
  } else {
    const mdl_object kind = type == MDL_TRN_TENDON ? MDL_OBJ_TENDON
                            : type == MDL_TRN_BODY ? MDL_OBJ_BODY
                                                   : MDL_OBJ_JOINT;
    mdl_set_target(self, &actuator->base, MDL_ATTR_FIRST, kind, ids[0]);
  }
}

// The last controls of a PID actuator have ranges of their own.
static void recover_inputs(const mdl_model *m, mdl_actuator *actuator, size_t id) {
  const int32_t inputs =
      mdl_model_has(m, MDL_ARRAY_ACTUATOR_CTRLSPEC) ? m->actuator_ctrlspec[id] : 0;
  const int32_t usual = actuator->gaintype == MDL_GAIN_PID       ? MDL_INPUT_POS | MDL_INPUT_VEL
                        : actuator->gaintype == MDL_GAIN_DCMOTOR ? MDL_INPUT_VOLTAGE
                                                                 : 0;
  actuator->input = actuator->gaintype == MDL_GAIN_SO3 ? (inputs == CHART_QUAT ? MDL_INPUT_QUAT : 0)
                    : inputs == usual                  ? 0
                                                       : inputs;
  int32_t left = actuator->gaintype == MDL_GAIN_PID ? m->actuator_ctrlnum[id] : 0;
  const double *ranges = left ? m->actuator_ctrlrange + 2 * (size_t)m->actuator_ctrladr[id] : NULL;
  if (left > 0 && inputs & MDL_INPUT_FF) {
    memcpy(actuator->ffrange, ranges + 2 * (size_t)--left, sizeof actuator->ffrange);
  }
  if (left > 0 && inputs & MDL_INPUT_VEL) {
    memcpy(actuator->velrange, ranges + 2 * (size_t)--left, sizeof actuator->velrange);
  }
}

void mdl_recover_actuators(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  for (size_t id = 0; id < (size_t)m->nactuator; id++) {
    const int32_t plugin = m->actuator_plugin[id];
    mdl_actuator *actuator = mdl_recover(
        self, NULL, plugin < 0 ? MDL_TAG_GENERAL : MDL_TAG_ACTUATOR_PLUGIN, (int32_t)id);
    if (!actuator) {
      return;
    }
    recover_transmission(self, actuator, id);
    recover_inputs(m, actuator, id);
    const int32_t usual = actuator->dyntype != MDL_DYN_NONE && actuator->dyntype != MDL_DYN_DCMOTOR;
    actuator->actdim = m->actuator_actnum[id] == usual ? -1 : m->actuator_actnum[id];
    actuator->nsample = m->actuator_history[2 * id];
    actuator->interp = (mdl_interpolation)m->actuator_history[2 * id + 1];
    mdl_use_plugin(self, &actuator->base, plugin, &actuator->plugin, &actuator->instance);
  }
}

void mdl_recover_sensors(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  for (size_t id = 0; id < (size_t)m->nsensor; id++) {
    const mdl_tag_id tag =
        tag_of_type(MDL_TAG_SENSOR, offsetof(mdl_sensor, type), m->sensor_type[id]);
    mdl_sensor *sensor = mdl_recover(self, NULL, tag, (int32_t)id);
    if (!sensor) {
      return;
    }
    mdl_element *element = &sensor->base;
    mdl_set_target(self, element, MDL_ATTR_FIRST, m->sensor_objtype[id], m->sensor_objid[id]);
    mdl_set_target(self, element, MDL_ATTR_SECOND, m->sensor_reftype[id], m->sensor_refid[id]);
    sensor->nsample = m->sensor_history[2 * id];
    sensor->interp = (mdl_interpolation)m->sensor_history[2 * id + 1];
    const int32_t *settings = m->sensor_intprm + INTPRM_WIDTH * id;
    if (sensor->type == MDL_SENSOR_RANGEFINDER && settings[0]) {
      sensor->ray_data = settings[0];
    } else if (sensor->type == MDL_SENSOR_CONTACT) {
      sensor->contact_data = settings[0];
      sensor->reduce = (mdl_reduction)settings[1];
      sensor->num = settings[2];
    }
    sensor->enclosed = sensor->type == MDL_SENSOR_INSIDESITE && settings[0];
    mdl_use_plugin(self, element, m->sensor_plugin[id], &sensor->plugin, &sensor->instance);
  }
}

static void recover_tuple(mdl_decompiler *self, int32_t id) {
  const mdl_model *m = self->model;
  mdl_element *tuple = mdl_recover(self, NULL, MDL_TAG_TUPLE, id);
  for (int32_t i = 0; tuple && i < m->tuple_size[id]; i++) {
    const int32_t address = m->tuple_adr[id] + i;
    mdl_tuple_entry *entry = mdl_add_element(self, tuple, MDL_TAG_TUPLE_ENTRY);
    if (entry) {
      mdl_set_target(self, &entry->base, MDL_ATTR_FIRST, m->tuple_objtype[address],
                     m->tuple_objid[address]);
      entry->prm = m->tuple_objprm[address];
    }
  }
}

// `usual` is NULL for zeros.
static void drop_if_usual(mdl_reals *values, const double *usual) {
  const bool is_usual = usual ? mdl_are_near(values->items, usual, values->count, 0, 0)
                              : mdl_all_zero(values->items, values->count);
  if (is_usual) {
    *values = (mdl_reals){0};
  }
}

static void recover_keys(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  double *pos = MDL_NEW(self->arena, double, 3 * (size_t)m->nmocap);
  double *quat = MDL_NEW(self->arena, double, 4 * (size_t)m->nmocap);
  for (size_t body = 0; pos && quat && body < (size_t)m->nbody; body++) {
    if (m->body_mocapid[body] >= 0) {
      mdl_copy3(pos + 3 * (size_t)m->body_mocapid[body], m->body_pos + 3 * body);
      mdl_copy4(quat + 4 * (size_t)m->body_mocapid[body], m->body_quat + 4 * body);
    }
  }
  for (int32_t id = 0; id < m->nkey; id++) {
    mdl_key *key = mdl_recover(self, NULL, MDL_TAG_KEY, id);
    if (key) {
      drop_if_usual(&key->qpos, m->qpos0);
      drop_if_usual(&key->mpos, pos);
      drop_if_usual(&key->mquat, quat);
      drop_if_usual(&key->qvel, NULL);
      drop_if_usual(&key->act, NULL);
      drop_if_usual(&key->ctrl, NULL);
      drop_if_usual(&key->plastic, NULL);
    }
  }
}

void mdl_recover_data(mdl_decompiler *self) {
  const mdl_model *m = self->model;
  for (int32_t id = 0; id < m->nnumeric; id++) {
    mdl_recover(self, NULL, MDL_TAG_NUMERIC, id);
  }
  for (int32_t id = 0; id < m->ntext; id++) {
    mdl_text *text = mdl_recover(self, NULL, MDL_TAG_TEXT, id);
    if (text && m->text_size[id] > 0) {
      text->data =
          mdl_arena_text(self->arena, m->text_data + m->text_adr[id], (size_t)m->text_size[id]);
    }
  }
  for (int32_t id = 0; id < m->ntuple; id++) {
    recover_tuple(self, id);
  }
  recover_keys(self);
}
