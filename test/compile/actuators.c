// Transmissions, and the places of actuators among controls, outputs and activations.
#include "compile/rig.h"

#define ACTUATOR(elements) RIG("<actuator>" elements "</actuator>")
#define GENERAL(attributes) ACTUATOR("<general joint='hinge' " attributes "/>")
#define SO3(attributes) \
  ACTUATOR("<general joint='ball' gaintype='so3' biastype='so3' biasprm='0 -1' " attributes "/>")
#define PID(attributes) ACTUATOR("<pid joint='hinge' " attributes "/>")
#define MOTOR(attributes) \
  ACTUATOR("<dcmotor joint='hinge' motorconst='1' resistance='1' " attributes "/>")
#define MUSCLE(attributes) ACTUATOR("<muscle joint='hinge' lengthrange='0 1' " attributes "/>")

TEST(each_transmission_has_its_targets) {
  const mdl_model *m = test_model(
      ACTUATOR("<motor joint='slide'/><motor jointinparent='free'/><motor tendon='cord'/>"
               "<motor cranksite='c' slidersite='a' cranklength='3'/><motor site='b' refsite='c'/>"
               "<general body='hand'/><orientation site='c' refsite='b'/>"));
  ASSERT_VALUES(m->actuator_trntype, MDL_TRN_JOINT, MDL_TRN_JOINTINPARENT, MDL_TRN_TENDON,
                MDL_TRN_SLIDERCRANK, MDL_TRN_SITE, MDL_TRN_BODY, MDL_TRN_SO3);
  ASSERT_VALUES(m->actuator_trnid, 1, -1, 3, -1, 0, -1, 2, 0, 1, 2, 2, -1, 2, 1);
}

TEST(wide_actuators_take_several_places) {
  const mdl_model *m = test_model(ACTUATOR(
      "<orientation joint='ball' input='quat' ctrlrange='-1 1' nsample='3'/>"
      "<pid joint='hinge' input='pos vel ff' ki='1' posrange='0 2' ffrange='-3 3'/>"
      "<dcmotor joint='slide' motorconst='1' resistance='1' input='none'/>"
      "<general joint='ball' gaintype='so3' biastype='so3' biasprm='0 -1' dyntype='integrator' "
      "actlimited='true' nsample='2'/>"));
  ASSERT_VALUES(m->actuator_ctrlspec, 2, 7, 16, 1);
  ASSERT_VALUES(m->actuator_ctrlnum, 4, 3, 0, 3);
  ASSERT_VALUES(m->actuator_ctrladr, 0, 4, 7, 7);
  ASSERT_VALUES(m->actuator_outadr, 0, 3, 4, 5);
  ASSERT_VALUES(m->actuator_actadr, -1, 0, -1, 1);
  ASSERT_VALUES(m->actuator_actlimited, 0, 0, 0, 0);
  ASSERT_VALUES(m->actuator_historyadr, 0, -1, -1, 8);
  ASSERT_VALUES(m->actuator_ctrllimited, 1, 1, 1, 1, 1, 0, 1, 0);
  ASSERT_VALUES(m->actuator_ctrlrange + 6, -1, 1, 0, 2, 0, 0, -3, 3);
  const int64_t sizes[] = {m->nu, m->nout, m->na, m->nhistory};
  ASSERT_VALUES(sizes, 10, 8, 4, 14);
}

TEST(an_input_of_another_type_is_taken_as_mujoco_takes_it) {
  ASSERT_DIAG(test_warnings(PID("input='quat'")), "surprise", "'quat' and 'vel'", 2);
  ASSERT_VALUES(test_model(PID("input='quat'"))->actuator_ctrlspec, MDL_INPUT_VEL);
}

static const test_mistake mistakes[] = {
    {ACTUATOR("<motor/>"), "missing", "nothing to drive"},
    {ACTUATOR("<motor tendon='hinge'/>"), "unknown-name", "is the name of a joint"},
    {ACTUATOR("<motor cranksite='b' cranklength='1'/>"), "missing", "'slidersite'"},
    {ACTUATOR("<motor cranksite='b' slidersite='a'/>"), "bad-value", "'cranklength'"},
    {ACTUATOR("<motor site='b' damping='0 1'/>"), "conflict", "can have 'damping'"},
    {ACTUATOR("<motor site='b' armature='1'/>"), "conflict", "can have 'armature'"},
    {GENERAL("ctrllimited='true'"), "bad-value", "'ctrlrange' is enforced"},
    {GENERAL("forcelimited='true' forcerange='1 0'"), "bad-value", "'forcerange' is enforced"},
    {GENERAL("actrange='0 1'"), "conflict", "without a 'dyntype'"},
    {GENERAL("actdim='1'"), "conflict", "needs a 'dyntype'"},
    {GENERAL("actdim='0' dyntype='filter'"), "conflict", "needs an activation"},
    {GENERAL("actdim='2' dyntype='filter'"), "conflict", "above 1"},
    {GENERAL("gaintype='user' input='pos'"), "conflict", "choice of 'input'"},
    {GENERAL("input='pos'"), "release", "needs MuJoCo 3.16"},
    {GENERAL("delay='1'"), "missing", "set 'nsample'"},
    {RIG("<option timestep='0'/><actuator><motor joint='hinge' nsample='2'/></actuator>"),
     "conflict", "needs a positive 'timestep'"},
    {RIG("<tendon><spatial name='t'><site site='a'/><geom geom='knob'/><site site='c'/></spatial>"
         "</tendon><actuator><motor tendon='t' armature='1'/></actuator>"),
     "conflict", "wraps around a geom"},
    {GENERAL("nsample='16777217'"), "bad-value", "at most 16777216"},
    {GENERAL("biastype='so3'"), "conflict", "needs gaintype 'so3'"},
    {GENERAL("dyntype='pid'"), "conflict", "needs gaintype 'pid'"},
    {GENERAL("dyntype='dcmotor'"), "conflict", "actearly"},
    {GENERAL("gaintype='dcmotor'"), "conflict", "'actdim' of 1, not 0"},
    {GENERAL("gaintype='dcmotor' dynprm='0' input='pos'"), "conflict", "positive motor constant"},
    {GENERAL("gaintype='pid' gainprm='0'"), "conflict", "needs biastype 'affine'"},
    {GENERAL("gaintype='pid' biastype='affine'"), "conflict", "integral gain"},
    {ACTUATOR("<general joint='hinge' dyntype='user' actdim='2000000000'/>"
              "<general joint='hinge' dyntype='user' actdim='2000000000'/>"),
     "bad-value", "more activations than"},
    {ACTUATOR("<orientation joint='hinge'/>"), "conflict", "needs a ball joint"},
    {ACTUATOR("<orientation site='b'/>"), "conflict", "needs a 'refsite'"},
    {SO3("gainprm='2'"), "conflict", "negated"},
    {SO3("dyntype='filter'"), "conflict", "'none' or 'integrator'"},
    {SO3("dyntype='integrator' actdim='2'"), "conflict", "'actdim' of 3"},
    {SO3("dyntype='integrator' input='quat'"), "conflict", "cannot be integrated"},
    {SO3("input='ff'"), "conflict", "'expmap' or 'quat'"},
    {SO3("forcerange='-1 1'"), "conflict", "must start at 0"},
    {PID("input='voltage'"), "conflict", "only 'pos', 'vel' and 'ff'"},
    {PID("ki='1' input='vel'"), "conflict", "needs 'pos'"},
    {PID("ki='1' imax='-1'"), "conflict", "cannot be negative"},
    {PID("ki='-1'"), "conflict", "positive 'ki'"},
    {PID("ki='1' slewmax='1'"), "conflict", "both 'ki' and 'slewmax'"},
    {MOTOR("controller='1'"), "conflict", "needs a setpoint"},
    {MOTOR("controller='1 1' input='vel'"), "conflict", "needs 'pos'"},
    {MOTOR("input='none' nsample='2'"), "conflict", "no past values"},
    {MUSCLE("range='1 .5'"), "bad-value", "must rise"},
    {MUSCLE("lmax='1'"), "bad-value", "'lmax' above 1"},
    {MUSCLE("vmax='0'"), "bad-value", "must be positive"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)
