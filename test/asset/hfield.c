// Height fields from each source.
#include "asset/hfield.h"

#include <string.h>

#include "asset/media_maker.h"

enum { MOST_CELLS = 12 };

static void assert_heights(test_env *env, const mdl_hfield_recipe *recipe, size_t rows,
                           size_t columns, const float *want) {
  mdl_hfield_shape shape;
  ASSERT_OK(env->diags, mdl_hfield_measure(&env->context, recipe, &shape));
  ck_assert(shape.rows == rows && shape.columns == columns);
  float heights[MOST_CELLS];
  ASSERT_OK(env->diags, mdl_hfield_fill(&env->context, recipe, &shape, heights));
  ck_assert(memcmp(heights, want, rows * columns * sizeof *want) == 0);
}

static bool accepts_recipe(test_env *env, mdl_hfield_recipe recipe) {
  mdl_hfield_shape shape;
  return mdl_hfield_measure(&env->context, &recipe, &shape);
}

static bool accepts(test_env *env, const mdl_media *file) {
  return accepts_recipe(env, (mdl_hfield_recipe){.file = *file});
}

TEST(inline_rows_are_reversed_and_scaled) {
  test_env *env = test_env_new(NULL);
  const float elevation[] = {-2, 0, 2, 6, 4, 2};
  const mdl_hfield_recipe recipe = {
      .rows = 2, .columns = 3, .elevation = elevation, .elevation_count = 6};
  assert_heights(env, &recipe, 2, 3, (const float[]){1, 0.75F, 0.5F, 0, 0.25F, 0.5F});
  test_env_free(env);
}

TEST(a_level_field_is_zero) {
  test_env *env = test_env_new(NULL);
  const float zeros[2] = {0};
  mdl_hfield_recipe recipe = {.rows = 1, .columns = 2, .elevation = (const float[]){5, 5}};
  assert_heights(env, &recipe, 1, 2, zeros);
  recipe.elevation_count = 2;
  assert_heights(env, &recipe, 1, 2, zeros);
  test_env_free(env);
}

TEST(a_png_gives_its_red_channel_from_the_bottom_up) {
  test_env *env = test_env_new(NULL);
  const mdl_hfield_recipe recipe = {
      .file = test_make_png(env, (test_png){2, 2, TEST_PNG_RGB, 8, .sample = test_ramp})};
  assert_heights(env, &recipe, 2, 2, (const float[]){16.0F / 17, 1, 0, 1.0F / 17});
  test_env_free(env);
}

TEST(a_binary_file_keeps_its_order_and_overrides_the_counts) {
  test_env *env = test_env_new(NULL);
  const mdl_hfield_recipe recipe = {.file = test_make_hfield(env), .rows = 9};
  const float want[] = {0, 0, 0, 0, 0, 1.0F / 6, 2.0F / 6, 0.5F, 0, 2.0F / 6, 4.0F / 6, 1};
  assert_heights(env, &recipe, 3, 4, want);
  test_env_free(env);
}

TEST(every_truncation_is_refused) { test_each_truncation(test_make_hfield, accepts); }

TEST(each_mistake_is_reported) {
  test_env *env = test_env_new(NULL);
  const float elevation[] = {0, INFINITY};
  const mdl_hfield_recipe wrong[] = {
      {.rows = 2},
      {.rows = 100000, .columns = 100000},
      {.rows = 2, .columns = 2, .elevation = elevation, .elevation_count = 2},
      {.rows = 1, .columns = 2, .elevation = elevation, .elevation_count = 2},
      {.file = test_make_ktx(env)},
  };
  for (size_t i = 0; i < MDL_COUNT_OF(wrong); i++) {
    ck_assert(!accepts_recipe(env, wrong[i]));
  }
  ASSERT_DIAG(env->diags, "missing", "positive nrow and ncol", 0);
  ASSERT_DIAG(env->diags, "limit", "10000000000 cells", 0);
  ASSERT_DIAG(env->diags, "wrong-count", "need 4 heights, not 2", 0);
  ASSERT_DIAG(env->diags, "bad-asset", "row 0, column 1", 0);
  ASSERT_DIAG(env->diags, "wrong-format", "cannot hold a height field", 0);
  test_env_free(env);
}
