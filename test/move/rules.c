// The `touches` and `needs` of releases.schema, which name things in the other two schemas.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "move/survey.h"
#include "support/mjcf.h"

static bool names_something(const char *word) {
  char list[128];
  (void)snprintf(list, sizeof list, "%s;", word);
  const mdl_rule alone = {.touches = list};
  bool found = mdl_rule_touches(&alone, "size");
  for (size_t i = 0; i < MDL_MEMBER_COUNT; i++) {
    found = found || mdl_rule_touches(&alone, mdl_member_at(i)->name);
  }
  for (size_t i = 0; i < MDL_ENTITY_COUNT; i++) {
    found = found || mdl_rule_touches(&alone, mdl_entity_table[i].name);
  }
  return found;
}

static bool can_be_met(const char *need) {
  mdl_usage *everything = malloc(sizeof *everything);
  ck_assert_ptr_nonnull(everything);
  memset(everything, UINT8_MAX, sizeof *everything);
  for (size_t id = 0; id < MDL_TAG_COUNT; id++) {
    everything->tags[id].present = true;
  }
  everything->has_urdf = true;
  const bool met = mdl_usage_meets(everything, need);
  free(everything);
  return met;
}

static void check_words(const char *rule, const char *list, bool (*is_known)(const char *word)) {
  while (*list) {
    const size_t length = strcspn(list, " ;");
    char word[64];
    (void)snprintf(word, sizeof word, "%.*s", (int)length, list);
    ck_assert_msg(is_known(word), "rule %s: nothing is named '%s'", rule, word);
    list += length + 1;
  }
}

TEST(every_word_names_something) {
  ck_assert(!names_something("body_weight") && !can_be_met("geom.type=cube"));
  for (const mdl_rule *rule = mdl_rules; rule < mdl_rules + MDL_RULE_COUNT; rule++) {
    check_words(rule->name, rule->touches, names_something);
    check_words(rule->name, rule->needs, can_be_met);
  }
}

static bool separates(const char *xml, mdl_rule_id rule) {
  mdl_usage *usage = calloc(1, sizeof *usage);
  ck_assert_ptr_nonnull(usage);
  mdl_usage_add(usage, test_spec(xml));
  const bool found =
      mdl_rule_separates(usage, rule, mdl_release_parse("3.12"), mdl_release_parse("4.1"));
  free(usage);
  return found;
}

TEST(one_word_of_each_line_of_needs_must_be_met) {
  const mdl_rule_id rule = MDL_RULE_FOURTH_ORDER_ROTATIONS;
#define BALL "<worldbody><body><joint type='ball'/><geom size='1'/></body></worldbody>"
  ck_assert(separates("<mujoco><option integrator='RK4'/>" BALL "</mujoco>", rule));
  ck_assert(!separates("<mujoco><option integrator='RK4'/></mujoco>", rule));
  ck_assert(!separates("<mujoco>" BALL "</mujoco>", rule));
}

TEST(a_rule_of_urdf_does_not_explain_mjcf) {
  const mdl_rule_id rule = MDL_RULE_URDF_CONTINUOUS_IS_ENDLESS;
  ck_assert(separates("<robot name='r'><link name='a'/></robot>", rule));
  ck_assert(!separates("<mujoco>" BALL "</mujoco>", rule));
}
