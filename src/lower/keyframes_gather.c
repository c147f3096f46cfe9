// Making keyframes vectors of the whole model: gathering carried ones, and completing short ones.
#include <math.h>
#include <string.h>

#include "base/rotation.h"
#include "base/rules.h"
#include "compile/probe.h"
#include "lower/keyframes.h"
#include "lower/passes.h"
#include "lower/scale/scale.h"
#include "spec/joint.h"

// The rest state, which fills what a key does not carry.
typedef struct layout {
  const mdl_model *model;
  size_t sizes[MDL_KEY_FIELDS];
  double *rest[MDL_KEY_FIELDS];
  size_t *addresses[MDL_KEY_FIELDS];  // by the index of the holder
} layout;

static const mdl_object holder_kinds[] = {MDL_OBJ_JOINT, MDL_OBJ_ACTUATOR, MDL_OBJ_BODY};

static bool find_addresses(mdl_arena *arena, const mdl_spec *spec, layout *self) {
  for (size_t field = 0; field < MDL_KEY_FIELDS; field++) {
    const mdl_object kind = holder_kinds[field / MDL_HELD_FIELDS];
    self->addresses[field] = MDL_NEW(arena, size_t, mdl_spec_count(spec, kind));
    self->rest[field] = MDL_NEW(arena, double, self->sizes[field]);
    if (!self->addresses[field] || !self->rest[field]) {
      return false;
    }
    size_t address = 0;
    for (size_t i = 0; i < mdl_spec_count(spec, kind); i++) {
      self->addresses[field][i] = address;
      address +=
          mdl_holding_of(spec->release, mdl_spec_at(spec, kind, i)).widths[field % MDL_HELD_FIELDS];
    }
  }
  return true;
}

static bool lay_out(mdl_arena *arena, const mdl_spec *spec, const mdl_model *m, layout *self) {
  *self = (layout){.model = m,
                   .sizes = {(size_t)m->nq, (size_t)m->nv, (size_t)m->na, (size_t)m->nu,
                             3 * (size_t)m->nmocap, 4 * (size_t)m->nmocap}};
  if (!find_addresses(arena, spec, self)) {
    return false;
  }
  for (int64_t i = 0; i < m->nq; i++) {
    self->rest[MDL_KEY_QPOS][i] = m->qpos0[i];
  }
  for (int64_t body = 0; body < m->nbody; body++) {
    const int64_t mocap = m->body_mocapid[body];
    if (mocap >= 0) {
      memcpy(self->rest[MDL_KEY_MPOS] + 3 * mocap, m->body_pos + 3 * body, 3 * sizeof(double));
      memcpy(self->rest[MDL_KEY_MQUAT] + 4 * mocap, m->body_quat + 4 * body, 4 * sizeof(double));
    }
  }
  for (size_t field = 0; field < MDL_KEY_FIELDS; field++) {
    mdl_flush_to_zero(self->rest[field], self->sizes[field]);
  }
  // Earlier releases keep to the widths that they assumed for actuators.
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_ACTUATOR); i++) {
    if (mdl_holds_in(spec->release, MDL_RULE_KEYFRAMES_FOLLOW_MACROS)) {
      self->addresses[MDL_KEY_ACT][i] =
          m->actuator_actnum[i] ? (size_t)m->actuator_actadr[i] : (size_t)m->na;
    }
    if (mdl_holds_in(spec->release, MDL_RULE_KEYFRAMES_FIND_CONTROLS)) {
      self->addresses[MDL_KEY_CTRL][i] =
          m->actuator_ctrlnum[i] ? (size_t)m->actuator_ctrladr[i] : (size_t)m->nu;
    }
  }
  return true;
}

static bool start_vectors(const mdl_history *history, mdl_spec *spec, const layout *shape) {
  uint64_t total = 0;
  for (size_t i = 0; i < history->keys.count; i++) {
    mdl_carried_key *carried = history->keys.items[i];
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      total += mdl_key_vector(carried->key, field)->count ? shape->sizes[field] : 0;
    }
    if (!mdl_within_limit(history->context, carried->key->base.loc, total, "keyframe values",
                          history->context->options->max_asset_size, "max_asset_size")) {
      return false;
    }
  }
  for (size_t i = 0; i < history->keys.count; i++) {
    mdl_carried_key *carried = history->keys.items[i];
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      mdl_reals *vector = mdl_key_vector(carried->key, field);
      const size_t size = vector->count ? shape->sizes[field] : 0;
      carried->values[field] =
          size ? mdl_arena_copy(spec->arena, shape->rest[field], size, sizeof(double)) : NULL;
      *vector = (mdl_reals){carried->values[field], carried->values[field] ? size : 0};
    }
    const size_t size = carried->key->plastic.count ? (size_t)shape->model->nplastic : 0;
    carried->plastic = size ? MDL_NEW(spec->arena, double, size) : NULL;
    carried->key->plastic = (mdl_reals){carried->plastic, carried->plastic ? size : 0};
    for (size_t at = 0; at < carried->key->plastic.count; at++) {
      carried->plastic[at] = NAN;  // until it is delivered, or put at rest
    }
  }
  return !history->context->heap->fault;
}

// An actuator may turn out to have other numbers of controls and activations than were assumed
// before compiling, so writes are checked against the end of the vector.
static void deliver(const mdl_history *history, const layout *shape, mdl_traced holder) {
  const mdl_holding holding = mdl_holding_of(mdl_release_of(history->context), holder.element);
  for (const mdl_trace *trace = &history->traces.items[holder.trace]; trace->key;
       trace = &history->traces.items[trace->earlier]) {
    for (size_t j = 0; j < MDL_HELD_FIELDS; j++) {
      const size_t field = holding.field + j;
      const size_t address = holding.widths[j] ? shape->addresses[field][holder.element->index] : 0;
      double *values = trace->key->values[field];
      if (values && trace->values[j] && address + holding.widths[j] <= shape->sizes[field]) {
        memcpy(values + address, trace->values[j], holding.widths[j] * sizeof *values);
      }
    }
    if (trace->plastic && trace->key->plastic) {
      const int32_t *addresses =
          holding.widths[0] ? shape->model->jnt_plasticadr : shape->model->tendon_plasticadr;
      memcpy(trace->key->plastic + addresses[holder.element->index], trace->plastic,
             mdl_plastic_width(holder.element) * sizeof(double));
    }
  }
}

// Leave a key with the rest state, so that its size adds no mistake to another.
static void clear_vectors(mdl_key *key) {
  for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
    *mdl_key_vector(key, field) = (mdl_reals){0};
  }
  key->plastic = (mdl_reals){0};
}

// Earlier releases find a carried key by its name, so those without one all go into the last.
static void blank_nameless(const mdl_history *history) {
  mdl_key *earlier = NULL;
  for (size_t i = 0; i < history->keys.count; i++) {
    mdl_key *key = history->keys.items[i]->key;
    if (!key->base.name && earlier) {
      if (mdl_report_at(history->context, &earlier->base, NULL, MDL_W_SURPRISE,
                        "of the attached keyframes without a name, only the last keeps its "
                        "values")) {
        mdl_hint(history->context->diags, "give it a name");
      }
      earlier->time = 0;
      clear_vectors(earlier);
    }
    earlier = key->base.name ? earlier : key;
  }
}

// A mocap body takes its whole position or orientation from the key, or none of it. A vector that
// is too long is left for compiling to report.
static bool complete_vector(const mdl_history *history, mdl_spec *spec, const layout *shape,
                            mdl_reals *vector, mdl_key_field field) {
  const size_t size = shape->sizes[field];
  if (!vector->count || vector->count > size || (vector->count == size && !history->scaler)) {
    return true;
  }
  double *values = mdl_arena_copy(spec->arena, shape->rest[field], size, sizeof *values);
  if (!values) {
    return false;
  }
  const size_t width = field == MDL_KEY_MPOS ? 3 : field == MDL_KEY_MQUAT ? 4 : 1;
  memcpy(values, vector->items, vector->count / width * width * sizeof *values);
  if (history->scaler) {
    mdl_scale_key_vector(history->scaler, shape->model, field, values, false);
  }
  *vector = (mdl_reals){values, size};
  return true;
}

static bool complete_keys(const mdl_history *history, mdl_spec *spec, const layout *shape) {
  const mdl_context *context = history->context;
  uint64_t total = 0;
  MDL_EACH_CHILD (mdl_key, key, spec->root->keyframe, MDL_TAG_KEY) {
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      mdl_reals *vector = mdl_key_vector(key, field);
      total += vector->count ? shape->sizes[field] : 0;
      if (!mdl_within_limit(context, key->base.loc, total, "keyframe values",
                            context->options->max_asset_size, "max_asset_size") ||
          !complete_vector(history, spec, shape, vector, field)) {
        return false;
      }
    }
    if (history->scaler && !mdl_scale_key_plastic(history->scaler, shape->model, key)) {
      return false;
    }
  }
  return true;
}

// This spares most models the probe. Only the compiler knows the widths of the larger actuators.
static bool may_be_short(const mdl_spec *spec) {
  size_t sizes[MDL_KEY_FIELDS] = {0};
  for (size_t k = 0; k < MDL_COUNT_OF(holder_kinds); k++) {
    for (size_t i = 0; i < mdl_spec_count(spec, holder_kinds[k]); i++) {
      mdl_add_holding(spec->release, sizes, mdl_spec_at(spec, holder_kinds[k], i));
    }
  }
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_ACTUATOR); i++) {
    const mdl_gain gain = ((const mdl_actuator *)mdl_spec_at(spec, MDL_OBJ_ACTUATOR, i))->gaintype;
    if (gain == MDL_GAIN_PID || gain == MDL_GAIN_SO3 || gain == MDL_GAIN_DCMOTOR) {
      sizes[MDL_KEY_ACT] = sizes[MDL_KEY_CTRL] = SIZE_MAX;
    }
  }
  MDL_EACH_CHILD (mdl_key, key, spec->root->keyframe, MDL_TAG_KEY) {
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      const size_t count = mdl_key_vector(key, field)->count;
      if (count && count < sizes[field]) {
        return true;
      }
    }
  }
  return false;
}

static void fill_gaps(double *values, const double *rest, size_t count) {
  for (size_t i = 0; i < count; i++) {
    values[i] = isnan(values[i]) ? rest[i] + 0.0 : values[i];
  }
}

static void rest_springs(const mdl_model *m, double *plastic) {
  for (int64_t i = 0; i < m->njnt; i++) {
    if (m->jnt_plasticadr[i] >= 0) {
      fill_gaps(plastic + m->jnt_plasticadr[i], m->qpos_spring + m->jnt_qposadr[i],
                (size_t)mdl_joint_positions(m->jnt_type[i]));
    }
  }
  for (int64_t i = 0; i < m->ntendon; i++) {
    if (m->tendon_plasticadr[i] >= 0) {
      fill_gaps(plastic + m->tendon_plasticadr[i], m->tendon_lengthspring + 2 * i, 2);
    }
  }
}

// The springs for which a carried key has no plastic state are undeformed. This follows scaling,
// since the model is scaled already.
static bool complete_plastic(const mdl_history *history, const mdl_spec *spec) {
  mdl_model *model = NULL;
  bool probed = false;
  for (size_t i = 0; i < history->keys.count; i++) {
    mdl_reals *plastic = &history->keys.items[i]->key->plastic;
    if (!plastic->count) {
      continue;
    }
    model = probed ? model : mdl_probe_constants(history->context, spec);
    probed = true;
    double *values =
        model ? mdl_arena_copy(spec->arena, plastic->items, plastic->count, sizeof *values) : NULL;
    if (values) {
      rest_springs(model, values);
    }
    *plastic = (mdl_reals){values, values ? plastic->count : 0};
  }
  mdl_model_free(model);
  return !history->context->heap->fault;
}

static bool gather(mdl_history *history, mdl_spec *spec, const mdl_model *model, bool completes) {
  layout shape;
  if (!lay_out(&history->arena, spec, model, &shape)) {
    return false;
  }
  // Keys are scaled as a whole, with the part of them that is at rest.
  for (mdl_key_field field = 0; history->scaler && field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
    mdl_scale_key_vector(history->scaler, model, field, shape.rest[field], true);
  }
  if (!start_vectors(history, spec, &shape)) {
    return false;
  }
  for (size_t i = 0; i < history->traced.count; i++) {
    deliver(history, &shape, history->traced.items[i]);
  }
  if (!completes) {
    blank_nameless(history);
  }
  return (!completes || complete_keys(history, spec, &shape)) && complete_plastic(history, spec);
}

bool mdl_lower_keyframes(mdl_history *history, mdl_spec *spec) {
  const bool completes = spec->root->keyframe->first_child &&
                         mdl_holds(history->context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS);
  if (!history->keys.count && !(completes && (history->scaler || may_be_short(spec)))) {
    return true;
  }
  mdl_model *model = mdl_probe_rest_state(history->context, spec);
  if (!model) {
    for (size_t i = 0; i < history->keys.count; i++) {
      clear_vectors(history->keys.items[i]->key);
    }
    for (mdl_element *key = spec->root->keyframe->first_child; completes && key; key = key->next) {
      clear_vectors((mdl_key *)key);
    }
    return !history->context->heap->fault;
  }
  const bool ok = gather(history, spec, model, completes);
  mdl_model_free(model);
  return ok;
}
