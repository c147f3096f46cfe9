// PNG files of every kind, whole and damaged.
#include "asset/texture/png.h"

#include <string.h>

#include "asset/media_maker.h"
#include "asset/texture/png_plain.h"
#include "support/allocator.h"

enum { WIDTH = 11, HEIGHT = 9, MOST_BYTES = WIDTH * HEIGHT * MDL_RGBA };

static const struct {
  test_color_type type;
  unsigned depth;
} formats[] = {
    {TEST_PNG_GREY, 1},        {TEST_PNG_GREY, 2},    {TEST_PNG_GREY, 4},
    {TEST_PNG_GREY, 8},        {TEST_PNG_GREY, 16},   {TEST_PNG_RGB, 8},
    {TEST_PNG_RGB, 16},        {TEST_PNG_PALETTE, 1}, {TEST_PNG_PALETTE, 2},
    {TEST_PNG_PALETTE, 4},     {TEST_PNG_PALETTE, 8}, {TEST_PNG_GREY_ALPHA, 8},
    {TEST_PNG_GREY_ALPHA, 16}, {TEST_PNG_RGBA, 8},    {TEST_PNG_RGBA, 16},
};

// All zero in the first column only, unless cut to few bits.
static unsigned scrambled(unsigned x, unsigned y, unsigned channel) {
  return x * (7919 * y + 1009 * channel + 4001);
}

static unsigned expected_byte(const test_png *png, unsigned x, unsigned y, unsigned channel) {
  const unsigned top = (1U << png->depth) - 1;
  const bool colored = png->color_type == TEST_PNG_RGB || png->color_type == TEST_PNG_RGBA;
  const bool is_alpha = channel == MDL_RGB;
  if (is_alpha && png->color_type < TEST_PNG_GREY_ALPHA) {
    return png->keyed && (scrambled(x, y, 0) & top) == 0 ? 0 : UINT8_MAX;
  }
  const unsigned value = scrambled(x, y, colored ? channel : is_alpha) & top;
  if (png->color_type == TEST_PNG_PALETTE) {
    return (uint8_t)(value * (channel + 1));
  }
  return png->depth == 16 ? value >> 8 : value * UINT8_MAX / top;
}

static bool read_png(const mdl_context *context, const mdl_media *file, size_t channels,
                     uint8_t pixels[MOST_BYTES]) {
  mdl_png_header header;
  return mdl_png_measure(context, file, &header) &&
         mdl_png_decode(context, file, &header, channels, pixels);
}

LOOP_TEST(every_format_gives_every_channel_count, 2 * MDL_COUNT_OF(formats)) {
  test_env *env = test_env_new(NULL);
  test_png png = {WIDTH, HEIGHT, formats[_i / 2].type, formats[_i / 2].depth, .sample = scrambled};
  png.interlaced = _i % 2;
  png.filtered = !png.interlaced;
  png.keyed = _i % 2 && png.color_type < TEST_PNG_GREY_ALPHA;
  const mdl_media file = test_make_png(env, png);
  const unsigned counts[] = {MDL_GREY, MDL_RGB, MDL_RGBA};
  for (size_t k = 0; k < MDL_COUNT_OF(counts); k++) {
    const unsigned channels = counts[k];
    uint8_t want[MOST_BYTES] = {0};
    uint8_t got[MOST_BYTES] = {0};
    for (unsigned i = 0; i < WIDTH * HEIGHT * channels; i++) {
      want[i] = expected_byte(&png, i / channels % WIDTH, i / channels / WIDTH, i % channels);
    }
    ASSERT_OK(env->diags, read_png(&env->context, &file, channels, got));
    ck_assert_mem_eq(got, want, sizeof got);
  }
  test_env_free(env);
}

// Called directly, since libpng would cover for a short cut that gave up.
LOOP_TEST(the_short_cut_reads_a_large_filtered_file, 3) {
  enum { SIDE = 301 };
  test_env *env = test_env_new(NULL);
  const test_png png = {
      SIDE, SIDE, _i ? TEST_PNG_RGBA : TEST_PNG_RGB, 8, .filtered = true, .sample = scrambled};
  const unsigned channels = _i == 2 ? MDL_RGBA : MDL_RGB;
  const mdl_media file = test_make_png(env, png);
  mdl_png_header header;
  uint8_t *got = mdl_heap_raw(&env->heap, SIDE * SIDE, channels);
  ck_assert(mdl_png_measure(&env->context, &file, &header));
  ck_assert(mdl_png_decode_plain(&env->heap, &file, &header, channels, got));
  size_t wrong = 0;
  for (unsigned i = 0; i < SIDE * SIDE * channels; i++) {
    wrong += got[i] != expected_byte(&png, i / channels % SIDE, i / channels / SIDE, i % channels);
  }
  ck_assert_uint_eq(wrong, 0);
  mdl_heap_free(&env->heap, got);
  test_env_free(env);
}

// Filtered indices are for libpng, which the test of every format reaches.
LOOP_TEST(the_short_cut_reads_a_palette_without_filters, 2) {
  test_env *env = test_env_new(NULL);
  const test_png png = {WIDTH, HEIGHT, TEST_PNG_PALETTE, 8, .filtered = _i, .sample = scrambled};
  const mdl_media file = test_make_png(env, png);
  mdl_png_header header;
  uint8_t got[WIDTH * HEIGHT * MDL_RGB];
  ck_assert(mdl_png_measure(&env->context, &file, &header));
  ck_assert(mdl_png_decode_plain(&env->heap, &file, &header, MDL_RGB, got) == !png.filtered);
  for (unsigned i = 0; !png.filtered && i < sizeof got; i++) {
    const unsigned pixel = i / MDL_RGB;
    ck_assert_uint_eq(got[i], expected_byte(&png, pixel % WIDTH, pixel / WIDTH, i % MDL_RGB));
  }
  test_env_free(env);
}

static mdl_media make_small(test_env *env) {
  return test_make_png(env, (test_png){3, 2, TEST_PNG_RGB, 8, .srgb = true, .sample = test_ramp});
}

static bool accepts(test_env *env, const mdl_media *file) {
  uint8_t pixels[MOST_BYTES];
  return read_png(&env->context, file, MDL_GREY, pixels);
}

TEST(header_gives_size_and_colour_space) {
  test_env *env = test_env_new(NULL);
  const mdl_media file = make_small(env);
  mdl_png_header header;
  ck_assert(mdl_png_measure(&env->context, &file, &header));
  ck_assert(header.width == 3 && header.height == 2 && header.srgb && header.colored);
  env->options.max_asset_size = 5;
  ck_assert(!mdl_png_measure(&env->context, &file, &header));
  ASSERT_DIAG(env->diags, "limit", "6 pixels", 0);
  test_env_free(env);
}

TEST(every_truncation_is_refused) { test_each_truncation(make_small, accepts); }

TEST(a_changed_pixel_fails_its_checksum) {
  enum { TRAILER_SIZE = 20 };
  test_env *env = test_env_new(NULL);
  mdl_media file = make_small(env);
  uint8_t *bytes = mdl_arena_copy(&env->arena, file.bytes, file.size, 1);
  bytes[file.size - TRAILER_SIZE - 1] ^= 1;
  file.bytes = bytes;
  ck_assert(!accepts(env, &file));
  ASSERT_DIAG(env->diags, "bad-asset", "'image.png' is damaged", 0);
  test_env_free(env);
}

TEST(the_header_must_come_first) {
  enum { FIRST_CHUNK_TYPE = 12 };
  test_env *env = test_env_new(NULL);
  mdl_media file = make_small(env);
  uint8_t *bytes = mdl_arena_copy(&env->arena, file.bytes, file.size, 1);
  bytes[FIRST_CHUNK_TYPE] = 'X';
  file.bytes = bytes;
  ck_assert(!accepts(env, &file));
  ASSERT_DIAG(env->diags, "bad-asset", "does not start with an image header", 0);
  test_env_free(env);
}

TEST(an_impossible_header_is_reported) {
  test_env *env = test_env_new(NULL);
  const mdl_media empty = test_make_png(env, (test_png){1, 0, .depth = 8, .sample = test_ramp});
  const mdl_media odd = test_make_png(env, (test_png){1, 1, .depth = 3, .sample = test_ramp});
  ck_assert(!accepts(env, &empty) && !accepts(env, &odd));
  ASSERT_DIAG(env->diags, "bad-asset", "height is zero", 0);
  ASSERT_DIAG_COUNT(env->diags, 2);
  test_env_free(env);
}

TEST(a_renamed_jpeg_is_recognised) {
  test_env *env = test_env_new(NULL);
  const uint8_t start[16] = {0xff, 0xd8, 0xff, 0xe0};
  ck_assert(!accepts(env, &(mdl_media){.path = "a.png", .bytes = start, .size = sizeof start}));
  ASSERT_DIAG(env->diags, "wrong-format", "JPEG", 0);
  test_env_free(env);
}

static bool attempt(const mdl_options *options, void *file) {
  test_env *env = test_env_new(options);
  const bool ok = accepts(env, file) && env->heap.fault == MDL_HEAP_OK;
  ASSERT_DIAG_COUNT(env->diags, 0);
  test_env_free(env);
  return ok;
}

TEST(refused_memory_is_not_blamed_on_the_file) {
  test_env *env = test_env_new(NULL);
  mdl_media file = make_small(env);
  test_each_allocation(attempt, &file);
  test_env_free(env);
}
