// Loading joints, actuators and mocap bodies with their parts of keyframes, for copies to carry.
#include <string.h>

#include "base/linalg.h"
#include "base/rules.h"
#include "lower/compose/budget.h"
#include "lower/compose/referrers.h"
#include "lower/keyframes.h"

static bool check_sizes(mdl_copier *copier, mdl_key *key, const size_t sizes[MDL_KEY_FIELDS]) {
  const mdl_context *context = copier->into->context;
  const bool may_be_short = mdl_holds(context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS);
  bool ok = true;
  for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
    const mdl_reals *vector = mdl_key_vector(key, field);
    if (!vector->count || vector->count == sizes[field] ||
        (may_be_short && vector->count < sizes[field])) {
      continue;
    }
    ok = false;
    const char *name = mdl_element_row(&key->base, vector)->name;
    if (may_be_short) {
      mdl_report_at(context, &key->base, vector, MDL_E_WRONG_COUNT,
                    "'%s' has %zu values, but its model has %zu when it is attached", name,
                    vector->count, sizes[field]);
    } else if (mdl_is_foreign(copier)) {
      mdl_report_at(context, &key->base, vector, MDL_E_WRONG_COUNT,
                    "'%s' has %zu values, but to be attached it needs all %zu of its model", name,
                    vector->count, sizes[field]);
    } else if (mdl_report_at(context, &key->base, vector, MDL_E_WRONG_COUNT,
                             "'%s' has %zu values, but the model has %zu when it is copied", name,
                             vector->count, sizes[field])) {
      mdl_hint(context->diags,
               "a key must fit what is written up to the end of the first <%s>, "
               "counting its contents once",
               copier->macro->tag->name);
    }
  }
  return ok;
}

// Even a key without a name gets the prefix and suffix.
static mdl_carried_key *new_carried_key(mdl_copier *copier, const mdl_key *original) {
  mdl_history *history = copier->into->history;
  mdl_carried_key *carried = MDL_NEW(&history->arena, mdl_carried_key, 1);
  mdl_element *copy = mdl_element_clone(copier->into->spec->arena, &original->base);
  const char *name = mdl_copied_name(copier, original->base.name ? original->base.name : "");
  if (!carried || !copy || !name ||
      !mdl_spend_name_bytes(history, copier->macro, (double)strlen(name)) ||
      !MDL_PUSH(&history->arena, &copier->into->keys.carried, carried)) {
    return NULL;
  }
  copy->name = *name ? name : NULL;
  copy->loc = mdl_copied_loc(copier, copy->loc);
  carried->key = (mdl_key *)copy;
  return carried;
}

// The holder's part of a vector; NULL if that ends too early. A joint or actuator whose part is cut
// short gets the rest as it is written.
static const double *part_of(mdl_history *history, const mdl_element *holder,
                             const mdl_reals *vector, mdl_key_field field, size_t address,
                             size_t width) {
  if (vector->count && address + width <= vector->count) {
    return vector->items + address;
  }
  if (address >= vector->count || field >= MDL_KEY_MPOS) {
    return NULL;
  }
  double *values = MDL_NEW(&history->arena, double, width + MDL_WIDEST_HOLDING);
  if (values && field == MDL_KEY_QPOS) {
    mdl_fill_as_written((const mdl_joint *)holder, values);
  }
  return values
             ? memcpy(values, vector->items + address, (vector->count - address) * sizeof *values)
             : NULL;
}

static bool load_holders(mdl_copier *copier, const mdl_element_list *holders,
                         mdl_carried_key *carried) {
  mdl_assembly *from = copier->from;
  mdl_history *history = from->history;
  const mdl_reals *plastic = &carried->key->plastic;
  size_t addresses[MDL_KEY_FIELDS] = {0};
  size_t plastic_end = 0;
  for (size_t i = 0; i < holders->count; i++) {
    mdl_element *holder = holders->items[i];
    const mdl_holding holding = mdl_holding_of(from->spec->release, holder);
    mdl_trace trace = *mdl_trace_of(history, holder);
    const bool newly = !trace.key && holding.field == MDL_KEY_ACT;
    trace.key = carried;
    trace.earlier = holder->index;
    for (size_t j = 0; j < MDL_HELD_FIELDS; j++) {
      const mdl_key_field field = holding.field + j;
      trace.values[j] = part_of(history, holder, mdl_key_vector(carried->key, field), field,
                                addresses[field], holding.widths[j]);
      addresses[field] += holding.widths[j];
    }
    const size_t width = mdl_plastic_width(holder);
    plastic_end += width;
    trace.plastic =
        width && plastic_end <= plastic->count ? plastic->items + plastic_end - width : NULL;
    if ((trace.values[0] || trace.values[1] || trace.plastic) &&
        (!mdl_set_trace(history, holder, trace) ||
         (newly && !MDL_PUSH(&history->arena, &from->keys.loaded, holder)))) {
      return false;
    }
  }
  if (plastic->count > plastic_end) {
    copier->into->failed = true;
    mdl_report_at(from->context, &carried->key->base, plastic, MDL_E_UNSUPPORTED,
                  "modelc can attach only the plastic state of joints and tendons, which here is "
                  "%zu values, not %zu",
                  plastic_end, plastic->count);
  }
  return true;
}

// In later releases, the sensors and tuples that are copied with a key can name it.
static bool count_key(mdl_assembly *into, mdl_key *key) {
  if (mdl_holds(into->context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS)) {
    return mdl_assembly_enter(into, &key->base);
  }
  into->element_count++;
  return true;
}

static bool load_keys(mdl_copier *copier, const mdl_element_list *holders) {
  mdl_assembly *from = copier->from;
  const mdl_context *context = from->context;
  size_t sizes[MDL_KEY_FIELDS] = {0};
  for (size_t i = 0; i < holders->count; i++) {
    mdl_add_holding(from->spec->release, sizes, holders->items[i]);
  }
  MDL_EACH_CHILD (const mdl_key, key, from->spec->root->keyframe, MDL_TAG_KEY) {
    mdl_carried_key *carried = new_carried_key(copier, key);
    if (!carried || !count_key(copier->into, carried->key) ||
        !mdl_keys_spend_visits(from, copier->macro, holders->count) ||
        !mdl_within_limit(context, copier->macro->loc, from->history->traces.count + holders->count,
                          "parts of keyframes", context->options->max_elements, "max_elements")) {
      return false;
    }
    if (!check_sizes(copier, carried->key, sizes)) {
      copier->into->failed = true;
    } else if (!load_holders(copier, holders, carried)) {
      return false;
    }
  }
  return mdl_assembly_has_room(copier->into, copier->macro, 0);
}

static bool any_key_has_values(const mdl_assembly *self) {
  MDL_EACH_CHILD (mdl_key, key, self->spec->root->keyframe, MDL_TAG_KEY) {
    for (mdl_key_field field = 0; field < (mdl_key_field)MDL_KEY_FIELDS; field++) {
      if (mdl_key_vector(key, field)->count || key->plastic.count) {
        return true;
      }
    }
  }
  return false;
}

// Listing walks the whole model, so it is repeated only when a copy has added a holder.
static bool update_holders(mdl_copier *copier) {
  const mdl_assembly *from = copier->from;
  if (memcmp(copier->holders.sizes, from->keys.sizes, sizeof from->keys.sizes) == 0 ||
      !any_key_has_values(from)) {
    return true;
  }
  memcpy(copier->holders.sizes, from->keys.sizes, sizeof from->keys.sizes);
  copier->holders.list.count = 0;
  return mdl_keys_spend_visits(from, copier->macro, from->element_count) &&
         mdl_list_holders(from, &copier->holders.arena, &copier->holders.list);
}

// Skipped after a mistake, which would only be reported again as keys of the wrong size.
bool mdl_keys_load(mdl_copier *copier) {
  if (!copier->from->spec->root->keyframe->first_child || copier->into->failed) {
    return true;
  }
  return mdl_keys_catch_up(copier->from) && update_holders(copier) &&
         load_keys(copier, &copier->holders.list);
}

void mdl_keys_unload(const mdl_assembly *self, mdl_element *element) {
  while (mdl_is_traced(element) && mdl_trace_of(self->history, element)->key) {
    element->index = mdl_trace_of(self->history, element)->earlier;
  }
}

static void unload_tree(const mdl_assembly *self, mdl_element *top) {
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    mdl_keys_unload(self, each);
  }
}

void mdl_keys_unload_bodies(const mdl_assembly *self, mdl_element *top, bool as_body) {
  if (!self->keys.carried.count && !self->spec->root->keyframe->first_child) {
    return;
  }
  for (mdl_element *each = as_body ? top : top->first_child; each;) {
    if (each->tag->kind == MDL_OBJ_BODY) {
      unload_tree(self, each);
      each = mdl_element_skip(each, top);
    } else {
      each = mdl_element_next(each, top);
    }
  }
}

bool mdl_keys_inherit(mdl_copier *copier) {
  mdl_key_state *child = &copier->from->keys;
  if (child->carried.count && *copier->prefix) {
    mdl_report_at(copier->into->context, copier->macro, NULL, MDL_W_SURPRISE,
                  "the keyframes that this model got from its own macros get no prefix, and only "
                  "its first attachment has their values");
  }
  for (size_t i = 0; !child->carried_taken && i < child->carried.count; i++) {
    if (!MDL_PUSH(&copier->into->history->arena, &copier->into->keys.carried,
                  child->carried.items[i])) {
      return false;
    }
  }
  // Later releases hand them over each time, which repeats their names.
  child->carried_taken = !mdl_holds(copier->into->context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS);
  return true;
}

static bool carries_nonzero(const mdl_history *history, const mdl_element *actuator) {
  const mdl_holding holding = mdl_holding_of(mdl_release_of(history->context), actuator);
  for (const mdl_trace *trace = mdl_trace_of(history, actuator); trace->key;
       trace = &history->traces.items[trace->earlier]) {
    for (size_t j = 0; j < MDL_HELD_FIELDS; j++) {
      if (trace->values[j] && !mdl_all_zero(trace->values[j], holding.widths[j])) {
        return true;
      }
    }
  }
  return false;
}

static bool has_unresolved_target(const mdl_assembly *self, const mdl_element *actuator) {
  const char *tendon = ((const mdl_actuator *)actuator)->tendon;
  return mdl_missing_name(self, actuator) ||
         (tendon &&
          mdl_missing_name(self, mdl_assembly_find(self, MDL_OBJ_TENDON, tendon)->element));
}

// When a replicate ends, MuJoCo loses what is carried by the actuators whose targets it has read.
static void unload_actuators(mdl_assembly *self, const mdl_element *replicate) {
  mdl_element_list *loaded = &self->keys.loaded;
  size_t kept = 0;
  bool lost = false;
  for (size_t i = 0; i < loaded->count; i++) {
    mdl_element *actuator = loaded->items[i];
    if (actuator->parent && has_unresolved_target(self, actuator)) {
      loaded->items[kept++] = actuator;
    } else {
      lost = lost || (actuator->parent && carries_nonzero(self->history, actuator));
      mdl_keys_unload(self, actuator);
    }
  }
  loaded->count = kept;
  if (lost) {
    mdl_report_at(self->context, replicate, NULL, MDL_W_SURPRISE,
                  "at a <replicate>, MuJoCo zeroes 'ctrl' and 'act' in the keyframes that have "
                  "been attached or replicated");
  }
}

// Each copy of a key has a part for the joints of all the copies before it.
bool mdl_keys_fit_replicate(const mdl_assembly *self, const mdl_replicate *replicate) {
  const mdl_element *top = &replicate->base;
  const double copies = fmax(replicate->count, 0);
  double keys = 0;
  double joints = 0;
  MDL_EACH_CHILD (const mdl_key, key, self->spec->root->keyframe, MDL_TAG_KEY) {
    keys += key->qpos.count || key->qvel.count;
  }
  for (const mdl_element *each = top; keys > 0 && each; each = mdl_element_next(each, top)) {
    joints += each->tag->kind == MDL_OBJ_JOINT;
  }
  return mdl_elements_fit(self->context, top, keys * joints * copies * copies / 2);
}

bool mdl_keys_end_replicate(mdl_copier *copier) {
  mdl_assembly *self = copier->into;
  if (mdl_holds(self->context, MDL_RULE_KEYFRAMES_FOLLOW_MACROS)) {
    return true;
  }
  unload_actuators(self, copier->macro);
  copier->suffix = "";
  if (!mdl_keys_load(copier)) {
    return false;
  }
  const mdl_element *first = mdl_element_take_children(self->spec->root->keyframe);
  if (first && !self->failed) {
    mdl_report_at(self->context, copier->macro, NULL, MDL_W_SURPRISE,
                  "each copy also adds a copy of every keyframe");
  }
  for (const mdl_element *key = first; key; key = key->next) {
    mdl_assembly_leave(self, key);
  }
  self->keys.padding_due = false;
  return true;
}

bool mdl_keys_finish_file(mdl_assembly *self) {
  mdl_element *top = &self->spec->root->base;
  const bool attachable =
      self->file > 0 && (self->keys.carried.count || self->spec->root->keyframe->first_child);
  for (mdl_element *each = top; attachable && each; each = mdl_element_next(each, top)) {
    if ((mdl_holding_of(self->spec->release, each).widths[1] || mdl_plastic_width(each)) &&
        !MDL_PUSH(&self->history->arena, &self->keys.pristine, (mdl_traced){each, each->index})) {
      return false;
    }
  }
  return mdl_keys_catch_up(self);
}

void mdl_keys_choose_asset(mdl_assembly *self, const mdl_element *asset) {
  mdl_key_state *keys = &self->keys;
  if (keys->asset == asset) {
    return;
  }
  keys->asset = asset;
  keys->carried_taken = false;
  for (size_t i = 0; i < keys->pristine.count; i++) {
    keys->pristine.items[i].element->index = keys->pristine.items[i].trace;
  }
}
