// Finding the factors of everything in the tree of bodies, and scaling its bodies and frames.
#include "base/linalg.h"
#include "base/number.h"
#include "lower/passes.h"
#include "lower/scale/scale.h"

// A body or frame whose children are being visited.
typedef struct level {
  const mdl_element *element;
  const mdl_scope *scope;
  bool in_world;   // the bodies in it may end up as children of the world
  double from[3];  // its origin in the world, without scaling and with
  double to[3];
  double quat[4];
} level;

typedef MDL_VECTOR(level) level_stack;

static bool has_scale(const mdl_element *element) {
  const mdl_frame *frame = (const mdl_frame *)element;
  return mdl_is(element, MDL_TAG_FRAME) &&
         (frame->scale[0] != 1 || frame->scale[1] != 1 || frame->scale[2] != 1 ||
          (frame->massscale != 0 && frame->massscale != 1));
}

static bool is_usable(double factor) { return isnormal(factor) && factor > 0; }

static bool check_frame(const mdl_context *context, const mdl_frame *frame,
                        const mdl_factors *inner) {
  const double *scale = frame->scale;
  if (!is_usable(inner->length) || !is_usable(inner->mass * inner->length * inner->length) ||
      !isfinite(frame->massscale)) {
    return MDL_FAIL(context, &frame->base, NULL, MDL_E_BAD_VALUE,
                    "this frame would multiply lengths by %s and masses by %s",
                    mdl_show(inner->length).text, mdl_show(inner->mass).text);
  }
  if ((scale[0] == scale[1] && scale[1] == scale[2]) || frame->scaling == MDL_SCALING_GEOMETRY) {
    return true;
  }
  if (mdl_report_at(context, &frame->base, scale, MDL_E_CONFLICT,
                    "a scale that differs by axis cannot keep the dynamics similar")) {
    mdl_hint(context->diags, "add scaling=\"geometry\" to scale only shapes and inertias");
  }
  return false;
}

// The scope inside a body or frame; NULL when memory is refused.
static const mdl_scope *scope_inside(mdl_scaler *self, const mdl_scope *outer,
                                     const mdl_element *element, const double quat[4]) {
  if (!has_scale(element) && (outer->factors.uniform || mdl_quat_is_identity(quat))) {
    return outer;
  }
  mdl_scope inner = {mdl_factors_turned(&outer->factors, quat), outer, outer->depth + 1};
  if (has_scale(element)) {
    const mdl_frame *frame = (const mdl_frame *)element;
    const mdl_factors factors = mdl_factors_inside(&inner.factors, frame);
    inner.factors = check_frame(self->context, frame, &factors) ? factors : inner.factors;
  }
  return mdl_arena_copy(self->arena, &inner, 1, sizeof inner);
}

static bool place(mdl_scaler *self, const level *outer, const level *inner) {
  double back[4];
  mdl_quat_conjugate(back, outer->quat);
  mdl_placement placement = {.body = (const mdl_body *)inner->element,
                             .factors = mdl_factors_turned(&outer->scope->factors, back)};
  mdl_copy3(placement.from, inner->from);
  mdl_copy3(placement.to, inner->to);
  return MDL_PUSH(self->arena, &self->placements, placement);
}

static bool open_level(mdl_scaler *self, level_stack *levels, mdl_element *element) {
  const level outer = levels->items[levels->count - 1];
  const bool is_body = mdl_is(element, MDL_TAG_BODY);
  const bool scaled = mdl_scales(&outer.scope->factors);
  double *pos = is_body ? ((mdl_body *)element)->pos : ((mdl_frame *)element)->pos;
  const double *quat = is_body ? ((mdl_body *)element)->quat : ((mdl_frame *)element)->quat;
  level inner = {
      .element = element,
      .scope = scope_inside(self, outer.scope, element, quat),
      .in_world = outer.in_world && (!is_body || self->spec->root->compiler->fusestatic)};
  mdl_copy3(inner.from, pos);
  mdl_copy4(inner.quat, quat);
  mdl_normalize(inner.quat, 4);
  mdl_pose_to_parent(inner.from, inner.quat, outer.from, outer.quat);
  if (scaled) {
    mdl_scale_vector(&outer.scope->factors, pos);
  }
  mdl_quat_rotate(inner.to, outer.quat, pos);
  mdl_add3(inner.to, inner.to, outer.to);
  if (!inner.scope || !MDL_PUSH(self->arena, levels, inner)) {
    return false;
  }
  return !is_body || (MDL_PUSH(self->arena, &self->members,
                               (mdl_scoped){.element = element, .scope = inner.scope}) &&
                      (!scaled || !outer.in_world || place(self, &outer, &inner)));
}

// The bodies of a flexcomp ignore the frames that were written around it; see frames.c.
static bool open_flexcomp(mdl_scaler *self, level_stack *levels, const mdl_element *holder) {
  const level *outer = &levels->items[levels->count - 1];
  for (int32_t i = 0; i < holder->index && mdl_is(outer->element, MDL_TAG_FRAME); i++) {
    outer--;
  }
  level inner = *outer;
  inner.element = holder;
  return MDL_PUSH(self->arena, levels, inner);
}

static void refuse_plugin(const mdl_scaler *self, const level_stack *levels, mdl_element *plugin) {
  const level *owner = &levels->items[levels->count - 1];
  while (mdl_is(owner->element, MDL_TAG_FRAME)) {
    owner--;
  }
  if (mdl_scales(&owner->scope->factors)) {
    mdl_refuse_scale(self, plugin, NULL, "has settings of unknown units", NULL);
  }
}

static bool note_fixture(mdl_scaler *self, mdl_element *element, const mdl_scope *scope) {
  mdl_scoped member = {.element = element, .scope = scope};
  if (element->tag->kind == MDL_OBJ_JOINT) {
    mdl_copy3(member.bearing, ((mdl_joint *)element)->axis);
  } else if (element->tag->kind == MDL_OBJ_GEOM) {
    mdl_copy4(member.bearing, ((mdl_geom *)element)->quat);
  } else if (element->tag->kind == MDL_OBJ_SITE) {
    mdl_copy4(member.bearing, ((mdl_site *)element)->quat);
  }
  return MDL_PUSH(self->arena, &self->members, member);
}

static bool visit(mdl_scaler *self, level_stack *levels, mdl_element *element) {
  const mdl_scope *scope = levels->items[levels->count - 1].scope;
  switch (element->tag->id) {
    case MDL_TAG_BODY:
    case MDL_TAG_FRAME:
      return open_level(self, levels, element);
    case MDL_TAG_FLEXCOMP:
      return open_flexcomp(self, levels, element);
    case MDL_TAG_PLUGIN:
      refuse_plugin(self, levels, element);
      return true;
    default:
      return note_fixture(self, element, scope) &&
             (!mdl_scales(&scope->factors) || mdl_scale_fixture(self, element, &scope->factors));
  }
}

static bool scale_tree(mdl_scaler *self) {
  mdl_element *world = &self->spec->root->world->base;
  level_stack levels = {0};
  bool ok =
      MDL_PUSH(
          self->arena, &levels,
          (level){
              .element = world, .scope = &self->world, .in_world = true, .quat = {1, 0, 0, 0}}) &&
      MDL_PUSH(self->arena, &self->members, (mdl_scoped){.element = world, .scope = &self->world});
  for (mdl_element *each = world->first_child; ok && each;) {
    while (levels.items[levels.count - 1].element != each->parent) {
      levels.count--;
    }
    const size_t depth = levels.count;
    ok = visit(self, &levels, each);
    each = levels.count > depth ? mdl_element_next(each, world) : mdl_element_skip(each, world);
  }
  return ok;
}

bool mdl_lower_scaled_contents(mdl_history *history, mdl_spec *spec) {
  const mdl_element *world = &spec->root->world->base;
  const mdl_element *frame = world;
  while (frame && !has_scale(frame)) {
    frame = mdl_element_next(frame, world);
  }
  if (!frame) {
    return true;
  }
  const mdl_scaler start = {.context = history->context,
                            .spec = spec,
                            .arena = &history->arena,
                            .world = {.factors = mdl_unscaled}};
  history->scaler = mdl_arena_copy(&history->arena, &start, 1, sizeof start);
  return history->scaler && scale_tree(history->scaler);
}
