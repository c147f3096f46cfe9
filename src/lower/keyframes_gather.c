// Gathering carried keyframes into vectors of the whole model.
#include <string.h>

#include "base/rotation.h"
#include "compile/probe.h"
#include "lower/keyframes.h"
#include "lower/passes.h"

// The rest state, which fills what a key does not carry.
typedef struct layout {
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
      address += mdl_holding_of(mdl_spec_at(spec, kind, i)).widths[field % MDL_HELD_FIELDS];
    }
  }
  return true;
}

static bool lay_out(mdl_arena *arena, const mdl_spec *spec, const mdl_model *m, layout *self) {
  *self = (layout){.sizes = {(size_t)m->nq, (size_t)m->nv, (size_t)m->na, (size_t)m->nu,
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
  }
  return !history->context->heap->fault;
}

// An actuator's widths can be other than MuJoCo took them for, so the end is checked.
static void deliver(const mdl_history *history, const layout *shape, mdl_traced holder) {
  const mdl_holding holding = mdl_holding_of(holder.element);
  for (const mdl_trace *trace = &history->traces.items[holder.trace]; trace->key;
       trace = &history->traces.items[trace->earlier]) {
    for (size_t j = 0; j < MDL_HELD_FIELDS; j++) {
      const size_t field = holding.field + j;
      const size_t address = shape->addresses[field][holder.element->index];
      double *values = trace->key->values[field];
      if (values && trace->values[j] && address + holding.widths[j] <= shape->sizes[field]) {
        memcpy(values + address, trace->values[j], holding.widths[j] * sizeof *values);
      }
    }
  }
}

// Leave a key with the rest state, so that its size adds no mistake to another.
static void clear_vectors(mdl_key *key) {
  for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
    *mdl_key_vector(key, field) = (mdl_reals){0};
  }
}

// MuJoCo finds a carried key by its name, so those without one all go into the last.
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

bool mdl_lower_keyframes(mdl_history *history, mdl_spec *spec) {
  if (!history->keys.count) {
    return true;
  }
  mdl_model *model = mdl_probe_rest_state(history->context, spec);
  if (!model) {
    for (size_t i = 0; i < history->keys.count; i++) {
      clear_vectors(history->keys.items[i]->key);
    }
    return !history->context->heap->fault;
  }
  layout shape;
  const bool ok =
      lay_out(&history->arena, spec, model, &shape) && start_vectors(history, spec, &shape);
  mdl_model_free(model);
  for (size_t i = 0; ok && i < history->traced.count; i++) {
    deliver(history, &shape, history->traced.items[i]);
  }
  blank_nameless(history);
  return ok;
}
