// Scaling actuators, where the units of a slot depend on the types of gain, bias and dynamics.
#include "base/linalg.h"
#include "base/rules.h"
#include "lower/scale/scale.h"
#include "spec/parameters.h"

// The generalized force, over this power of the coordinate.
static double force_over(const mdl_scaled_actuator *scaled, int8_t power) {
  const mdl_unit unit = {.length = 2, .mass = 1, .coordinate = (int8_t)(-1 - power), .force = true};
  return mdl_unit_factor(&scaled->factors, scaled->coordinate, unit);
}

// A gear of six numbers is a force and then a torque.
static bool has_wrench(const mdl_actuator *actuator, const mdl_element *target) {
  const bool is_free = target && target->tag->kind == MDL_OBJ_JOINT &&
                       ((const mdl_joint *)target)->type == MDL_JOINT_FREE;
  return is_free || (target && target->tag->kind == MDL_OBJ_SITE && !actuator->cranksite);
}

static mdl_scaled_actuator find_factors(const mdl_scaler *self, const mdl_actuator *actuator,
                                        const mdl_element *target) {
  mdl_scaled_actuator scaled = {.factors = *mdl_factors_of(self, target),
                                .coordinate = mdl_coordinate_of(self, target),
                                .controls = {1, 1, 1, 1},
                                .activation = 1};
  if (actuator->cranksite) {
    const mdl_element *slider = mdl_spec_find(self->spec, MDL_OBJ_SITE, actuator->slidersite);
    scaled.factors = mdl_factors_between(&scaled.factors, mdl_factors_of(self, slider));
  }
  if (actuator->cranksite || actuator->body ||
      (has_wrench(actuator, target) && !mdl_all_zero(actuator->gear, 3))) {
    scaled.coordinate = (mdl_travel){true, scaled.factors.length};
  }
  return scaled;
}

// A positive last term is a damping ratio.
static void scale_bias(const mdl_scaled_actuator *scaled, double *bias) {
  bias[MDL_AFFINE_CONSTANT] *= force_over(scaled, 0);
  bias[MDL_AFFINE_LENGTH] *= force_over(scaled, 1);
  bias[MDL_AFFINE_VELOCITY] *= bias[MDL_AFFINE_VELOCITY] < 0 ? force_over(scaled, 1) : 1;
}

// The gain turns the declared input into a force. Without one, the control is a plain number.
static void scale_affine(mdl_scaled_actuator *scaled, mdl_actuator *actuator) {
  mdl_unit gain = {.length = 2, .mass = 1, .coordinate = -1, .force = true};
  if (actuator->input == MDL_INPUT_POS || actuator->input == MDL_INPUT_VEL) {
    scaled->controls[0] = scaled->coordinate.factor;
    gain.coordinate--;
  } else if (actuator->input == MDL_INPUT_PRESSURE) {
    scaled->controls[0] = scaled->factors.force_mass / scaled->factors.force_length;
    gain.length++;
    gain.mass--;
  }
  actuator->gainprm[0] *= mdl_unit_factor(&scaled->factors, scaled->coordinate, gain);
  gain.coordinate--;
  for (size_t i = 1; actuator->gaintype == MDL_GAIN_AFFINE && i <= MDL_AFFINE_VELOCITY; i++) {
    actuator->gainprm[i] *= mdl_unit_factor(&scaled->factors, scaled->coordinate, gain);
  }
  if (actuator->biastype == MDL_BIAS_AFFINE) {
    scale_bias(scaled, actuator->biasprm);
  }
  if (actuator->dyntype == MDL_DYN_INTEGRATOR || actuator->dyntype == MDL_DYN_FILTER ||
      actuator->dyntype == MDL_DYN_FILTEREXACT) {
    scaled->activation = scaled->controls[0];
  }
}

// A negative peak force asks for one that follows from the mass.
static void scale_muscle(const mdl_scaled_actuator *scaled, double *terms) {
  terms[MDL_MUSCLE_FORCE] *= terms[MDL_MUSCLE_FORCE] > 0 ? force_over(scaled, 0) : 1;
}

// The controls are those of position, velocity and force that are present, in this order.
static void scale_setpoints(mdl_scaled_actuator *scaled, int32_t inputs) {
  double *control = scaled->controls;
  for (int32_t bit = MDL_INPUT_POS; bit <= MDL_INPUT_FF; bit <<= 1) {
    if (inputs & bit) {
      *control++ = bit == MDL_INPUT_FF ? force_over(scaled, 0) : scaled->coordinate.factor;
    }
  }
}

static void scale_pid(mdl_scaled_actuator *scaled, mdl_actuator *actuator) {
  actuator->gainprm[MDL_PID_KI] *= force_over(scaled, 1);
  scale_bias(scaled, actuator->biasprm);
  scaled->activation = scaled->coordinate.factor;
  actuator->dynprm[MDL_PID_IMAX] *= scaled->activation;
  actuator->dynprm[MDL_PID_SLEWMAX] *= scaled->activation;
  scale_setpoints(scaled, actuator->input ? actuator->input : MDL_INPUT_POS | MDL_INPUT_VEL);
}

// Forces are not scaled here, so only what is a position or a velocity changes.
static void scale_dc_motor(const mdl_scaled_actuator *scaled, mdl_actuator *actuator) {
  const double factor = scaled->coordinate.factor;
  actuator->dynprm[MDL_DC_SLEWMAX] *=
      actuator->input & (MDL_INPUT_POS | MDL_INPUT_VEL) ? factor : 1;
  actuator->dynprm[MDL_DC_IMAX] *= factor;
  actuator->biasprm[MDL_DC_COGGING_PERIODS] /= factor;
  actuator->biasprm[MDL_DC_STRIBECK_SPEED] *= factor;
}

static void scale_parameters(const mdl_scaler *self, mdl_scaled_actuator *scaled,
                             mdl_actuator *actuator) {
  switch (actuator->gaintype) {
    case MDL_GAIN_FIXED:
    case MDL_GAIN_AFFINE:
      scale_affine(scaled, actuator);
      break;
    case MDL_GAIN_MUSCLE:
      scale_muscle(scaled, actuator->gainprm);
      if (actuator->biastype == MDL_BIAS_MUSCLE) {
        scale_muscle(scaled, actuator->biasprm);
      }
      break;
    case MDL_GAIN_PID:
      scale_pid(scaled, actuator);
      break;
    case MDL_GAIN_SO3: {
      const mdl_scaled_actuator turning = {.factors = scaled->factors, .coordinate = mdl_angular};
      actuator->gainprm[0] *= force_over(&turning, 0);
      scale_bias(&turning, actuator->biasprm);
      break;
    }
    case MDL_GAIN_DCMOTOR:
      scale_setpoints(scaled, actuator->input);
      if (mdl_holds(self->context, MDL_RULE_SCALE_REACHES_DC_MOTORS)) {
        scale_dc_motor(scaled, actuator);
      }
      break;
    default:
      break;
  }
}

static bool has_unknown_units(const mdl_actuator *actuator) {
  return mdl_is(&actuator->base, MDL_TAG_ACTUATOR_PLUGIN) || actuator->gaintype == MDL_GAIN_USER ||
         actuator->biastype == MDL_BIAS_USER || actuator->dyntype == MDL_DYN_USER ||
         actuator->gaintype == MDL_GAIN_DCMOTOR || actuator->dyntype == MDL_DYN_DCMOTOR;
}

static bool scale_actuator(mdl_scaler *self, mdl_actuator *actuator) {
  const mdl_element *target = mdl_scaler_target(self, &actuator->base, MDL_ATTR_FIRST);
  mdl_scaled_actuator *scaled = &self->actuators[actuator->base.index];
  *scaled = find_factors(self, actuator, target);
  if (mdl_scales_forces(&scaled->factors) && has_unknown_units(actuator)) {
    mdl_refuse_scale(self, &actuator->base, NULL, "has parameters that are not mechanical",
                     "give the frame scaling=\"geometry\", which leaves forces as they are");
  }
  if (has_wrench(actuator, target) && scaled->coordinate.is_length) {
    mdl_scale3(actuator->gear + 3, actuator->gear + 3, scaled->factors.length);
  }
  scale_parameters(self, scaled, actuator);
  const bool ranged = actuator->gaintype != MDL_GAIN_DCMOTOR || actuator->input & MDL_INPUT_POS;
  for (size_t i = 0; i < 2; i++) {
    actuator->ctrlrange[i] *= ranged ? scaled->controls[0] : 1;
    actuator->actrange[i] *= scaled->activation;
  }
  return mdl_scale_rows(self->spec->arena, &actuator->base, &scaled->factors, scaled->coordinate);
}

bool mdl_scale_actuators(mdl_scaler *self) {
  const size_t count = mdl_spec_count(self->spec, MDL_OBJ_ACTUATOR);
  self->actuators = MDL_NEW(self->arena, mdl_scaled_actuator, count);
  bool ok = self->actuators != NULL;
  for (size_t i = 0; ok && i < count; i++) {
    ok = scale_actuator(self, mdl_spec_at(self->spec, MDL_OBJ_ACTUATOR, i));
  }
  return ok;
}
