// Defaults and limits.
#include <stdlib.h>
#include <string.h>

#include "support/env.h"

TEST(zero_selects_the_default) {
  const mdl_options given = {.size = sizeof given, .max_depth = 7};
  const mdl_options options = mdl_options_resolve(&given);
  ck_assert_uint_eq(options.max_depth, 7);
  ck_assert_uint_eq(options.max_file_depth, 64);
  ck_assert_uint_ge(options.threads, 1);
  ck_assert_uint_eq(mdl_options_resolve(NULL).max_depth, 2500);
}

TEST(members_past_the_given_size_are_not_read) {
  const mdl_options older = {
      .size = offsetof(mdl_options, max_depth), .threads = 3, .max_depth = 7};
  const mdl_options options = mdl_options_resolve(&older);
  ck_assert_uint_eq(options.size, sizeof options);
  ck_assert_uint_eq(options.threads, 3);
  ck_assert_uint_eq(options.max_depth, 2500);
}

TEST(limits_hold_when_the_size_was_forgotten) {
  ck_assert_uint_eq(mdl_options_resolve(&(mdl_options){.max_memory = 9}).max_memory, 9);
}

TEST(a_struct_of_release_0_1_without_its_size_is_not_overrun) {
  const size_t size = offsetof(mdl_options, max_expansion) + sizeof(uint64_t);
  mdl_options *older = calloc(1, sizeof *older);
  memset((char *)older + size, 1, sizeof(mdl_options) - size);
  ck_assert_uint_eq(mdl_options_resolve(older).release, MDL_RELEASE(3, 12, 0));
  free(older);
}

TEST(a_refusal_names_the_limit) {
  test_env *env = test_env_new(NULL);
  ck_assert(mdl_within_limit(&env->context, (mdl_loc){0}, 10, "faces", 10, "max_asset_size"));
  ck_assert(!mdl_within_limit(&env->context, (mdl_loc){0}, 11, "faces", 10, "max_asset_size"));
  ASSERT_DIAG_COUNT(env->diags, 1);
  ASSERT_DIAG(env->diags, "limit", "11 faces are more than the limit of 10 (max_asset_size)", 0);
  test_env_free(env);
}
