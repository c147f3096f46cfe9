// Row filters, against the formulas of the PNG specification taken a byte at a time.
#include "asset/texture/png_filters.h"

#include <stdlib.h>

#include "base/hash.h"
#include "support/env.h"

enum { NONE, SUB, UP, AVERAGE, PAETH, FILTERS };

static int predict(uint8_t filter, int left, int above, int corner) {
  const int estimate = left + above - corner;
  int nearest = abs(estimate - above) < abs(estimate - left) ? above : left;
  nearest = abs(estimate - corner) < abs(estimate - nearest) ? corner : nearest;
  const int predictions[FILTERS] = {0, left, above, (left + above) / 2, nearest};
  return predictions[filter];
}

// Filter `image`, which has the shape of `lines`, undo that, and compare.
static void assert_undone(test_env *env, mdl_png_lines lines, const uint8_t *image,
                          const uint8_t *filters, size_t channels) {
  const size_t step = lines.channels;
  const size_t stride = lines.width * step;
  const size_t pixels = lines.width * lines.height;
  uint8_t *bytes = mdl_heap_raw(&env->heap, 1 + stride, lines.height);
  uint8_t *got = mdl_heap_raw(&env->heap, pixels, channels);
  for (size_t y = 0, i = 0; y < lines.height; y++) {
    bytes[i + y] = filters[y];
    for (size_t x = 0; x < stride; x++, i++) {
      bytes[i + y + 1] =
          image[i] - predict(filters[y], x >= step ? image[i - step] : 0, y ? image[i - stride] : 0,
                             y && x >= step ? image[i - stride - step] : 0);
    }
  }
  lines.bytes = bytes;
  ck_assert(mdl_png_undo_filters(&env->heap, &lines, channels, got));
  size_t wrong = 0;
  for (size_t i = 0; i < pixels; i++) {
    wrong += memcmp(got + i * channels, image + i * step, channels) != 0;
  }
  ck_assert_uint_eq(wrong, 0);
  mdl_heap_free(&env->heap, got);
  mdl_heap_free(&env->heap, bytes);
}

LOOP_TEST(any_mixture_of_filters_is_undone_at_any_size, 3) {
  enum { MOST = 13, ROUNDS = 8 };
  test_env *env = test_env_new(NULL);
  for (size_t round = 0; round < (size_t)MOST * MOST * ROUNDS; round++) {
    uint8_t image[MOST * MOST * MDL_RGBA];
    uint8_t filters[MOST];
    for (size_t i = 0; i < sizeof image; i++) {
      image[i] = (uint8_t)mdl_hash_word(round << 16, i);
      filters[i % MOST] = image[i] % FILTERS;
    }
    const mdl_png_lines lines = {NULL, 1 + round % MOST, 1 + round / MOST % MOST,
                                 _i ? MDL_RGBA : MDL_RGB};
    assert_undone(env, lines, image, filters, _i == 2 ? MDL_RGBA : MDL_RGB);
  }
  test_env_free(env);
}

// Each square of two by two pixels has four of the cases, one in each channel.
TEST(paeth_is_right_for_every_left_and_above_around_a_corner) {
  enum { LEVELS = 256, WIDTH = 2 * LEVELS / MDL_RGBA, STRIDE = WIDTH * MDL_RGBA };
  test_env *env = test_env_new(NULL);
  uint8_t *image = MDL_NEW(&env->arena, uint8_t, 2 * LEVELS * STRIDE);
  uint8_t filters[2 * LEVELS];
  memset(filters, PAETH, sizeof filters);
  for (int corner = 0; corner < LEVELS; corner += 5) {
    for (size_t left = 0; left < LEVELS; left++) {
      for (size_t above = 0; above < LEVELS; above++) {
        uint8_t *at =
            image + 2 * left * STRIDE + above / MDL_RGBA * 2 * MDL_RGBA + above % MDL_RGBA;
        at[0] = (uint8_t)corner;
        at[MDL_RGBA] = (uint8_t)above;
        at[STRIDE] = (uint8_t)left;
      }
    }
    assert_undone(env, (mdl_png_lines){NULL, WIDTH, sizeof filters, MDL_RGBA}, image, filters,
                  MDL_RGBA);
  }
  test_env_free(env);
}

LOOP_TEST(a_filter_that_does_not_exist_is_refused, 2) {
  test_env *env = test_env_new(NULL);
  uint8_t bytes[2][1 + MDL_RGB] = {{SUB}, {SUB}};
  uint8_t pixels[2 * MDL_RGB];
  bytes[_i][0] = FILTERS;
  const mdl_png_lines lines = {(const uint8_t *)bytes, 1, 2, MDL_RGB};
  ck_assert(!mdl_png_undo_filters(&env->heap, &lines, MDL_RGB, pixels));
  test_env_free(env);
}
