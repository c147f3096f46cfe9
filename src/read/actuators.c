// Folds each actuator shortcut into the members of a general actuator.
//
// A shortcut changes only the members that it is about; the rest keep what the class gave them,
// even if the class was written as another shortcut.
#include "read/actuators.h"

#include <string.h>

#include "base/linalg.h"
#include "base/rules.h"
#include "spec/parameters.h"
#include "spec/report.h"

static const mdl_actuator_shorthand *shorthand_of(const mdl_reading *reading) {
  return &reading->shorthand->actuator;
}

static mdl_actuator *actuator_of(const mdl_reading *reading) {
  return (mdl_actuator *)reading->element;
}

void mdl_refuse_shortcut(const mdl_reading *reading, mdl_code code, const char *attribute,
                         const char *message) {
  if (!reading->element->broken) {
    mdl_report(reading->context->diags, code, mdl_loc_value(reading->element->loc, attribute), "%s",
               message);
  }
  reading->element->broken = true;
}

static void keep_one_target(const mdl_reading *reading) {
  mdl_element *element = reading->element;
  const mdl_target winner = mdl_element_target(element, MDL_ATTR_FIRST);
  for (size_t i = 0; winner.attr && i < element->tag->attr_count; i++) {
    const mdl_attr *attr = element->tag->attrs[i];
    const char **name = (void *)((char *)element + attr->offset);
    if (attr->flags & MDL_ATTR_FIRST && attr != winner.attr && *name) {
      mdl_report_at(reading->context, element, name, MDL_W_DROPPED,
                    "'%s' is ignored: an actuator has one target, and '%s' takes precedence",
                    attr->name, winner.attr->name);
      *name = NULL;
    }
  }
}

static void check_transmission(const mdl_reading *reading) {
  const mdl_actuator *actuator = actuator_of(reading);
  if (!mdl_element_target(&actuator->base, MDL_ATTR_FIRST).attr) {
    return;
  }
  if (!actuator->cranksite && actuator->slidersite) {
    mdl_refuse_shortcut(reading, MDL_E_CONFLICT, "slidersite",
                        "'slidersite' belongs to a slider-crank, whose target is 'cranksite'");
  } else if (!actuator->cranksite && mdl_given(&actuator->base, &actuator->cranklength)) {
    mdl_refuse_shortcut(reading, MDL_E_CONFLICT, "cranklength",
                        "'cranklength' belongs to a slider-crank, whose target is 'cranksite'");
  } else if (!actuator->site && actuator->refsite) {
    mdl_refuse_shortcut(reading, MDL_E_CONFLICT, "refsite",
                        "'refsite' needs an actuator whose target is 'site'");
  }
}

void mdl_read_general(const mdl_reading *reading) {
  mdl_element *element = reading->element;
  keep_one_target(reading);
  check_transmission(reading);
  if (!mdl_is(element, MDL_TAG_ACTUATOR_PLUGIN)) {
    element->tag =
        &mdl_tags[element->tag->defaults_for ? MDL_TAG_DEFAULT_GENERAL : MDL_TAG_GENERAL];
  }
}

void mdl_finish_shortcut(const mdl_reading *reading, mdl_dynamics dynamics, mdl_gain gain,
                         mdl_bias bias) {
  mdl_actuator *actuator = actuator_of(reading);
  actuator->dyntype = dynamics;
  actuator->gaintype = gain;
  actuator->biastype = bias;
  mdl_read_general(reading);
}

static double given_or(const double *given, double fallback) { return given ? *given : fallback; }

// The sign tells the two apart until the damping ratio is resolved against the inertia.
static void fold_damping(const mdl_reading *reading) {
  const mdl_actuator_shorthand *given = shorthand_of(reading);
  double *damping = &actuator_of(reading)->biasprm[MDL_AFFINE_VELOCITY];
  const double value = given->kv ? -*given->kv : given_or(given->dampratio, *damping);
  if (value != 0 || mdl_holds(reading->context, MDL_RULE_ZERO_DAMPING_OVERRIDES)) {
    *damping = value;
  }
}

static void fold_servo(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  actuator->gainprm[0] = given_or(shorthand_of(reading)->kp, actuator->gainprm[0]);
  actuator->biasprm[MDL_AFFINE_LENGTH] = -actuator->gainprm[0];
  fold_damping(reading);
}

static bool clashes_with_inheritance(const mdl_actuator *actuator, const double range[2]) {
  return actuator->inheritrange > 0 && !mdl_all_zero(range, 2);
}

// For actuators that can only push one way.
static void require_positive_control(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  actuator->ctrllimited = MDL_TRISTATE_TRUE;
  if (actuator->ctrlrange[0] < 0 || actuator->ctrlrange[1] < 0) {
    mdl_refuse_shortcut(reading, MDL_E_BAD_VALUE, "ctrlrange",
                        "the 'ctrlrange' of a damper or adhesion actuator cannot reach below 0");
  }
}

void mdl_read_motor(const mdl_reading *reading) {
  actuator_of(reading)->gainprm[0] = 1;
  mdl_finish_shortcut(reading, MDL_DYN_NONE, MDL_GAIN_FIXED, MDL_BIAS_NONE);
}

void mdl_read_position(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  const double *timeconst = shorthand_of(reading)->timeconst;
  fold_servo(reading);
  if (timeconst) {
    actuator->dynprm[0] = *timeconst;
    actuator->dyntype = *timeconst == 0 ? MDL_DYN_NONE : MDL_DYN_FILTEREXACT;
  }
  if (clashes_with_inheritance(actuator, actuator->ctrlrange)) {
    mdl_refuse_shortcut(reading, MDL_E_CONFLICT, "inheritrange",
                        "'inheritrange' would replace the 'ctrlrange' that is also set");
  }
  mdl_finish_shortcut(reading, actuator->dyntype, MDL_GAIN_FIXED, MDL_BIAS_AFFINE);
}

void mdl_read_intvelocity(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  fold_servo(reading);
  if (mdl_holds(reading->context, MDL_RULE_INTVELOCITY_NEEDS_ACTRANGE)) {
    actuator->actlimited = MDL_TRISTATE_TRUE;
  }
  if (clashes_with_inheritance(actuator, actuator->actrange)) {
    mdl_refuse_shortcut(reading, MDL_E_CONFLICT, "inheritrange",
                        "'inheritrange' would replace the 'actrange' that is also set");
  }
  if (!clashes_with_inheritance(actuator, actuator->ctrlrange) ||
      !mdl_holds(reading->context, MDL_RULE_INTVELOCITY_LOSES_FEEDBACK)) {
    mdl_finish_shortcut(reading, MDL_DYN_INTEGRATOR, MDL_GAIN_FIXED, MDL_BIAS_AFFINE);
    return;
  }
  if ((actuator->gaintype != MDL_GAIN_FIXED || actuator->biastype != MDL_BIAS_AFFINE) &&
      mdl_report_at(reading->context, &actuator->base, &actuator->inheritrange, MDL_W_SURPRISE,
                    "with both 'inheritrange' and 'ctrlrange', MuJoCo leaves an intvelocity "
                    "actuator without its position feedback")) {
    mdl_hint(reading->context->diags, "set 'actrange' in place of 'inheritrange'");
  }
  mdl_finish_shortcut(reading, MDL_DYN_INTEGRATOR, actuator->gaintype, actuator->biastype);
}

void mdl_read_orientation(const mdl_reading *reading) {
  fold_servo(reading);
  mdl_finish_shortcut(reading, MDL_DYN_NONE, MDL_GAIN_SO3, MDL_BIAS_SO3);
}

void mdl_read_pid(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  const mdl_actuator_shorthand *given = shorthand_of(reading);
  // Under other dynamics these slots mean something else, and are not inherited.
  const bool inherits = actuator->dyntype == MDL_DYN_PID;
  double *ki = &actuator->gainprm[MDL_PID_KI];
  double *imax = &actuator->dynprm[MDL_PID_IMAX];
  double *slewmax = &actuator->dynprm[MDL_PID_SLEWMAX];
  *ki = given_or(given->ki, inherits ? *ki : 0);
  *slewmax = given_or(given->slewmax, inherits ? *slewmax : 0);
  if (*slewmax < 0) {
    mdl_refuse_shortcut(reading, MDL_E_BAD_VALUE, "slewmax", "the inherited 'slewmax' is negative");
  }
  if (*ki != 0) {
    *imax = given_or(given->imax, inherits ? *imax : 0);
  } else if (mdl_holds(reading->context, MDL_RULE_SHORTCUTS_INHERIT_FROM_OWN_KIND)) {
    *imax = 0;
  }
  if (given->kp) {
    actuator->biasprm[MDL_AFFINE_LENGTH] = -*given->kp;
  }
  fold_damping(reading);
  if (given->posrange) {
    memcpy(actuator->ctrlrange, given->posrange, sizeof actuator->ctrlrange);
  }
  if (clashes_with_inheritance(actuator, actuator->ctrlrange)) {
    mdl_refuse_shortcut(reading, MDL_E_CONFLICT, "inheritrange",
                        "'inheritrange' would replace the 'posrange' that is also set");
  }
  const bool has_state = *ki != 0 || *slewmax != 0;
  mdl_finish_shortcut(reading, has_state ? MDL_DYN_PID : MDL_DYN_NONE, MDL_GAIN_PID,
                      MDL_BIAS_AFFINE);
}

void mdl_read_velocity(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  actuator->gainprm[0] = given_or(shorthand_of(reading)->kv, actuator->gainprm[0]);
  memset(actuator->biasprm, 0, sizeof actuator->biasprm);
  actuator->biasprm[MDL_AFFINE_VELOCITY] = -actuator->gainprm[0];
  mdl_finish_shortcut(reading, MDL_DYN_NONE, MDL_GAIN_FIXED, MDL_BIAS_AFFINE);
}

void mdl_read_damper(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  const bool inherits = actuator->gaintype == MDL_GAIN_AFFINE &&
                        mdl_holds(reading->context, MDL_RULE_DAMPER_INHERITS_KV);
  const double kv =
      given_or(shorthand_of(reading)->kv, inherits ? -actuator->gainprm[MDL_AFFINE_VELOCITY] : 0);
  memset(actuator->gainprm, 0, sizeof actuator->gainprm);
  actuator->gainprm[MDL_AFFINE_VELOCITY] = -kv;
  if (kv < 0) {
    mdl_refuse_shortcut(reading, MDL_E_BAD_VALUE, "kv", "the 'kv' of a damper cannot be negative");
  }
  require_positive_control(reading);
  mdl_finish_shortcut(reading, MDL_DYN_NONE, MDL_GAIN_AFFINE, MDL_BIAS_NONE);
}

static void truncate_bias(const mdl_reading *reading, const double bias[3]) {
  actuator_of(reading)->biasprm[0] = bias[0];
  if (!mdl_all_zero(bias + 1, 2)) {
    mdl_report(reading->context->diags, MDL_W_RELEASE, mdl_loc_value(reading->element->loc, "bias"),
               "MuJoCo %s takes only the first number of 'bias'",
               mdl_show_releases(mdl_rules[MDL_RULE_CYLINDER_BIAS_TRUNCATED].releases).text);
    mdl_hint(reading->context->diags, "write the actuator as <general>, with 'biasprm'");
  }
}

void mdl_read_cylinder(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  const mdl_actuator_shorthand *given = shorthand_of(reading);
  const bool any_sign =
      given->diameter && !mdl_holds(reading->context, MDL_RULE_NEGATIVE_TERMS_ABSENT);
  const double diameter = any_sign ? fabs(*given->diameter) : given_or(given->diameter, -1);
  actuator->dynprm[0] = given_or(given->timeconst, actuator->dynprm[0]);
  actuator->gainprm[0] = diameter >= 0 ? MDL_PI / 4 * diameter * diameter
                                       : given_or(given->area, actuator->gainprm[0]);
  if (given->bias && mdl_holds(reading->context, MDL_RULE_CYLINDER_BIAS_TRUNCATED)) {
    truncate_bias(reading, given->bias);
  } else if (given->bias) {
    mdl_copy3(actuator->biasprm, given->bias);
  }
  mdl_finish_shortcut(reading, MDL_DYN_FILTER, MDL_GAIN_FIXED, MDL_BIAS_AFFINE);
}

// Fold the attribute `name` into `terms`. A negative number counts as absent; an inherited one
// counts only if it differs from what a general actuator starts with.
static void fold_muscle_terms(const mdl_reading *reading, const char *name, double *terms) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_MUSCLE];
  const mdl_attr *attr = tag->attrs[mdl_tag_row(tag, name)];
  const size_t offset = (size_t)((const char *)terms - (const char *)reading->element);
  const double *plain = (const void *)((const char *)&mdl_actuator_defaults + offset);
  const bool starts_unset = mdl_holds(reading->context, MDL_RULE_SHORTCUTS_INHERIT_FROM_OWN_KIND);
  const double *given = NULL;
  memcpy((void *)&given, (const char *)reading->shorthand + attr->offset, sizeof given);
  for (size_t i = 0; i < attr->max_count; i++) {
    if (given && (given[i] >= 0 || !mdl_holds(reading->context, MDL_RULE_NEGATIVE_TERMS_ABSENT))) {
      terms[i] = given[i];
    } else if (starts_unset ? given || terms[i] < 0 : terms[i] == plain[i]) {
      terms[i] = attr->usual[i];
    }
  }
}

void mdl_read_muscle(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  const mdl_actuator_shorthand *given = shorthand_of(reading);
  double *times = actuator->dynprm;
  double *curve = actuator->gainprm;
  fold_muscle_terms(reading, "timeconst", &times[MDL_MUSCLE_RISE]);
  fold_muscle_terms(reading, "range", &curve[MDL_MUSCLE_SHORTEST]);
  fold_muscle_terms(reading, "force", &curve[MDL_MUSCLE_FORCE]);
  fold_muscle_terms(reading, "scale", &curve[MDL_MUSCLE_SCALE]);
  fold_muscle_terms(reading, "lmin", &curve[MDL_MUSCLE_LMIN]);
  fold_muscle_terms(reading, "lmax", &curve[MDL_MUSCLE_LMAX]);
  fold_muscle_terms(reading, "vmax", &curve[MDL_MUSCLE_VMAX]);
  fold_muscle_terms(reading, "fpmax", &curve[MDL_MUSCLE_FPMAX]);
  fold_muscle_terms(reading, "fvmax", &curve[MDL_MUSCLE_FVMAX]);
  memcpy(actuator->biasprm, curve, MDL_MUSCLE_TERMS * sizeof *curve);
  times[MDL_MUSCLE_SMOOTHING] = given_or(given->tausmooth, times[MDL_MUSCLE_SMOOTHING]);
  if (times[MDL_MUSCLE_SMOOTHING] < 0) {
    mdl_refuse_shortcut(reading, MDL_E_BAD_VALUE, "tausmooth", "'tausmooth' cannot be negative");
  }
  mdl_finish_shortcut(reading, MDL_DYN_MUSCLE, MDL_GAIN_MUSCLE, MDL_BIAS_MUSCLE);
}

void mdl_read_adhesion(const mdl_reading *reading) {
  mdl_actuator *actuator = actuator_of(reading);
  actuator->gainprm[0] = given_or(shorthand_of(reading)->gain, actuator->gainprm[0]);
  if (actuator->gainprm[0] < 0) {
    mdl_refuse_shortcut(reading, MDL_E_BAD_VALUE, "gain",
                        "the 'gain' of an adhesion actuator cannot be negative");
  }
  require_positive_control(reading);
  mdl_finish_shortcut(reading, actuator->dyntype, MDL_GAIN_FIXED, MDL_BIAS_NONE);
}
