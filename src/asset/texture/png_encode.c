// Writes PNG files through libpng, for speed rather than size.
#include "asset/texture/png_encode.h"

#include <limits.h>
#include <png.h>
#include <setjmp.h>

enum { COMPRESSION_LEVEL = 2 };

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
  return mdl_heap_raw(png_get_mem_ptr(png), size, 1);
}

static void release(png_structp png, png_voidp block) {
  mdl_heap_free(png_get_mem_ptr(png), block);
}

static void append(png_structp png, png_bytep bytes, size_t size) {
  mdl_buffer_bytes(png_get_io_ptr(png), bytes, size);
}

// libpng's own handlers would print.
static void fail(png_structp png, __attribute__((unused)) png_const_charp cause) {
  png_longjmp(png, 1);
}
static void ignore(__attribute__((unused)) png_structp png,
                   __attribute__((unused)) png_const_charp message) {}

static bool write_image(png_structp png, png_infop info, const mdl_picture *picture) {
  static const int color_types[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                    PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGBA};
  if (setjmp(png_jmpbuf(png))) {
    return false;
  }
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_IHDR(png, info, picture->width, picture->height, CHAR_BIT,
               color_types[picture->channels - 1], PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
               PNG_FILTER_TYPE_DEFAULT);
  png_set_filter(png, PNG_FILTER_TYPE_DEFAULT, PNG_FILTER_SUB);
  png_set_compression_level(png, COMPRESSION_LEVEL);
  png_write_info(png, info);
  for (size_t row = 0; row < picture->height; row++) {
    png_write_row(png, picture->pixels + row * picture->width * picture->channels);
  }
  png_write_end(png, NULL);
  return true;
}

void mdl_png_encode(mdl_buffer *out, const mdl_picture *picture) {
  png_structp png = png_create_write_struct_2(PNG_LIBPNG_VER_STRING, NULL, fail, ignore, out->heap,
                                              allocate, release);
  png_infop info = png_create_info_struct(png);
  if (info) {
    png_set_write_fn(png, out, append, NULL);
  }
  out->failed |= !info || !write_image(png, info, picture);
  png_destroy_write_struct(&png, &info);
}
