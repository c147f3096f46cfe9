// Long lists of numbers, which are read in stretches.
#include "read/lists.h"

#include <stdio.h>

#include "support/env.h"

enum { COUNT = 60000 };

// The numbers from 0, with gaps of several kinds and lengths.
static char *counting_text(test_env *env) {
  static const char *const gaps[] = {" ", "\n    ", "\t", " \r\n"};
  char *text = mdl_arena_array(&env->arena, COUNT, 16);
  char *at = text;
  for (int i = 0; i < COUNT; i++) {
    at += snprintf(at, 16, "%d%s", i, gaps[i % 4]);
  }
  return text;
}

TEST(every_number_of_a_long_list_lands_in_its_place) {
  for (uint64_t threads = 1; threads <= 3; threads += 2) {
    test_env *env = test_env_new(NULL);
    env->options.threads = threads;
    void *values = NULL;
    const mdl_list_outcome list = mdl_list_parse_new(
        &env->context, &env->arena, mdl_span_of(counting_text(env)), MDL_TYPE_FLOAT, &values);
    ck_assert(list.end == MDL_LIST_COMPLETE && !list.has_nan);
    ck_assert_uint_eq(list.count, COUNT);
    size_t misplaced = 0;
    for (size_t i = 0; i < COUNT; i++) {
      misplaced += ((const float *)values)[i] != (float)i;
    }
    ck_assert_uint_eq(misplaced, 0);
    test_env_free(env);
  }
}

TEST(the_first_mistake_of_a_long_list_counts) {
  test_env *env = test_env_new(NULL);
  char *text = counting_text(env);
  char *nan = strstr(text, "100");
  nan[0] = nan[2] = 'n';
  nan[1] = 'a';
  void *values = NULL;
  mdl_list_outcome list =
      mdl_list_parse_new(&env->context, &env->arena, mdl_span_of(text), MDL_TYPE_REAL, &values);
  ck_assert(list.end == MDL_LIST_COMPLETE && list.has_nan);

  char *first = strstr(text, "30000");
  first[2] = 'x';
  *strstr(text, "59000") = '?';
  list = mdl_list_parse_new(&env->context, &env->arena, mdl_span_of(text), MDL_TYPE_REAL, &values);
  ck_assert(list.end == MDL_LIST_NOT_A_NUMBER && list.stop == first);
  ck_assert_uint_eq(list.count, 30000);
  test_env_free(env);
}

TEST(one_item_may_be_longer_than_a_stretch) {
  enum { LENGTH = 400000 };
  test_env *env = test_env_new(NULL);
  char *text = mdl_arena_array(&env->arena, LENGTH + 1, 1);
  memset(text, '0', LENGTH);
  text[LENGTH - 3] = '7';
  text[LENGTH - 2] = ' ';
  void *values = NULL;
  const mdl_list_outcome list =
      mdl_list_parse_new(&env->context, &env->arena, mdl_span_of(text), MDL_TYPE_INT, &values);
  ck_assert(list.end == MDL_LIST_COMPLETE && list.count == 2);
  ck_assert(((const int32_t *)values)[0] == 7 && ((const int32_t *)values)[1] == 0);
  test_env_free(env);
}
