// Expanding <replicate>.
#include "base/linalg.h"
#include "base/rotation.h"
#include "lower/compose/macros.h"
#include "lower/compose/referrers.h"
#include "lower/keyframes.h"

enum { DIGITS_SIZE = 16 };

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
    if (!frame || !mdl_copy_referrers(copier, referrers) || !mdl_copy_instances(copier)) {
      return false;
    }
    mdl_keys_note_copy(self);
    double step[3];
    mdl_copy3(frame->pos, pos);
    turn_of(&self->settings, replicate, number, frame->quat);
    mdl_quat_rotate(step, frame->quat, replicate->offset);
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

bool mdl_expand_replicate(mdl_assembly *self, mdl_replicate *replicate) {
  const mdl_element *macro = &replicate->base;
  if (replicate->count <= 0) {
    mdl_report_at(self->context, macro, &replicate->count, MDL_W_DROPPED,
                  "a count of %d makes no copies, so the contents are left out", replicate->count);
  }
  const double copies = fmax(replicate->count, 0);
  const double sensors = extra_sensors(self, replicate);
  mdl_referrer_list referrers = {0};
  mdl_copier copier;
  mdl_copier_start(&copier, self, self, macro);
  const bool ok =
      mdl_keys_fit_replicate(self, replicate) && mdl_find_referrers(self, macro, &referrers) &&
      mdl_assembly_has_room(self, macro, copies * size_of_copy(macro, &referrers) + sensors) &&
      make_copies(&copier, replicate, &referrers) && mdl_keys_end_replicate(&copier) &&
      mdl_retire_originals(self, macro);
  mdl_copier_finish(&copier);
  self->last_replicate = self->serial;
  return ok;
}
