// The table of names and spelling suggestions.
#include "base/names.h"

#include "base/spelling.h"
#include "support/env.h"

TEST(every_name_keeps_its_first_value) {
  enum { COUNT = 2000 };
  static int values[COUNT];
  test_env *env = test_env_new(NULL);
  mdl_names names = {0};
  ck_assert_ptr_null(mdl_names_find(&names, "link0"));
  for (int i = 0; i < COUNT; i++) {
    const char *name = mdl_arena_format(&env->arena, "link%d", i);
    ck_assert_ptr_eq(mdl_names_add(&names, &env->arena, name, &values[i]), &values[i]);
  }
  ck_assert_ptr_eq(mdl_names_add(&names, &env->arena, "link7", env), &values[7]);
  ck_assert_uint_eq(names.count, COUNT);
  for (int i = 0; i < COUNT; i++) {
    ck_assert_ptr_eq(mdl_names_find(&names, mdl_arena_format(&env->arena, "link%d", i)),
                     &values[i]);
  }
  ck_assert_ptr_null(mdl_names_find(&names, ""));
  ck_assert_pstr_eq(mdl_names_nearest(&names, "lnik1234"), "link1234");
  test_env_free(env);
}

TEST(removing_a_name_keeps_the_others) {
  enum { COUNT = 3000 };
  test_env *env = test_env_new(NULL);
  mdl_names names = {0};
  mdl_names_remove(&names, "link0");
  for (int i = 0; i < COUNT; i++) {
    mdl_names_add(&names, &env->arena, mdl_arena_format(&env->arena, "link%d", i), env);
  }
  for (int i = 0; i < 2 * COUNT; i += 3) {
    mdl_names_remove(&names, mdl_arena_format(&env->arena, "link%d", i));
  }
  ck_assert_uint_eq(names.count, COUNT - COUNT / 3);
  for (int i = 0; i < COUNT; i++) {
    ck_assert_ptr_eq(mdl_names_find(&names, mdl_arena_format(&env->arena, "link%d", i)),
                     i % 3 ? env : NULL);
  }
  test_env_free(env);
}

TEST(numbered_names_spread_over_the_table) {
  enum { COUNT = 20000 };
  test_env *env = test_env_new(NULL);
  mdl_names names = {0};
  ck_assert(mdl_names_reserve(&names, &env->arena, COUNT));
  const mdl_name_slot *reserved = names.slots;
  for (int i = 0; i < COUNT; i++) {
    mdl_names_add(&names, &env->arena, mdl_arena_format(&env->arena, "c_%05d_joint", i), env);
  }
  ck_assert_ptr_eq(names.slots, reserved);
  size_t extra_probes = 0;
  for (size_t i = 0; i < names.capacity; i++) {
    extra_probes += names.slots[i].name ? (i - names.slots[i].hash) & (names.capacity - 1) : 0;
  }
  // A random hash gives 0.78 for each name at this load.
  ck_assert_uint_lt(extra_probes, COUNT);
  ck_assert(!mdl_names_reserve(&names, &env->arena, SIZE_MAX));
  test_env_free(env);
}

static const struct {
  const char *word;
  const char *candidates[2];
  const char *best;
} spellings[] = {
    {"stel", {"wood", "steel"}, "steel"},
    {"szie", {"size", "site"}, "size"},
    {"STEEL", {"STEEP", "steel"}, "steel"},
    {"fricton", {"fraction", "friction"}, "friction"},
    {"dampnig_raito", {"damping_ratio", "damping"}, "damping_ratio"},
    {"leg3", {"leg2", "leg1"}, "leg1"},
    {"size", {"type", "size"}, NULL},
    {"a", {"b", ""}, NULL},
    {"torso", {"thigh", "floor"}, NULL},
};

LOOP_TEST(the_nearest_spelling_wins_in_either_order, 2 * MDL_COUNT_OF(spellings)) {
  mdl_spelling spelling = {.word = spellings[_i / 2].word};
  mdl_spelling_offer(&spelling, spellings[_i / 2].candidates[_i % 2]);
  mdl_spelling_offer(&spelling, spellings[_i / 2].candidates[1 - _i % 2]);
  ck_assert_pstr_eq(spelling.best, spellings[_i / 2].best);
}

TEST(long_names_are_compared_where_they_differ) {
  test_env *env = test_env_new(NULL);
  mdl_spelling spelling = {.word = mdl_arena_format(&env->arena, "%0500dab%0500d", 0, 0)};
  const char *swapped = mdl_arena_format(&env->arena, "%0500dba%0500d", 0, 0);
  mdl_spelling_offer(&spelling, mdl_arena_format(&env->arena, "%1002d", 1));
  ck_assert_ptr_null(spelling.best);
  mdl_spelling_offer(&spelling, swapped);
  ck_assert_ptr_eq(spelling.best, swapped);
  test_env_free(env);
}
