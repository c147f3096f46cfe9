// modelc xacro. The expected values are Python's.
#include <stdio.h>

#include "support/command.h"
#include "support/files.h"
#include "support/test.h"

static test_outcome expand(const char *before, const char *middle, const char *after) {
  char text[4096];
  (void)snprintf(text, sizeof text, "<r xmlns:xacro='x'>%s%s%s</r>", before, middle, after);
  test_scratch_text("a.xacro", text);
  test_scratch_text("parts/b.xacro",
                    "<r><xacro:property name='p' value='7'/>"
                    "<xacro:macro name='m' params='q'>${p + q}</xacro:macro></r>");
  test_scratch_text("c.yaml", "a: &a {x: !degrees 180, on: yes}\nb: {<<: *a, y: [1e3, 0x10, ~]}\n");
  return test_command("SET=here modelc xacro a.xacro given:=3");
}

static const char *const expressions[][2] = {
    {"1 / 2, 7 // -2, -7 % 3, 2 ** -1, -2 ** 2", "(0.5, -4, 2, 0.5, -4)"},
    {"[1e16, 1e15, 1e-5, 0.1 + 0.2, 3.0]",
     "[1e+16, 1000000000000000.0, 1e-05, 0.30000000000000004, 3.0]"},
    {"round(2.5), round(2.675, 2), int('12'), floor(-0.5)", "(2, 2.67, 12, -1)"},
    {"3 > 2 > 1 and 'a' not in 'bcd' and (0 or 'x')", "x"},
    {"[a * b for a, b in zip(range(1, 4), (4, 5, 6)) if a != 2]", "[4, 18]"},
    {"{k: len(k) for k in 'ab c'.split()}", "{'ab': 2, 'c': 1}"},
    {"'añb'[::-1] + '-'.join(map(str, [1, 2])).upper()", "bña1-2"},
    {"'%s_%03d %.2f' % ('j', 7, pi), '{:>4}{n}'.format('a', n=1)", "('j_007 3.14', '   a1')"},
    {"sorted(['bb', 'a', 'cc'], key=lambda s: -len(s))", "['bb', 'cc', 'a']"},
    {"'a.b.c'.rsplit('.', 1), ' x '.strip(), max([], default=0)", "(['a.b', 'c'], 'x', 0)"},
    {"math.degrees(atan2(1, 1)), python.isinstance(1, int)", "(45.0, True)"},
    {"xacro.load_yaml('c.yaml').b", "{'x': 3.141592653589793, True: True, 'y': ['1e3', 16, None]}"},
};

LOOP_TEST(expressions_are_pythons, sizeof expressions / sizeof expressions[0]) {
  const test_outcome run = expand("${", expressions[_i][0], "}");
  char expected[256];
  (void)snprintf(expected, sizeof expected, "<r>%s</r>", expressions[_i][1]);
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, expected);
}

#define PROPERTY(name, rest) "<xacro:property name='" name "' " rest "/>"
#define MACRO(params, body) "<xacro:macro name='m' params=\"" params "\">" body "</xacro:macro>"

static const char *const templates[][2] = {
    {PROPERTY("a", "value='${b}'") PROPERTY("b", "value='2'") PROPERTY("b", "default='5'") "${a*2}",
     "<r>4</r>"},
    {PROPERTY("a", "value='1'") MACRO("a:=^ b:=^|'x y' c:=${1 + 1}", "${a}${b}${c}") "<xacro:m/>",
     "<r>1x y2</r>"},
    {MACRO("", PROPERTY("a", "value='8' scope='parent'")) "<xacro:call macro='m'/>${a}",
     "<r>8</r>"},
    {MACRO("*a **b",
           "<xacro:insert_block name='b'/><xacro:insert_block name='a'/>") "<xacro:m><x/><y><z/></"
                                                                           "y></xacro:m>",
     "<r>\n  <z/>\n  <x/>\n</r>"},
    {"<xacro:include filename='parts/*.xacro' ns='n'/><xacro:n.m q='${n.p}'/>", "<r>14</r>"},
    {"<xacro:include filename='none' optional='true'/>a<xacro:unless value='0'>b</xacro:unless>c",
     "<r>abc</r>"},
    {"<xacro:arg name='given' default='1'/>$(arg given) $(eval (given + 1) * 2) $(env SET) "
     "$(optenv UNSET a b) $${x}",
     "<r>3 8 here a b ${x}</r>"},
    {"<xacro:element xacro:name='e'><xacro:attribute name='k' value='&lt;\"'/></xacro:element>",
     "<e k=\"&lt;&quot;\"/>"},
};

LOOP_TEST(the_elements_of_xacro_work, sizeof templates / sizeof templates[0]) {
  const test_outcome run = expand("", templates[_i][0], "");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, templates[_i][1]);
}

static const char *const mistakes[][2] = {
    {MACRO("", "\n<a b='${c}'/>") "\n<xacro:m/>", "a.xacro:2:7: error: nothing is named 'c'"},
    {MACRO("", "\n<a b='${c}'/>") "\n<xacro:m/>", "a.xacro:3:1: note: in the macro 'm'"},
    {MACRO("a", "") "<xacro:m/>", "needs a value for 'a'"},
    {PROPERTY("a", "value='${a}'") "${a}", "defined through itself"},
    {"${''.__class__}", "no member '__class__'"},
    {"${open('c.yaml')}", "nothing is named 'open'"},
    {"${1 / 0}", "division by zero"},
    {"${9 ** 9 ** 9}", "too large"},
    {"$(find nowhere)", "--package nowhere=DIR"},
    {"<xacro:element xacro:name='a b'/>", "cannot be a name"},
    {"<xacro:include filename='a.xacro'/>", "[limit]"},
    {MACRO("", "<xacro:m/>") "<xacro:m/>", "[limit]"},
    {MACRO(
         "n",
         "<xacro:if value='${n}'><xacro:m n='${n-1}'/><xacro:m n='${n-1}'/></xacro:if>") "<xacro:m "
                                                                                         "n='60'/>",
     "[limit]"},
    {"${'x' * 10**6 * 10**6}", "[limit]"},
    {"${[0 for a in range(9999) for b in range(9999) if a == -1]}", "[limit]"},
};

LOOP_TEST(mistakes_are_located, sizeof mistakes / sizeof mistakes[0]) {
  const test_outcome run = expand("", mistakes[_i][0], "");
  ASSERT_STATUS(run, 2);
  ck_assert_str_eq(run.out, "");
  ASSERT_CONTAINS(run.err, mistakes[_i][1]);
}
