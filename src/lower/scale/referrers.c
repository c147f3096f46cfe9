// Scaling the tendons, flexes, pairs, equalities and sensors that refer to scaled elements.
#include "base/linalg.h"
#include "base/rules.h"
#include "lower/passes.h"
#include "lower/scale/scale.h"

static const mdl_scoped *find_member(const mdl_scaler *self, const mdl_element *element) {
  return element && self->scoped[element->tag->kind]
             ? self->scoped[element->tag->kind][element->index]
             : NULL;
}

const mdl_factors *mdl_factors_of(const mdl_scaler *self, const mdl_element *element) {
  const mdl_scoped *member = find_member(self, element);
  if (member) {
    return &member->scope->factors;
  }
  if (element && element->tag->kind == MDL_OBJ_TENDON) {
    return &self->tendons[element->index].scope->factors;
  }
  return element && element->tag->kind == MDL_OBJ_ACTUATOR
             ? &self->actuators[element->index].factors
             : &mdl_unscaled;
}

mdl_travel mdl_coordinate_of(const mdl_scaler *self, const mdl_element *element) {
  const mdl_object kind = element ? element->tag->kind : MDL_OBJ_UNKNOWN;
  if (kind == MDL_OBJ_JOINT && ((const mdl_joint *)element)->type == MDL_JOINT_SLIDE) {
    const mdl_scoped *slide = find_member(self, element);
    return (mdl_travel){true, mdl_stretch_along(&slide->scope->factors, slide->bearing)};
  }
  if (kind == MDL_OBJ_TENDON) {
    return self->tendons[element->index].coordinate;
  }
  return kind == MDL_OBJ_ACTUATOR ? self->actuators[element->index].coordinate : mdl_angular;
}

mdl_element *mdl_scaler_target(const mdl_scaler *self, const mdl_element *element,
                               mdl_attr_flag role) {
  const mdl_target target = mdl_element_target(element, role);
  return target.attr ? mdl_spec_find(self->spec, target.kind, *target.name) : NULL;
}

// The innermost scope around both `scope` and the element. Either may be NULL.
static const mdl_scope *enclose(const mdl_scaler *self, const mdl_scope *scope,
                                const mdl_element *element) {
  const mdl_scoped *member = find_member(self, element);
  const mdl_scope *other = member ? member->scope : scope;
  while (scope && other && scope != other) {
    const bool deeper = scope->depth > other->depth;
    scope = deeper ? scope->outer : scope;
    other = deeper ? other : other->outer;
  }
  return other;
}

// A tendon is as large as the innermost frame around its whole path.
static bool scale_tendon(mdl_scaler *self, mdl_tendon *tendon) {
  const mdl_scope *scope = NULL;
  bool is_length = mdl_is(&tendon->base, MDL_TAG_SPATIAL);
  for (const mdl_element *wrap = tendon->base.first_child; wrap; wrap = wrap->next) {
    const mdl_element *target = mdl_scaler_target(self, wrap, MDL_ATTR_FIRST);
    scope = enclose(self, scope, target);
    is_length = is_length || mdl_coordinate_of(self, target).is_length;
  }
  scope = scope ? scope : &self->world;
  const mdl_travel own = {is_length, is_length ? scope->factors.length : 1};
  self->tendons[tendon->base.index] = (mdl_scaled_tendon){scope, own};
  MDL_EACH_CHILD (mdl_wrap, term, &tendon->base, MDL_TAG_WRAP_JOINT) {
    const mdl_element *joint = mdl_scaler_target(self, &term->base, MDL_ATTR_FIRST);
    term->coef *= own.factor / mdl_coordinate_of(self, joint).factor;
  }
  if (mdl_is(&tendon->base, MDL_TAG_FIXED)) {  // it has a width, but no row for it
    tendon->width *= scope->factors.length;
  }
  if (tendon->springlength[0] != -1 || tendon->springlength[1] != -1) {
    tendon->springlength[0] *= own.factor;
    tendon->springlength[1] *= own.factor;
  }
  return mdl_scale_rows(self->spec->arena, &tendon->base, &scope->factors, own);
}

// Each point is given in its own body, or all in one.
static bool scale_points(const mdl_scaler *self, mdl_reals *points, mdl_texts bodies,
                         const mdl_scope **scope) {
  double *scaled = mdl_arena_copy(self->spec->arena, points->items, points->count, sizeof *scaled);
  if (points->count && !scaled) {
    return false;
  }
  points->items = points->count ? scaled : NULL;
  for (size_t i = 0; i < bodies.count; i++) {
    const mdl_element *body = mdl_spec_find(self->spec, MDL_OBJ_BODY, bodies.items[i]);
    const size_t end = bodies.count == 1 || i >= points->count / 3 ? points->count / 3 : i + 1;
    *scope = enclose(self, *scope, body);
    for (size_t point = i; point < end; point++) {
      mdl_scale_vector(mdl_factors_of(self, body), scaled + 3 * point);
    }
  }
  return true;
}

static bool scale_flex(mdl_scaler *self, mdl_flex *flex, const mdl_factors **factors) {
  const mdl_scope *scope = NULL;
  bool ok = scale_points(self, &flex->vertex, flex->body, &scope) &&
            scale_points(self, &flex->nodecoord, flex->node, &scope);
  *factors = scope ? &scope->factors : &mdl_unscaled;
  self->scales_flex = self->scales_flex || mdl_scales(*factors);
  const double thickness = flex->elasticity->thickness;
  const double radius = flex->radius;
  for (mdl_element *each = &flex->base; ok && each; each = mdl_element_next(each, &flex->base)) {
    ok = mdl_scale_rows(self->spec->arena, each, *factors, mdl_angular);
  }
  // A negative one says that there is none.
  flex->elasticity->thickness = thickness < 0 ? thickness : flex->elasticity->thickness;
  // The box section of a rod gives the radius, unless another than the default is written.
  if (flex->dim == 1 && flex->elasticity->section == MDL_SECTION_BOX &&
      radius == mdl_flex_defaults.radius) {
    flex->radius = radius;
  }
  return ok;
}

static mdl_factors between_targets(const mdl_scaler *self, const mdl_element *element) {
  return mdl_factors_between(
      mdl_factors_of(self, mdl_scaler_target(self, element, MDL_ATTR_FIRST)),
      mdl_factors_of(self, mdl_scaler_target(self, element, MDL_ATTR_SECOND)));
}

// Returns the factor of the first coordinate, which is a polynomial in the second.
static double scale_coupling(const mdl_scaler *self, mdl_equality *equality,
                             const mdl_element *first, const mdl_element *second) {
  double factor = mdl_coordinate_of(self, first).factor;
  for (size_t i = 0; i < MDL_COUNT_OF(equality->polycoef); i++) {
    equality->polycoef[i] *= factor;
    factor /= mdl_coordinate_of(self, second).factor;
  }
  return mdl_coordinate_of(self, first).factor;
}

// The lengths among the rows of an equality take the factor of its residual.
static bool scale_equality(const mdl_scaler *self, mdl_equality *equality,
                           const mdl_factors *const *flexes) {
  const mdl_element *first = mdl_scaler_target(self, &equality->base, MDL_ATTR_FIRST);
  const mdl_element *second = mdl_scaler_target(self, &equality->base, MDL_ATTR_SECOND);
  if (!first) {
    return true;
  }
  mdl_factors residual = between_targets(self, &equality->base);
  const mdl_object kind = first->tag->kind;
  if (kind == MDL_OBJ_JOINT || kind == MDL_OBJ_TENDON) {
    residual.length = scale_coupling(self, equality, first, second);
  } else if (kind == MDL_OBJ_FLEX) {
    residual = *flexes[first->index];
  } else if (kind == MDL_OBJ_BODY && mdl_is(&equality->base, MDL_TAG_CONNECT)) {
    residual = *mdl_factors_of(self, first);
    mdl_scale_vector(&residual, equality->anchor);
  } else if (kind == MDL_OBJ_BODY) {
    mdl_scale_vector(mdl_factors_of(self, second), equality->anchor);
    mdl_scale_vector(mdl_factors_of(self, first), equality->relpose);
  }
  return mdl_scale_rows(self->spec->arena, &equality->base, &residual, mdl_angular);
}

// What a sensor refers to besides its object only chooses coordinates, unless it measures a gap.
static void scale_sensor(const mdl_scaler *self, mdl_sensor *sensor) {
  mdl_element *element = &sensor->base;
  const mdl_sensor_type type = sensor->type;
  const bool spans_gap = type == MDL_SENSOR_DISTANCE || type == MDL_SENSOR_NORMAL ||
                         type == MDL_SENSOR_FROMTO || sensor->enclosed;
  const mdl_element *object = mdl_scaler_target(
      self, element, type == MDL_SENSOR_TACTILE ? MDL_ATTR_SECOND : MDL_ATTR_FIRST);
  const mdl_factors factors =
      spans_gap ? between_targets(self, element) : *mdl_factors_of(self, object);
  if (mdl_scales(&factors) && (type == MDL_SENSOR_PLUGIN || type == MDL_SENSOR_TACTILE)) {
    mdl_refuse_scale(self, element, NULL, "has outputs that depend on the size of its object",
                     NULL);
  }
  const bool overlooked = (type == MDL_SENSOR_NORMAL || sensor->enclosed) &&
                          !mdl_holds(self->context, MDL_RULE_SCALE_REACHES_GAPS);
  if (element->tag->measures && !overlooked &&
      (type != MDL_SENSOR_INSIDESITE || sensor->enclosed)) {
    const double factor =
        mdl_unit_factor(&factors, mdl_coordinate_of(self, object), *element->tag->measures);
    sensor->cutoff *= factor;
    sensor->noise *= type == MDL_SENSOR_NORMAL ? 1 : factor;  // only its cutoff is a distance
  }
}

static bool index_members(mdl_scaler *self) {
  for (size_t i = 0; i < self->members.count; i++) {
    const mdl_scoped *member = &self->members.items[i];
    const mdl_object kind = member->element->tag->kind;
    const size_t count = mdl_spec_count(self->spec, kind);
    const size_t index = (size_t)member->element->index;
    // A mistake may have taken the element out of the tree.
    if (index >= count || mdl_spec_at(self->spec, kind, index) != member->element) {
      continue;
    }
    if (!self->scoped[kind]) {
      self->scoped[kind] = mdl_arena_array(self->arena, count, sizeof(const mdl_scoped *));
    }
    if (!self->scoped[kind]) {
      return false;
    }
    self->scoped[kind][index] = member;
  }
  return true;
}

static bool scale_constraints(mdl_scaler *self) {
  mdl_spec *spec = self->spec;
  const size_t flex_count = mdl_spec_count(spec, MDL_OBJ_FLEX);
  const mdl_factors **flexes = mdl_arena_array(self->arena, flex_count, sizeof(mdl_factors *));
  self->tendons = MDL_NEW(self->arena, mdl_scaled_tendon, mdl_spec_count(spec, MDL_OBJ_TENDON));
  bool ok = flexes && self->tendons;
  for (size_t i = 0; ok && i < mdl_spec_count(spec, MDL_OBJ_TENDON); i++) {
    ok = scale_tendon(self, mdl_spec_at(spec, MDL_OBJ_TENDON, i));
  }
  for (size_t i = 0; ok && i < flex_count; i++) {
    ok = scale_flex(self, mdl_spec_at(spec, MDL_OBJ_FLEX, i), &flexes[i]);
  }
  for (size_t i = 0; ok && i < mdl_spec_count(spec, MDL_OBJ_PAIR); i++) {
    mdl_element *pair = mdl_spec_at(spec, MDL_OBJ_PAIR, i);
    const mdl_factors factors = between_targets(self, pair);
    ok = mdl_scale_rows(spec->arena, pair, &factors, mdl_angular);
  }
  for (size_t i = 0; ok && i < mdl_spec_count(spec, MDL_OBJ_EQUALITY); i++) {
    ok = scale_equality(self, mdl_spec_at(spec, MDL_OBJ_EQUALITY, i), flexes);
  }
  return ok;
}

bool mdl_lower_scaled_referrers(const mdl_history *history, mdl_spec *spec) {
  mdl_scaler *self = history->scaler;
  if (!self) {
    return true;
  }
  if (!index_members(self) || !scale_constraints(self) || !mdl_scale_actuators(self)) {
    return false;
  }
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_SENSOR); i++) {
    scale_sensor(self, mdl_spec_at(spec, MDL_OBJ_SENSOR, i));
  }
  return mdl_scale_skins(self) && mdl_scale_assets(self) && mdl_lower_order(self->context, spec) &&
         mdl_spec_index(self->context, spec);
}
