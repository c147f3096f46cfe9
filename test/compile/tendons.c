// Tendons and their paths.
#include "compile/rig.h"

#define TENDON(elements) RIG("<tendon>" elements "</tendon>")
#define PATH(steps) TENDON("<spatial>" steps "</spatial>")
#define SPATIAL(attributes) TENDON("<spatial " attributes ">" A B "</spatial>")
#define A "<site site='a'/>"
#define B "<site site='b'/>"
#define C "<site site='c'/>"
#define PULLEY "<pulley divisor='2'/>"

TEST(a_path_stores_each_step) {
  const mdl_model *m =
      test_model(PATH(A "<geom geom='drum' sidesite='b'/>" C PULLEY A "<geom geom='knob'/>" B));
  ASSERT_VALUES(m->tendon_adr, 0, 1);
  ASSERT_VALUES(m->tendon_num, 1, 7);
  ASSERT_VALUES(m->wrap_type, MDL_WRAP_JOINT, MDL_WRAP_SITE, MDL_WRAP_CYLINDER, MDL_WRAP_SITE,
                MDL_WRAP_PULLEY, MDL_WRAP_SITE, MDL_WRAP_SPHERE, MDL_WRAP_SITE);
  ASSERT_VALUES(m->wrap_objid, 0, 0, 2, 2, -1, 0, 1, 1);
  ASSERT_VALUES(m->wrap_prm, 2, 0, 1, 0, 2, 0, -1, 0);
}

TEST(only_the_length_range_implies_its_limit) {
  const mdl_model *m = test_model(
      SPATIAL("range='0 2' actuatorfrcrange='-1 1' stiffness='3 4 5' springlength='.5' user='7'"));
  ASSERT_VALUES(m->tendon_limited, 0, 1);
  ASSERT_VALUES(m->tendon_actfrclimited, 0, 0);
  ASSERT_VALUES(m->tendon_stiffness, 0, 3);
  ASSERT_VALUES(m->tendon_stiffnesspoly, 0, 0, 4, 5);
  ASSERT_VALUES(m->tendon_lengthspring, 0, 0, 0.5, 0.5);
  ASSERT_VALUES(m->tendon_user, 0, 7);
}

static const test_mistake mistakes[] = {
    {TENDON("<fixed/>"), "missing", "at least one joint"},
    {PATH(""), "missing", "at least two sites"},
    {PATH(A), "bad-value", "alone in its branch"},
    {PATH(A B PULLEY C), "bad-value", "alone in its branch"},
    {PATH(A B PULLEY), "bad-value", "end of the path"},
    {PATH(A B PULLEY PULLEY A B), "bad-value", "is empty"},
    {PATH(A B "<pulley divisor='-1'/>" A B), "bad-value", "'divisor' cannot be negative"},
    {PATH(A B B), "bad-reference", "'b' twice in a row"},
    {PATH(A "<geom geom='knob'/>"), "bad-value", "a site right after"},
    {PATH(A "<geom geom='box'/>" B), "bad-reference", "has type box"},
    {PATH(A "<geom geom='knob' sidesite='side'/>" B), "unknown-name", "no site named 'side'"},
    {TENDON("<spatial armature='1'>" A "<geom geom='knob'/>" B "</spatial>"), "conflict", "wraps"},
    {SPATIAL("armature='-1'"), "bad-value", "'armature' cannot be negative"},
    {SPATIAL("width='0'"), "bad-value", "'width' must be positive"},
    {SPATIAL("limited='true' range='2 1'"), "bad-value", "goes from 2 to 1"},
    {SPATIAL("springlength='2 1'"), "bad-value", "'springlength' cannot fall"},
    {SPATIAL("actuatorfrclimited='true' actuatorfrcrange='1 2'"), "bad-value", "must include 0"},
};

MISTAKES_TEST(mistakes_are_located, mistakes)
