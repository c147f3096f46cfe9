// Keyframes. What one leaves out is the state in which the model was written.
#include <inttypes.h>

#include "base/linalg.h"
#include "compile/checks.h"
#include "compile/passes.h"
#include "spec/joint.h"

enum { POS_SIZE = 3, QUAT_SIZE = 4 };

static void check_size(const mdl_compiler *c, const mdl_key *key, const mdl_reals *values,
                       int64_t size, const char *what) {
  if (values->count && (int64_t)values->count != size) {
    mdl_report_at(c->context, &key->base, values, MDL_E_WRONG_COUNT,
                  "'%s' has %zu values, but the model has %" PRId64 " %s",
                  mdl_element_row(&key->base, values)->name, values->count, size, what);
  }
}

static void check_key(const mdl_compiler *c, const mdl_key *key) {
  const mdl_model *m = c->model;
  check_size(c, key, &key->qpos, m->nq, "position coordinates");
  check_size(c, key, &key->qvel, m->nv, "degrees of freedom");
  check_size(c, key, &key->act, m->na, "activations");
  check_size(c, key, &key->ctrl, m->nu, "controls");
  check_size(c, key, &key->mpos, POS_SIZE * m->nmocap, "position coordinates of mocap bodies");
  check_size(c, key, &key->mquat, QUAT_SIZE * m->nmocap, "quaternion components of mocap bodies");
  if ((int64_t)key->plastic.count > m->nplastic) {
    check_size(c, key, &key->plastic, m->nplastic, "values of plastic state");
  }
}

// Fill row `id` with the given values if they fit, or else with `fallback`; NULL leaves it zero.
static void write_row(double *rows, size_t id, int64_t width, mdl_reals given,
                      const double *fallback) {
  const double *values = (int64_t)given.count == width ? given.items : fallback;
  if (values && width) {
    memcpy(rows + id * (size_t)width, values, (size_t)width * sizeof *values);
  }
}

// What is not given is undeformed: each spring rests where the model says. The length of a tendon
// at rest may not be known yet, so NaN stands for it until mdl_derive_spring_lengths.
static void write_plastic(mdl_model *m, const mdl_key *key, size_t id) {
  double *state = m->key_plastic + id * (size_t)m->nplastic;
  for (int64_t joint = 0; joint < m->njnt; joint++) {
    if (m->jnt_plasticadr[joint] >= 0) {
      memcpy(state + m->jnt_plasticadr[joint], m->qpos_spring + m->jnt_qposadr[joint],
             (size_t)mdl_joint_positions(m->jnt_type[joint]) * sizeof *state);
    }
  }
  for (int64_t tendon = 0; tendon < m->ntendon; tendon++) {
    if (m->tendon_plasticadr[tendon] >= 0) {
      state[m->tendon_plasticadr[tendon]] = state[m->tendon_plasticadr[tendon] + 1] = NAN;
    }
  }
  if (key->plastic.count && (int64_t)key->plastic.count <= m->nplastic) {
    memcpy(state, key->plastic.items, key->plastic.count * sizeof *state);
  }
  for (int64_t joint = 0; joint < m->njnt; joint++) {
    const int32_t address = m->jnt_plasticadr[joint];
    if (address >= 0 && m->jnt_type[joint] == MDL_JOINT_BALL) {
      mdl_normalize(state + address, QUAT_SIZE);
    }
  }
}

static void write_key(mdl_model *m, const mdl_key *key, size_t id, const double *mocap_pos,
                      const double *mocap_quat) {
  m->key_time[id] = key->time;
  write_row(m->key_qpos, id, m->nq, key->qpos, m->qpos0);
  if (m->nplastic) {
    write_plastic(m, key, id);
  }
  write_row(m->key_qvel, id, m->nv, key->qvel, NULL);
  write_row(m->key_act, id, m->na, key->act, NULL);
  write_row(m->key_ctrl, id, m->nu, key->ctrl, NULL);
  write_row(m->key_mpos, id, POS_SIZE * m->nmocap, key->mpos, mocap_pos);
  write_row(m->key_mquat, id, QUAT_SIZE * m->nmocap, key->mquat, mocap_quat);
  for (size_t i = 0; i < (size_t)m->nmocap; i++) {
    mdl_normalize(m->key_mquat + QUAT_SIZE * (id * (size_t)m->nmocap + i), QUAT_SIZE);
  }
}

static bool write_keys(mdl_compiler *c) {
  static const mdl_key blank;
  mdl_model *m = c->model;
  double *pos = MDL_NEW(&c->arena, double, POS_SIZE *(size_t)m->nmocap);
  double *quat = MDL_NEW(&c->arena, double, QUAT_SIZE *(size_t)m->nmocap);
  if (!pos || !quat || !mdl_model_allocate(m)) {
    return false;
  }
  for (size_t body = 0; m->nmocap && body < (size_t)m->nbody; body++) {
    if (m->body_mocapid[body] >= 0) {
      const size_t mocap = (size_t)m->body_mocapid[body];
      mdl_copy3(pos + POS_SIZE * mocap, m->body_pos + POS_SIZE * body);
      mdl_copy4(quat + QUAT_SIZE * mocap, m->body_quat + QUAT_SIZE * body);
    }
  }
  for (size_t id = 0; id < (size_t)m->nkey; id++) {
    write_key(m, id < mdl_count(c, MDL_OBJ_KEY) ? mdl_at(c, MDL_OBJ_KEY, id) : &blank, id, pos,
              quat);
  }
  return true;
}

bool mdl_compile_keyframes(mdl_compiler *c) {
  const mdl_size *size = c->spec->root->size;
  const int64_t written = (int64_t)mdl_count(c, MDL_OBJ_KEY);
  const int64_t count = size->nkey > written ? size->nkey : written;
  for (size_t id = 0; id < (size_t)written; id++) {
    check_key(c, mdl_at(c, MDL_OBJ_KEY, id));
  }
  if (count == 0) {
    return true;
  }
  if (!mdl_within_limit(c->context, mdl_field_loc(&size->base, &size->nkey), (uint64_t)count,
                        "keyframes", c->context->options->max_elements, "max_elements")) {
    return false;
  }
  if (c->goal != MDL_GOAL_MODEL) {
    return true;
  }
  c->model->nkey = count;
  return write_keys(c);
}
