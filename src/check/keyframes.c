// Keyframes that do not fit their model.
#include <math.h>

#include "base/buffer.h"
#include "base/elementary.h"
#include "base/linalg.h"
#include "check/rules.h"
#include "check/subject.h"
#include "derive/arrays.h"
#include "model/rows.h"

// Limits are soft, so a state taken from a simulation may lie a little beyond them.
static bool is_beyond(double value, const double range[2]) {
  const double give = 0.05;
  const double slack = give * (range[1] - range[0]);
  return value < range[0] - slack || value > range[1] + slack;
}

static void report_key(const mdl_checked *checked, int32_t key, const char *attribute,
                       mdl_subject limited, double value, const double range[2]) {
  mdl_diags *diags = checked->context->diags;
  const mdl_subject about = mdl_subject_of(checked, MDL_OBJ_KEY, key);
  mdl_report(diags, MDL_W_KEY_RANGE, mdl_place_of(checked, about.element, attribute),
             "%s sets %s to %s, outside its range of %s to %s", about.label.text,
             limited.label.text, mdl_show(value).text, mdl_show(range[0]).text,
             mdl_show(range[1]).text);
  mdl_note_subject(checked, &limited);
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
      report_key(checked, key, "qpos", mdl_subject_of(checked, MDL_OBJ_JOINT, joint), value, range);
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
        report_key(checked, key, "ctrl", mdl_subject_of(checked, MDL_OBJ_ACTUATOR, actuator), value,
                   range);
      }
    }
  }
}

bool mdl_keep_written_keys(const mdl_spec *spec, mdl_written_keys *written) {
  MDL_EACH_CHILD (const mdl_key, key, spec->root->keyframe, MDL_TAG_KEY) {
    if (!MDL_PUSH(spec->arena, &written->keys, *key)) {
      return false;
    }
  }
  const mdl_element *world = &spec->root->world->base;
  for (const mdl_element *at = world; written->keys.count && at; at = mdl_element_next(at, world)) {
    if (at->tag->kind == MDL_OBJ_JOINT) {
      written->own_positions += (size_t)mdl_joint_positions(((const mdl_joint *)at)->type);
    }
  }
  return true;
}

// One of a keyframe's vectors, and the elements among which its values are shared out.
typedef struct key_vector {
  const char *name;
  mdl_reals values;
  mdl_size_id size;
  int64_t width;    // values for each of `size`
  mdl_object kind;  // unknown if only some elements of a kind have a share
  mdl_size_id owners;
} key_vector;

static void say_share(mdl_buffer *text, const mdl_subject *owner, mdl_rows share,
                      mdl_reals values) {
  mdl_buffer_format(text, "%s%s gets", text->size ? ", " : "", owner->label.text);
  for (int64_t i = share.first; i < share.first + share.count; i++) {
    mdl_buffer_format(text, " %s", (size_t)i < values.count ? mdl_show(values.items[i]).text : "_");
  }
}

// The last values are the ones that a missing value has shifted.
static void hint_shares(const mdl_checked *checked, const key_vector *vector) {
  enum { MOST_NAMED = 6 };
  const mdl_model *m = checked->model;
  const int32_t count = (int32_t)m->sizes[vector->owners];
  int32_t served = 0;
  while (served < count && mdl_owned_rows(m, vector->size, vector->owners, served).first <
                               (int64_t)vector->values.count) {
    served++;
  }
  mdl_buffer text = {.heap = checked->context->heap};
  mdl_buffer_string(&text, served > MOST_NAMED ? "..." : "");
  for (int32_t id = served > MOST_NAMED ? served - MOST_NAMED : 0; id < served; id++) {
    const mdl_subject owner = mdl_subject_of(checked, vector->kind, id);
    say_share(&text, &owner, mdl_owned_rows(m, vector->size, vector->owners, id), vector->values);
  }
  if (served < count) {
    mdl_buffer_format(&text, "; none is left for %s%s",
                      mdl_subject_of(checked, vector->kind, served).label.text,
                      served + 1 < count ? " and those after it" : "");
  }
  if (mdl_buffer_text(&text)) {
    mdl_hint(checked->context->diags, "values go by order: %s", text.data);
  }
  mdl_buffer_free(&text);
}

static void check_lengths(const mdl_checked *checked, const mdl_key *key) {
  const key_vector vectors[] = {
      {"qpos", key->qpos, MDL_SIZE_NQ, 1, MDL_OBJ_JOINT, MDL_SIZE_NJNT},
      {"qvel", key->qvel, MDL_SIZE_NV, 1, MDL_OBJ_JOINT, MDL_SIZE_NJNT},
      {"ctrl", key->ctrl, MDL_SIZE_NU, 1, MDL_OBJ_ACTUATOR, MDL_SIZE_NACTUATOR},
      {.name = "act", .values = key->act, .size = MDL_SIZE_NA, .width = 1},
      {.name = "mpos", .values = key->mpos, .size = MDL_SIZE_NMOCAP, .width = 3},
      {.name = "mquat", .values = key->mquat, .size = MDL_SIZE_NMOCAP, .width = 4},
  };
  // A file cannot be asked to spell out the joints of what it attaches or generates.
  const size_t own = checked->written->own_positions;
  if (key->qpos.count == own && (int64_t)own < checked->model->nq) {
    return;
  }
  for (const key_vector *vector = vectors; vector < vectors + MDL_COUNT_OF(vectors); vector++) {
    const int64_t size = vector->width * checked->model->sizes[vector->size];
    if ((int64_t)vector->values.count < size && vector->values.count) {
      mdl_report(checked->context->diags, MDL_W_SHORT_KEY,
                 mdl_loc_value(key->base.loc, vector->name),
                 "the '%s' of %s has %zu of the model's %ld values", vector->name,
                 mdl_describe(&key->base).text, vector->values.count, (long)size);
      if (vector->kind != MDL_OBJ_UNKNOWN) {
        hint_shares(checked, vector);
      }
    }
  }
}

static void check_quaternion(const mdl_checked *checked, int32_t key, const char *attribute,
                             const double quat[4], mdl_object kind, int32_t id) {
  if (mdl_all_zero(quat, 4)) {
    const mdl_subject about = mdl_subject_of(checked, MDL_OBJ_KEY, key);
    mdl_report(checked->context->diags, MDL_W_KEY_QUAT,
               mdl_place_of(checked, about.element, attribute),
               "%s gives %s the quaternion 0 0 0 0", about.label.text,
               mdl_subject_of(checked, kind, id).label.text);
    mdl_hint(checked->context->diags, "no rotation is 1 0 0 0");
  }
}

// Compiling mends these, so they are taken from the source. Zeros that padding has added are the
// fault of a short keyframe.
static mdl_reals written_positions(const mdl_checked *checked, int32_t key) {
  const mdl_written_keys *written = checked->written;
  if (!written || (size_t)key >= written->keys.count ||
      (size_t)key >= mdl_spec_count(checked->spec, MDL_OBJ_KEY)) {
    return (mdl_reals){0};
  }
  const mdl_key *lowered = mdl_spec_at(checked->spec, MDL_OBJ_KEY, (size_t)key);
  const size_t count = written->keys.items[key].qpos.count;
  return count < lowered->qpos.count ? (mdl_reals){lowered->qpos.items, count} : lowered->qpos;
}

static void check_quaternions(const mdl_checked *checked, int32_t key) {
  const mdl_model *m = checked->model;
  const mdl_reals qpos = written_positions(checked, key);
  for (int32_t joint = 0; joint < m->njnt; joint++) {
    const int address = mdl_joint_quat_address(m, joint);
    if (address >= 0 && (size_t)address + 4 <= qpos.count) {
      check_quaternion(checked, key, "qpos", qpos.items + address, MDL_OBJ_JOINT, joint);
    }
  }
  for (int32_t body = 0; m->nmocap && body < m->nbody; body++) {
    if (m->body_mocapid[body] >= 0) {
      check_quaternion(checked, key, "mquat",
                       MDL_AT(m->key_mquat, 4, key * m->nmocap + m->body_mocapid[body]),
                       MDL_OBJ_BODY, body);
    }
  }
}

void mdl_check_keyframes(const mdl_checked *checked) {
  for (size_t i = 0; checked->written && i < checked->written->keys.count; i++) {
    check_lengths(checked, &checked->written->keys.items[i]);
  }
  for (int32_t key = 0; key < checked->model->nkey; key++) {
    check_quaternions(checked, key);
    check_key_positions(checked, key);
    check_key_controls(checked, key);
  }
}
