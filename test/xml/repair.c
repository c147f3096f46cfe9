// What only MuJoCo accepts, and what nobody does. The trees are those that MuJoCo's parser builds.
#include "test/xml/parsed.h"

static const struct {
  const char *text;
  const char *tree;
  const char *warning;
  uint32_t line;
  uint32_t column;
} sloppy[] = {
    {"\n <?xml version='1.0'?><a/>", "(a)", "not at the very start", 2, 2},
    {"<?xml version='0.0'?><a/>", "(a)", "no valid version", 1, 1},
    {"<?xml version=\"1\"?><a/>", "(a)", "no valid version", 1, 1},
    {"<?xml version='1.0'encoding='utf-8'?><a/>", "(a)", "not well-formed", 0, 0},
    {"<a>\n<b x='1'y='2'z='3'/></a>", "(a(b x=[1] y=[2] z=[3]))", "no space", 2, 9},
    {"<a><!-- 1 -- 2 --><b/></a>", "(a(b))", "'--'", 1, 11},
    {"<a><!-- 1 ---><b/></a>", "(a(b))", "'--'", 1, 11},
    {"<a x='1&2'/>", "(a x=[1&2])", "'&'", 1, 8},
    {"<a x='&nbsp;&#xZ;&#1114112;'/>", "(a x=[&nbsp;&#xZ;&#1114112;])", "'&'", 1, 7},
    {"<a>R&D</a>", "(a)", "'&'", 1, 5},
    {"<a>]]></a>", "(a)", "']]>'", 1, 4},
    {"<a x='1<2'/>", "(a x=[1<2])", "'<'", 1, 8},
    {"<a x='\a'/>", "(a x=[\a])", "control character", 1, 7},
    {"<a x='&#7;'/>", "(a x=[\a])", "control character", 1, 7},
    {"<a>\f<b\vx='1'/></a>", "(a(b x=[1]))", "control character", 1, 4},
    {"<a x='1&#0;2'/>", "(a x=[1])", "cuts off", 1, 8},
    {"hello\n<a/>", "(a)", "outside the root", 1, 1},
    {"<a/>\n<b><c/></b>", "(a)", "after the root", 2, 1},
    {"<a></a>\n</a> <anything", "(a)", "closes nothing", 2, 1},
    {"<a>< b/></a>", "(a(b))", "malformed", 1, 4},
    {"<a></b/></a>", "(a(b))", "malformed", 1, 4},
    {"<a></a x='1'>", "(a)", "malformed", 1, 4},
    {"<a><! note ><b/></a>", "(a(b))", "not a comment", 1, 4},
    {"<a \u00a0x='1'/>", "(a \u00a0x=[1])", "non-breaking", 1, 4},
    {"<!DOCTYPE a [\n<!ELEMENT a ANY>\n<!ATTLIST a x CDATA '1'>\n]><a/>", "(a)", "DOCTYPE", 1, 13},
};

LOOP_TEST(sloppy_text_loads_with_one_warning, MDL_COUNT_OF(sloppy)) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(outline(env, parse_text(env, sloppy[_i].text).root), sloppy[_i].tree);
  ASSERT_DIAG_COUNT(env->diags, 1);
  ASSERT_DIAG(env->diags, "xml-repaired", sloppy[_i].warning, sloppy[_i].line);
  ck_assert_uint_eq(mdl_diags_get(env->diags, 0)->place.column, sloppy[_i].column);
  test_env_free(env);
}

TEST(locations_refer_to_the_text_as_written) {
  test_env *env = test_env_new(NULL);
  const char text[] = " <?xml version='1.0'?><a x='&'y='<'><b/></a>";
  const mdl_loc loc = parse_text(env, text).root->first_child->loc;
  ck_assert_str_eq(loc.source->text, text);
  ck_assert_str_eq(text + loc.offset, "<b/></a>");
  ASSERT_DIAG_COUNT(env->diags, 4);
  test_env_free(env);
}

static const struct {
  const char *text;
  const char *error;
  uint32_t line;
  uint32_t column;
} broken[] = {
    {"<a>\n<b>\n</a>", "expected </b>, but found </a>", 3, 1},
    {"<a>\n<b>\n</a>", "end its start tag with '/>'", 3, 1},
    {"<a></A>", "<a> is opened here", 1, 4},
    {"</a>", "no start tag", 1, 1},
    {"<a>\n <b>", "ends before <b> is closed", 2, 2},
    {"<a x='1' x='1'/>", "'x' is given twice", 1, 10},
    {"<a x=“1”/>", "typographic", 1, 6},
    {"<a x=\"1” y=\"2\"/>", "typographic", 1, 8},
    {"<a\u00a0x='1'/>", "non-breaking", 1, 3},
    {"<a x='1'\u00a0/>", "non-breaking", 1, 9},
    {"<a x=\u00a0'1'/>", "non-breaking", 1, 6},
    {"<a><b x=\"1/>\n<c y=\"z\"/></a>", "'x' has no closing quote", 1, 9},
    {"<a x='1\"/>", "'x' has no closing quote", 1, 6},
    {"<a x=1/>", "not in quotes", 1, 6},
    {"<a x y='1'/>", "'x' has no '='", 1, 4},
    {"<a x='1', y='2'/>", "cannot stand in a tag", 1, 9},
    {"<a x='1'/ >", "followed at once", 1, 9},
    {"<a><b x='1'\n<c/></a>", "not ended", 1, 4},
    {"<a <!-- c --> x='1'/>", "comment cannot stand inside a tag", 1, 4},
    {"<a>1 < 2</a>", "no element name", 1, 6},
    {"<a>\n<<<<<<< ours\n</a>", "merge conflict", 2, 1},
    {"<a><!-- c -></a>", "comment never ends", 1, 4},
    {"<a><![CDATA[</a>", "CDATA section never ends", 1, 4},
    {"<?xml version='1.0'><a/>", "never ends", 1, 1},
    {"<a x='1'", "ends inside this tag", 1, 1},
    {"<!-- c -->\n<?xml version='1.0'?><a/>", "before everything else", 2, 1},
    {"<a/>\nbye", "text follows the root", 2, 1},
};

LOOP_TEST(broken_text_is_explained, MDL_COUNT_OF(broken)) {
  test_env *env = test_env_new(NULL);
  ck_assert_ptr_null(parse_text(env, broken[_i].text).root);
  ASSERT_DIAG_COUNT(env->diags, 1);
  ASSERT_DIAG(env->diags, "xml-syntax", broken[_i].error, broken[_i].line);
  ck_assert_uint_eq(mdl_diags_get(env->diags, 0)->place.column, broken[_i].column);
  test_env_free(env);
}

TEST(reading_goes_on_after_a_repeated_attribute) {
  test_env *env = test_env_new(NULL);
  parse_text(env, "<a x='' x=''>\n<b y='' y=''/>\n</c>");
  ASSERT_DIAG_COUNT(env->diags, 3);
  test_env_free(env);
}
