// What each type of actuator demands of its members, and how many values go in and out of it.
#include "compile/actuator_types.h"

#include "base/linalg.h"
#include "base/rules.h"
#include "spec/activations.h"
#include "spec/limited.h"
#include "spec/parameters.h"

// An orientation's chart shares the binary's ctrlspec with the bits of the other inputs.
enum { CHART_EXPMAP = 1, CHART_QUAT = 2 };

enum {
  SETPOINTS = MDL_INPUT_POS | MDL_INPUT_VEL | MDL_INPUT_FF,
  CHARTS = MDL_INPUT_EXPMAP | MDL_INPUT_QUAT,
  ROTATIONS = 3,
  QUAT_SIZE = 4,
};

typedef struct subject {
  const mdl_context *context;
  const mdl_actuator *actuator;
  mdl_actuator_layout layout;
} subject;

static void demand(const subject *s, bool holds, const void *field, const char *message) {
  if (!holds) {
    mdl_report_at(s->context, &s->actuator->base, field, MDL_E_CONFLICT, "%s", message);
  }
}

static mdl_transmission transmission_of(const mdl_actuator *actuator) {
  if (actuator->body) {
    return MDL_TRN_BODY;
  }
  if (actuator->site) {
    return MDL_TRN_SITE;
  }
  if (actuator->cranksite) {
    return MDL_TRN_SLIDERCRANK;
  }
  if (actuator->tendon) {
    return MDL_TRN_TENDON;
  }
  return actuator->jointinparent ? MDL_TRN_JOINTINPARENT : MDL_TRN_JOINT;
}

static int32_t inputs_or(const subject *s, int32_t usual) {
  const int32_t input = s->actuator->input;
  const bool takes_charts = s->actuator->gaintype == MDL_GAIN_SO3;
  if (takes_charts ? input == MDL_INPUT_POS || input == MDL_INPUT_VEL : input & CHARTS) {
    mdl_report_at(s->context, &s->actuator->base, &s->actuator->input, MDL_W_SURPRISE,
                  "this 'input' is for another type of actuator; MuJoCo takes 'expmap' and 'pos' "
                  "to be the same, and likewise 'quat' and 'vel'");
  }
  if (input & CHARTS) {
    return input == MDL_INPUT_QUAT ? CHART_QUAT : CHART_EXPMAP;
  }
  return input ? input : usual;
}

static int32_t count_controls(int32_t inputs) {
  return __builtin_popcount((unsigned)inputs & (SETPOINTS | MDL_INPUT_VOLTAGE));
}

static void check_orientation_target(const subject *s, const mdl_referent *target) {
  const mdl_actuator *actuator = s->actuator;
  if (s->layout.transmission == MDL_TRN_SITE) {
    demand(s, actuator->refsite != NULL, target->field,
           "an orientation actuator on a site needs a 'refsite' to measure against");
  } else if (target->element) {
    demand(s, actuator->joint && ((const mdl_joint *)target->element)->type == MDL_JOINT_BALL,
           target->field, "an orientation actuator needs a ball joint in 'joint', or a 'site'");
  }
}

static void lay_out_orientation(subject *s, const mdl_referent *target) {
  const mdl_actuator *actuator = s->actuator;
  mdl_actuator_layout *layout = &s->layout;
  const bool integrates = actuator->dyntype == MDL_DYN_INTEGRATOR;
  check_orientation_target(s, target);
  demand(s, actuator->biastype == MDL_BIAS_SO3, &actuator->biastype,
         "gaintype 'so3' needs biastype 'so3'");
  demand(s, integrates || actuator->dyntype == MDL_DYN_NONE, &actuator->dyntype,
         "gaintype 'so3' needs dyntype 'none' or 'integrator'");
  demand(s, actuator->gainprm[0] == -actuator->biasprm[MDL_AFFINE_LENGTH], actuator->biasprm,
         "under gaintype 'so3', the second 'biasprm' must be the first 'gainprm' negated");
  demand(
      s,
      !mdl_is_limited(actuator->forcelimited, actuator->forcerange) || actuator->forcerange[0] == 0,
      actuator->forcerange,
      "the 'forcerange' of an orientation actuator bounds a magnitude, so it must start at 0");
  layout->inputs = inputs_or(s, CHART_EXPMAP);
  demand(s, layout->inputs == CHART_EXPMAP || layout->inputs == CHART_QUAT, &actuator->input,
         "the 'input' of an orientation actuator is 'expmap' or 'quat'");
  demand(s, layout->inputs != CHART_QUAT || !integrates, &actuator->input,
         "a quaternion 'input' cannot be integrated; use 'expmap' or dyntype 'none'");
  layout->transmission = MDL_TRN_SO3;
  layout->controls = layout->inputs == CHART_QUAT ? QUAT_SIZE : ROTATIONS;
  layout->outputs = ROTATIONS;
  if (integrates) {
    demand(s, actuator->actdim <= 0 || actuator->actdim == ROTATIONS, &actuator->actdim,
           "an orientation actuator that integrates has an 'actdim' of 3");
    layout->activations = ROTATIONS;
    if (mdl_all_zero(actuator->actrange, 2)) {
      layout->actlimited = MDL_TRISTATE_FALSE;
    }
  }
}

static void lay_out_pid(subject *s) {
  const mdl_actuator *actuator = s->actuator;
  mdl_actuator_layout *layout = &s->layout;
  const double ki = actuator->gainprm[MDL_PID_KI];
  const double slewmax = actuator->dynprm[MDL_PID_SLEWMAX];
  demand(s, actuator->biastype == MDL_BIAS_AFFINE, &actuator->biastype,
         "gaintype 'pid' needs biastype 'affine'");
  demand(s, !actuator->body, &actuator->body, "a PID actuator cannot drive a 'body'");
  layout->inputs = inputs_or(s, MDL_INPUT_POS | MDL_INPUT_VEL);
  layout->controls = count_controls(layout->inputs);
  demand(s, !(layout->inputs & ~SETPOINTS), &actuator->input,
         "the 'input' of a PID actuator can have only 'pos', 'vel' and 'ff'");
  if (actuator->dyntype != MDL_DYN_PID) {
    demand(s, actuator->dyntype == MDL_DYN_NONE, &actuator->dyntype,
           "gaintype 'pid' needs dyntype 'none' or 'pid'");
    demand(
        s, ki == 0, actuator->gainprm,
        "under gaintype 'pid' the first 'gainprm' is an integral gain, which needs dyntype 'pid'");
    return;
  }
  layout->activations = (ki > 0) + (slewmax > 0);
  demand(s, !(actuator->dynprm[MDL_PID_IMAX] < 0 || slewmax < 0), actuator->dynprm,
         "the 'imax' and 'slewmax' of a PID actuator, its first two 'dynprm', cannot be negative");
  demand(s, layout->activations > 0, &actuator->dyntype,
         "a PID actuator with state needs a positive 'ki' or 'slewmax'");
  demand(s, layout->activations < 2, &actuator->dyntype,
         "MuJoCo gives a PID actuator one activation, so it cannot have both 'ki' and 'slewmax'");
  demand(s, actuator->actdim <= 0 || actuator->actdim == layout->activations, &actuator->actdim,
         "'actdim' must count the activations of the PID actuator: one for 'ki' or 'slewmax'");
  demand(s, layout->inputs & MDL_INPUT_POS, &actuator->input,
         "'ki' and 'slewmax' act on the position setpoint, so 'input' needs 'pos'");
}

static void lay_out_dc_motor(subject *s) {
  const mdl_actuator *actuator = s->actuator;
  const double *gain = actuator->gainprm;
  const int32_t inputs = inputs_or(s, MDL_INPUT_VOLTAGE);
  s->layout.inputs = inputs;
  s->layout.controls = count_controls(inputs);
  demand(s, !(inputs & MDL_INPUT_PRESSURE), &actuator->input,
         "a DC motor has no 'pressure' among its inputs");
  demand(s, s->layout.controls > 0 || !(actuator->nsample > 0), &actuator->nsample,
         "a motor with no input has no past values to keep");
  if (inputs & SETPOINTS) {
    demand(s, !(gain[MDL_DC_CONSTANT] <= 0), gain,
           "the controller of a DC motor needs a positive motor constant, the second 'gainprm'");
    demand(s, inputs & MDL_INPUT_POS || !(gain[MDL_DC_KI] > 0), &actuator->input,
           "the integral gain of a DC motor acts on a position, so 'input' needs 'pos'");
  } else {
    demand(s, mdl_all_zero(&gain[MDL_DC_KP], 3) && !(actuator->dynprm[MDL_DC_SLEWMAX] > 0),
           &actuator->input,
           "the controller of a DC motor needs a setpoint: 'pos', 'vel' or 'ff' in 'input'");
  }
}

static int32_t count_activations(const mdl_context *context, const mdl_actuator *actuator) {
  if (actuator->actdim >= 0) {
    return actuator->actdim;
  }
  if (mdl_counts_own_activations(mdl_release_of(context), actuator)) {
    return mdl_dc_motor_activations(actuator);
  }
  return actuator->dyntype != MDL_DYN_NONE && actuator->dyntype != MDL_DYN_DCMOTOR;
}

static bool needs_dc_motor_state(const subject *s) {
  const mdl_actuator *actuator = s->actuator;
  const bool strict = mdl_holds(s->context, MDL_RULE_DCMOTOR_COUNTS_STATES);
  return actuator->gaintype == MDL_GAIN_DCMOTOR ||
         (actuator->dyntype == MDL_DYN_DCMOTOR && (strict || s->layout.activations > 0)) ||
         (actuator->biastype == MDL_BIAS_DCMOTOR && strict);
}

static void check_dc_motor_state(const subject *s) {
  const int32_t needed = mdl_dc_motor_activations(s->actuator);
  if (needed != s->layout.activations) {
    mdl_report_at(s->context, &s->actuator->base, &s->actuator->actdim, MDL_E_CONFLICT,
                  "the parameters of this DC motor call for an 'actdim' of %d, not %d", needed,
                  s->layout.activations);
  }
}

static void check_muscle(const subject *s, const double *curve) {
  const char *problem = NULL;
  if (curve[MDL_MUSCLE_SHORTEST] >= curve[MDL_MUSCLE_LONGEST]) {
    problem = "the 'range' of a muscle must rise";
  } else if (curve[MDL_MUSCLE_LMIN] >= 1 || curve[MDL_MUSCLE_LMAX] <= 1) {
    problem = "a muscle needs an 'lmin' below 1 and an 'lmax' above 1";
  } else if (curve[MDL_MUSCLE_SCALE] <= 0 || curve[MDL_MUSCLE_VMAX] <= 0 ||
             curve[MDL_MUSCLE_FPMAX] <= 0 || curve[MDL_MUSCLE_FVMAX] <= 0) {
    problem = "the 'scale', 'vmax', 'fpmax' and 'fvmax' of a muscle must be positive";
  }
  if (problem &&
      mdl_report_at(s->context, &s->actuator->base, curve, MDL_E_BAD_VALUE, "%s", problem)) {
    mdl_hint(s->context->diags,
             "gainprm and biasprm list a muscle's range (two values), force, "
             "scale, lmin, lmax, vmax, fpmax and fvmax");
  }
}

// Dynamics that are built in fix the number of activations; a plugin may have any.
static void check_activations(const subject *s) {
  const mdl_actuator *actuator = s->actuator;
  const mdl_dynamics dynamics = actuator->dyntype;
  const int32_t count = s->layout.activations;
  if (mdl_is(&actuator->base, MDL_TAG_ACTUATOR_PLUGIN) || dynamics == MDL_DYN_DCMOTOR ||
      dynamics == MDL_DYN_PID) {
    return;
  }
  if (count > 1) {
    demand(s, dynamics == MDL_DYN_USER || actuator->gaintype == MDL_GAIN_SO3, &actuator->actdim,
           "an 'actdim' above 1 needs dyntype 'user' or 'dcmotor'");
  } else if (dynamics == MDL_DYN_NONE) {
    demand(s, count == 0, &actuator->actdim, "an actuator with an activation needs a 'dyntype'");
  } else {
    demand(s, count == 1, &actuator->actdim, "an actuator with a 'dyntype' needs an activation");
  }
}

// A plain actuator may say what its one control is; that changes nothing in the simulation.
static void declare_input(subject *s) {
  const int32_t input = s->actuator->input;
  s->layout.inputs = input;
  demand(s,
         !input || input == MDL_INPUT_POS || input == MDL_INPUT_VEL || input == MDL_INPUT_PRESSURE,
         &s->actuator->input,
         "with a fixed or affine gain, 'input' is one of 'pos', 'vel' and 'pressure'");
}

static void refuse_input(const subject *s) {
  const mdl_actuator *actuator = s->actuator;
  const mdl_releases releases = mdl_rules[MDL_RULE_DECLARED_INPUTS].releases;
  const bool is_plain =
      actuator->gaintype == MDL_GAIN_FIXED || actuator->gaintype == MDL_GAIN_AFFINE;
  if (!is_plain || mdl_holds(s->context, MDL_RULE_DECLARED_INPUTS)) {
    demand(s, false, &actuator->input, "an actuator of this 'gaintype' has no choice of 'input'");
  } else if (mdl_report_at(s->context, &actuator->base, &actuator->input, MDL_E_RELEASE,
                           "'input' with this 'gaintype' needs MuJoCo %s",
                           mdl_show_releases(releases).text)) {
    mdl_hint(s->context->diags, "try --mujoco %s",
             mdl_show_release(mdl_release_to_try(releases)).text);
  }
}

static void check_pairings(const subject *s) {
  const mdl_actuator *actuator = s->actuator;
  demand(s, actuator->biastype != MDL_BIAS_SO3 || actuator->gaintype == MDL_GAIN_SO3,
         &actuator->biastype, "biastype 'so3' needs gaintype 'so3'");
  demand(s, actuator->dyntype != MDL_DYN_PID || actuator->gaintype == MDL_GAIN_PID,
         &actuator->dyntype, "dyntype 'pid' needs gaintype 'pid'");
  demand(s, actuator->dyntype != MDL_DYN_DCMOTOR || actuator->actearly, &actuator->actearly,
         "dyntype 'dcmotor' needs actearly=\"true\"");
  if (actuator->input && !s->layout.inputs) {
    refuse_input(s);
  }
}

mdl_actuator_layout mdl_lay_out_actuator(const mdl_compiler *c, const mdl_actuator *actuator,
                                         const mdl_referent *target) {
  subject s = {.context = c->context,
               .actuator = actuator,
               .layout = {.transmission = transmission_of(actuator),
                          .controls = 1,
                          .outputs = 1,
                          .activations = count_activations(c->context, actuator),
                          .actlimited = actuator->actlimited}};
  if (actuator->gaintype == MDL_GAIN_SO3) {
    lay_out_orientation(&s, target);
  } else if (actuator->gaintype == MDL_GAIN_PID) {
    lay_out_pid(&s);
  } else if (actuator->gaintype == MDL_GAIN_DCMOTOR &&
             !mdl_holds(c->context, MDL_RULE_MOTOR_HAS_ONE_INPUT)) {
    lay_out_dc_motor(&s);
  } else if (actuator->gaintype == MDL_GAIN_MUSCLE) {
    check_muscle(&s, actuator->gainprm);
  } else if (actuator->gaintype != MDL_GAIN_USER &&
             mdl_holds(c->context, MDL_RULE_DECLARED_INPUTS)) {
    declare_input(&s);
  }
  if (actuator->biastype == MDL_BIAS_MUSCLE) {
    check_muscle(&s, actuator->biasprm);
  }
  if (needs_dc_motor_state(&s)) {
    check_dc_motor_state(&s);
  }
  check_pairings(&s);
  check_activations(&s);
  return s.layout;
}
