// Textures from files: flips, cubes, KTX, and each mistake.
#include "asset/texture/texture.h"

#include "asset/media_maker.h"

static mdl_media ramp(test_env *env, unsigned width, unsigned height) {
  return test_make_png(env, (test_png){width, height, TEST_PNG_RGB, 8, .sample = test_ramp});
}

// One channel, so that a pixel is x + 16 y of the file; a blank face is 127.
static mdl_texture_recipe grey_recipe(bool cube) {
  return (mdl_texture_recipe){.cube = cube,
                              .channels = MDL_GREY,
                              .pattern.first = {0.5},
                              .grid_rows = 1,
                              .grid_columns = 1};
}

static void assert_pixels(test_env *env, const mdl_texture_recipe *recipe, size_t width,
                          const uint8_t *want, size_t size) {
  mdl_texture_shape shape;
  ASSERT_OK(env->diags, mdl_texture_measure(&env->context, recipe, &shape));
  ck_assert_uint_eq(shape.width, width);
  ck_assert_uint_eq(mdl_texture_bytes(&shape), size);
  uint8_t *pixels = mdl_heap_raw(&env->heap, size, 1);
  ASSERT_OK(env->diags, mdl_texture_paint(&env->context, recipe, &shape, pixels));
  ck_assert_mem_eq(pixels, want, size);
  mdl_heap_free(&env->heap, pixels);
}

static void assert_refused(test_env *env, const mdl_texture_recipe *recipe, const char *code,
                           const char *text) {
  mdl_texture_shape shape;
  ck_assert(!mdl_texture_measure(&env->context, recipe, &shape));
  ASSERT_DIAG(env->diags, code, text, 0);
}

LOOP_TEST(flips_mirror_columns_and_rows, 4) {
  static const uint8_t want[][6] = {
      {0, 1, 2, 16, 17, 18}, {2, 1, 0, 18, 17, 16}, {16, 17, 18, 0, 1, 2}, {18, 17, 16, 2, 1, 0}};
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = grey_recipe(false);
  recipe.file = ramp(env, 3, 2);
  recipe.mirror_columns = _i & 1;
  recipe.mirror_rows = _i & 2;
  assert_pixels(env, &recipe, 3, want[_i], sizeof want[_i]);
  test_env_free(env);
}

TEST(one_square_image_is_stored_once_for_a_cube) {
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = grey_recipe(true);
  recipe.file = ramp(env, 2, 2);
  assert_pixels(env, &recipe, 2, (const uint8_t[]){0, 1, 16, 17}, 4);
  test_env_free(env);
}

TEST(a_grid_is_cut_into_faces) {
  static const uint8_t want[MDL_CUBE_FACES][4] = {{36, 37, 52, 53}, {32, 33, 48, 49},
                                                  {2, 3, 18, 19},   {127, 127, 127, 127},
                                                  {34, 35, 50, 51}, {127, 127, 127, 127}};
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = grey_recipe(true);
  recipe.file = ramp(env, 6, 4);
  recipe.grid_rows = 2;
  recipe.grid_columns = 3;
  recipe.grid_layout = "RU.LFR";
  assert_pixels(env, &recipe, 2, (const uint8_t *)want, sizeof want);
  test_env_free(env);
}

TEST(faces_without_a_file_take_the_first_colour) {
  static const uint8_t want[MDL_CUBE_FACES][MDL_RGBA] = {{127, 0, 0, 255}, {0, 100, 200, 255},
                                                         {127, 0, 0, 255}, {127, 0, 0, 255},
                                                         {127, 0, 0, 255}, {0, 100, 200, 255}};
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = grey_recipe(true);
  recipe.channels = MDL_RGBA;
  recipe.faces[MDL_CUBE_LEFT] = ramp(env, 1, 1);
  recipe.faces[MDL_CUBE_BACK] = ramp(env, 1, 1);
  assert_pixels(env, &recipe, 1, (const uint8_t *)want, sizeof want);
  test_env_free(env);
}

TEST(a_ktx_file_is_passed_on_as_it_is) {
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = {.channels = MDL_RGB, .file = test_make_ktx(env)};
  assert_pixels(env, &recipe, recipe.file.size, recipe.file.bytes, recipe.file.size);
  recipe.mirror_rows = true;
  assert_refused(env, &recipe, "conflict", "cannot be flipped");
  recipe.cube = true;
  assert_refused(env, &recipe, "conflict", "faces of a cube");
  recipe = (mdl_texture_recipe){.file = ramp(env, 4, 4)};
  recipe.file.type = MDL_MEDIA_KTX;
  assert_refused(env, &recipe, "wrong-format", "KTX header");
  test_env_free(env);
}

TEST(a_pattern_with_four_channels_keeps_three_and_warns) {
  test_env *env = test_env_new(NULL);
  const mdl_texture_recipe recipe = {.channels = MDL_RGBA,
                                     .pattern = {.ground = MDL_BUILTIN_FLAT, .first = {1, 0, 1}},
                                     .width = 2,
                                     .height = 1};
  assert_pixels(env, &recipe, 2, (const uint8_t[]){255, 0, 255, 255, 0, 255, 0, 0}, 8);
  ASSERT_DIAG(env->diags, "surprise", "scrambled", 0);
  test_env_free(env);
}

TEST(a_pattern_needs_a_sensible_size) {
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = {.channels = MDL_GREY, .pattern.ground = MDL_BUILTIN_FLAT};
  assert_refused(env, &recipe, "bad-value", "positive width");
  ASSERT_DIAG(env->diags, "bad-value", "positive height", 0);
  ASSERT_DIAG(env->diags, "bad-value", "do not fit in 1", 0);
  recipe.channels = MDL_RGB;
  recipe.width = recipe.height = 100000;
  assert_refused(env, &recipe, "limit", "10000000000 pixels");
  recipe.cube = true;
  recipe.width = INT32_MAX;
  assert_refused(env, &recipe, "limit", "too large for a model");
  test_env_free(env);
}

TEST(mistakes_in_a_grid) {
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = grey_recipe(true);
  recipe.file = ramp(env, 5, 2);
  assert_refused(env, &recipe, "bad-asset", "not 1 by 1 square faces");
  recipe.grid_columns = 2;
  assert_refused(env, &recipe, "bad-asset", "not 2 by 1 square faces");
  recipe.grid_layout = "Rx";
  assert_refused(env, &recipe, "bad-value", "names no face");
  recipe.grid_rows = 7;
  assert_refused(env, &recipe, "bad-value", "not 7 by 2");
  recipe.channels = 2;
  recipe.file.type = MDL_MEDIA_UNSTATED;
  assert_refused(env, &recipe, "bad-value", "1, 3 or 4 channels");
  ASSERT_DIAG(env->diags, "wrong-format", "neither PNG nor KTX", 0);
  test_env_free(env);
}

TEST(mistakes_in_separate_faces) {
  test_env *env = test_env_new(NULL);
  mdl_texture_recipe recipe = grey_recipe(true);
  assert_refused(env, &recipe, "missing", "no source of pixels");
  recipe.faces[MDL_CUBE_RIGHT] = ramp(env, 2, 2);
  recipe.faces[MDL_CUBE_UP] = ramp(env, 3, 3);
  recipe.faces[MDL_CUBE_DOWN] = ramp(env, 2, 1);
  assert_refused(env, &recipe, "bad-asset", "an earlier face of this cube is 2");
  ASSERT_DIAG(env->diags, "bad-asset", "is square", 0);
  test_env_free(env);
}
