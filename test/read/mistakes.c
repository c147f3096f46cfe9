// What the reader says about wrong MJCF.
#include "support/mjcf.h"

#define SECTION(text) "<mujoco>" text "</mujoco>"
#define TEN "1234567890"

static const struct {
  const char *xml;
  const char *code;
  const char *text;
} mistakes[] = {
    {"<html/>", "not-a-model", "its root is <html>"},
    {"<mujocoinclude><geom/></mujocoinclude>", "not-a-model", "fragment for <include>"},
    {WORLD("<goem/>"), "unknown-element", "did you mean <geom>?"},
    {SECTION("<camera/>"), "unknown-element", "it can stand inside <worldbody>"},
    {WORLD("<frame><body><goem/></body></frame>"), "unknown-element", "did you mean <geom>?"},
    {WORLD("<site><geom/></site>"), "unknown-element", "<geom> cannot stand inside <site>"},
    {WORLD("<joint/>"), "unknown-element", "<joint> cannot stand inside <worldbody>"},
    {WORLD("<frame><joint/></frame>"), "bad-tree", "the world cannot have <joint>"},
    {WORLD("<geom sise='1'/>"), "unknown-attribute", "did you mean 'size'?"},
    {WORLD("<body class='a'/>"), "unknown-attribute", "did you mean 'childclass'?"},
    {SECTION("<default><geom name='a'/></default>"), "unknown-attribute", "a class cannot set"},
    {SECTION("<option><flag/><flag/></option>"), "repeated-element", "only one <flag>"},
    {WORLD("<site pos='1 2'/>"), "wrong-count", "'pos' takes 3 values, not 2"},
    {WORLD("<site size='1 2 3 4'/>"), "wrong-count", "takes 1 to 3 values, not 4"},
    {WORLD("<site rgba='1 1 1'/>"), "wrong-count", "takes 4 values"},
    {WORLD("<site group='1.0'/>"), "bad-number", "takes whole numbers"},
    {WORLD("<site group='3000000000'/>"), "bad-number", "too large"},
    {WORLD("<site size='1e'/>"), "bad-number", "'1e' is not one"},
    {WORLD("<site size='1e999'/>"), "bad-number", "too large"},
    {WORLD("<site size='1e-320'/>"), "bad-number", "too close to zero"},
    {WORLD("<site pos='0,5 1 1'/>"), "bad-number", "decimal comma"},
    {WORLD("<site pos='0.5,1,1'/>"), "bad-number", "spaces, not commas"},
    {WORLD("<site pos='1, 1, 1'/>"), "bad-number", "spaces, not commas"},
    {WORLD("<site pos='\u22121 1 1'/>"), "bad-number", "typographic minus"},
    {WORLD("<site pos='1\u00a01 1'/>"), "bad-number", "non-breaking space"},
    {WORLD("<site type='Box'/>"), "bad-keyword", "letter case matters: write 'box'"},
    {WORLD("<site type='spere'/>"), "bad-keyword", "did you mean 'sphere'?"},
    {WORLD("<light active='yes'/>"), "bad-keyword", "expected false or true"},
    {WORLD("<site quat='0 0 0 0'/>"), "bad-value", "must not be all zeros"},
    {WORLD("<camera output='rgb rgb'/>"), "bad-value", "repeats a keyword"},
    {SECTION("<sensor><contact data='force found'/></sensor>"), "bad-value", "before the previous"},
    {SECTION("<default><general input='pos none'/></default>"), "bad-value", "cannot combine"},
    {SECTION("<size memory='1.5G'/>"), "bad-value", "whole number of bytes"},
    {SECTION("<size memory='9E'/>"), "bad-value", "whole number of bytes"},
    {SECTION("<size njmax='-2'/>"), "bad-value", "at least -1"},
    {SECTION("<statistic extent='0'/>"), "bad-value", "must be positive"},
    {SECTION("<option actuatorgroupdisable='31'/>"), "bad-value", "from 0 to 30"},
    {SECTION("<compiler eulerseq='xy'/>"), "bad-value", "three of the letters"},
    {WORLD("<site quat='1 0 0 0' euler='0 0 0'/>"), "conflict", "'quat' and 'euler' exclude"},
    {WORLD("<body><inertial pos='0 0 0' mass=''/></body>"), "missing", "the attribute 'mass'"},
    {SECTION("<sensor><touch site=''/></sensor>"), "missing", "a value for the attribute 'site'"},
    {WORLD("<flexcomp name='' count='2 2 1'/>"), "missing", "a value for the attribute 'name'"},
    {SECTION("<equality><weld body1=''/></equality>"), "missing", "needs 'site1' or 'body1'"},
    {SECTION("<equality><connect body1='world' anchor=''/></equality>"), "missing", "'anchor'"},
    {SECTION("<asset><mesh builtin='sphere' params='0'/></asset>"), "missing", "needs a name"},
    {SECTION("<equality><weld/></equality>"), "missing", "needs 'site1' or 'body1'"},
    {SECTION("<equality><connect body1='world'/></equality>"), "missing", "needs 'anchor'"},
    {SECTION(
         "<asset><material name='m' texture=''><layer role='rgb' texture=''/></material></asset>"),
     "conflict", "not both"},
    {SECTION("<default><default/></default>"), "missing", "needs a 'class' name"},
    {SECTION("<default><default class='a'/><default class='a'/></default>"), "duplicate-name",
     "already a class named 'a'"},
    {SECTION("<default><default class='arm'/></default><worldbody><site class='amr'/></worldbody>"),
     "unknown-name", "did you mean 'arm'?"},
    {WORLD("<body childclass='x'/>"), "unknown-name", "no class named 'x'"},
    {WORLD("<site name='a'/><site name='a'/>"), "duplicate-name", "the first is here"},
    {WORLD("<body name='world'/>"), "duplicate-name", "already a body named 'world'"},
    {WORLD("<frame name='a'/><frame name='a'/>"), "duplicate-name", "already a frame"},
    {WORLD("<site name='s'/><camera target='s'/>"), "unknown-name", "'s' is the name of a site"},
    {SECTION("<actuator><motor name='m' joint='m'/></actuator>"), "unknown-name",
     "'m' is the name of an actuator"},
    {SECTION("<worldbody><body name='b'/></worldbody><equality><weld name='e' body1='b'/>"
             "<weld name='e' body1='b'/></equality>"),
     "duplicate-name", "already an equality named 'e'"},
    {WORLD("<?php ?>"), "xml-syntax", "processing instruction"},
    {WORLD("<composite type='cable' curve='s s s s'/>"), "wrong-count", "1 to 3 values, not 4"},
    // The 60 bytes that are shown would end inside the first accented letter.
    {WORLD("<site type='" TEN TEN TEN TEN TEN "123456789\u00e9\u00e9'/>"), "bad-keyword",
     "0123456789'"},
    {WORLD("<camera output='rgb dept'/>"), "bad-keyword", "did you mean 'depth'?"},
};

LOOP_TEST(each_mistake_gets_one_error, MDL_COUNT_OF(mistakes)) {
  const mdl_diags *diags = test_errors(mistakes[_i].xml);
  ASSERT_DIAG(diags, mistakes[_i].code, mistakes[_i].text, 1);
  ASSERT_DIAG_COUNT(diags, 1);
}

TEST(mistakes_of_every_stage_come_in_one_run) {
  const mdl_diags *diags = test_errors(
      WORLD("\n<geom size='x'/>\n<geom size='1' zaxis='0 0 0'/>\n<geom size='1' material='m'/>"
            "\n<geom size='1' condim='2'/>"));
  ASSERT_DIAG(diags, "bad-number", "'x'", 2);
  ASSERT_DIAG(diags, "bad-value", "no length", 3);
  ASSERT_DIAG(diags, "unknown-name", "'m'", 4);
  ASSERT_DIAG(diags, "bad-value", "condim", 5);
  ASSERT_DIAG_COUNT(diags, 4);
}

TEST(custom_data_may_have_an_empty_name) {
  ck_assert_int_eq(test_model(SECTION("<custom><text name='' data='a'/></custom>"))->ntext, 1);
}

TEST(the_caret_marks_the_bad_number) {
  const mdl_diag *diag = mdl_diags_get(test_errors(WORLD("\n<site pos='1 two 3'/>")), 0);
  ck_assert_uint_eq(diag->place.column, 14);
  ck_assert_uint_eq(diag->place.mark_length, 3);
}

TEST(an_inherited_value_is_traced_to_its_class) {
  const mdl_diags *diags =
      test_errors(SECTION("<default>\n<geom material='gone'/><default class='a'/></default>\n"
                          "<worldbody><geom class='a' size='1'/></worldbody>"));
  ASSERT_DIAG(diags, "unknown-name", "'material' comes from this class", 3);
  ck_assert_uint_eq(mdl_diags_get(diags, 0)->notes->place.line, 2);
}

static const char *const dropped[][3] = {
    {WORLD("<frame><site colour='red'/></frame>"), "dropped", "MuJoCo ignores it here"},
    {WORLD("<frame><site><geom/></site></frame>"), "dropped", "<geom> means nothing inside <site>"},
    {SECTION("<body><geom/></body>"), "dropped", "it can stand inside <worldbody>"},
    {SECTION("<replicate count='2'/>"), "dropped", "<replicate> means nothing inside <mujoco>"},
    {WORLD("<site/>>"), "dropped", "the text inside <worldbody>"},
    {WORLD("<site/>\n  --> \n<site/>"), "dropped", "it starts with '--> '"},
    {WORLD("<site user='nan'/>"), "nan", "not a number"},
    {WORLD(TEN TEN "123\u00e9<site/>"), "dropped", "it starts with '" TEN TEN "123'"},
};

LOOP_TEST(what_mujoco_lets_pass_gets_a_warning, MDL_COUNT_OF(dropped)) {
  ASSERT_DIAG(test_warnings(dropped[_i][0]), dropped[_i][1], dropped[_i][2], 1);
}
