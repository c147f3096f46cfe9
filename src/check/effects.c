// Attributes that have no effect where they stand.
#include "base/linalg.h"
#include "check/rules.h"
#include "spec/value.h"

// A class serves many elements, so only what an element says itself counts, and a value that it
// would have anyway misleads nobody.
static void idle(const mdl_context *context, const mdl_element *element, const void *field,
                 const char *reason) {
  const mdl_attr *attr = mdl_element_row(element, field);
  if (mdl_given(element, field) && mdl_values_of(element, attr).count &&
      !mdl_values_equal(element, element->tag->record->defaults, attr)) {
    mdl_report_at(context, element, field, MDL_W_NO_EFFECT, "'%s' has no effect, because %s",
                  attr->name, reason);
  }
}

static void check_joint(const mdl_context *context, const mdl_joint *joint) {
  const mdl_element *base = &joint->base;
  if (joint->type == MDL_JOINT_FREE) {
    idle(context, base, joint->pos, "a free joint lies at its body's origin");
    idle(context, base, joint->range, "a free joint has no limits");
  } else if (joint->limited == MDL_TRISTATE_FALSE) {
    idle(context, base, joint->range, "'limited' is false");
  }
  if (joint->type == MDL_JOINT_FREE || joint->type == MDL_JOINT_BALL) {
    static const char reason[] = "only hinge and slide joints have one";
    idle(context, base, joint->axis, reason);
    idle(context, base, &joint->ref, reason);
    idle(context, base, &joint->springref, reason);
  } else if (!joint->springdamper && !mdl_given(base, joint->stiffness) &&
             mdl_all_zero(joint->stiffness, MDL_COUNT_OF(joint->stiffness))) {
    idle(context, base, &joint->springref, "the joint has no stiffness");
  }
  if (joint->springdamper && joint->springdamper[0] > 0 && joint->springdamper[1] > 0) {
    static const char reason[] = "'springdamper' replaces it";
    if (mdl_all_zero(joint->stiffness + 1, 2)) {
      idle(context, base, joint->stiffness, reason);
    }
    if (mdl_all_zero(joint->damping + 1, 2)) {
      idle(context, base, joint->damping, reason);
    }
  }
}

// Why a geom adds nothing to its body's mass, or NULL if it does.
static const char *why_unweighed(const mdl_settings *settings, const mdl_geom *geom,
                                 bool has_inertial) {
  if (settings->inertiafromgeom == MDL_TRISTATE_FALSE) {
    return "'inertiafromgeom' is false";
  }
  if (!mdl_in_inertia_groups(settings, geom)) {
    return "the geom's group is outside 'inertiagrouprange'";
  }
  return settings->inertiafromgeom == MDL_TRISTATE_AUTO && has_inertial
             ? "the body has an <inertial>"
             : NULL;
}

// A zero says that the geom is not meant to weigh anything.
static void check_geom_mass(const mdl_context *context, const mdl_geom *geom, const char *reason) {
  if (geom->density > 0 && (reason || geom->mass)) {
    idle(context, &geom->base, &geom->density, reason ? reason : "the geom has a 'mass'");
  }
  if (reason && geom->mass && *geom->mass > 0) {
    idle(context, &geom->base, &geom->mass, reason);
  }
}

// The next of a body's own elements, which frames and macros may hold.
static const mdl_element *next_in_body(const mdl_element *at, const mdl_element *body) {
  return mdl_is(at, MDL_TAG_BODY) ? mdl_element_skip(at, body) : mdl_element_next(at, body);
}

static void check_masses(const mdl_context *context, const mdl_settings *settings,
                         const mdl_element *body) {
  const bool has_inertial = mdl_seek_tag(body->first_child, MDL_TAG_INERTIAL) != NULL;
  for (const mdl_element *at = body->first_child; at; at = next_in_body(at, body)) {
    if (mdl_is(at, MDL_TAG_GEOM)) {
      const mdl_geom *geom = (const mdl_geom *)at;
      check_geom_mass(context, geom, why_unweighed(settings, geom, has_inertial));
    }
  }
}

static void check_geom(const mdl_context *context, const mdl_geom *geom) {
  const mdl_element *base = &geom->base;
  if (geom->fromto) {
    const void *const orientation[] = {geom->quat, &geom->axisangle, &geom->xyaxes, &geom->zaxis,
                                       &geom->euler};
    for (size_t i = 0; i < MDL_COUNT_OF(orientation); i++) {
      idle(context, base, orientation[i], "'fromto' sets the orientation");
    }
  }
  if (geom->mesh && geom->type == MDL_GEOM_MESH) {
    idle(context, base, geom->size, "a mesh is sized by its own 'scale'");
  }
  if (!geom->mesh || geom->type == MDL_GEOM_MESH) {
    idle(context, base, &geom->fitscale, "the geom is not a primitive fitted to a mesh");
  }
  if (geom->fluidshape == MDL_FLUID_NONE) {
    idle(context, base, geom->fluidcoef, "'fluidshape' is none");
  }
}

static void check_target(const mdl_context *context, const mdl_element *element, mdl_tracking mode,
                         const char *const *target) {
  if (mode != MDL_CAMLIGHT_TARGETBODY && mode != MDL_CAMLIGHT_TARGETBODYCOM) {
    idle(context, element, target, "the mode is neither targetbody nor targetbodycom");
  }
}

static void check_actuator(const mdl_context *context, const mdl_actuator *actuator) {
  const mdl_element *base = &actuator->base;
  if (actuator->forcelimited == MDL_TRISTATE_FALSE) {
    idle(context, base, actuator->forcerange, "'forcelimited' is false");
  }
  if (mdl_is(base, MDL_TAG_GENERAL) && actuator->biastype == MDL_BIAS_NONE) {
    idle(context, base, actuator->biasprm, "'biastype' is none");
  }
  if (mdl_is(base, MDL_TAG_GENERAL) && actuator->dyntype == MDL_DYN_NONE) {
    idle(context, base, actuator->dynprm, "'dyntype' is none");
  }
}

void mdl_check_effects(const mdl_context *context, const mdl_spec *spec) {
  const mdl_element *top = &spec->root->base;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (mdl_is(element, MDL_TAG_BODY)) {
      check_masses(context, spec->root->compiler, element);
    } else if (mdl_is(element, MDL_TAG_JOINT)) {
      check_joint(context, (const mdl_joint *)element);
    } else if (mdl_is(element, MDL_TAG_GEOM)) {
      check_geom(context, (const mdl_geom *)element);
    } else if (mdl_is(element, MDL_TAG_CAMERA)) {
      const mdl_camera *camera = (const mdl_camera *)element;
      check_target(context, element, camera->mode, &camera->target);
    } else if (mdl_is(element, MDL_TAG_LIGHT)) {
      const mdl_light *light = (const mdl_light *)element;
      check_target(context, element, light->mode, &light->target);
    } else if (element->tag->kind == MDL_OBJ_ACTUATOR) {
      check_actuator(context, (const mdl_actuator *)element);
    }
  }
}
