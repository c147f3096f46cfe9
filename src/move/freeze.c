// Stating in the spec what the other release would work out differently.
//
// The spec is compiled as that release and compared with the origin, again after each amendment,
// since one may settle others: a servo's damping follows from inertias, and they from fusing.
#include "base/linalg.h"
#include "base/scratch_diags.h"
#include "lower/frames.h"
#include "lower/lower.h"
#include "lower/passes.h"
#include "model/servo.h"
#include "move/physics.h"
#include "move/steps.h"
#include "spec/copy.h"
#include "spec/value.h"

// Enough to spare bodies, flatten, turn meshes and turn some back, state inertias and then drives,
// and see the result.
enum { MOST_TRIALS = 7 };

static bool has_free_joint(const mdl_model *model, size_t body) {
  return model->body_jntnum[body] && model->jnt_type[model->body_jntadr[body]] == MDL_JOINT_FREE;
}

// Aligning moves a free body to its inertial frame, so the spec's frame is another.
static void undo_alignment(const mdl_model *model, size_t id, const mdl_body *body,
                           mdl_mass_properties *inertial) {
  double back[4];
  mdl_quat_conjugate(back, body->quat);
  mdl_normalize(back, 4);
  mdl_sub3(inertial->pos, model->body_pos + 3 * id, body->pos);
  mdl_quat_rotate(inertial->pos, back, inertial->pos);
  mdl_quat_compose(inertial->quat, back, model->body_quat + 4 * id);
}

static void state_inertia(const mdl_mover *mover, size_t id) {
  const mdl_model *model = mover->origin.model;
  mdl_body *body = mdl_built_at(&mover->origin, MDL_OBJ_BODY, id);
  const double *built = model->body_inertia + 3 * id;
  mdl_mass_properties inertial = {.mass = model->body_mass[id]};
  mdl_copy3(inertial.pos, model->body_ipos + 3 * id);
  mdl_copy4(inertial.quat, model->body_iquat + 4 * id);
  for (size_t i = 0; i < 3; i++) {  // the rounding of a sum or a scale may exceed this bound
    inertial.moments[i] = fmin(built[i], built[(i + 1) % 3] + built[(i + 2) % 3]);
  }
  if (has_free_joint(model, id) && mdl_all_zero(inertial.pos, 3) &&
      mdl_quat_is_identity(inertial.quat) && body->base.parent->index == 0) {
    undo_alignment(model, id, body, &inertial);
  }
  (void)mdl_state_inertia(mover->spec, &body->base, &inertial);  // the heap remembers a refusal
}

static void state_all_inertias(const mdl_mover *mover) {
  mdl_settings *settings = mover->spec->root->compiler;
  const mdl_tag *tag = settings->base.tag;
  const mdl_settings *defaults = (const mdl_settings *)tag->record->defaults;
  for (size_t id = 1; id < mdl_built_count(&mover->origin, MDL_OBJ_BODY); id++) {
    state_inertia(mover, id);
  }
  for (size_t i = 0; i < tag->attr_count; i++) {
    if (tag->attrs[i]->flags & MDL_ATTR_INERTIAL) {
      mdl_value_assign(&settings->base, &defaults->base, tag->attrs[i]);
    }
  }
  settings->settotalmass = defaults->settotalmass;
}

// Each of the following returns whether it has amended the spec.

static bool freeze_inertias(const mdl_mover *mover, const mdl_model *trial) {
  const mdl_model *origin = mover->origin.model;
  const mdl_settings *settings = mover->spec->root->compiler;
  const bool axes_matter = mdl_axes_matter(origin);
  bool amended = false;
  for (size_t id = 1; id < (size_t)origin->nbody; id++) {
    if (mdl_same_inertia(origin, id, trial, id, axes_matter) &&
        mdl_same_body_pose(origin, trial, id)) {
      continue;
    }
    // Under these settings an <inertial> is not taken at its word.
    if (settings->settotalmass > 0 || settings->inertiafromgeom == MDL_TRISTATE_TRUE) {
      state_all_inertias(mover);
      return true;
    }
    state_inertia(mover, id);
    amended = true;
  }
  return amended;
}

// Without a trial, all is stated.
static bool freeze_actuator(const mdl_mover *mover, const mdl_model *trial, int32_t id) {
  const mdl_model *origin = mover->origin.model;
  mdl_actuator *actuator = mdl_built_at(&mover->origin, MDL_OBJ_ACTUATOR, (size_t)id);
  const double *damping = mdl_actuator_bias(origin, id) + MDL_AFFINE_VELOCITY;
  const ptrdiff_t range = 2 * (ptrdiff_t)origin->actuator_outadr[id];
  const bool damps_otherwise =
      !trial ||
      !mdl_values_agree(damping, mdl_actuator_bias(trial, id) + MDL_AFFINE_VELOCITY, 1, 0);
  const bool ranges_otherwise =
      origin->actuator_outnum[id] &&
      (!trial || !mdl_values_agree(origin->actuator_lengthrange + range,
                                   trial->actuator_lengthrange + range, 2, 0));
  if (damps_otherwise) {
    actuator->biasprm[MDL_AFFINE_VELOCITY] = *damping + 0.0;
  }
  if (ranges_otherwise) {
    actuator->lengthrange[0] = origin->actuator_lengthrange[range];
    actuator->lengthrange[1] = origin->actuator_lengthrange[range + 1];
    mover->spec->root->compiler->lengthrange->useexisting = true;
  }
  return damps_otherwise || ranges_otherwise;
}

static bool freeze_drives(const mdl_mover *mover, const mdl_model *trial) {
  const mdl_model *origin = mover->origin.model;
  bool amended = false;
  for (int32_t id = 0; id < origin->nactuator; id++) {
    amended |= freeze_actuator(mover, trial, id);
  }
  for (size_t id = 0; id < (size_t)origin->ntendon; id++) {
    mdl_tendon *tendon = mdl_built_at(&mover->origin, MDL_OBJ_TENDON, id);
    const double *slack = origin->tendon_lengthspring + 2 * id;
    if (!trial || !mdl_values_agree(slack, trial->tendon_lengthspring + 2 * id, 2, 0)) {
      tendon->springlength[0] = slack[0];
      tendon->springlength[1] = slack[1];
      amended = true;
    }
  }
  return amended;
}

// A trial may be built from a copy of the spec, so an element is known by its place in the text.
static bool is_same_element(const mdl_element *a, const mdl_element *b) {
  return a->loc.source == b->loc.source && a->loc.offset == b->loc.offset &&
         mdl_text_equal(a->name, b->name);
}

static bool keeps_same_elements(const mdl_build *origin, const mdl_build *trial, mdl_object kind) {
  bool same = mdl_built_count(origin, kind) == mdl_built_count(trial, kind);
  for (size_t id = 0; same && id < mdl_built_count(origin, kind); id++) {
    same = is_same_element(mdl_built_at(origin, kind, id), mdl_built_at(trial, kind, id));
  }
  return same;
}

static bool has_same_tree(const mdl_build *origin, const mdl_build *trial) {
  static const mdl_object kinds[] = {MDL_OBJ_BODY, MDL_OBJ_GEOM, MDL_OBJ_SITE, MDL_OBJ_CAMERA};
  for (size_t i = 0; i < MDL_COUNT_OF(kinds); i++) {
    if (!keeps_same_elements(origin, trial, kinds[i])) {
      return false;
    }
  }
  return true;
}

// An <inertial> cannot say what is fused into its body, nor a camera where fusing puts it.
static bool fuses_alike(const mdl_mover *mover, const mdl_model *trial) {
  const mdl_build *origin = &mover->origin;
  const mdl_model *model = origin->model;
  const bool axes_matter = mdl_axes_matter(model);
  bool same = mdl_values_agree(model->cam_pos, trial->cam_pos, 3 * (size_t)model->ncam, 0) &&
              mdl_values_agree(model->cam_quat, trial->cam_quat, 4 * (size_t)model->ncam, 0);
  for (size_t i = 1; same && i < mdl_spec_count(mover->spec, MDL_OBJ_BODY); i++) {
    const mdl_element *body = mdl_spec_at(mover->spec, MDL_OBJ_BODY, i);
    const int32_t host = mdl_built_id(origin, body->parent);
    same = mdl_built_id(origin, body) >= 0 || host < 0 ||
           mdl_same_inertia(model, (size_t)host, trial, (size_t)host, axes_matter);
  }
  return same;
}

// Ask the release to keep the bodies that the origin kept, if it has a way to be asked.
static bool spare_bodies(const mdl_mover *mover, const mdl_build *trial) {
  const size_t count = mdl_built_count(&mover->origin, MDL_OBJ_BODY);
  mdl_settings *settings = mover->spec->root->compiler;
  if (settings->fusestatic && count == mdl_spec_count(mover->spec, MDL_OBJ_BODY)) {
    settings->fusestatic = false;
    return true;
  }
  bool amended = false;
  size_t next = 1;  // of the trial's bodies, which keep their order
  for (size_t i = 1; i < mdl_spec_count(mover->spec, MDL_OBJ_BODY); i++) {
    mdl_body *body = mdl_spec_at(mover->spec, MDL_OBJ_BODY, i);
    const bool is_kept = next < mdl_built_count(trial, MDL_OBJ_BODY) &&
                         is_same_element(&body->base, mdl_built_at(trial, MDL_OBJ_BODY, next));
    next += is_kept;
    if (!is_kept && mdl_built_id(&mover->origin, &body->base) >= 0 &&
        body->fuse != MDL_SIMPLE_FALSE &&
        mdl_attr_exists(mdl_element_row(&body->base, &body->fuse), mover->to)) {
      body->fuse = MDL_SIMPLE_FALSE;
      amended = true;
    }
  }
  return amended;
}

static bool flatten(mdl_mover *mover) {
  if (mover->flattened) {
    return false;
  }
  mdl_move_flatten(mover);
  state_all_inertias(mover);
  return true;
}

static bool amend(mdl_mover *mover, const mdl_build *trial) {
  if (mover->turned && mdl_move_review_meshes(mover, trial->model)) {
    return true;
  }
  if (!trial->model) {  // the release may refuse to work out what it would accept as stated
    (void)freeze_drives(mover, NULL);
    return flatten(mover);
  }
  if (!has_same_tree(&mover->origin, trial)) {
    return !mover->flattened && (spare_bodies(mover, trial) || flatten(mover));
  }
  if (mover->spec->root->compiler->fusestatic && !fuses_alike(mover, trial->model)) {
    return flatten(mover);
  }
  const bool turns_meshes = mover->may_turn_meshes;
  mover->may_turn_meshes = false;
  return (turns_meshes && mdl_move_turn_meshes(mover, trial->model)) ||
         freeze_inertias(mover, trial->model) || freeze_drives(mover, trial->model);
}

static bool make_canonical(const mdl_mover *mover) {
  return !mover->context->heap->fault && mdl_lower_order(mover->context, mover->spec) &&
         mdl_spec_index(mover->context, mover->spec) &&
         mdl_lower_classes(mover->context, mover->spec);
}

// A release that fuses as it lowers gets a copy to do that in.
static bool run_trial(const mdl_mover *mover, mdl_arena *arena, mdl_diags *diags,
                      mdl_build *trial) {
  mdl_context quiet = *mover->context;
  quiet.diags = diags;
  mdl_spec *spec = mover->spec;
  if (spec->root->compiler->fusestatic && mdl_holds(&quiet, MDL_RULE_FUSING_EDITS_MODEL)) {
    spec = mdl_spec_copy(arena, spec);
    if (!spec || !mdl_lower(&quiet, spec) || mdl_diags_errors(diags)) {
      return false;
    }
  }
  return mdl_build_run(trial, &quiet, spec, diags);
}

bool mdl_move_freeze(mdl_mover *mover) {
  const mdl_context *context = mover->context;
  bool ok = make_canonical(mover);
  bool amended = true;
  for (int trials = 0; ok && amended && trials < MOST_TRIALS; trials++) {
    mdl_diags *quiet = mdl_scratch_diags(context->heap);
    mdl_build trial = {0};
    mdl_arena arena = {.heap = context->heap};
    const bool built = quiet && run_trial(mover, &arena, quiet, &trial);
    amended = !context->heap->fault && amend(mover, &trial);
    ok = amended ? make_canonical(mover) : built;
    if (!built && !amended) {
      mdl_diags_take(context->diags, quiet);
    }
    mdl_build_free(&trial);
    mdl_arena_free(&arena);
    mdl_diags_free(quiet);
  }
  return ok;
}
