// Contact pairs, exclusions and equality constraints.
#include "compile/rig.h"

#define CONTACT(elements) RIG("<contact>" elements "</contact>")
#define EQUALITY(elements) RIG("<equality>" elements "</equality>")

TEST(pairs_and_excludes_are_sorted_by_body_and_ties_keep_their_order) {
  const mdl_model *m = test_model(
      RIG("<contact><pair name='late' geom1='box' geom2='knob' condim='1'/>"
          "<pair geom1='knob' geom2='box' condim='6'/><pair geom1='drum' geom2='ground'/>"
          "<exclude body1='puck' body2='hand'/><exclude name='x' body1='arm' body2='hand'/>"
          "</contact><custom><tuple name='t'><element objtype='pair' objname='late'/>"
          "<element objtype='exclude' objname='x'/></tuple></custom>"));
  ASSERT_VALUES(m->pair_signature, 2, 0x10003, 0x10003);
  ASSERT_VALUES(m->pair_geom1, 0, 1, 1);
  ASSERT_VALUES(m->pair_geom2, 2, 3, 3);
  ASSERT_VALUES(m->pair_dim, 3, 1, 6);
  ASSERT_VALUES(m->exclude_signature, 0x10002, 0x20003);
  ASSERT_VALUES(m->tuple_objid, 1, 0);
  ck_assert_str_eq(m->names + m->name_pairadr[1], "late");
}

TEST(a_pair_takes_unset_parameters_from_its_geoms) {
  const mdl_model *m =
      test_model(CONTACT("<pair geom1='knob' geom2='drum' margin='nan' friction='nan' solref='nan' "
                         "solimp='nan'/><pair geom1='knob' geom2='box' friction='nan'/>"));
  ASSERT_VALUES(m->pair_margin, 0.25, 0);
  ASSERT_VALUES(m->pair_friction, 2, 2, 0.005, 0.0001, 0.0001, 0.5, 0.5);
  ASSERT_VALUES(m->pair_solref, 0.01, 1);
  ASSERT_VALUES(m->pair_solimp, 0.75 * 0.5 + 0.25 * 0.75, 0.95);
}

TEST(equalities_store_their_objects_and_data) {
  const mdl_model *m = test_model(
      EQUALITY("<connect body1='arm' anchor='1 2 3' active='false'/>"
               "<weld site1='c' site2='a' torquescale='4'/>"
               "<joint joint1='slide' joint2='hinge' polycoef='5 6 7'/><tendon tendon1='cord'/>"));
  ASSERT_VALUES(m->eq_type, MDL_EQ_CONNECT, MDL_EQ_WELD, MDL_EQ_JOINT, MDL_EQ_TENDON);
  ASSERT_VALUES(m->eq_objtype, MDL_OBJ_BODY, MDL_OBJ_SITE, 0, 0);
  ASSERT_VALUES(m->eq_obj1id, 1, 2, 1, 0);
  ASSERT_VALUES(m->eq_obj2id, 0, 0, 0, -1);
  ASSERT_VALUES(m->eq_active0, 0, 1, 1, 1);
  ASSERT_VALUES(m->eq_data, 1, 2, 3, 1, 2, 4);
  ASSERT_VALUES(m->eq_data + 21, 4, 5, 6, 7, 0, 0);
  ASSERT_VALUES(m->eq_data + 33, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 1);
}

TEST(a_geom_without_solmix_has_no_share_unless_neither_has_one) {
  const mdl_model *m = test_model(
      "<mujoco><worldbody><geom name='a' size='1' solmix='0' solimp='.75'/><body><joint/>"
      "<geom name='b' size='1' solmix='0' solimp='.25'/><geom name='c' size='1' solimp='.125'/>"
      "</body></worldbody><contact><pair geom1='a' geom2='b' solimp='nan'/>"
      "<pair geom1='a' geom2='c' solimp='nan'/></contact></mujoco>");
  ASSERT_VALUES(m->pair_solimp, 0.5);
  ASSERT_VALUES(m->pair_solimp + 5, 0.125);
}

static const test_mistake mistakes[] = {
    {CONTACT("<pair geom1='knob'/>"), "missing", "both 'geom1' and 'geom2'"},
    {CONTACT("<pair geom1='knob' geom2='drun'/>"), "unknown-name", "did you mean 'drum'"},
    {CONTACT("<pair geom1='knob' geom2='box' condim='2'/>"), "bad-value", "1, 3, 4 or 6"},
    {CONTACT("<exclude body1='arm' body2='leg'/>"), "unknown-name", "no body named 'leg'"},
    {EQUALITY("<weld body1='arm' body2='arm'/>"), "bad-reference", "body 'arm' to itself"},
    {EQUALITY("<weld body1='world'/>"), "bad-reference", "body 'world' to itself"},
    {EQUALITY("<joint joint1='hinge' joint2='ball'/>"), "bad-reference", "is a ball joint"},
    {EQUALITY("<joint joint1='free'/>"), "bad-reference", "is a free joint"},
    {EQUALITY("<flex flex='cloth'/>"), "unknown-name", "no flex named 'cloth'"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)
