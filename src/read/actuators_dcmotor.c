// Folds the data sheet of a DC motor into the members of a general actuator.
#include <math.h>

#include "base/rules.h"
#include "read/actuators.h"
#include "spec/parameters.h"

typedef struct motor {
  const mdl_reading *reading;
  const mdl_actuator_shorthand *given;
  mdl_actuator *actuator;
  // The class's parameters if it describes a DC motor too; otherwise zeros.
  mdl_actuator inherited;
  bool strict;  // the rule dcmotor_overrides holds
} motor;

static double term(mdl_reals given, size_t index, double fallback) {
  return index < given.count ? given.items[index] : fallback;
}

// At no load, back EMF and the drop that viscous drag causes in the winding add up to the voltage:
// voltage = speed * (k + resistance * drag / k).
static double back_emf_constant(double voltage, double stall_torque, double speed,
                                double resistance, double drag) {
  const double without_drag = voltage / speed;
  if (drag > 0 && resistance > 0) {
    const double discriminant = voltage * voltage - 4 * resistance * drag * speed * speed;
    return discriminant > 0 ? (voltage + sqrt(discriminant)) / (2 * speed) : without_drag;
  }
  const double loss = drag > 0 && stall_torque > 0 ? voltage * drag / stall_torque : 0;
  return without_drag > loss ? without_drag - loss : without_drag;
}

static void fold_constants(const motor *m) {
  const double voltage = term(m->given->nominal, 0, 0);
  const double stall_torque = term(m->given->nominal, 1, 0);
  const double speed = term(m->given->nominal, 2, 0);
  const double torque = term(m->given->motorconst, 0, m->inherited.gainprm[MDL_DC_CONSTANT]);
  double emf = term(m->given->motorconst, 1, 0);
  double resistance =
      m->given->resistance ? *m->given->resistance : m->inherited.gainprm[MDL_DC_RESISTANCE];
  const bool is_negative = torque < 0 || emf < 0;
  if (emf <= 0 && voltage > 0 && speed > 0) {
    emf = back_emf_constant(voltage, stall_torque, speed, resistance, m->actuator->damping[0]);
  }
  double constant = emf;
  if (torque > 0) {
    constant = emf > 0 ? sqrt(torque * emf) : torque;
  }
  if (resistance == 0 && voltage > 0 && stall_torque > 0) {
    resistance = constant * voltage / stall_torque;
  }
  if (m->strict && is_negative) {
    mdl_refuse_shortcut(m->reading, MDL_E_BAD_VALUE, "motorconst",
                        "'motorconst' cannot be negative");
  } else if (constant <= 0 && !(m->strict && m->actuator->input == MDL_INPUT_NONE)) {
    mdl_refuse_shortcut(m->reading, MDL_E_BAD_VALUE, "motorconst",
                        "a DC motor needs a positive 'motorconst', or else a voltage and a "
                        "no-load speed in 'nominal'");
  } else if (resistance <= 0) {
    mdl_refuse_shortcut(m->reading, MDL_E_BAD_VALUE, "resistance",
                        "a DC motor needs a positive 'resistance', or else a voltage and a stall "
                        "torque in 'nominal'");
  }
  m->actuator->gainprm[MDL_DC_RESISTANCE] = resistance;
  m->actuator->gainprm[MDL_DC_CONSTANT] = constant;
}

static void set_if_positive(double *slot, double value) { *slot = value > 0 ? value : *slot; }

static void fold_saturation(const motor *m) {
  mdl_actuator *actuator = m->actuator;
  const double torque = term(m->given->saturation, 0, 0);
  const double current = term(m->given->saturation, 1, 0);
  if (m->strict && m->given->saturation.count) {
    actuator->forcelimited = MDL_TRISTATE_AUTO;
    actuator->forcerange[0] = actuator->forcerange[1] = 0;
    double *rate = &actuator->dynprm[MDL_DC_MAX_CURRENT_RATE];
    *rate = fmax(term(m->given->saturation, 2, *rate), 0);
  }
  if (torque > 0 || current > 0) {
    actuator->forcerange[1] = torque != 0 ? torque : actuator->gainprm[MDL_DC_CONSTANT] * current;
    actuator->forcerange[0] = -actuator->forcerange[1];
    actuator->forcelimited = MDL_TRISTATE_TRUE;
  }
  set_if_positive(&actuator->dynprm[MDL_DC_MAX_CURRENT_RATE], term(m->given->saturation, 2, 0));
}

static void fold_cogging(const motor *m) {
  for (size_t i = MDL_DC_COGGING_AMPLITUDE; i <= MDL_DC_COGGING_PHASE; i++) {
    m->actuator->biasprm[i] = term(m->given->cogging, i, m->inherited.biasprm[i]);
  }
}

// The next four return how many activations their feature adds.

static int fold_controller(const motor *m) {
  const mdl_reals given = m->given->controller;
  double *gain = m->actuator->gainprm;
  double *dynamics = m->actuator->dynprm;
  gain[MDL_DC_KP] = term(given, 0, m->inherited.gainprm[MDL_DC_KP]);
  gain[MDL_DC_KI] = term(given, 1, m->inherited.gainprm[MDL_DC_KI]);
  gain[MDL_DC_KD] = term(given, 2, m->inherited.gainprm[MDL_DC_KD]);
  dynamics[MDL_DC_SLEWMAX] = term(given, 3, m->inherited.dynprm[MDL_DC_SLEWMAX]);
  dynamics[MDL_DC_IMAX] = term(given, 4, m->inherited.dynprm[MDL_DC_IMAX]);
  set_if_positive(&gain[MDL_DC_MAX_VOLTAGE], term(given, 5, 0));
  return (gain[MDL_DC_KI] > 0) + (dynamics[MDL_DC_SLEWMAX] > 0);
}

static int fold_inductance(const motor *m) {
  const double inductance = term(m->given->inductance, 0, 0);
  const bool inherits = !m->strict || !m->given->inductance.count;
  const double lag =
      term(m->given->inductance, 1, inherits ? m->inherited.dynprm[MDL_DC_TIME_CONSTANT] : 0);
  if (inductance < 0 || lag < 0) {
    mdl_refuse_shortcut(m->reading, MDL_E_BAD_VALUE, "inductance",
                        "neither value of 'inductance' can be negative");
  }
  double *slot = &m->actuator->dynprm[MDL_DC_TIME_CONSTANT];
  *slot = inductance > 0 ? inductance / m->actuator->gainprm[MDL_DC_RESISTANCE] : lag;
  return *slot > 0;
}

static int fold_heat(const motor *m) {
  const mdl_reals given = m->given->thermal;
  const mdl_actuator *inherited = &m->inherited;
  const double resistance = term(given, 0, inherited->dynprm[MDL_DC_HEAT_RESISTANCE]);
  const double capacity = term(given, 1, inherited->dynprm[MDL_DC_HEAT_CAPACITY]);
  const double lag = term(given, 2, 0);
  if (!(resistance > 0 || capacity > 0 || lag > 0)) {
    return 0;
  }
  double *dynamics = m->actuator->dynprm;
  double *gain = m->actuator->gainprm;
  dynamics[MDL_DC_HEAT_RESISTANCE] = resistance == 0 && capacity > 0 ? lag / capacity : resistance;
  dynamics[MDL_DC_HEAT_CAPACITY] =
      (capacity == 0 || (m->strict && lag > 0)) && resistance > 0 ? lag / resistance : capacity;
  if (dynamics[MDL_DC_HEAT_RESISTANCE] <= 0 || dynamics[MDL_DC_HEAT_CAPACITY] <= 0) {
    mdl_refuse_shortcut(m->reading, MDL_E_BAD_VALUE, "thermal",
                        "'thermal' needs two positive values among resistance, capacity and time "
                        "constant");
  }
  gain[MDL_DC_HEAT_COEFFICIENT] = term(given, 3, inherited->gainprm[MDL_DC_HEAT_COEFFICIENT]);
  gain[MDL_DC_REFERENCE_TEMPERATURE] =
      term(given, 4, inherited->gainprm[MDL_DC_REFERENCE_TEMPERATURE]);
  dynamics[MDL_DC_AMBIENT_TEMPERATURE] =
      term(given, 5, inherited->dynprm[MDL_DC_AMBIENT_TEMPERATURE]);
  return 1;
}

static int fold_lugre(const motor *m) {
  const mdl_reals given = m->given->lugre;
  const double stiffness = term(given, 0, m->inherited.dynprm[MDL_DC_BRISTLE_STIFFNESS]);
  if (!(stiffness > 0)) {
    return 0;
  }
  double *bias = m->actuator->biasprm;
  m->actuator->dynprm[MDL_DC_BRISTLE_STIFFNESS] = stiffness;
  m->actuator->dynprm[MDL_DC_BRISTLE_DAMPING] =
      term(given, 1, m->inherited.dynprm[MDL_DC_BRISTLE_DAMPING]);
  bias[MDL_DC_COULOMB_FRICTION] = term(given, 2, m->inherited.biasprm[MDL_DC_COULOMB_FRICTION]);
  bias[MDL_DC_STATIC_FRICTION] = term(given, 3, m->inherited.biasprm[MDL_DC_STATIC_FRICTION]);
  bias[MDL_DC_STRIBECK_SPEED] = term(given, 4, m->inherited.biasprm[MDL_DC_STRIBECK_SPEED]);
  return 1;
}

// What the one control means, in the releases that keep that among the gains.
static double input_number(const motor *m) {
  if (!mdl_holds(m->reading->context, MDL_RULE_MOTOR_HAS_ONE_INPUT)) {
    return 0;
  }
  return m->given->motor_input == MDL_MOTOR_INPUT_INHERITED
             ? m->inherited.gainprm[MDL_DC_INPUT]
             : m->given->motor_input - MDL_MOTOR_INPUT_VOLTAGE;
}

void mdl_read_dcmotor(const mdl_reading *reading) {
  mdl_actuator *actuator = (mdl_actuator *)reading->element;
  motor m = {.reading = reading, .given = &reading->shorthand->actuator, .actuator = actuator};
  if (actuator->gaintype == MDL_GAIN_DCMOTOR) {
    m.inherited = *actuator;
  } else if (!mdl_given_here(reading, &actuator->input)) {
    actuator->input = 0;
  }
  m.strict = mdl_holds(reading->context, MDL_RULE_DCMOTOR_OVERRIDES);
  fold_constants(&m);
  fold_saturation(&m);
  fold_cogging(&m);
  actuator->actdim = fold_controller(&m);
  actuator->actdim += fold_inductance(&m);
  actuator->actdim += fold_heat(&m);
  actuator->actdim += fold_lugre(&m);
  actuator->gainprm[MDL_DC_INPUT] = input_number(&m);
  actuator->actlimited = MDL_TRISTATE_FALSE;
  actuator->actearly = true;
  mdl_finish_shortcut(reading, MDL_DYN_DCMOTOR, MDL_GAIN_DCMOTOR, MDL_BIAS_DCMOTOR);
}
