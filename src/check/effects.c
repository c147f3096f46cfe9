// Attributes that have no effect where they stand.
#include "base/linalg.h"
#include "check/check.h"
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
  } else if (joint->limited == MDL_TRISTATE_FALSE && !mdl_given(base, &joint->limited)) {
    idle(context, base, joint->range, "the joint's class sets 'limited' to false");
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

static bool has_inertial(const mdl_element *element) {
  while (element->tag->kind != MDL_OBJ_BODY) {
    element = element->parent;
  }
  return mdl_seek_tag(element->first_child, MDL_TAG_INERTIAL) != NULL;
}

static void check_geom_mass(const mdl_context *context, const mdl_settings *settings,
                            const mdl_geom *geom) {
  const mdl_element *base = &geom->base;
  if (!geom->mass) {
    return;
  }
  if (geom->density > 0) {
    idle(context, base, &geom->density, "the geom has a 'mass'");
  }
  if (!(*geom->mass > 0) || !mdl_given(base, &geom->mass)) {
    return;
  }
  if (settings->inertiafromgeom == MDL_TRISTATE_FALSE) {
    idle(context, base, &geom->mass, "'inertiafromgeom' is false");
  } else if (geom->group < settings->inertiagrouprange[0] ||
             geom->group > settings->inertiagrouprange[1]) {
    idle(context, base, &geom->mass, "the geom's group is outside 'inertiagrouprange'");
  } else if (settings->inertiafromgeom == MDL_TRISTATE_AUTO && has_inertial(base)) {
    idle(context, base, &geom->mass, "the body has an <inertial>");
  }
}

static void check_geom(const mdl_context *context, const mdl_settings *settings,
                       const mdl_geom *geom) {
  const mdl_element *base = &geom->base;
  check_geom_mass(context, settings, geom);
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
  if (actuator->forcelimited == MDL_TRISTATE_FALSE && !mdl_given(base, &actuator->forcelimited)) {
    idle(context, base, actuator->forcerange, "the actuator's class sets 'forcelimited' to false");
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
    if (mdl_is(element, MDL_TAG_JOINT)) {
      check_joint(context, (const mdl_joint *)element);
    } else if (mdl_is(element, MDL_TAG_GEOM)) {
      check_geom(context, spec->root->compiler, (const mdl_geom *)element);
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
