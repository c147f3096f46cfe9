// Recognising the shortcuts <position> and <velocity> in compiled actuators.
#ifndef MDL_MODEL_SERVO_H
#define MDL_MODEL_SERVO_H

#include "mjcf_enums.h"
#include "model/model.h"
#include "spec/parameters.h"

typedef enum mdl_servo {
  MDL_SERVO_NONE,
  MDL_SERVO_POSITION,  // also <intvelocity>, whose target is its activation
  MDL_SERVO_VELOCITY,
} mdl_servo;

static inline const double *mdl_actuator_gain(const mdl_model *model, int32_t actuator) {
  return model->actuator_gainprm +
         (ptrdiff_t)mdl_array_table[MDL_ARRAY_ACTUATOR_GAINPRM].columns * actuator;
}

static inline const double *mdl_actuator_bias(const mdl_model *model, int32_t actuator) {
  return model->actuator_biasprm +
         (ptrdiff_t)mdl_array_table[MDL_ARRAY_ACTUATOR_BIASPRM].columns * actuator;
}

static inline mdl_servo mdl_servo_of(const mdl_model *model, int32_t actuator) {
  const double gain = *mdl_actuator_gain(model, actuator);
  const double *bias = mdl_actuator_bias(model, actuator);
  if (model->actuator_gaintype[actuator] != MDL_GAIN_FIXED ||
      model->actuator_biastype[actuator] != MDL_BIAS_AFFINE || gain == 0) {
    return MDL_SERVO_NONE;
  }
  if (bias[MDL_AFFINE_LENGTH] == -gain) {
    return MDL_SERVO_POSITION;
  }
  return bias[MDL_AFFINE_LENGTH] == 0 && bias[MDL_AFFINE_VELOCITY] == -gain ? MDL_SERVO_VELOCITY
                                                                            : MDL_SERVO_NONE;
}

#endif
