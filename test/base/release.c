// Looking releases up.
#include "base/rules.h"
#include "support/env.h"

TEST(a_release_is_named_in_three_ways) {
  ck_assert_uint_eq(mdl_release_parse("3.3.1"), 3003001);
  ck_assert_uint_eq(mdl_release_parse("3.3"), MDL_RELEASE(3, 3, 7));
  ck_assert_uint_eq(mdl_release_parse("3.12"), MDL_RELEASE(3, 12, 0));
  ck_assert_uint_eq(mdl_release_parse("9.2"), MDL_RELEASE(9, 2, 0));
  ck_assert_uint_eq(mdl_release_parse("latest"), mdl_release_at(mdl_known_release_count - 1));
  const char *const wrong[] = {"", "4", "4.", "4..1", "4.1.0.0", "4.1x", "-4.1", "4.1000", " 4.1"};
  for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++) {
    ck_assert_msg(!mdl_release_parse(wrong[i]), "%s", wrong[i]);
  }
}

TEST(spans_are_shown_by_the_releases_in_them) {
  ck_assert_str_eq(mdl_show_releases((mdl_releases){4000000, 0}).text, "4.0 or later");
  ck_assert_str_eq(mdl_show_releases((mdl_releases){0, 3004000}).text, "3.3.7 or earlier");
  ck_assert_str_eq(mdl_show_releases((mdl_releases){3005000, 3015000}).text, "3.5 to 3.14");
  ck_assert_str_eq(mdl_show_releases((mdl_releases){3005000, 3006000}).text, "3.5.0");
  ck_assert_str_eq(mdl_show_releases((mdl_releases){0, 3000000}).text, "before 3.0");
}

TEST(every_rule_changes_at_a_known_release) {
  for (size_t i = 0; i < MDL_RULE_COUNT; i++) {
    const mdl_releases span = mdl_rules[i].releases;
    ck_assert_msg(!span.since || mdl_release_name(span.since), "%s", mdl_rules[i].name);
    ck_assert_msg(!span.until || mdl_release_name(span.until), "%s", mdl_rules[i].name);
  }
}

TEST(an_unknown_release_has_the_xml_of_the_nearest_older_and_no_binary) {
  test_env *env = test_env_new(NULL);
  ck_assert(mdl_release_check_text(env->diags, MDL_RELEASE(3, 12, 5)));
  ASSERT_DIAG(env->diags, "other-release", "the XML is that of 3.12.0", 0);
  ck_assert(!mdl_release_check_binary(env->diags, MDL_RELEASE(3, 12, 5)));
  ASSERT_DIAG(env->diags, "release", "3.12.0", 0);
  ck_assert(!mdl_release_check_text(env->diags, MDL_RELEASE(2, 3, 7)));
  test_env_free(env);
}
