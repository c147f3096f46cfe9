// Scaling what stands in a body, where the units of the schema do not say it all.
#include "base/elementary.h"
#include "base/linalg.h"
#include "base/rotation.h"
#include "lower/scale/scale.h"
#include "spec/geom.h"

static const char oblique[] = "is turned against the axes of a scale that differs by axis";
static const char realign[] = "give the frame one scale for all axes, or turn it to match";

void mdl_refuse_scale(const mdl_scaler *self, mdl_element *element, const void *field,
                      const char *is, const char *advice) {
  const mdl_label label = mdl_describe(element);
  if (mdl_report_at(self->context, element, field, MDL_E_CONFLICT,
                    "a <frame> cannot scale %s, which %s", label.text, is) &&
      advice) {
    mdl_hint(self->context->diags, "%s", advice);
  }
  element->broken = true;
}

// What geoms and sites have in common.
typedef struct shape {
  mdl_element *element;
  mdl_geom_type type;
  bool spans;  // it was given by fromto
  double *size;
  double *quat;
} shape;

// How the axes of a shape fare.
typedef struct stretches {
  double along[3];
  bool kept[3];
} stretches;

static stretches stretches_of(const mdl_factors *own) {
  stretches result;
  for (size_t i = 0; i < 3; i++) {
    const double axis[3] = {i == 0, i == 1, i == 2};
    result.along[i] = mdl_stretch_along(own, axis);
    result.kept[i] = mdl_keeps_direction(own, axis);
  }
  return result;
}

// A box or ellipsoid that fromto gives has one size across its axis.
static bool is_round(const shape *s) {
  return s->spans || s->type == MDL_GEOM_CAPSULE || s->type == MDL_GEOM_CYLINDER;
}

// A geom must stay the kind of shape that it is. A site only marks a place, and is approximated.
static void check_shape(const mdl_scaler *self, const shape *s, const stretches *axes) {
  const bool even = mdl_nearly_equal_factors(axes->along[0], axes->along[1]);
  const bool square = axes->kept[0] && axes->kept[1];
  if (s->type == MDL_GEOM_SPHERE) {
    if (!square || !axes->kept[2] || !even ||
        !mdl_nearly_equal_factors(axes->along[1], axes->along[2])) {
      mdl_refuse_scale(self, s->element, NULL, "would no longer be a sphere",
                       "make it an ellipsoid, or give the frame one scale for all axes");
    }
  } else if (!square || (s->type != MDL_GEOM_PLANE && !axes->kept[2])) {
    mdl_refuse_scale(self, s->element, NULL, oblique, realign);
  } else if (is_round(s) && !even) {
    mdl_refuse_scale(self, s->element, NULL, "would no longer be as wide as it is deep",
                     "give the frame the same scale in both directions across its axis");
  }
}

// The ends of fromto move as points do, which can turn the shape.
static void follow_ends(const mdl_factors *factors, double quat[4]) {
  double axis[3];
  mdl_quat_rotate(axis, quat, (const double[3]){0, 0, 1});
  mdl_scale_vector(factors, axis);
  mdl_normalize(axis, 3);
  mdl_quat_toward(quat, axis);
  mdl_flush_to_zero(quat, 4);
}

static void scale_shape(const mdl_scaler *self, const shape *s, const mdl_factors *factors) {
  const mdl_factors own = mdl_factors_turned(factors, s->quat);
  const stretches axes = stretches_of(&own);
  const bool is_geom = s->element->tag->kind == MDL_OBJ_GEOM;
  if (is_geom && !own.uniform) {
    check_shape(self, s, &axes);
  }
  const double across = own.uniform ? own.length : sqrt(axes.along[0] * axes.along[1]);
  double by[3] = {axes.along[0], axes.along[1], axes.along[2]};
  if (s->type == MDL_GEOM_SPHERE) {
    const double mean = is_geom && !own.uniform ? mdl_pow(by[0] * by[1] * by[2], 1.0 / 3) : 0;
    mdl_set3(by, mean > 0 ? mean : own.length, 1, 1);
  } else if (s->type == MDL_GEOM_CAPSULE || s->type == MDL_GEOM_CYLINDER) {
    mdl_set3(by, across, by[2], 1);
  } else if (s->spans) {
    mdl_set3(by, across, across, by[2]);
  } else if (s->type == MDL_GEOM_PLANE) {
    by[2] = own.length;
  } else if (s->type == MDL_GEOM_HFIELD) {
    return;
  }
  for (size_t i = 0; i < 3; i++) {
    s->size[i] *= by[i];
  }
  mdl_flush_to_zero(s->size, 3);
  if (s->spans && !own.uniform) {
    follow_ends(factors, s->quat);
  }
}

// Its density is scaled in assets.c, since its mesh may make it a shell.
static void scale_geom(const mdl_scaler *self, mdl_geom *geom, const mdl_factors *factors) {
  if (mdl_seek_tag(geom->base.first_child, MDL_TAG_PLUGIN)) {
    mdl_refuse_scale(self, &geom->base, NULL, "gets its shape from a plugin", NULL);
  }
  const mdl_factors own = mdl_factors_turned(factors, geom->quat);
  mdl_scale_vector(&own, geom->surfacevel);
  if (geom->type != MDL_GEOM_MESH) {
    mdl_scale_density(self, geom, factors);
  }
  if (!mdl_geom_uses_mesh(geom->type) && (!geom->mesh || factors->uniform)) {
    scale_shape(self, &(shape){&geom->base, geom->type, geom->spans, geom->size, geom->quat},
                factors);
  }
}

// The second moments of the mass, along the axes of `quat`.
static void find_second_moments(const mdl_inertial *inertial, double moments[3][3]) {
  const double *diagonal = inertial->fullinertia ? inertial->fullinertia : inertial->diaginertia;
  const double half_trace = (diagonal[0] + diagonal[1] + diagonal[2]) / 2;
  for (size_t i = 0; i < 3; i++) {
    for (size_t j = 0; j < 3; j++) {
      const bool has_product = inertial->fullinertia && i != j;
      const double product = has_product ? -inertial->fullinertia[2 + i + j] : 0;
      moments[i][j] = i == j ? half_trace - diagonal[i] : product;
    }
  }
}

// Turn and stretch each row, and store it as a column.
static void map_rows(const mdl_factors *factors, const double quat[4], double rows[3][3]) {
  double mapped[3][3];
  for (size_t i = 0; i < 3; i++) {
    mdl_quat_rotate(mapped[i], quat, rows[i]);
    mdl_scale_vector(factors, mapped[i]);
  }
  for (size_t i = 0; i < 3; i++) {
    mdl_set3(rows[i], mapped[0][i], mapped[1][i], mapped[2][i]);
  }
}

// Second moments stretch as products of two positions do, which gives other principal axes.
static bool stretch_inertial(mdl_arena *arena, mdl_inertial *inertial, const mdl_factors *factors) {
  const bool has_diagonal = !mdl_all_zero(inertial->diaginertia, 3);
  inertial->mass *= factors->mass;
  mdl_scale_vector(factors, inertial->pos);
  if (has_diagonal == (inertial->fullinertia != NULL)) {
    return true;  // there is no inertia, or compiling reports that there are two
  }
  double m[3][3];
  find_second_moments(inertial, m);
  mdl_normalize(inertial->quat, 4);
  map_rows(factors, inertial->quat, m);
  map_rows(factors, inertial->quat, m);
  double tensor[6] = {m[1][1] + m[2][2], m[0][0] + m[2][2], m[0][0] + m[1][1],
                      0 - m[0][1],       0 - m[0][2],       0 - m[1][2]};
  mdl_scale3(tensor, tensor, factors->mass);
  mdl_scale3(tensor + 3, tensor + 3, factors->mass);
  mdl_flush_to_zero(tensor, MDL_COUNT_OF(tensor));
  mdl_set3(inertial->diaginertia, 0, 0, 0);
  mdl_set4(inertial->quat, 1, 0, 0, 0);
  inertial->fullinertia = mdl_arena_copy(arena, tensor, MDL_COUNT_OF(tensor), sizeof *tensor);
  return inertial->fullinertia != NULL;
}

// The dofs of a free joint are lengths and angles that share its attributes, so those stay.
static bool scale_joint(const mdl_scaler *self, mdl_joint *joint, const mdl_factors *factors) {
  if (joint->type == MDL_JOINT_FREE) {
    return true;
  }
  if (joint->type != MDL_JOINT_BALL && !mdl_keeps_direction(factors, joint->axis)) {
    mdl_refuse_scale(self, &joint->base, joint->axis, oblique, realign);
  }
  const mdl_travel slide = {true, mdl_stretch_along(factors, joint->axis)};
  return mdl_scale_rows(self->spec->arena, &joint->base, factors,
                        joint->type == MDL_JOINT_SLIDE ? slide : mdl_angular);
}

bool mdl_scale_fixture(const mdl_scaler *self, mdl_element *element, const mdl_factors *factors) {
  mdl_site *site = (mdl_site *)element;
  if (element->tag->kind == MDL_OBJ_JOINT) {
    return scale_joint(self, (mdl_joint *)element, factors);
  }
  if (mdl_is(element, MDL_TAG_INERTIAL) && !factors->uniform) {
    return stretch_inertial(self->spec->arena, (mdl_inertial *)element, factors);
  }
  if (mdl_is(element, MDL_TAG_GEOM)) {
    scale_geom(self, (mdl_geom *)element, factors);
  } else if (mdl_is(element, MDL_TAG_SITE) && !mdl_geom_uses_mesh(site->type)) {
    scale_shape(self, &(shape){element, site->type, site->spans, site->size, site->quat}, factors);
  }
  return mdl_scale_rows(self->spec->arena, element, factors, mdl_angular);
}
