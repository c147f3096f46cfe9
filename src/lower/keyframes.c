// Padding short keyframe vectors, with the values that MuJoCo has before it compiles.
#include "lower/keyframes.h"

#include <string.h>

#include "base/linalg.h"
#include "base/rules.h"
#include "lower/compose/budget.h"
#include "spec/activations.h"
#include "spec/joint.h"

enum { VISITS_PER_STEP = 32 };

mdl_holding mdl_holding_of(mdl_release release, const mdl_element *element) {
  if (element->tag->kind == MDL_OBJ_JOINT) {
    const mdl_joint_type type = ((const mdl_joint *)element)->type;
    return (mdl_holding){MDL_KEY_QPOS,
                         {(size_t)mdl_joint_positions(type), (size_t)mdl_joint_dofs(type)}};
  }
  if (element->tag->kind == MDL_OBJ_ACTUATOR) {
    const mdl_actuator *actuator = (const mdl_actuator *)element;
    if (mdl_counts_own_activations(release, actuator)) {
      return (mdl_holding){MDL_KEY_ACT, {(size_t)mdl_dc_motor_activations(actuator), 1}};
    }
    const size_t activations =
        actuator->actdim > 0 ? (size_t)actuator->actdim : actuator->dyntype != MDL_DYN_NONE;
    return (mdl_holding){MDL_KEY_ACT, {activations, 1}};
  }
  const bool mocap = element->tag->kind == MDL_OBJ_BODY && ((const mdl_body *)element)->mocap;
  return mocap ? (mdl_holding){MDL_KEY_MPOS, {3, 4}} : (mdl_holding){0};
}

size_t mdl_plastic_width(const mdl_element *element) {
  const mdl_joint *joint = (const mdl_joint *)element;
  if (element->tag->kind == MDL_OBJ_JOINT && joint->springyield > 0) {
    return (size_t)mdl_joint_positions(joint->type);
  }
  const bool is_tendon = element->tag->kind == MDL_OBJ_TENDON;
  return is_tendon && ((const mdl_tendon *)element)->springyield > 0 ? 2 : 0;
}

mdl_reals *mdl_key_vector(mdl_key *key, mdl_key_field field) {
  mdl_reals *const vectors[] = {&key->qpos, &key->qvel, &key->act,
                                &key->ctrl, &key->mpos, &key->mquat};
  return vectors[field];
}

// Until it is unlinked, a replicate holds its originals as a body would.
static bool owns_joints(const mdl_element *element) {
  return element->tag->kind == MDL_OBJ_BODY || mdl_is(element, MDL_TAG_REPLICATE);
}

static bool list_joints(mdl_element *body, mdl_arena *arena, mdl_element_list *holders) {
  for (mdl_element *each = body->first_child; each;
       each = owns_joints(each) ? mdl_element_skip(each, body) : mdl_element_next(each, body)) {
    if (each->tag->kind == MDL_OBJ_JOINT && !MDL_PUSH(arena, holders, each)) {
      return false;
    }
  }
  return true;
}

bool mdl_list_holders(const mdl_assembly *self, mdl_arena *arena, mdl_element_list *holders) {
  mdl_element *world = &self->spec->root->world->base;
  for (mdl_element *each = world; each; each = mdl_element_next(each, world)) {
    if (owns_joints(each) &&
        ((mdl_holding_of(self->spec->release, each).widths[0] && !MDL_PUSH(arena, holders, each)) ||
         !list_joints(each, arena, holders))) {
      return false;
    }
  }
  for (mdl_element *each = self->spec->root->actuator->first_child; each; each = each->next) {
    if (each->parent && !MDL_PUSH(arena, holders, each)) {
      return false;
    }
  }
  for (mdl_element *each = self->spec->root->tendon->first_child; each; each = each->next) {
    if (each->parent && mdl_plastic_width(each) && !MDL_PUSH(arena, holders, each)) {
      return false;
    }
  }
  return true;
}

bool mdl_keys_spend_visits(const mdl_assembly *self, const mdl_element *cause, uint64_t count) {
  return mdl_spend_steps(self->history, cause, (double)count / VISITS_PER_STEP,
                         "steps to fit the keyframes to each copy");
}

void mdl_add_holding(mdl_release release, size_t sizes[MDL_KEY_FIELDS],
                     const mdl_element *element) {
  const mdl_holding holding = mdl_holding_of(release, element);
  sizes[holding.field] += holding.widths[0];
  sizes[holding.field + 1] += holding.widths[1];
}

// A joint that follows a child of its body shifts the addresses that padding goes by.
static bool shifts_others(const mdl_assembly *self, const mdl_element *element) {
  if (element->tag->kind != MDL_OBJ_JOINT) {
    return false;
  }
  const mdl_element *owner = element->parent;
  while (owner && !owns_joints(owner)) {
    owner = owner->parent;
  }
  return owner != self->keys.last_body;
}

bool mdl_keys_count_holder(mdl_assembly *self, mdl_element *element) {
  mdl_key_state *keys = &self->keys;
  if (keys->padding_due && shifts_others(self, element) && !mdl_keys_catch_up(self)) {
    return false;
  }
  keys->last_body = owns_joints(element) ? element : keys->last_body;
  mdl_add_holding(self->spec->release, keys->sizes, element);
  return element->tag->kind != MDL_OBJ_ACTUATOR || !mdl_trace_of(self->history, element)->key ||
         MDL_PUSH(&self->history->arena, &keys->loaded, element);
}

// Releases that do not pad at the end also cut keyframes down to the model as far as it is read.
static void cut_keys(const mdl_assembly *self) {
  MDL_EACH_CHILD (mdl_key, key, self->spec->root->keyframe, MDL_TAG_KEY) {
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      mdl_reals *vector = mdl_key_vector(key, field);
      if (vector->count > self->keys.sizes[field]) {
        mdl_report_at(
            self->context, &key->base, vector, MDL_W_RELEASE,
            "MuJoCo %s cuts '%s' to the %zu values that the model has at an attach or replicate",
            mdl_show_release(self->spec->release).text, mdl_element_row(&key->base, vector)->name,
            self->keys.sizes[field]);
        vector->count = self->keys.sizes[field];
      }
    }
  }
}

void mdl_keys_note_copy(mdl_assembly *self) {
  if (!mdl_holds(self->context, MDL_RULE_SHORT_KEYFRAMES_PADDED)) {
    cut_keys(self);
  }
  memcpy(self->keys.padded, self->keys.sizes, sizeof self->keys.padded);
  self->keys.padding_due = self->spec->root->keyframe->first_child != NULL;
}

static bool lacks_written_quat(const mdl_body *body) {
  const mdl_element *holder = &body->base;
  return mdl_given(holder, &body->axisangle) || mdl_given(holder, &body->xyaxes) ||
         mdl_given(holder, &body->zaxis) || mdl_given(holder, &body->euler);
}

// What MuJoCo adds to a short keyframe for one joint or mocap body.
typedef struct padding {
  double values[MDL_WIDEST_HOLDING];
  bool leaves_rest;  // the values are not those at which it rests
} padding;

// A body is padded with its `pos` and `quat` as written, so without its `euler` or its <frame>.
static void pad_body(const mdl_body *body, mdl_key_field field, padding *added, size_t start) {
  const bool turned = field == MDL_KEY_MQUAT && lacks_written_quat(body);
  if (field == MDL_KEY_MPOS) {
    mdl_copy3(added->values + start, body->pos);
  } else {
    mdl_copy4(added->values + start, turned ? mdl_body_defaults.quat : body->quat);
  }
  added->leaves_rest |= turned || mdl_is(body->base.parent, MDL_TAG_FRAME);
}

// A joint is padded with its `ref` as written and then zeros, unless its class makes it a ball or a
// free joint.
static void pad_joint(const mdl_assembly *self, const mdl_joint *joint, padding *added) {
  const bool typed_by_class =
      joint->type == ((const mdl_joint *)mdl_element_defaults(&joint->base))->type;
  const mdl_element *body = joint->base.parent;
  while (mdl_is(body, MDL_TAG_FRAME)) {
    body = body->parent;
  }
  if (typed_by_class && joint->type == MDL_JOINT_BALL) {
    added->values[0] = 1;
  } else if (typed_by_class && joint->type == MDL_JOINT_FREE && mdl_is(body, MDL_TAG_BODY)) {
    pad_body((const mdl_body *)body, MDL_KEY_MPOS, added, 0);
    pad_body((const mdl_body *)body, MDL_KEY_MQUAT, added, 3);
  } else {
    // The slides of a flexcomp have no trace of their own, and only angles are converted.
    const bool slides = joint->type == MDL_JOINT_SLIDE;
    added->values[0] = slides ? joint->ref : mdl_trace_of(self->history, &joint->base)->ref;
    added->leaves_rest = joint->type == MDL_JOINT_FREE || added->values[0] != joint->ref;
  }
}

void mdl_fill_as_written(const mdl_joint *joint, double values[MDL_WIDEST_HOLDING]) {
  const mdl_element *body = joint->base.parent;
  while (mdl_is(body, MDL_TAG_FRAME)) {
    body = body->parent;
  }
  mdl_set4(values, 1, 0, 0, 0);
  if (joint->type == MDL_JOINT_FREE) {
    padding pose = {0};
    pad_body((const mdl_body *)body, MDL_KEY_MPOS, &pose, 0);
    pad_body((const mdl_body *)body, MDL_KEY_MQUAT, &pose, 3);
    memcpy(values, pose.values, sizeof(double[3 + 4]));
  }
}

// Returns the first holder whose padding is not its rest state, or NULL.
static const mdl_element *fill_tail(const mdl_assembly *self, const mdl_element_list *holders,
                                    mdl_key_field field, size_t given, double *values,
                                    size_t size) {
  const mdl_element *odd = NULL;
  size_t address = 0;
  for (size_t i = 0; i < holders->count && address < size; i++) {
    const mdl_element *holder = holders->items[i];
    const mdl_holding holding = mdl_holding_of(self->spec->release, holder);
    const size_t width = field / 2 == holding.field / 2 ? holding.widths[field % 2] : 0;
    if (width && address + width > given && address + width <= size) {
      const size_t kept = field == MDL_KEY_QPOS && given > address ? given - address : 0;
      padding added = {0};
      if (field == MDL_KEY_QPOS) {
        pad_joint(self, (const mdl_joint *)holder, &added);
      } else {
        pad_body((const mdl_body *)holder, field, &added, 0);
      }
      memcpy(values + address + kept, added.values + kept, (width - kept) * sizeof *values);
      odd = added.leaves_rest && !kept && !odd ? holder : odd;
    }
    address += width;
  }
  return odd;
}

static bool pad_vector(const mdl_assembly *self, const mdl_element_list *holders, mdl_key *key,
                       mdl_key_field field, size_t size) {
  mdl_reals *vector = mdl_key_vector(key, field);
  double *values = MDL_NEW(self->spec->arena, double, size);
  if (!values) {
    return false;
  }
  memcpy(values, vector->items, vector->count * sizeof *values);
  const mdl_element *odd = field == MDL_KEY_QPOS || field >= MDL_KEY_MPOS
                               ? fill_tail(self, holders, field, vector->count, values, size)
                               : NULL;
  if (odd && mdl_report_at(self->context, &key->base, vector, MDL_W_SURPRISE,
                           "'%s' is short, and MuJoCo's padding moves %s from where it rests",
                           mdl_element_row(&key->base, vector)->name, mdl_describe(odd).text)) {
    mdl_hint(self->context->diags, "write out all the values");
  }
  *vector = (mdl_reals){values, size};
  return true;
}

static bool pad_keys(const mdl_assembly *self, const mdl_element_list *holders,
                     const size_t sizes[MDL_KEY_FIELDS]) {
  uint64_t total = 0;
  MDL_EACH_CHILD (mdl_key, key, self->spec->root->keyframe, MDL_TAG_KEY) {
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      const size_t count = mdl_key_vector(key, field)->count;
      if (!count || count >= sizes[field]) {
        continue;
      }
      total += sizes[field];
      if (!mdl_within_limit(self->context, key->base.loc, total, "keyframe values",
                            self->context->options->max_asset_size, "max_asset_size") ||
          !pad_vector(self, holders, key, field, sizes[field])) {
        return false;
      }
    }
  }
  return true;
}

// To `sizes`, or if that is NULL to the model's.
static bool pad(const mdl_assembly *self, const size_t *sizes) {
  mdl_arena arena = {.heap = self->context->heap};
  mdl_element_list holders = {0};
  size_t whole[MDL_KEY_FIELDS] = {0};
  bool ok = mdl_list_holders(self, &arena, &holders);
  for (size_t i = 0; ok && i < holders.count; i++) {
    mdl_add_holding(self->spec->release, whole, holders.items[i]);
  }
  ok = ok && pad_keys(self, &holders, sizes ? sizes : whole);
  mdl_arena_free(&arena);
  return ok;
}

// The values that the short vectors will have; 0 if none is short.
static uint64_t padded_size(const mdl_assembly *self, const size_t sizes[MDL_KEY_FIELDS]) {
  uint64_t total = 0;
  MDL_EACH_CHILD (mdl_key, key, self->spec->root->keyframe, MDL_TAG_KEY) {
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      const size_t count = mdl_key_vector(key, field)->count;
      total += count && count < sizes[field] ? sizes[field] : 0;
    }
  }
  return total;
}

bool mdl_keys_catch_up(mdl_assembly *self) {
  const uint64_t values = self->keys.padding_due ? padded_size(self, self->keys.padded) : 0;
  self->keys.padding_due = false;
  const mdl_element *first_key = self->spec->root->keyframe->first_child;
  return !values || (mdl_keys_spend_visits(self, first_key, self->element_count + values) &&
                     pad(self, self->keys.padded));
}

// The blank keys that `nkey` asks for come before the carried ones, so they must be spelled out.
static bool add_blank_keys(const mdl_assembly *self) {
  const mdl_size *size = self->spec->root->size;
  mdl_element *section = self->spec->root->keyframe;
  const size_t carried =
      mdl_holds(self->context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS) ? self->keys.carried.count : 0;
  const int64_t missing = size->nkey - (int64_t)(mdl_tree_size(section) - 1 + carried);
  bool ok = missing <= 0 || mdl_assembly_has_room(self, &size->base, (double)missing);
  for (int64_t i = 0; ok && i < missing; i++) {
    ok = mdl_spec_append(self->spec, section, MDL_TAG_KEY, NULL, size->base.loc) != NULL;
  }
  return ok;
}

bool mdl_keys_finish_model(mdl_assembly *self) {
  mdl_element *section = self->spec->root->keyframe;
  const mdl_carried_keys *carried = &self->keys.carried;
  const bool pads = mdl_holds(self->context, MDL_RULE_SHORT_KEYFRAMES_PADDED) &&
                    !mdl_holds(self->context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS);
  if ((section->first_child && !(pads ? pad(self, NULL) : mdl_keys_catch_up(self))) ||
      (carried->count && !add_blank_keys(self))) {
    return false;
  }
  for (size_t i = 0; i < carried->count; i++) {
    mdl_element *key = &carried->items[i]->key->base;
    // A file that is attached through two assets hands over its carried keys twice.
    key = key->parent ? mdl_element_clone(self->spec->arena, key) : key;
    if (!key) {
      return false;
    }
    mdl_element_append(section, key);
  }
  self->history->keys = *carried;
  return true;
}
