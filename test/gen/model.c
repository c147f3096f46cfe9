// The generator, on small schemas of a model.
#include <stdio.h>
#include <string.h>

#include "base/arena.h"
#include "gen/run.h"
#include "support/test.h"

// What a test adds starts at line 16.
static const char valid[] =
    "# a comment\n"
    "header\n"
    "  magic 7\n"
    "  counted until=3.5  # another\n"
    "sizes\n"
    "  nbody nvert nuser\n"
    "entities\n"
    "  body name_adr 1\n"
    "settings\n"
    "  group opt as=option\n"
    "    double gravity 3\n"
    "\n"
    "arrays nbody\n"
    "  int32 name_adr\n"
    "  int32 body_vertnum\r\n";

static test_generated generate(const char *kind, const char *addition) {
  char schema[1000];
  (void)snprintf(schema, sizeof schema, "%s%s", valid, addition);
  return test_generate(kind, schema);
}

#define ASSERT_HAS(text, part) ck_assert_msg((text) && strstr(text, part), "no '%s'", part)

TEST(emits_the_struct) {
  const char *output = generate("model-struct", "  float body_user nuser*2").output;
  ASSERT_HAS(output, "MDL_MJB_MAGIC = 7,");
  ASSERT_HAS(output, "int64_t nvert;");
  ASSERT_HAS(output, "  struct {\n    double gravity[3];\n  } opt;");
  ASSERT_HAS(output, "float *body_user;  // nbody x nuser x 2");
}

TEST(emits_the_tables) {
  const char *output = generate("model-tables",
                                "  int32 body_vertadr owns=nvert count=body_vertnum\n"
                                "arrays nvert\n"
                                "  int32 vert_next below=body_vertnum derived\n")
                           .output;
  ASSERT_HAS(output, ".name = \"opt.gravity\", .label = \"option.gravity\"");
  ASSERT_HAS(output, ".label = \"next\", .role = MDL_MEMBER_DERIVED");
  ASSERT_HAS(output, ".owner = MDL_ARRAY_BODY_VERTADR");
  ASSERT_HAS(output, ".factors = {MDL_ARRAY_BODY_VERTNUM}");
  ASSERT_HAS(output, ".name = \"body\", .count = MDL_SIZE_NBODY");
}

TEST(padding_has_a_place_among_the_settings) {
  const char *output =
      generate("model-tables", "settings\n  bool flag\n  padding 7 since=4.0\n  double x").output;
  ASSERT_HAS(output,
             "{{4000000, 0}, offsetof(mdl_model, padding_2), 7},\n"
             "  {{0, 0}, offsetof(mdl_model, x), 8}");
}

TEST(a_second_declaration_is_the_form_of_other_releases) {
  const char *output =
      generate("model-tables", "  double x 2 until=4.0\narrays nvert\n  double x 3 since=4.0")
          .output;
  ASSERT_HAS(output, ".next_form = &forms[0]");
  ASSERT_HAS(output, ".id = MDL_ARRAY_X, .rows = MDL_SIZE_NVERT, .columns = 3");
  ASSERT_HAS(output, "{{0, 4000000}, MDL_ARRAY_X},\n  {{4000000, 0}, MDL_ARRAY_X},");
}

TEST(a_move_takes_its_releases_from_the_declared_place) {
  const char *output = generate("model-tables", "  moved until=3.3 name_adr").output;
  ASSERT_HAS(output,
             "{{3003000, 0}, MDL_ARRAY_NAME_ADR},\n  {{0, 0}, MDL_ARRAY_BODY_VERTNUM},\n"
             "  {{0, 3003000}, MDL_ARRAY_NAME_ADR},");
}

TEST(an_array_may_have_had_another_name_and_type) {
  const char *output = generate("model-tables", "    was bool body_hasvert until=3.3").output;
  ASSERT_HAS(output, "{\"body_hasvert\", MDL_SCALAR_BOOL, 1, {0, 3003000}}");
}

TEST(clauses_name_an_array_and_its_keywords) {
  const char *output = generate("model-tables", "  int32 body_cone words=cone as=shape").output;
  ASSERT_HAS(output, "extern const struct mdl_keywords mdl_cone_keywords;");
  ASSERT_HAS(output, ".name = \"body_cone\", .label = \"shape\"");
  ASSERT_HAS(output, ".keywords = &mdl_cone_keywords");
}

static const struct {
  const char *addition;
  const char *error;
} mistakes[] = {
    {"   int32 x", "16: error: indentation must be in steps of two spaces"},
    {"\tint32 x", "16: error: indentation must be in steps of two spaces"},
    {"      int32 x", "16: error: the line is indented too deeply"},
    {"  int32 \"x \\\"", "16: error: quoted text is not closed"},
    {"  \"a \\\"#\\\" b\" x", "16: error: no type named 'a \"#\" b'"},
    {"    int32 x", "16: error: nothing can be nested here"},
    {"  int32", "16: error: expected a name after the type"},
    {"  int32 nvert", "16: error: 'nvert' is declared twice"},
    {"  int32 x 0", "16: error: '0' is not a number of columns"},
    {"  int32 x 2 shiny", "16: error: unknown clause 'shiny'"},
    {"  int32 x to=nleg", "16: error: no size named 'nleg'"},
    {"  double x to=nbody", "16: error: 'x' is not an array of integers"},
    {"  int32 x to=nbody varies", "16: error: 'x' has two meanings"},
    {"  int32 x range=3..1", "16: error: '3..1' is not a range like 0..3"},
    {"  float x words=cone", "16: error: 'words' needs integers and a set of keywords"},
    {"  int32 x count=1", "16: error: 'count' must follow 'to' or 'owns'"},
    {"  int32 x to=nvert count=y", "16: error: no array named 'y'"},
    {"  int32 x 2 to=nvert count=name_adr", "16: error: 'name_adr' and 'x' differ in shape"},
    {"  int32 x below=name_adr", "16: error: the rows of 'name_adr' do not own those of 'x'"},
    {"  int32 x owns=nbody", "16: error: the rows of 'nbody' own themselves"},
    {"  int32 x owns=nvert\n  int32 y owns=nvert",
     "17: error: 'x' already owns the rows of 'nvert'"},
    {"  int32 x until=4.0\n  int32 x since=3.9", "17: error: 'x' is declared twice"},
    {"  int32 x until=4.0\n  int64 x since=4.0",
     "17: error: a second 'x' must keep its type, and own no rows"},
    {"  int32 x else=many", "16: error: 'else' takes a whole number or 'row'"},
    {"    was bool x", "16: error: expected 'was TYPE NAME until=RELEASE'"},
    {"  moved name_adr", "16: error: expected 'moved until=RELEASE' and names"},
    {"  moved until=3.3 nvert", "16: error: nothing named 'nvert' can stand here"},
    {"entities\n  geom name_adr",
     "17: error: expected an entity, its array of names and its type number"},
    {"arrays", "16: error: expected 'header', 'sizes', 'entities', 'settings' or 'arrays SIZE'"},
    {"  real x\n  int32 y to=z",
     "16: error: no type named 'real'\ntest.schema:17: error: no size named 'z'"},
    {"header\n  colour 3", "17: error: expected 'magic' and a number, or 'counted' and releases"},
    {"sizes\n  n-legs", "17: error: 'n-legs' cannot be a name"},
    {"settings\n  real x", "17: error: no type named 'real'"},
    {"settings\n  padding 0", "17: error: expected a number of bytes"},
    {"settings\n  group", "17: error: expected the name of the group"},
    {"  float y\n  int32 x to=nvert count=y", "17: error: 'y' is not an array of int32"},
};

LOOP_TEST(reports_each_mistake_with_its_line, MDL_COUNT_OF(mistakes)) {
  char expected[200];
  (void)snprintf(expected, sizeof expected, "test.schema:%s\n", mistakes[_i].error);
  const char *errors = generate("model-tables", mistakes[_i].addition).errors;
  ck_assert_str_eq(errors, expected);
}

TEST(a_failed_run_removes_the_older_output) {
  ck_assert_ptr_nonnull(generate("model-struct", "").output);
  const test_generated second = test_generate("model-struct", "");
  ck_assert_ptr_null(second.output);
  ASSERT_HAS(second.errors, "test.schema: error: a model needs");
}

TEST(an_unknown_kind_lists_the_kinds) {
  const char *errors = generate("poem", "").errors;
  ASSERT_HAS(errors, " model-struct");
}
