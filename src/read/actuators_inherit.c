// What an actuator shortcut starts from in releases where it inherits only from its own kind.
//
// Under <default><position kp="9"/></default>, a <motor> is then a plain motor, and a <position>
// in a nested class of motors still has that kp. Ranges and gears come from any class, as ever.
#include <string.h>

#include "base/rules.h"
#include "read/actuators.h"
#include "spec/parameters.h"

#define SLOT(index) (1U << (index))
#define FIRST_SLOTS(count) (SLOT(count) - 1)

// The slots of dynprm, gainprm and biasprm that hold a shortcut's own attributes.
typedef struct shortcut {
  mdl_tag_id tag;
  mdl_gain gain;  // with which a <general> counts as this shortcut
  uint32_t dynamics_slots;
  uint32_t gain_slots;
  uint32_t bias_slots;
  int32_t input;  // that it declares; 0 if it has a choice, or none
} shortcut;

enum {
  DAMPING = SLOT(MDL_AFFINE_VELOCITY),
  AFFINE = FIRST_SLOTS(MDL_AFFINE_VELOCITY + 1),
  ALL = FIRST_SLOTS(MDL_COUNT_OF(mdl_actuator_defaults.gainprm)),
};

static const shortcut shortcuts[] = {
    {MDL_TAG_MOTOR, MDL_GAIN_FIXED, 0, 0, 0, 0},
    {MDL_TAG_POSITION, MDL_GAIN_FIXED, 0, SLOT(0), DAMPING, MDL_INPUT_POS},
    {MDL_TAG_VELOCITY, MDL_GAIN_FIXED, 0, SLOT(0), 0, MDL_INPUT_VEL},
    {MDL_TAG_INTVELOCITY, MDL_GAIN_FIXED, 0, SLOT(0), DAMPING, MDL_INPUT_VEL},
    {MDL_TAG_ORIENTATION_SERVO, MDL_GAIN_SO3, 0, SLOT(0), DAMPING, 0},
    {MDL_TAG_PID, MDL_GAIN_PID, FIRST_SLOTS(MDL_PID_SLEWMAX + 1), SLOT(MDL_PID_KI),
     SLOT(MDL_AFFINE_LENGTH) | DAMPING, 0},
    {MDL_TAG_DAMPER, MDL_GAIN_AFFINE, 0, DAMPING, 0, 0},
    {MDL_TAG_CYLINDER, MDL_GAIN_FIXED, SLOT(0), SLOT(0), AFFINE, MDL_INPUT_PRESSURE},
    {MDL_TAG_MUSCLE, MDL_GAIN_MUSCLE, FIRST_SLOTS(MDL_MUSCLE_SMOOTHING + 1),
     FIRST_SLOTS(MDL_MUSCLE_TERMS), 0, 0},
    {MDL_TAG_ADHESION, MDL_GAIN_FIXED, 0, SLOT(0), 0, 0},
    {MDL_TAG_DCMOTOR, MDL_GAIN_DCMOTOR, ALL, ALL, ALL, 0},
};

// A shortcut has one tag among the actuators and another, of the same name, in a class.
static const shortcut *shortcut_named(const char *name) {
  for (size_t i = 0; i < MDL_COUNT_OF(shortcuts); i++) {
    if (strcmp(mdl_tags[shortcuts[i].tag].name, name) == 0) {
      return &shortcuts[i];
    }
  }
  return NULL;
}

static bool is_source(const mdl_actuator *defaults, const shortcut *kind) {
  const shortcut *written = shortcut_named(mdl_tags[defaults->base.written_as].name);
  return written ? written == kind : defaults->gaintype == kind->gain;
}

// The nearest class that the shortcut inherits from, or NULL. `own` holds the values of the first.
static const mdl_actuator *find_source(const mdl_actuator *own, const shortcut *kind) {
  const mdl_actuator *defaults = own;
  for (const mdl_class *at = own->base.default_class; !is_source(defaults, kind);) {
    at = mdl_class_parent(at);
    if (!at) {
      return NULL;
    }
    defaults = (const mdl_actuator *)mdl_defaults_for(at, &mdl_tags[MDL_TAG_DEFAULT_GENERAL]);
  }
  return defaults;
}

static void take_slots(double *to, const double *plain, const double *source, uint32_t slots) {
  for (size_t i = 0; i < MDL_COUNT_OF(mdl_actuator_defaults.gainprm); i++) {
    to[i] = slots & SLOT(i) ? source[i] : plain[i];
  }
}

// What the shortcut's attributes are when no class gives them. A muscle's negative terms are
// replaced by the schema's defaults later.
static mdl_actuator unset_source(const shortcut *kind) {
  mdl_actuator source = mdl_actuator_defaults;
  if (kind->tag == MDL_TAG_PID) {
    source.gainprm[MDL_PID_KI] = 0;
    source.dynprm[MDL_PID_IMAX] = 0;
    source.biasprm[MDL_AFFINE_LENGTH] = -1;
  } else if (kind->tag == MDL_TAG_DCMOTOR) {
    source.gainprm[0] = 0;
    source.dynprm[0] = 0;
  } else if (kind->tag == MDL_TAG_MUSCLE) {
    source.dynprm[MDL_MUSCLE_RISE] = source.dynprm[MDL_MUSCLE_FALL] = -1;
    for (size_t i = 0; i < MDL_MUSCLE_TERMS; i++) {
      source.gainprm[i] = -1;
    }
  }
  return source;
}

// A range and `inheritrange` exclude each other; the one that is written here beats a class's.
static void settle_range(const mdl_reading *reading, const shortcut *kind,
                         const mdl_actuator *source) {
  mdl_actuator *actuator = (mdl_actuator *)reading->element;
  double *range = kind->tag == MDL_TAG_INTVELOCITY ? actuator->actrange : actuator->ctrlrange;
  const bool has_range = mdl_given_here(reading, range) || reading->shorthand->actuator.posrange;
  const bool overrides = mdl_holds(reading->context, MDL_RULE_WRITTEN_RANGE_OVERRIDES);
  if (!mdl_given_here(reading, &actuator->inheritrange)) {
    actuator->inheritrange = overrides && has_range ? 0 : source->inheritrange;
  } else if (overrides && !has_range && actuator->inheritrange > 0) {
    range[0] = range[1] = 0;
  }
}

// A <dcmotor> inherits `saturation`, also past a class that has set another 'forcerange' since.
static void inherit_saturation(const mdl_reading *reading, const mdl_actuator *source) {
  mdl_actuator *actuator = (mdl_actuator *)reading->element;
  if (shortcut_named(mdl_tags[source->base.written_as].name) &&
      source->forcelimited == MDL_TRISTATE_TRUE && !mdl_given_here(reading, actuator->forcerange)) {
    actuator->forcelimited = MDL_TRISTATE_TRUE;
    memcpy(actuator->forcerange, source->forcerange, sizeof source->forcerange);
  }
}

// A servo takes the lag of a <general> that filters as its `timeconst`.
static bool inherits_lag(const mdl_reading *reading, const mdl_actuator *source) {
  const bool filters = source->dyntype == MDL_DYN_FILTEREXACT && source->dynprm[0] != 0;
  if (filters && source->dynprm[0] < 0 && !reading->shorthand->actuator.timeconst) {
    mdl_refuse_shortcut(reading, MDL_E_BAD_VALUE, "timeconst",
                        "the time constant that this inherits from 'dynprm' cannot be negative");
  }
  return filters;
}

static void start_shortcut(const mdl_reading *reading, const shortcut *kind) {
  mdl_actuator *actuator = (mdl_actuator *)reading->element;
  const mdl_actuator *found = find_source(actuator, kind);
  const mdl_actuator source = found ? *found : unset_source(kind);
  const mdl_actuator *plain = &mdl_actuator_defaults;
  const bool is_servo = kind->tag == MDL_TAG_POSITION || kind->tag == MDL_TAG_INTVELOCITY;
  const bool filters = is_servo && inherits_lag(reading, &source);
  take_slots(actuator->dynprm, plain->dynprm, source.dynprm, kind->dynamics_slots | filters);
  take_slots(actuator->gainprm, plain->gainprm, source.gainprm, kind->gain_slots);
  take_slots(actuator->biasprm, plain->biasprm, source.biasprm, kind->bias_slots);
  actuator->gaintype = kind->gain;
  actuator->dyntype = filters                    ? MDL_DYN_FILTEREXACT
                      : kind->tag == MDL_TAG_PID ? MDL_DYN_PID
                                                 : MDL_DYN_NONE;
  actuator->actdim = plain->actdim;
  actuator->actearly = plain->actearly;
  actuator->actlimited = plain->actlimited;
  if (mdl_tag_row(actuator->base.tag, "input") < 0) {
    actuator->input = kind->input;
  } else if (!mdl_given_here(reading, &actuator->input)) {
    actuator->input = source.input;
  }
  if (is_servo || kind->tag == MDL_TAG_PID) {
    settle_range(reading, kind, &source);
  } else if (kind->tag == MDL_TAG_DCMOTOR && found) {
    inherit_saturation(reading, found);
  }
}

void mdl_start_actuator(const mdl_reading *reading) {
  mdl_actuator *actuator = (mdl_actuator *)reading->element;
  const bool by_kind = mdl_holds(reading->context, MDL_RULE_SHORTCUTS_INHERIT_FROM_OWN_KIND);
  const shortcut *kind = by_kind ? shortcut_named(actuator->base.tag->name) : NULL;
  if (kind) {
    start_shortcut(reading, kind);
  } else if (by_kind && actuator->gaintype != ((const mdl_actuator *)reading->before)->gaintype &&
             !mdl_given_here(reading, &actuator->input)) {
    actuator->input = 0;
  }
  actuator->base.written_as = (uint16_t)actuator->base.tag->id;
}
