// The generator on small MJCF schemas.
#include <stdio.h>

#include "gen/run.h"
#include "support/command.h"
#include "support/test.h"

// Five lines.
#define START                                     \
  "keywords object OBJ\n  (unknown) ball\n"       \
  "keywords shade SHADE\n  dark 2d cos(s)/WAVE\n" \
  "element ball record ball kind ball \"A ball.\"\n"

static const char good[] = START
    "  name: name \"Its name.\"\n"
    "  size: real 1..3 = 1 0.5 \"Its size.\"\n"
    "  mass: real optional \"Its mass.\"\n"
    "  shade: shade = 2d as tone \"Its \\\"look\\\".\"\n"
    "  others: ref ball * \"Its friends.\"\n"
    "  apart size mass+shade\n"
    "  override name size\n"
    "  child heavy many\n"
    "element heavy record ball reader heavy \"A heavy one.\"\n"
    "  set tone dark\n"
    "  pick ball size\n"
    "  tons: int shorthand required \"Its tons.\"\n"
    "  load: real = 2.5 optional shorthand \"Its load.\"\n";

static const char *generate(const char *kind) {
  const test_generated run = test_generate(kind, good);
  ck_assert_msg(run.output, "%s", run.errors);
  return run.output;
}

TEST(emits_enumerations_and_handlers) {
  const char *output = generate("mjcf-enums");
  ASSERT_CONTAINS(output,
                  "typedef enum mdl_shade {\n  MDL_SHADE_DARK = 0,\n  MDL_SHADE_2D = 1,\n"
                  "  MDL_SHADE_WAVE = 2,\n} mdl_shade;");
  ASSERT_CONTAINS(output, "#define MDL_CUSTOM_READERS(X) \\\n  X(MDL_TAG_HEAVY, heavy)\n");
}

TEST(emits_units_as_powers_and_refuses_a_wrong_number_of_them) {
  const test_generated run =
      test_generate("mjcf-tables", START "  k: real 2 units F/Q2,1/L \"K.\"\n");
  ASSERT_CONTAINS(run.output, "{{2, 1, -3, 1, 0}, {-1, 0, 0, 0, 0}, }");
  ASSERT_CONTAINS(test_generate("mjcf-tables", START "  k: real 3 units L,L \"K.\"\n").errors,
                  "expected one unit");
}

TEST(emits_one_struct_for_the_tags_of_a_record) {
  const char *output = generate("mjcf-records");
  ASSERT_CONTAINS(output,
                  "struct mdl_ball {\n  mdl_element base;\n  double size[3];  // Its size.\n"
                  "  const double *mass;  // Its mass.\n  mdl_shade tone;  // Its \"look\".\n"
                  "  mdl_texts others;  // Its friends.\n};");
  ASSERT_CONTAINS(output, "typedef struct mdl_ball_shorthand {\n  int32_t tons;");
}

TEST(emits_rows_with_offsets_defaults_and_rules) {
  const char *output = generate("mjcf-tables");
  ASSERT_CONTAINS(output, ".offset = offsetof(mdl_ball, size),\n  .min_count = 1, .max_count = 3");
  ASSERT_CONTAINS(output, ".size = {1, 0.5},\n  .tone = MDL_SHADE_2D}");
  ASSERT_CONTAINS(output, "{MDL_CONSTRAINT_APART, 2, (const uint64_t[]){0x2U, 0xcU, }, false}");
  ASSERT_CONTAINS(output, "{MDL_CONSTRAINT_APART, 2, (const uint64_t[]){0x1U, 0x2U, }, true}");
  ASSERT_CONTAINS(output, ".usual = (const double[1]){2.5}");
  ASSERT_CONTAINS(output, "{rows + 1, rows + 5, rows + 6}, 3, .required = 0x2U");
  ASSERT_CONTAINS(output, "{offsetof(mdl_ball, tone), MDL_SHADE_DARK}");
}

static const char borrowing[] = START
    "  name: name \"Its name.\"\n"
    "  lit: bool = true \"Whether it shines.\"\n"
    "  motto: text = roll \"What it says.\"\n"
    "  skin: file texturedir \"Its picture.\"\n"
    "  serial: int local \"Its number.\"\n"
    "  apart lit motto\n"
    "  apart skin serial\n"
    "element twin tag double record ball lax writer twice \"The same again.\"\n"
    "  use ball\n"
    "element usual record ball defaults ball \"What a class sets.\"\n"
    "  inherit ball\n"
    "element bag record bag \"A bag.\"\n"
    "  part ball once\n"
    "  part twin many as spare\n"
    "  holds \"void *strap\"\n";

static const char *generate_borrowing(const char *kind) {
  const test_generated run = test_generate(kind, borrowing);
  ck_assert_msg(run.output, "%s", run.errors);
  return run.output;
}

TEST(elements_borrow_rows_and_rules) {
  const char *output = generate_borrowing("mjcf-tables");
  ASSERT_CONTAINS(output, ".name = \"double\"");
  ASSERT_CONTAINS(output,
                  ".macro = 0, .lax = 1, .kind = 0, .defaults_for = 0,\n  .attrs = (const mdl_attr "
                  "*const[]){rows + 0, rows + 1, rows + 2, rows + 3, rows + 4}");
  // A class takes neither the name nor what is local, nor a rule that speaks of them.
  ASSERT_CONTAINS(output,
                  ".defaults_for = MDL_OBJ_BALL,\n  .attrs = (const mdl_attr *const[]){rows + 1, "
                  "rows + 2, rows + 3}");
  ASSERT_CONTAINS(
      output,
      ".rule_count = 1, .rules = (const mdl_constraint[]){\n    {MDL_CONSTRAINT_APART, 2, (const "
      "uint64_t[]){0x1U, 0x2U, }, false}");
}

TEST(emits_flags_texts_and_folders) {
  const char *output = generate_borrowing("mjcf-tables");
  ASSERT_CONTAINS(output, ".lit = true,\n  .motto = \"roll\"}");
  ASSERT_CONTAINS(output, ".folder = MDL_FOLDER_TEXTUREDIR");
}

TEST(parts_and_extras_become_members) {
  const char *records = generate_borrowing("mjcf-records");
  ASSERT_CONTAINS(records, "  mdl_ball *ball;\n  mdl_ball *spare;\n  void *strap;\n");
  const char *tables = generate_borrowing("mjcf-tables");
  ASSERT_CONTAINS(tables, ".slot = offsetof(mdl_bag, spare)");
}

static const struct {
  const char *lines;
  int line;
  const char *message;
} mistakes[] = {
    {"thing x\n", 6, "unknown declaration 'thing'"},
    {"  holds \"int a\"\n  holds \"int b\"\n", 7, "only one 'holds'"},
    {"keywords shade X\n  a\n", 6, "'shade' is defined twice"},
    {"keywords k K\n  a a\n", 7, "keyword 'a' is repeated"},
    {"keywords k K\n  a-b\n", 7, "needs a C name"},
    {"keywords k K\n", 6, "'k' has no keywords"},
    {"keywords k subset shade\n  pale\n", 7, "'pale' is not a keyword of 'shade'"},
    {"element ball \"Again.\"\n", 6, "'ball' is taken"},
    {"element e record e\n", 6, "a name and a description"},
    {"element e kind cube \"E.\"\n", 6, "'cube' is not a keyword of 'object'"},
    {"element e \"E.\"\n  a: int \"A.\"\n", 6, "'e' needs a record"},
    {"  a: complex \"A.\"\n", 6, "unknown type 'complex'"},
    {"  a: int\n", 6, "quoted description"},
    {"  a: int 3..1 \"A.\"\n", 6, "bad count '3..1'"},
    {"  a: bool 2 \"A.\"\n", 6, "no count can follow"},
    {"  a: int = 1.5 \"A.\"\n", 6, "bad default '1.5'"},
    {"  a: int 2 = 1 2 3 \"A.\"\n", 6, "unexpected word '3'"},
    {"  a: shade = pale \"A.\"\n", 6, "bad default 'pale'"},
    {"  a: int = 1 optional \"A.\"\n", 6, "without a default"},
    {"  a: file here \"A.\"\n", 6, "unknown folder 'here'"},
    {"  a: ref @b \"A.\"\n", 6, "'ball' has no attribute 'b'"},
    {"  a: int \"A.\"\n  a: int \"A.\"\n", 7, "attribute 'a' is repeated"},
    {"  a: int shorthand \"A.\"\n", 5, "shorthand 'a' but no reader"},
    {"  a: int \"A.\"\n  apart a b\n", 7, "'ball' has no attribute 'b'"},
    {"  a: int \"A.\"\n  set a x\n", 7, "bad value 'x'"},
    {"  set a 1\n", 6, "'a' is no keyword or integer member"},
    {"  use later\ngroup later\n", 6, "no earlier group or element is named 'later'"},
    {"  child cube many\n", 6, "no element named 'cube'"},
    {"  child ball often\n", 6, "'once' or 'many'"},
    {"  child ball many\n  child ball once\n", 7, "two children tagged 'ball'"},
    {"  frobnicate\n", 6, "unknown statement 'frobnicate'"},
    {"  a: int \"A.\"\nelement e record ball \"E.\"\n  a: real \"A.\"\n", 8,
     "'a' has another type or default on line 6"},
    {"keywords k\n  a\n", 6, "expected 'NAME PREFIX'"},
    {"keywords k subset hue\n  a\n", 6, "no keywords named 'hue'"},
    {"bits k K\n  a b c d e f g h i j k l m n o p q r s t u v w x y z a1 b1 c1 d1 e1 f1 g1\n", 7,
     "'k' has too many keywords"},
    {"element e tag \"E.\"\n", 6, "a value must follow 'tag'"},
    {"element e color red \"E.\"\n", 6, "unexpected word 'color'"},
    {"  a: bool = yes \"A.\"\n", 6, "bad default 'yes'"},
    {"  a: real = 1x \"A.\"\n", 6, "bad default '1x'"},
    {"  a: int min low \"A.\"\n", 6, "an integer must follow"},
    {"  use\n", 6, "'use' needs more words"},
    {"  a: int \"A.\"\n  set a 1 a\n", 7, "pairs of member and value"},
    {"element e record ball \"E.\"\n  pick ball a\n", 7, "'ball' has no attribute 'a'"},
    {"  holds \"int a\"\nelement e record ball \"E.\"\n  holds \"int b\"\n", 7,
     "already has the parts of 'ball'"},
    {"obsolete ball\n", 6, "and entries below them"},
};

LOOP_TEST(reports_a_mistake_with_its_line, sizeof mistakes / sizeof mistakes[0]) {
  char schema[512];
  char place[64];
  (void)snprintf(schema, sizeof schema, START "%s", mistakes[_i].lines);
  (void)snprintf(place, sizeof place, "test.schema:%d: error: ", mistakes[_i].line);
  const test_generated run = test_generate("mjcf-tables", schema);
  ck_assert_ptr_null(run.output);
  ASSERT_CONTAINS(run.errors, place);
  ASSERT_CONTAINS(run.errors, mistakes[_i].message);
}

#define OBSOLETE(entry) START "  size: real \"Its size.\"\nobsolete ball\n  " entry "\n"

TEST(emits_what_is_obsolete) {
  const test_generated run = test_generate("mjcf-tables", OBSOLETE("girth 2.2.0 rename size"));
  ck_assert_msg(run.output, "%s", run.errors);
  ASSERT_CONTAINS(run.output,
                  "{MDL_OBSOLETE_ATTRIBUTE, MDL_MIGRATE_RENAME, \"girth\", \"2.2.0\", \"size\", "
                  "NULL, {0, 2002000}}");
}

static const char *const bad_obsolete[][2] = {
    {OBSOLETE("size 2.2.0 drop \"delete it\""), "still has 'size'"},
    {OBSOLETE("girth=1 2.2.0 manual \"write 2\""), "has no 'girth'"},
    {OBSOLETE("<skin> 2.2.0 rename hide"), "has no 'hide'"},
    {OBSOLETE("girth 2.2.0 drop"), "expected a subject"},
    {START "obsolete cube\n  a 1 drop \"b\"\n", "'cube' is no element"},
};

LOOP_TEST(refuses_obsolete_entries_that_do_not_fit, sizeof bad_obsolete / sizeof bad_obsolete[0]) {
  ASSERT_CONTAINS(test_generate("mjcf-tables", bad_obsolete[_i][0]).errors, bad_obsolete[_i][1]);
}
