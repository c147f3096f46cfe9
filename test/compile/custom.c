// Numerics, texts, tuples and keyframes.
#include <math.h>
#include <string.h>

#include "compile/rig.h"

#define CUSTOM(elements) RIG("<custom>" elements "</custom>")
#define KEY(attributes) RIG("<keyframe><key " attributes "/></keyframe>")

TEST(custom_data_is_packed_in_order) {
  const mdl_model *m = test_model(
      CUSTOM("<numeric name='n' size='3' data='1 2'/><text name='s' data='ab'/>"
             "<numeric name='o' data='4'/><text name='t' data='c'/><tuple name='u'>"
             "<element objtype='site' objname='c' prm='5'/><element objtype='text' objname='t'/>"
             "</tuple>"));
  ASSERT_VALUES(m->numeric_adr, 0, 3);
  ASSERT_VALUES(m->numeric_data, 1, 2, 0, 4);
  ASSERT_VALUES(m->text_size, 3, 2);
  ck_assert_mem_eq(m->text_data, "ab\0c", 5);
  ASSERT_VALUES(m->tuple_objtype, MDL_OBJ_SITE, MDL_OBJ_TEXT);
  ASSERT_VALUES(m->tuple_objid, 2, 1);
  ASSERT_VALUES(m->tuple_objprm, 5, 0);
}

TEST(keyframes_default_to_the_model_as_written) {
  const mdl_model *m = test_model(
      "<mujoco><size nkey='3'/><worldbody><body mocap='true' pos='1 2 3' quat='0 1 0 0'/>"
      "<body><joint name='j' type='slide' ref='.5'/><geom size='1'/></body></worldbody>"
      "<actuator><cylinder joint='j'/></actuator><keyframe><key name='k' time='2' qpos='3' "
      "qvel='4' act='5' ctrl='6' mpos='7 8 9' mquat='2 0 0 2'/><key/></keyframe></mujoco>");
  ck_assert_int_eq(m->nkey, 3);
  ASSERT_VALUES(m->key_time, 2, 0, 0);
  ASSERT_VALUES(m->key_qpos, 3, 0.5, 0.5);
  ASSERT_VALUES(m->key_qvel, 4, 0, 0);
  ASSERT_VALUES(m->key_act, 5, 0, 0);
  ASSERT_VALUES(m->key_ctrl, 6, 0, 0);
  ASSERT_VALUES(m->key_mpos, 7, 8, 9, 1, 2, 3, 1, 2, 3);
  ASSERT_VALUES(m->key_mquat, sqrt(0.5), 0, 0, sqrt(0.5), 0, 1, 0, 0, 0, 1, 0, 0);
}

static const test_mistake mistakes[] = {
    {CUSTOM("<numeric name='n'/>"), "wrong-count", "from 1 to 500 numbers, not 0"},
    {CUSTOM("<numeric name='n' size='600'/>"), "wrong-count", "not 600"},
    {CUSTOM("<numeric name='n' size='1' data='1 2'/>"), "wrong-count", "'size' is 1"},
    {CUSTOM("<tuple name='t'/>"), "missing", "at least one <element>"},
    {CUSTOM("<tuple name='t'><element objtype='geom' objname='arm'/></tuple>"), "unknown-name",
     "no geom named 'arm'"},
    {KEY("qvel='0 0 0 0 0 0 0 0 0 0 0 0'"), "wrong-count", "has 11 degrees of freedom"},
    {KEY("ctrl='1'"), "wrong-count", "has 0 controls"},
    {RIG("<size nkey='2000000000'/>"), "limit", "raise max_elements"},
    {CUSTOM("<text name='t' data=''/>"), "missing", "cannot be empty"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)
