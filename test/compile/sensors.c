// The sizes, objects and histories of sensors.
#include "compile/rig.h"

#define SENSOR(elements) RIG("<sensor>" elements "</sensor>")

TEST(sizes_follow_from_the_attributes_and_the_object) {
  const mdl_model *m = test_model(
      RIG("<asset><mesh name='pad' builtin='plate' params='3 4'/></asset>"
          "<actuator><orientation name='servo' joint='ball' nsample='1'/></actuator><sensor>"
          "<rangefinder camera='eye' data='dist normal depth'/>"
          "<contact subtree1='arm' geom2='box' num='2' data='found force dist' reduce='netforce'/>"
          "<actuatorfrc actuator='servo' nsample='5' interp='cubic'/>"
          "<tactile mesh='pad' geom='knob'/><user dim='7' needstage='vel'/>"
          "<framequat objtype='xbody' objname='hand' reftype='camera' refname='blind'/>"
          "<insidesite objtype='geom' objname='box' site='c'/></sensor>"));
  ASSERT_VALUES(m->sensor_dim, 30, 10, 3, 36, 7, 4, 1);
  ASSERT_VALUES(m->sensor_adr, 0, 30, 40, 43, 79, 86, 90);
  ASSERT_VALUES(m->sensor_intprm, 49, 0, 0, 11, 3, 2, 0);
  ASSERT_VALUES(m->sensor_objtype, MDL_OBJ_CAMERA, MDL_OBJ_XBODY, MDL_OBJ_ACTUATOR, MDL_OBJ_MESH,
                0);
  ASSERT_VALUES(m->sensor_objid, 0, 1, 0, 0, -1, 2, 3);
  ASSERT_VALUES(m->sensor_refid, -1, 3, -1, 1, -1, 1, 2);
  ASSERT_VALUES(m->sensor_needstage, 1, 3, 3, 3, 2, 1, 1);
  ASSERT_VALUES(m->sensor_datatype + 5, MDL_DATATYPE_QUATERNION, MDL_DATATYPE_POSITIVE);
  ASSERT_VALUES(m->sensor_historyadr, -1, -1, 4, -1);
  ck_assert_int_eq(m->nhistory, 4 + 2 + 5 * 4);
  ck_assert_int_eq(m->nsensordata, 91);
}

TEST(each_kind_has_its_number_of_readings) {
  const mdl_model *m =
      test_model(SENSOR("<camprojection site='b' camera='eye'/><ballangvel joint='ball'/>"
                        "<normal geom1='knob' geom2='box'/><fromto geom1='knob' geom2='box'/>"));
  ASSERT_VALUES(m->sensor_dim, 2, 3, 3, 6);
  ASSERT_VALUES(m->sensor_adr, 0, 2, 5, 8);
}

static const test_mistake mistakes[] = {
    {SENSOR("<gyro site='imu'/>"), "unknown-name", "no site named 'imu'"},
    {SENSOR("<jointpos joint='ball'/>"), "bad-reference", "needs a hinge or slide"},
    {SENSOR("<ballquat joint='free'/>"), "bad-reference", "not a ball joint"},
    {SENSOR("<jointlimitfrc joint='slide'/>"), "bad-reference", "has no limits"},
    {SENSOR("<tendonlimitpos tendon='cord'/>"), "bad-reference", "has no limits"},
    {SENSOR("<camprojection site='a' camera='blind'/>"), "bad-reference", "no pixels"},
    {SENSOR("<rangefinder camera='blind'/>"), "bad-reference", "no pixels"},
    {"<mujoco><worldbody><camera name='c' resolution='-2 3'/></worldbody>\n"
     "<sensor><rangefinder camera='c'/></sensor></mujoco>",
     "bad-reference", "is negative"},
    {"<mujoco><asset><mesh name='pad' builtin='plate' params='3 4'/></asset>"
     "<worldbody><geom name='g' size='1' contype='0' conaffinity='0'/></worldbody>\n"
     "<sensor><tactile mesh='pad' geom='g'/></sensor></mujoco>",
     "bad-reference", "no geom of its body"},
    {SENSOR("<distance body1='arm' body2='arm'/>"), "bad-reference", "on both sides"},
    {SENSOR("<fromto body1='arm' geom2='ground'/>"), "bad-reference", "height field"},
    {SENSOR("<clock noise='-1'/>"), "bad-value", "'noise' cannot be negative"},
    {SENSOR("<clock cutoff='-1'/>"), "bad-value", "'cutoff' cannot be negative"},
    {SENSOR("<clock interval='-1'/>"), "bad-value", "'interval' cannot be negative"},
    {SENSOR("<clock interval='1 1'/>"), "bad-value", "phase"},
    {SENSOR("<clock interval='1 -1'/>"), "bad-value", "phase"},
    {SENSOR("<clock delay='1'/>"), "missing", "needs past values"},
    {SENSOR("<ballquat joint='ball' cutoff='1'/>"), "conflict", "takes no 'cutoff'"},
    {SENSOR("<user dim='-1'/>"), "bad-value", "'dim' cannot be negative"},
    {SENSOR("<user dim='2' datatype='axis'/>"), "conflict", "'dim' of 3, not 2"},
    {SENSOR("<contact num='2000000000' data='force'/>"), "bad-value", "more sensor values than"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)
