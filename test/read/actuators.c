// The actuator shortcuts, and what each takes from its class.
#include <string.h>

#include "base/linalg.h"
#include "compile/rig.h"

#define ACTUATOR(elements) RIG("<actuator>" elements "</actuator>")
#define UNDER(defaults, elements) \
  RIG("<default>" defaults "</default><actuator>" elements "</actuator>")
#define MOTOR(attributes) ACTUATOR("<dcmotor joint='hinge' " attributes "/>")

typedef struct folding {
  const char *xml;
  int32_t types[3];
  double dynprm[10];
  double gainprm[10];
  double biasprm[10];
} folding;

static const folding foldings[] = {
    {UNDER("<position kp='9' kv='2' timeconst='3'/>", "<motor joint='hinge'/>"),
     {MDL_DYN_NONE, MDL_GAIN_FIXED, MDL_BIAS_NONE},
     {3},
     {1},
     {0, -9, -2}},
    {UNDER("<position kp='9' kv='2'/>", "<position joint='hinge' timeconst='.5'/>"),
     {MDL_DYN_FILTEREXACT, MDL_GAIN_FIXED, MDL_BIAS_AFFINE},
     {0.5},
     {9},
     {0, -9, -2}},
    {UNDER("<position kp='9'/>", "<velocity joint='hinge'/>"),
     {MDL_DYN_NONE, MDL_GAIN_FIXED, MDL_BIAS_AFFINE},
     {1},
     {9},
     {0, 0, -9}},
    {ACTUATOR("<intvelocity joint='hinge' kp='4' kv='1'/>"),
     {MDL_DYN_INTEGRATOR, MDL_GAIN_FIXED, MDL_BIAS_AFFINE},
     {1},
     {4},
     {0, -4, -1}},
    {ACTUATOR("<orientation joint='ball' kp='4' kv='1'/>"),
     {MDL_DYN_NONE, MDL_GAIN_SO3, MDL_BIAS_SO3},
     {1},
     {4},
     {0, -4, -1}},
    {UNDER("<position kp='9'/>", "<pid joint='hinge' slewmax='2'/>"),
     {MDL_DYN_PID, MDL_GAIN_PID, MDL_BIAS_AFFINE},
     {1, 2},
     {0},
     {0, -9}},
    {UNDER("<pid ki='3' imax='5'/>", "<pid joint='hinge' kp='7'/>"),
     {MDL_DYN_PID, MDL_GAIN_PID, MDL_BIAS_AFFINE},
     {5},
     {3},
     {0, -7}},
    {UNDER("<damper kv='6' ctrlrange='0 1'/>", "<damper joint='hinge'/>"),
     {MDL_DYN_NONE, MDL_GAIN_AFFINE, MDL_BIAS_NONE},
     {1},
     {0, 0, -6},
     {0}},
    {ACTUATOR("<cylinder joint='slide' area='9' diameter='2' bias='1 2 -3' timeconst='4'/>"),
     {MDL_DYN_FILTER, MDL_GAIN_FIXED, MDL_BIAS_AFFINE},
     {4},
     {MDL_PI},
     {1, 2, -3}},
    {UNDER("<muscle force='80'/>", "<muscle joint='hinge' lengthrange='0 1' force='-1' vmax='2'/>"),
     {MDL_DYN_MUSCLE, MDL_GAIN_MUSCLE, MDL_BIAS_MUSCLE},
     {0.01, 0.04},
     {0.75, 1.05, 80, 200, 0.5, 1.6, 2, 1.3, 1.2},
     {0.75, 1.05, 80, 200, 0.5, 1.6, 2, 1.3, 1.2}},
    {ACTUATOR("<adhesion body='hand' gain='5' ctrlrange='0 1'/>"),
     {MDL_DYN_NONE, MDL_GAIN_FIXED, MDL_BIAS_NONE},
     {1},
     {5},
     {0}},
    {UNDER("<dcmotor motorconst='2 8' resistance='3' cogging='1 2 3' lugre='5 6 7 8 9'/>",
           "<dcmotor joint='hinge' cogging='4' inductance='6' thermal='2 0 10 .5 25 20' "
           "controller='11 12 13 14 15 16' saturation='0 0 17' input='pos'/>"),
     {MDL_DYN_DCMOTOR, MDL_GAIN_DCMOTOR, MDL_BIAS_DCMOTOR},
     {2, 17, 2, 5, 20, 5, 6, 14, 15},
     {3, 4, 0.5, 25, 11, 12, 13, 16},
     {4, 2, 3, 7, 8, 9}},
};

LOOP_TEST(a_shortcut_folds_into_a_general_actuator, MDL_COUNT_OF(foldings)) {
  const folding *wanted = &foldings[_i];
  const mdl_model *m = test_model(wanted->xml);
  ASSERT_VALUES(wanted->types, *m->actuator_dyntype, *m->actuator_gaintype, *m->actuator_biastype);
  for (size_t i = 0; i < MDL_COUNT_OF(wanted->dynprm); i++) {
    ck_assert_double_eq(m->actuator_dynprm[i], wanted->dynprm[i]);
    ck_assert_double_eq(m->actuator_gainprm[i], wanted->gainprm[i]);
    ck_assert_double_eq(m->actuator_biasprm[i], wanted->biasprm[i]);
  }
  ck_assert_ptr_nonnull(strstr(test_saved(wanted->xml), "<actuator>\n    <general "));
}

TEST(a_motor_reaches_the_no_load_speed_of_its_data_sheet) {
  const mdl_model *m = test_model(
      ACTUATOR("<dcmotor joint='hinge' nominal='12 3 100' damping='.01' saturation='0 2'/>"
               "<dcmotor joint='slide' nominal='12 0 100' damping='.01' resistance='.2'/>"));
  for (size_t i = 0; i < 2; i++) {
    const double resistance = m->actuator_gainprm[10 * i];
    const double constant = m->actuator_gainprm[10 * i + 1];
    ck_assert_double_eq_tol(12 * constant / (constant * constant + resistance * 0.01), 100, 1e-9);
  }
  ck_assert_double_eq_tol(m->actuator_gainprm[1] * 12 / m->actuator_gainprm[0], 3, 1e-12);
  ASSERT_VALUES(m->actuator_forcerange, -0.16, 0.16);
}

TEST(a_motor_in_a_class_clears_the_input_that_was_set_before_it) {
  const mdl_model *m = test_model(
      "<mujoco><default><general input='pos ff'/><dcmotor nominal='1 1 1'/></default>"
      "<worldbody><body><joint name='j'/><geom size='1'/></body></worldbody>"
      "<actuator><pid joint='j'/></actuator></mujoco>");
  ck_assert_int_eq(m->actuator_ctrlspec[0], MDL_INPUT_POS | MDL_INPUT_VEL);
}

TEST(a_motor_does_not_inherit_the_input_of_another_type) {
  const mdl_model *m = test_model(
      UNDER("<pid input='pos ff'/>", "<dcmotor joint='hinge' motorconst='1' resistance='1'/>"));
  ASSERT_VALUES(m->actuator_ctrlspec, MDL_INPUT_VOLTAGE);
}

TEST(of_several_targets_one_is_kept) {
  const char *xml = ACTUATOR("<motor site='b' joint='slide'/>");
  ASSERT_DIAG(test_warnings(xml), "dropped", "'site' takes precedence", 2);
  ck_assert_ptr_nonnull(strstr(test_saved(xml), "<general site=\"b\"/>"));
}

TEST(an_intvelocity_with_two_sources_of_range_loses_its_feedback_as_in_mujoco) {
  const char *xml = ACTUATOR("<intvelocity joint='hinge' ctrlrange='-1 1' inheritrange='1'/>");
  ASSERT_DIAG(test_warnings(xml), "surprise", "without its position feedback", 2);
  ASSERT_VALUES(test_model(xml)->actuator_biastype, MDL_BIAS_NONE);
}

static const test_mistake mistakes[] = {
    {UNDER("<general dyntype='pid' dynprm='1 -1'/><pid/>", ""), "bad-value", "inherited 'slewmax'"},
    {ACTUATOR("<motor joint='hinge' cranklength='1'/>"), "conflict", "'cranklength' belongs"},
    {ACTUATOR("<motor site='b' slidersite='a'/>"), "conflict", "'slidersite' belongs"},
    {ACTUATOR("<motor joint='hinge' refsite='a'/>"), "conflict", "'refsite' needs"},
    {ACTUATOR("<position joint='hinge' inheritrange='1' ctrlrange='0 1'/>"), "conflict",
     "replace the 'ctrlrange'"},
    {ACTUATOR("<intvelocity joint='hinge' inheritrange='1' actrange='0 1'/>"), "conflict",
     "replace the 'actrange'"},
    {ACTUATOR("<pid joint='hinge' inheritrange='1' posrange='0 1'/>"), "conflict",
     "replace the 'posrange'"},
    {ACTUATOR("<damper joint='hinge' kv='-1' ctrlrange='0 1'/>"), "bad-value", "'kv' of a damper"},
    {ACTUATOR("<damper joint='hinge' ctrlrange='-1 1'/>"), "bad-value", "below 0"},
    {ACTUATOR("<adhesion body='arm' gain='-1' ctrlrange='0 1'/>"), "bad-value", "'gain'"},
    {ACTUATOR("<muscle joint='hinge' tausmooth='-1'/>"), "bad-value", "'tausmooth'"},
    {MOTOR("resistance='1'"), "bad-value", "positive 'motorconst'"},
    {MOTOR("motorconst='1'"), "bad-value", "positive 'resistance'"},
    {MOTOR("nominal='1 1 1' inductance='0 -1'"), "bad-value", "'inductance'"},
    {MOTOR("nominal='1 1 1' thermal='1'"), "bad-value", "two positive values"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)
