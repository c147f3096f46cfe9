// Laying out the vectors of a keyframe for a lowered spec.
#include "api/spec_layout.h"

#include <string.h>

#include "base/linalg.h"
#include "base/rotation.h"
#include "compile/probe.h"

// In the order of their fields.
static const mdl_object kinds[] = {MDL_OBJ_JOINT, MDL_OBJ_ACTUATOR, MDL_OBJ_BODY};

bool mdl_pair_holders(mdl_arena *arena, const mdl_spec *spec, const mdl_spec *copy,
                      mdl_twins *holders) {
  const mdl_element *top = &spec->root->base;
  const mdl_element *twin = &copy->root->base;
  for (const mdl_element *each = top; each;
       each = mdl_element_next(each, top), twin = mdl_element_next(twin, &copy->root->base)) {
    if (mdl_holding_of(spec->release, each).widths[1] &&
        !MDL_PUSH(arena, holders, (mdl_twin){each, twin})) {
      return false;
    }
  }
  return true;
}

// What a macro has made is known by its name, or else by its turn among those without one.
static const char *identity_of(mdl_arena *arena, const mdl_element *original,
                               const mdl_element *holder, size_t *nameless) {
  if (original) {
    return mdl_arena_string(arena, mdl_identify(original).text);
  }
  return holder->name ? mdl_arena_format(arena, "%d=%s", holder->tag->kind, holder->name)
                      : mdl_arena_format(arena, "%d#%zu", holder->tag->kind, (*nameless)++);
}

static bool place_kind(mdl_arena *arena, const mdl_spec *spec, const mdl_model *rest,
                       mdl_object kind, const mdl_twins *holders, mdl_key_layout *layout) {
  const mdl_element **originals = MDL_NEW(arena, const mdl_element *, mdl_spec_count(spec, kind));
  for (size_t i = 0; originals && i < holders->count; i++) {
    const mdl_twin twin = holders->items[i];
    if (twin.copy->tag->kind == kind && mdl_is_enrolled(spec, twin.copy)) {
      originals[twin.copy->index] = twin.original;
    }
  }
  size_t nameless = 0;
  for (size_t i = 0; originals && i < mdl_spec_count(spec, kind); i++) {
    const mdl_element *holder = mdl_spec_at(spec, kind, i);
    mdl_holding holding = mdl_holding_of(spec->release, holder);
    if (!holding.widths[1]) {
      continue;
    }
    if (rest && kind == MDL_OBJ_ACTUATOR) {
      holding.widths[0] = (size_t)rest->actuator_actnum[i];
      holding.widths[1] = (size_t)rest->actuator_ctrlnum[i];
    }
    size_t *sizes = &layout->sizes[holding.field];
    const mdl_key_place place = {identity_of(arena, originals[i], holder, &nameless),
                                 holding.field,
                                 {sizes[0], sizes[1]},
                                 {holding.widths[0], holding.widths[1]}};
    if (!place.identity || !MDL_PUSH(arena, &layout->places, place)) {
      return false;
    }
    sizes[0] += holding.widths[0];
    sizes[1] += holding.widths[1];
  }
  return originals != NULL;
}

// For a model that does not compile yet. Compiling can still move a free body to its inertia.
static void guess_positions(const mdl_spec *spec, double *qpos) {
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_JOINT); i++) {
    const mdl_joint *joint = mdl_spec_at(spec, MDL_OBJ_JOINT, i);
    if (joint->type == MDL_JOINT_FREE) {
      const mdl_body *body = (const mdl_body *)joint->base.parent;
      mdl_copy3(qpos, body->pos);
      mdl_copy4(qpos + 3, body->quat);
    } else {
      qpos[0] = joint->type == MDL_JOINT_BALL ? 1 : joint->ref;
    }
    qpos += mdl_holding_of(spec->release, &joint->base).widths[0];
  }
}

static void fill_rest(const mdl_spec *spec, const mdl_model *rest, mdl_key_layout *layout) {
  double *qpos = layout->rest[MDL_KEY_QPOS];
  if (!rest) {
    guess_positions(spec, qpos);
  } else if (rest->nq) {
    memcpy(qpos, rest->qpos0, (size_t)rest->nq * sizeof *qpos);
  }
  mdl_flush_to_zero(qpos, layout->sizes[MDL_KEY_QPOS]);
  size_t mocap = 0;
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_BODY); i++) {
    const mdl_body *body = mdl_spec_at(spec, MDL_OBJ_BODY, i);
    if (body->mocap) {
      mdl_copy3(layout->rest[MDL_KEY_MPOS] + 3 * mocap, body->pos);
      mdl_copy4(layout->rest[MDL_KEY_MQUAT] + 4 * mocap, body->quat);
      mocap++;
    }
  }
}

bool mdl_lay_out_keys(const mdl_context *context, mdl_arena *arena, const mdl_spec *lowered,
                      const mdl_twins *holders, mdl_key_layout *layout) {
  *layout = (mdl_key_layout){0};
  mdl_model *rest = mdl_probe_rest_state(context, lowered);
  bool ok = !context->heap->fault;
  for (size_t i = 0; ok && i < MDL_COUNT_OF(kinds); i++) {
    ok = place_kind(arena, lowered, rest, kinds[i], holders, layout);
  }
  for (size_t field = 0; ok && field < MDL_KEY_FIELDS; field++) {
    layout->rest[field] = MDL_NEW(arena, double, layout->sizes[field]);
    ok = layout->rest[field] != NULL;
  }
  if (ok) {
    fill_rest(lowered, rest, layout);
  }
  mdl_model_free(rest);
  return ok;
}
