// The generator on releases.schema.
#include <string.h>

#include "gen/run.h"
#include "support/test.h"

#define HEAD "releases\n  3.2.7\n  3.12.0 binary default \"some\"\nrules \"Topic\"\n"

TEST(releases_and_rules_become_tables) {
  const char *schema = HEAD "  a_rule since=3.2.7 until=3.12 engine \"It holds.\"\n";
  ck_assert(strstr(test_generate("release-rules", schema).output, "  MDL_RULE_A_RULE,\n"));
  const char *tables = test_generate("release-tables", schema).output;
  ck_assert(strstr(tables, ".number = 3012000, .binary = 1, .name = \"3.12.0\", .lacks = \"some"));
  ck_assert(strstr(tables, "mdl_default_release = 3012000"));
  ck_assert(strstr(tables, ".releases = {3002007, 3012000}, .engine = 1"));
}

TEST(mistakes_are_reported) {
  static const char *const cases[][2] = {
      {HEAD "  a since=3 \"s\"\n", ":5: error: '3' is not a release"},
      {HEAD "  a since=3.5 until=3.5 \"s\"\n", "`until` must be later"},
      {HEAD "  a \"s\"\n", "a rule has a name"},
      {HEAD "  a since=3.5 \"s\"\n  a since=3.6 \"s\"\n", "a rule 'a' already"},
      {HEAD "  a since=3.5 binary \"s\"\n", "unknown clause 'binary'"},
      {HEAD "rule\n", "expected `releases`"},
      {"releases\n  3.5.0 default\n  3.4.0\n", "later than the one above"},
      {"releases\n  3.5.0\n", "must be the default"},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const char *errors = test_generate("release-tables", cases[i][0]).errors;
    ck_assert_msg(strstr(errors, cases[i][1]), "%s", errors);
  }
}
