// Built-in textures against checksums of MuJoCo 3.12's pixels.
#include "asset/texture/pattern.h"

#include <zlib.h>

#include "asset/texture/random_marks.h"
#include "support/env.h"

static const struct {
  mdl_texture_builtin ground;
  mdl_texture_mark mark;
  size_t width;
  size_t height;  // 0 for a cube
  double first[3];
  double second[3];
  uint32_t crc;
} cases[] = {
    {MDL_BUILTIN_GRADIENT, MDL_MARK_NONE, 128, 0, {0.3, 0.5, 0.7}, {0, 0, 0}, 0x325f9c6d},
    {MDL_BUILTIN_GRADIENT, MDL_MARK_RANDOM, 151, 0, {0.4, 0.6, 0.8}, {0, 0, 0}, 0x23f29fea},
    {MDL_BUILTIN_GRADIENT, MDL_MARK_EDGE, 33, 0, {1, 0.8, 0}, {0, 0.8, 1}, 0xcaa5a8cc},
    {MDL_BUILTIN_GRADIENT, MDL_MARK_NONE, 1, 0, {1, 1, 1}, {0, 0, 0}, 0x671bcf4d},
    {MDL_BUILTIN_GRADIENT, MDL_MARK_CROSS, 101, 64, {1, 0.5, 0}, {0, 0.25, 1}, 0x69b8c15f},
    {MDL_BUILTIN_GRADIENT, MDL_MARK_NONE, 65, 65, {1, 1, 1}, {1, 0, 1}, 0xe583f5d0},
    {MDL_BUILTIN_GRADIENT, MDL_MARK_NONE, 40, 30, {2, -0.5, 0}, {0, 0.5, 1}, 0x42f882b4},
    {MDL_BUILTIN_GRADIENT, MDL_MARK_NONE, 5, 3, {1, 1, 1}, {0, 0, 0}, 0xad90a2fb},
    {MDL_BUILTIN_CHECKER, MDL_MARK_EDGE, 7, 5, {0.1, 0.2, 0.3}, {0.2, 0.3, 0.4}, 0x29293ad9},
    {MDL_BUILTIN_CHECKER, MDL_MARK_CROSS, 9, 0, {1, 0, 0}, {0, 0, 1}, 0xd7e53b10},
    {MDL_BUILTIN_FLAT, MDL_MARK_RANDOM, 50, 20, {0.5, 0.5, 0.5}, {0, 0, 0}, 0x800dc078},
    {MDL_BUILTIN_FLAT, MDL_MARK_NONE, 4, 0, {1, 0, 0}, {0, 1, 0}, 0x54db090b},
};

LOOP_TEST(pixels_equal_the_reference, MDL_COUNT_OF(cases)) {
  test_env *env = test_env_new(NULL);
  mdl_pattern pattern = {.ground = cases[_i].ground,
                         .mark = cases[_i].mark,
                         .mark_color = {1, 0.5, 0.25},
                         .chance = 0.02};
  memcpy(pattern.first, cases[_i].first, sizeof pattern.first);
  memcpy(pattern.second, cases[_i].second, sizeof pattern.second);
  const bool cube = cases[_i].height == 0;
  const size_t width = cases[_i].width;
  const size_t height = cube ? MDL_CUBE_FACES * width : cases[_i].height;
  uint8_t *pixels = mdl_heap_raw(&env->heap, width * height, MDL_RGB);
  ck_assert(mdl_pattern_paint(&env->context, &pattern, cube, width, height, pixels));
  ck_assert_uint_eq(crc32(0, pixels, width * height * MDL_RGB), cases[_i].crc);
  mdl_heap_free(&env->heap, pixels);
  test_env_free(env);
}

// Which of `count` pixels get a mark. One more pixel follows them.
static const uint8_t *marked_pixels(test_env *env, bool narrowly, size_t count, double chance) {
  uint64_t *marks = MDL_NEW(&env->arena, uint64_t, mdl_random_marks_words(count));
  uint8_t *pixels = MDL_NEW(&env->arena, uint8_t, MDL_RGB * (count + 1));
  (narrowly ? mdl_random_marks_choose_narrowly : mdl_random_marks_choose)(marks, count, chance);
  mdl_random_marks_paint(marks, count, (mdl_color){{1, 1, 1}}, pixels);
  return pixels;
}

static const size_t mark_counts[] = {1, 67, 155, 156, 157, 12000};

LOOP_TEST(certain_marks_cover_exactly_the_image, MDL_COUNT_OF(mark_counts)) {
  test_env *env = test_env_new(NULL);
  const size_t size = MDL_RGB * mark_counts[_i];
  const uint8_t *pixels = marked_pixels(env, false, mark_counts[_i], 1);
  ck_assert_ptr_eq(memchr(pixels, 0, size + 1), pixels + size);
  test_env_free(env);
}

// The generator as its authors define it, a word at a time.
static uint64_t plain_draw(uint64_t state[312], size_t n) {
  const uint64_t joined =
      (state[n % 312] & ~UINT64_C(0x7fffffff)) | (state[(n + 1) % 312] & 0x7fffffff);
  uint64_t word = state[(n + 156) % 312] ^ joined >> 1 ^ (joined & 1 ? 0xb5026f5aa96619e9U : 0);
  state[n % 312] = word;
  word ^= word >> 29 & 0x5555555555555555U;
  word ^= word << 17 & 0x71d67fffeda60000U;
  word ^= word << 37 & 0xfff7eee000000000U;
  return word ^ word >> 43;
}

LOOP_TEST(marks_fall_where_a_plain_generator_puts_them, 2) {
  test_env *env = test_env_new(NULL);
  enum { COUNT = 20011 };
  static double fractions[COUNT];
  uint64_t state[312] = {42};
  for (size_t i = 1; i < 312; i++) {
    state[i] = 6364136223846793005U * (state[i - 1] ^ state[i - 1] >> 62) + i;
  }
  for (size_t i = 0; i < COUNT; i++) {
    fractions[i] = (double)plain_draw(state, i) * 0x1p-64;
  }
  // A chance that equals a draw, or just passes it, is decided by the last bits.
  const double chances[] = {1e-4, 0.01, 0.5, 0.999, fractions[155], nextafter(fractions[9000], 1)};
  for (size_t k = 0; k < sizeof chances / sizeof *chances; k++) {
    const uint8_t *pixels = marked_pixels(env, _i, COUNT, chances[k]);
    size_t wrong = 0;
    for (size_t i = 0; i < COUNT; i++) {
      wrong += pixels[MDL_RGB * i] != (fractions[i] < chances[k]);
    }
    ck_assert_uint_eq(wrong, 0);
  }
  test_env_free(env);
}
