// Expanding <replicate>.
#include <string.h>

#include "base/linalg.h"
#include "base/rotation.h"
#include "base/rules.h"
#include "lower/compose/budget.h"
#include "lower/compose/macros.h"
#include "lower/compose/referrers.h"
#include "lower/keyframes.h"
#include "spec/capacity.h"
#include "spec/value.h"

enum {
  DIGITS_SIZE = 16,
  FREE_SINGLES = 4,  // a grid of 1 by 1 by 1 is ordinary
  STEPS_PER_COPIED_ELEMENT = 16,
};

static void turn_of(const mdl_settings *settings, const mdl_replicate *replicate, int32_t number,
                    double quat[4]) {
  double angles[3];
  for (size_t i = 0; i < 3; i++) {
    angles[i] = number * replicate->euler[i];
    angles[i] = settings->angle == MDL_ANGLE_DEGREE ? angles[i] / 180 * MDL_PI : angles[i];
  }
  mdl_quat_from_euler(quat, settings->eulerseq, angles);
}

// The number has as many digits as the count.
static const char *suffix_of(mdl_arena *arena, const mdl_replicate *replicate, int32_t number) {
  char digits[DIGITS_SIZE];
  size_t width = 0;
  for (int32_t rest = replicate->count; rest; rest /= 10) {
    width++;
  }
  digits[width] = '\0';
  for (int32_t rest = number; width; rest /= 10) {
    digits[--width] = (char)('0' + rest % 10);
  }
  return mdl_arena_join(arena, replicate->sep ? replicate->sep : "", digits, "");
}

static bool make_copies(mdl_copier *copier, mdl_replicate *replicate,
                        mdl_referrer_list *referrers) {
  mdl_assembly *self = copier->into;
  double pos[3] = {0};
  for (int32_t number = 0; number < replicate->count; number++) {
    copier->suffix = suffix_of(&self->history->arena, replicate, number);
    if (!copier->suffix || !mdl_keys_load(copier)) {
      return false;
    }
    mdl_frame *frame =
        (mdl_frame *)mdl_copy_subtree(copier, &replicate->base, true, replicate->base.parent);
    if (!frame || !mdl_copy_referrers(copier, referrers) || !mdl_copy_instances(copier) ||
        !mdl_assembly_has_room(self, &replicate->base, 0)) {
      return false;
    }
    mdl_keys_note_copy(self);
    double step[3];
    double heading[4];
    mdl_copy3(frame->pos, pos);
    turn_of(&self->settings, replicate, number, frame->quat);
    mdl_copy4(heading, frame->quat);
    if (number && !mdl_holds(self->context, MDL_RULE_REPLICATE_STEPS_AFTER_TURNING)) {
      turn_of(&self->settings, replicate, number - 1, heading);
    }
    mdl_quat_rotate(step, heading, replicate->offset);
    mdl_add3(pos, pos, step);
  }
  return true;
}

// Every copy takes along all the sensors that name nothing, earlier copies of them too.
static double extra_sensors(const mdl_assembly *self, const mdl_replicate *replicate) {
  const size_t count = self->unbound.count;
  if (!count || replicate->count <= 0) {
    return 0;
  }
  const mdl_element *first = self->unbound.items[0]->element;
  mdl_report(self->context->diags, MDL_W_SURPRISE, replicate->base.loc,
             "each copy doubles the number of sensors that name no object");
  mdl_note_at(self->context->diags, first->loc, "such as this one");
  return ldexp((double)count, replicate->count) - (double)count;
}

// What names the contents is copied along with them.
static double size_of_copy(const mdl_element *macro, const mdl_referrer_list *referrers) {
  size_t size = mdl_tree_size(macro);
  for (size_t i = 0; i < referrers->count; i++) {
    size += mdl_tree_size(referrers->items[i]->element);
  }
  return (double)size;
}

// Each replicate copies all that those inside it have made. Where counts are 2 or more, that at
// most doubles the work; a count of 1 repeats it without making the model any larger.
static bool nesting_fits(mdl_history *history, const mdl_replicate *replicate, int32_t singles,
                         double made) {
  static const char what[] = "steps to copy through nested replicates of count 1";
  if (singles < FREE_SINGLES) {
    return true;
  }
  const double steps = STEPS_PER_COPIED_ELEMENT * made;
  const bool single = replicate->count == 1;
  return mdl_steps_fit(history, &replicate->base, steps * (singles - FREE_SINGLES + single),
                       what) &&
         mdl_spend_steps(history, &replicate->base, single ? steps : 0, what);
}

// Whether the names of all copies keep within the limit, estimated from the names of one.
static bool names_fit(mdl_history *history, const mdl_replicate *replicate,
                      const mdl_referrer_list *referrers, double copies) {
  const mdl_element *macro = &replicate->base;
  const size_t separator = replicate->sep ? strlen(replicate->sep) : 0;
  if (!mdl_spend_name_bytes(history, macro, copies * (double)separator)) {
    return false;
  }
  const double before = history->name_bytes;
  bool ok = mdl_spend_tree_names(history, macro, separator);
  for (size_t i = 0; ok && i < referrers->count; i++) {
    ok = mdl_spend_tree_names(history, referrers->items[i]->element, separator);
  }
  const double each = history->name_bytes - before;
  history->name_bytes = before;
  return ok && mdl_name_bytes_fit(history->context, macro->loc, before + copies * each);
}

static bool copies_fit(const mdl_assembly *self, const mdl_replicate *replicate, int32_t singles,
                       const mdl_referrer_list *referrers, double sensors) {
  const double copies = fmax(replicate->count, 0);
  const double made = copies * size_of_copy(&replicate->base, referrers) + sensors;
  return mdl_assembly_has_room(self, &replicate->base, made) &&
         nesting_fits(self->history, replicate, singles, made) &&
         names_fit(self->history, replicate, referrers, copies);
}

static bool names_tendon_or_actuator(const mdl_element *element) {
  for (size_t i = 0; i < element->tag->attr_count; i++) {
    const mdl_attr *attr = element->tag->attrs[i];
    const bool is_name = attr->type == MDL_TYPE_REF && !(attr->flags & MDL_ATTR_SHORTHAND);
    const char *const *name = is_name ? mdl_values_of(element, attr).items : NULL;
    if (name && *name) {
      const mdl_object kind = mdl_reference_kind(element, attr);
      if (kind == MDL_OBJ_TENDON || kind == MDL_OBJ_ACTUATOR) {
        return true;
      }
    }
  }
  return false;
}

// What the release would double or drop, or NULL.
static const mdl_element *find_garbled(const mdl_assembly *self,
                                       const mdl_referrer_list *referrers) {
  const mdl_element *tendons = self->spec->root->tendon;
  for (const mdl_element *each = tendons; each; each = mdl_element_next(each, tendons)) {
    if (mdl_is(each, MDL_TAG_PULLEY)) {
      return each->parent;
    }
  }
  for (size_t i = 0; i < referrers->count; i++) {
    if (names_tendon_or_actuator(referrers->items[i]->element)) {
      return referrers->items[i]->element;
    }
  }
  return NULL;
}

static bool check_release(const mdl_assembly *self, const mdl_element *macro,
                          const mdl_referrer_list *referrers) {
  const mdl_element *garbled = mdl_holds(self->context, MDL_RULE_REPLICATE_GARBLES_TENDONS)
                                   ? find_garbled(self, referrers)
                                   : NULL;
  if (!garbled) {
    return true;
  }
  mdl_diags *diags = self->context->diags;
  mdl_report(diags, MDL_E_RELEASE, macro->loc,
             "MuJoCo %s would make the wrong number of copies of %s",
             mdl_show_release(self->spec->release).text, mdl_describe(garbled).text);
  mdl_note_at(diags, garbled->loc, "it is here");
  mdl_hint(diags, "write the copies out with 'modelc save --mujoco 3.3.1', and use that file");
  return false;
}

bool mdl_expand_replicate(mdl_assembly *self, mdl_replicate *replicate, int32_t singles) {
  const mdl_element *macro = &replicate->base;
  if (replicate->count <= 0) {
    mdl_report_at(self->context, macro, &replicate->count, MDL_W_DROPPED,
                  "a count of %d makes no copies, so the contents are left out", replicate->count);
  }
  const double sensors = extra_sensors(self, replicate);
  mdl_referrer_list referrers = {0};
  mdl_copier copier;
  mdl_copier_start(&copier, self, self, macro);
  const bool ok = mdl_keys_fit_replicate(self, replicate) &&
                  mdl_find_referrers(self, macro, &referrers) &&
                  check_release(self, macro, &referrers) &&
                  copies_fit(self, replicate, singles, &referrers, sensors) &&
                  make_copies(&copier, replicate, &referrers) && mdl_keys_end_replicate(&copier) &&
                  mdl_retire_originals(self, macro);
  mdl_copier_finish(&copier);
  self->last_replicate = self->serial;
  return ok;
}
