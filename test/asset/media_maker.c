// Writes the media files of the tests and of models/assets.
#include "asset/media_maker.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/buffer.h"

enum { BYTE_BITS = 8, FILTERS = 5, MAX_STORED = 0xffff, SKN_NAME_SIZE = 40 };

static mdl_media finish(test_env *env, mdl_buffer *out, const char *path) {
  ck_assert(!out->failed);
  const mdl_media file = {.path = path,
                          .type = mdl_media_type_of(path, NULL),
                          .bytes = mdl_arena_copy(&env->arena, out->data, out->size, 1),
                          .size = out->size};
  mdl_buffer_free(out);
  return file;
}

static void put_big_endian(mdl_buffer *out, unsigned long value) {
  const uint8_t bytes[] = {value >> 24, value >> 16, value >> 8, value};
  mdl_buffer_bytes(out, bytes, sizeof bytes);
}

// Moves `data` into a chunk, leaving it empty.
static void put_chunk(mdl_buffer *out, const char *type, mdl_buffer *data) {
  put_big_endian(out, data->size);
  const size_t start = out->size;
  mdl_buffer_string(out, type);
  if (data->size > 0) {
    mdl_buffer_bytes(out, data->data, data->size);
  }
  put_big_endian(out, crc32(0, (const uint8_t *)out->data + start, out->size - start));
  data->size = 0;
}

static unsigned channels_of(test_color_type type) {
  const unsigned channels[] = {[TEST_PNG_GREY] = 1,
                               [TEST_PNG_RGB] = 3,
                               [TEST_PNG_PALETTE] = 1,
                               [TEST_PNG_GREY_ALPHA] = 2,
                               [TEST_PNG_RGBA] = 4};
  return channels[type];
}

static void put_scanline(mdl_buffer *out, const test_png *png, unsigned y, unsigned first,
                         unsigned step) {
  mdl_buffer_char(out, 0);  // no filter
  unsigned held = 0;
  unsigned bits = 0;
  for (unsigned x = first; x < png->width; x += step) {
    for (unsigned channel = 0; channel < channels_of(png->color_type); channel++) {
      held = held << png->depth | (png->sample(x, y, channel) & ((1U << png->depth) - 1));
      for (bits += png->depth; bits >= BYTE_BITS; bits -= BYTE_BITS) {
        mdl_buffer_char(out, (char)(held >> (bits - BYTE_BITS)));
      }
    }
  }
  if (bits > 0) {
    mdl_buffer_char(out, (char)(held << (BYTE_BITS - bits)));
  }
}

static int predict(unsigned filter, int left, int above, int corner) {
  const int estimate = left + above - corner;
  int nearest = abs(estimate - above) < abs(estimate - left) ? above : left;
  nearest = abs(estimate - corner) < abs(estimate - nearest) ? corner : nearest;
  const int predictions[FILTERS] = {0, left, above, (left + above) / 2, nearest};
  return predictions[filter];
}

// Works backwards, so that the neighbours of a byte are still unfiltered.
static void filter_rows(const test_png *png, uint8_t *rows, size_t size) {
  const size_t line = size / png->height;
  const size_t step = (png->depth * channels_of(png->color_type) + BYTE_BITS - 1) / BYTE_BITS;
  for (size_t i = size; i-- > 0;) {
    const unsigned filter = i / line % FILTERS;
    const bool has_left = i % line > step;
    const int guess = predict(filter, has_left ? rows[i - step] : 0, i >= line ? rows[i - line] : 0,
                              has_left && i >= line ? rows[i - line - step] : 0);
    rows[i] = (uint8_t)(i % line == 0 ? (int)filter : rows[i] - guess);
  }
}

// Stored blocks, because compressed bytes would depend on the version of zlib.
static void put_pixels(mdl_buffer *out, const test_png *png) {
  mdl_buffer rows = {.heap = out->heap};
  for (unsigned pass = 0; pass < (png->interlaced ? 7 : 1); pass++) {
    const unsigned x_step = png->interlaced ? 8 >> pass / 2 : 1;
    const unsigned y_step = pass > 0 && pass % 2 == 0 ? 2 * x_step : x_step;
    const unsigned x_first = pass % 2 ? x_step / 2 : 0;
    for (unsigned y = y_step - x_step; y < png->height && x_first < png->width; y += y_step) {
      put_scanline(&rows, png, y, x_first, x_step);
    }
  }
  if (png->filtered && png->height > 0) {
    filter_rows(png, (uint8_t *)rows.data, rows.size);
  }
  mdl_buffer_string(out, "\x78\x01");
  for (size_t done = 0; done < rows.size; done += MAX_STORED) {
    const size_t size = rows.size - done < MAX_STORED ? rows.size - done : MAX_STORED;
    const uint8_t header[] = {done + size == rows.size, size, size >> 8, ~size, ~size >> 8};
    mdl_buffer_bytes(out, header, sizeof header);
    mdl_buffer_bytes(out, rows.data + done, size);
  }
  put_big_endian(out, adler32(1, (const uint8_t *)rows.data, rows.size));
  mdl_buffer_free(&rows);
}

unsigned test_ramp(unsigned x, unsigned y, unsigned channel) { return x + 16 * y + 100 * channel; }

mdl_media test_make_png(test_env *env, test_png png) {
  static const uint8_t zeros[6] = {0};
  const bool palette = png.color_type == TEST_PNG_PALETTE;
  mdl_buffer out = {.heap = &env->heap};
  mdl_buffer data = {.heap = &env->heap};
  mdl_buffer_string(&out, "\x89PNG\r\n\x1a\n");
  put_big_endian(&data, png.width);
  put_big_endian(&data, png.height);
  const uint8_t format[] = {png.depth, png.color_type, 0, 0, png.interlaced};
  mdl_buffer_bytes(&data, format, sizeof format);
  put_chunk(&out, "IHDR", &data);
  if (png.srgb) {
    mdl_buffer_char(&data, 0);
    put_chunk(&out, "sRGB", &data);
  }
  if (palette) {
    for (unsigned i = 0; i < 1U << png.depth; i++) {
      mdl_buffer_bytes(&data, (const uint8_t[]){i, 2 * i, 3 * i}, 3);
    }
    put_chunk(&out, "PLTE", &data);
  }
  if (png.keyed) {
    mdl_buffer_bytes(&data, zeros, palette ? 1 : 2 * channels_of(png.color_type));
    put_chunk(&out, "tRNS", &data);
  }
  put_pixels(&data, &png);
  put_chunk(&out, "IDAT", &data);
  put_chunk(&out, "IEND", &data);
  mdl_buffer_free(&data);
  return finish(env, &out, "image.png");
}

mdl_media test_make_ktx(test_env *env) {
  enum { GL_UNSIGNED_BYTE = 0x1401, GL_RGBA = 0x1908, GL_RGBA8 = 0x8058 };
  const uint32_t format[] = {0x04030201, GL_UNSIGNED_BYTE, 1, GL_RGBA, GL_RGBA8, GL_RGBA};
  const uint32_t counts[] = {1, 1, 0, 0, 1, 1, 0};
  const uint32_t image[] = {4, 0xff0080ff};
  mdl_buffer out = {.heap = &env->heap};
  mdl_buffer_string(&out, "\xabKTX 11\xbb\r\n\x1a\n");
  mdl_buffer_bytes(&out, format, sizeof format);
  mdl_buffer_bytes(&out, counts, sizeof counts);
  mdl_buffer_bytes(&out, image, sizeof image);
  return finish(env, &out, "texel.ktx");
}

mdl_media test_make_hfield(test_env *env) {
  const int32_t counts[] = {3, 4};
  mdl_buffer out = {.heap = &env->heap};
  mdl_buffer_bytes(&out, counts, sizeof counts);
  for (int32_t row = 0; row < counts[0]; row++) {
    for (int32_t column = 0; column < counts[1]; column++) {
      const float height = 1 + (float)(row * column) / 2;
      mdl_buffer_bytes(&out, &height, sizeof height);
    }
  }
  return finish(env, &out, "saddle.bin");
}

static void put_bone(mdl_buffer *out, const char *body, float x, int32_t first, float weight) {
  char name[SKN_NAME_SIZE] = {0};
  memcpy(name, body, strlen(body) + 1);
  const float pose[] = {x, 0, 0, 2, 0, 0, 0};
  const int32_t vertices[] = {4, first, first + 1, first + 2, first + 3};
  const float weights[] = {weight, weight, weight, weight};
  mdl_buffer_bytes(out, name, sizeof name);
  mdl_buffer_bytes(out, pose, sizeof pose);
  mdl_buffer_bytes(out, vertices, sizeof vertices);
  mdl_buffer_bytes(out, weights, sizeof weights);
}

mdl_media test_make_skin(test_env *env) {
  const int32_t counts[] = {6, 6, 4, 2};
  const float vertices[][3] = {{0, -0.125F, 0},   {0, 0.125F, 0},  {0.5F, -0.125F, 0},
                               {0.5F, 0.125F, 0}, {1, -0.125F, 0}, {1, 0.125F, 0}};
  const float texcoords[][2] = {{0, 0}, {0, 1}, {0.5F, 0}, {0.5F, 1}, {1, 0}, {1, 1}};
  const int32_t faces[][3] = {{0, 2, 1}, {1, 2, 3}, {2, 4, 3}, {3, 4, 5}};
  mdl_buffer out = {.heap = &env->heap};
  mdl_buffer_bytes(&out, counts, sizeof counts);
  mdl_buffer_bytes(&out, vertices, sizeof vertices);
  mdl_buffer_bytes(&out, texcoords, sizeof texcoords);
  mdl_buffer_bytes(&out, faces, sizeof faces);
  put_bone(&out, "upper", 0, 0, 1);
  put_bone(&out, "lower", 0.5F, 2, 3);
  return finish(env, &out, "strip.skn");
}

void test_each_truncation(mdl_media (*make)(test_env *env),
                          bool (*accepts)(test_env *env, const mdl_media *file)) {
  test_env *env = test_env_new(NULL);
  const mdl_media whole = make(env);
  ASSERT_OK(env->diags, accepts(env, &whole));
  for (size_t size = 0; size < whole.size; size++) {
    uint8_t *start = mdl_heap_raw(&env->heap, size, 1);
    mdl_media cut = whole;
    cut.bytes = memcpy(start, whole.bytes, size);
    cut.size = size;
    const size_t errors = mdl_diags_errors(env->diags);
    ck_assert_msg(!accepts(env, &cut), "%zu of %zu bytes were accepted", size, whole.size);
    ck_assert_uint_gt(mdl_diags_errors(env->diags), errors);
    mdl_heap_free(&env->heap, start);
  }
  test_env_free(env);
}
