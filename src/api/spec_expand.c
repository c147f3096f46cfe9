// Lowering a caller's spec in place, so that its elements stay theirs.
#include <math.h>
#include <string.h>

#include "api/spec_edit.h"
#include "base/linalg.h"
#include "libmodel/edit.h"
#include "spec/value.h"

typedef MDL_VECTOR(mdl_element *) element_list;

// The roundest number of degrees that lowering turns into these very radians, if there is one.
static double to_degrees(double radians) {
  const double near = radians * (180 / MDL_PI);
  const double candidates[] = {round(near * 1e9) / 1e9, near, nextafter(near, INFINITY),
                               nextafter(near, -INFINITY), radians / (MDL_PI / 180)};
  for (size_t i = 0; i < MDL_COUNT_OF(candidates); i++) {
    if (candidates[i] * (MDL_PI / 180) == radians) {
      return candidates[i];
    }
  }
  return near;
}

static void joint_to_degrees(mdl_element *joint) {
  const mdl_record *record = joint->tag->record;
  for (size_t i = 0; i < record->member_count; i++) {
    const mdl_attr *row = record->members[i];
    double *angles = mdl_holds_angles(joint, row) ? mdl_field(joint, row) : NULL;
    for (size_t j = 0; angles && j < row->max_count; j++) {
      angles[j] = to_degrees(angles[j]);
    }
  }
}

// In a lowered spec, only joints and their defaults have angles.
static bool use_degrees(mdl_spec *spec) {
  mdl_element *top = &spec->root->base;
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    mdl_element *joint = each->tag->kind == MDL_OBJ_JOINT ? each : NULL;
    if (mdl_is(each, MDL_TAG_DEFAULT) && ((mdl_class *)each)->defaults[MDL_OBJ_JOINT]) {
      joint = mdl_class_edit(spec, (mdl_class *)each, MDL_TAG_DEFAULT_JOINT);
    }
    if (joint) {
      joint_to_degrees(joint);
    }
  }
  spec->root->compiler->angle = MDL_ANGLE_DEGREE;
  return !spec->arena->heap->fault;
}

bool mdl_home_note_springs(mdl_spec_home *home, const mdl_spec *spec) {
  home->springs.count = 0;
  mdl_element *top = &spec->root->world->base;
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    mdl_joint *joint = each->tag->kind == MDL_OBJ_JOINT ? (mdl_joint *)each : NULL;
    if (joint && joint->springdamper &&
        !MDL_PUSH(&home->arena, &home->springs, (mdl_spring){joint, joint->springdamper})) {
      return false;
    }
  }
  return true;
}

// They depend on the whole model's inertia, so almost any edit would leave baked values stale.
static void restore_springs(const mdl_spec_home *home) {
  for (size_t i = 0; i < home->springs.count; i++) {
    home->springs.items[i].joint->springdamper = home->springs.items[i].springdamper;
  }
}

static bool holds_only_frames(const mdl_element *top) {
  for (const mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    if (!mdl_is(each, MDL_TAG_FRAME)) {
      return false;
    }
  }
  return true;
}

// Frames that wait for their contents are kept from lowering. The list has each, then its body.
static bool set_frames_aside(mdl_edit *edit, element_list *aside) {
  mdl_element *top = &edit->spec->root->world->base;
  for (mdl_element *each = top; each;) {
    if (mdl_is(each, MDL_TAG_FRAME) && each->parent->tag->kind == MDL_OBJ_BODY &&
        holds_only_frames(each) &&
        !(MDL_PUSH(&edit->arena, aside, each) && MDL_PUSH(&edit->arena, aside, each->parent))) {
      return false;
    }
    each =
        mdl_is(each, MDL_TAG_REPLICATE) ? mdl_element_skip(each, top) : mdl_element_next(each, top);
  }
  for (size_t i = 0; i < aside->count; i += 2) {
    if (!mdl_edit_unlink(edit, aside->items[i])) {
      return false;
    }
  }
  return true;
}

static bool list_elements(mdl_edit *edit, element_list *all) {
  mdl_element *top = &edit->spec->root->base;
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    if (!MDL_PUSH(&edit->arena, all, each)) {
      return false;
    }
  }
  return true;
}

// Lowering leaves a parent in what it drops, which would then pass for a member.
static void orphan_dropped(mdl_spec *spec, const element_list *earlier) {
  for (size_t i = 0; i < earlier->count; i++) {
    earlier->items[i]->index = -1;
  }
  mdl_element *top = &spec->root->base;
  for (mdl_element *each = top; each; each = mdl_element_next(each, top)) {
    each->index = 0;
  }
  for (size_t i = 0; i < earlier->count; i++) {
    earlier->items[i]->parent = earlier->items[i]->index ? NULL : earlier->items[i]->parent;
  }
}

// A copy goes first, since lowering in place cannot be undone.
static bool lower_in_place(mdl_edit *edit) {
  mdl_spec *spec = edit->spec;
  element_list aside = {0};
  element_list earlier = {0};
  mdl_view trial;
  if (!set_frames_aside(edit, &aside) || !list_elements(edit, &earlier) ||
      !mdl_view_begin(&trial, spec, edit->context->diags)) {
    return false;
  }
  mdl_view_end(&trial, true);
  mdl_spec_home *home = mdl_home_of(spec);
  if (!mdl_home_release_lists(home, true) || !mdl_home_note_springs(home, spec)) {
    return false;
  }
  edit->snapshots.count = 0;
  home->ruined = !mdl_lower_edited(edit->context, spec, spec);
  mdl_home_forget_edits(home);
  orphan_dropped(spec, &earlier);
  for (size_t i = 0; i < aside.count; i += 2) {
    mdl_element_append(aside.items[i + 1], aside.items[i]);
  }
  return !home->ruined;
}

static bool expand(mdl_edit *edit, mdl_angle_unit angle, const char *eulerseq) {
  mdl_spec *spec = edit->spec;
  const char *sequence = eulerseq ? mdl_arena_string(spec->arena, eulerseq) : NULL;
  if ((eulerseq && !sequence) || (spec->edited && !lower_in_place(edit))) {
    return false;
  }
  spec->root->compiler->eulerseq = sequence;
  restore_springs(mdl_home_of(spec));
  mdl_home_of(spec)->ruined = angle == MDL_ANGLE_DEGREE && !use_degrees(spec);
  return !mdl_home_of(spec)->ruined;
}

bool mdl_spec_expand(mdl_spec *spec, mdl_diags *diags) {
  const mdl_settings *settings = spec->root->compiler;
  mdl_edit edit;
  return mdl_edit_begin(&edit, spec, diags) &&
         mdl_edit_end(&edit, expand(&edit, settings->angle, settings->eulerseq));
}

bool mdl_spec_use_angles(mdl_spec *spec, mdl_angle_choice unit, mdl_diags *diags) {
  const mdl_spec_home *home = mdl_home_of(spec);
  const bool as_written = unit == MDL_AS_WRITTEN;
  const mdl_angle_unit chosen = unit == MDL_IN_DEGREES ? MDL_ANGLE_DEGREE : MDL_ANGLE_RADIAN;
  const char *eulerseq = as_written ? home->written_eulerseq : spec->root->compiler->eulerseq;
  mdl_edit edit;
  return mdl_edit_begin(&edit, spec, diags) &&
         mdl_edit_end(&edit, expand(&edit, as_written ? home->written_angle : chosen, eulerseq));
}
