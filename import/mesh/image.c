// Textures as PNG, the one common format that MuJoCo reads.
#include <png.h>
#include <setjmp.h>
#include <stdio.h>
// After stdio.h, which it needs.
#include <jpeglib.h>

#include "mesh/mesh.h"

enum { MOST_PIXELS = 1 << 26, CHANNELS = 3 };

static void leave_jpeg(j_common_ptr decoder) { longjmp(*(jmp_buf *)decoder->client_data, 1); }

static void stay_silent(j_common_ptr decoder) { (void)decoder; }

static uint8_t *read_scanlines(arena *memory, struct jpeg_decompress_struct *decoder) {
  (void)jpeg_read_header(decoder, TRUE);
  if ((uint64_t)decoder->image_width * decoder->image_height > MOST_PIXELS) {
    return NULL;
  }
  decoder->out_color_space = JCS_RGB;
  (void)jpeg_start_decompress(decoder);
  const size_t stride = (size_t)decoder->output_width * CHANNELS;
  uint8_t *pixels = NEW(memory, uint8_t, stride * decoder->output_height);
  while (decoder->output_scanline < decoder->output_height) {
    (void)jpeg_read_scanlines(decoder, &(JSAMPROW){pixels + stride * decoder->output_scanline}, 1);
  }
  return pixels;
}

static void release_jpeg(void *decoder) { jpeg_destroy_decompress(decoder); }

static uint8_t *decode_jpeg(arena *memory, const mdl_bytes *image, png_image *shape) {
  jmp_buf escape;
  struct jpeg_decompress_struct *decoder = NEW(memory, struct jpeg_decompress_struct, 1);
  decoder->err = jpeg_std_error(NEW(memory, struct jpeg_error_mgr, 1));
  decoder->err->error_exit = leave_jpeg;
  decoder->err->output_message = stay_silent;
  decoder->client_data = &escape;
  if (setjmp(escape)) {
    return NULL;
  }
  jpeg_create_decompress(decoder);
  arena_own(memory, decoder, release_jpeg);
  jpeg_mem_src(decoder, (const unsigned char *)image->data, image->size);
  uint8_t *pixels = read_scanlines(memory, decoder);
  *shape = (png_image){.version = PNG_IMAGE_VERSION,
                       .width = decoder->output_width,
                       .height = decoder->output_height,
                       .format = PNG_FORMAT_RGB};
  return pixels;
}

static bool is_sound_png(arena *memory, const mdl_bytes *image) {
  png_image shape = {.version = PNG_IMAGE_VERSION};
  bool ok = png_image_begin_read_from_memory(&shape, image->data, image->size) &&
            (uint64_t)shape.width * shape.height <= MOST_PIXELS;
  shape.format = PNG_FORMAT_RGBA;
  ok = ok &&
       png_image_finish_read(&shape, NULL, NEW(memory, uint8_t, PNG_IMAGE_SIZE(shape)), 0, NULL);
  png_image_free(&shape);
  return ok;
}

mdl_bytes image_as_png(arena *memory, const mdl_bytes *image) {
  if (is_sound_png(memory, image)) {
    return *image;
  }
  png_image shape = {0};
  const uint8_t *pixels = decode_jpeg(memory, image, &shape);
  if (!pixels) {
    return (mdl_bytes){0};
  }
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(shape);
  char *data = NEW(memory, char, size);
  return (mdl_bytes){data,
                     png_image_write_to_memory(&shape, data, &size, 0, pixels, 0, NULL) ? size : 0};
}
