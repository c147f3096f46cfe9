// Scaling keyframes, which are written in the sizes that the model has without its frames' scales.
#include "base/linalg.h"
#include "base/rotation.h"
#include "lower/scale/scale.h"

static void scale_value(double *value, double factor, bool back) {
  *value = back ? *value / factor : *value * factor;
  mdl_flush_to_zero(value, 1);
}

// By Cramer's rule.
static void unscale_vector(const mdl_factors *factors, double vector[3]) {
  const double *rows = factors->map;
  double solution[3] = {0};
  double normal[3];
  for (size_t i = 0; i < 3; i++) {
    mdl_cross3(normal, rows + 3 * ((i + 1) % 3), rows + 3 * ((i + 2) % 3));
    mdl_add_scaled3(solution, solution, normal, vector[i] / mdl_dot3(normal, rows + 3 * i));
  }
  mdl_copy3(vector, solution);
}

static void move_position(const mdl_placement *placement, double pos[3], bool back) {
  mdl_sub3(pos, pos, back ? placement->to : placement->from);
  (back ? unscale_vector : mdl_scale_vector)(&placement->factors, pos);
  mdl_add3(pos, pos, back ? placement->from : placement->to);
  mdl_flush_to_zero(pos, 3);
}

// Joints keep their order under fusing, so the index of one is its id.
static void scale_placed(const mdl_placement *placement, const mdl_model *m, mdl_key_field field,
                         double *values, bool back) {
  const mdl_element *body = &placement->body->base;
  const mdl_joint *joint = (const mdl_joint *)mdl_seek_kind(body->first_child, MDL_OBJ_JOINT);
  const bool is_free = joint && joint->type == MDL_JOINT_FREE;
  if (field == MDL_KEY_MPOS && placement->body->mocap) {
    move_position(placement, values + 3 * m->body_mocapid[body->index], back);
  } else if (field == MDL_KEY_QPOS && is_free) {
    move_position(placement, values + m->jnt_qposadr[joint->base.index], back);
  } else if (field == MDL_KEY_QVEL && is_free) {
    (back ? unscale_vector : mdl_scale_vector)(&placement->factors,
                                               values + m->jnt_dofadr[joint->base.index]);
  }
}

static double coordinate_factor(const mdl_scaler *self, mdl_object kind, int64_t index) {
  return mdl_coordinate_of(self, mdl_spec_at(self->spec, kind, (size_t)index)).factor;
}

void mdl_scale_key_vector(const mdl_scaler *self, const mdl_model *m, mdl_key_field field,
                          double *values, bool back) {
  for (size_t i = 0; i < self->placements.count; i++) {
    scale_placed(&self->placements.items[i], m, field, values, back);
  }
  const int32_t *addresses = field == MDL_KEY_QPOS ? m->jnt_qposadr : m->jnt_dofadr;
  for (int64_t i = 0; field <= MDL_KEY_QVEL && i < m->njnt; i++) {
    scale_value(values + addresses[i], coordinate_factor(self, MDL_OBJ_JOINT, i), back);
  }
  for (size_t i = 0; i < mdl_spec_count(self->spec, MDL_OBJ_ACTUATOR); i++) {
    for (int32_t j = 0; field == MDL_KEY_ACT && j < m->actuator_actnum[i]; j++) {
      scale_value(values + m->actuator_actadr[i] + j, self->actuators[i].activation, back);
    }
    for (int32_t j = 0; field == MDL_KEY_CTRL && j < m->actuator_ctrlnum[i]; j++) {
      scale_value(values + m->actuator_ctrladr[i] + j, self->actuators[i].controls[j], back);
    }
  }
}

bool mdl_scale_key_plastic(const mdl_scaler *self, const mdl_model *m, mdl_key *key) {
  const int64_t count = (int64_t)key->plastic.count;
  if (!count) {
    return true;
  }
  double *values =
      mdl_arena_copy(self->spec->arena, key->plastic.items, (size_t)count, sizeof *values);
  if (!values) {
    return false;
  }
  key->plastic.items = values;
  for (int64_t i = 0; i < m->njnt; i++) {
    const int32_t address = m->jnt_plasticadr[i];
    if (address >= 0 && address < count) {
      scale_value(values + address, coordinate_factor(self, MDL_OBJ_JOINT, i), false);
    }
  }
  for (int64_t i = 0; i < m->ntendon; i++) {
    const int32_t address = m->tendon_plasticadr[i];
    for (int32_t at = address; address >= 0 && at < address + 2 && at < count; at++) {
      scale_value(values + at, coordinate_factor(self, MDL_OBJ_TENDON, i), false);
    }
  }
  // The model is that of a probe, which has no flexes.
  if (self->scales_flex && count > m->nplastic) {
    mdl_report_at(self->context, &key->base, &key->plastic, MDL_E_UNSUPPORTED,
                  "modelc cannot scale the plastic state of a flex in a scaled <frame>");
  }
  return true;
}
