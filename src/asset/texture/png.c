// PNG through libpng, with our allocator and our diagnostics.
#include "asset/texture/png.h"

#include <limits.h>
#include <png.h>
#include <setjmp.h>
#include <string.h>

#include "asset/texture/png_chunks.h"
#include "asset/texture/png_plain.h"

// The data of the IHDR chunk.
typedef struct image_header {
  uint8_t width[MDL_PNG_WORD];
  uint8_t height[MDL_PNG_WORD];
  uint8_t depth;
  uint8_t color_type;
  uint8_t compression;
  uint8_t filter;
  uint8_t interlace;
} image_header;

static bool report_damage(const mdl_context *context, const mdl_media *file, const char *cause) {
  return mdl_report(context->diags, MDL_E_BAD_ASSET, file->loc, "PNG file '%s' is damaged: %s",
                    file->path, cause);
}

static bool report_not_png(const mdl_context *context, const mdl_media *file) {
  mdl_report(context->diags, MDL_E_WRONG_FORMAT, file->loc, "'%s' is not a PNG file", file->path);
  static const uint8_t jpeg[] = {0xff, 0xd8, 0xff};
  if (file->size >= sizeof jpeg && memcmp(file->bytes, jpeg, sizeof jpeg) == 0) {
    mdl_hint(context->diags, "it holds a JPEG image; convert it, since renaming is not enough");
  }
  return false;
}

// False if the file stops before its closing chunk.
static bool reach_end(const mdl_media *file, bool *srgb) {
  mdl_png_chunk chunk = {0};
  while (mdl_png_next_chunk(file, &chunk)) {
    if (mdl_png_chunk_is(&chunk, "IEND")) {
      return true;
    }
    *srgb = *srgb || mdl_png_chunk_is(&chunk, "sRGB");
  }
  return false;
}

static size_t plain_channels(const image_header *fields) {
  if (fields->depth != CHAR_BIT || fields->compression || fields->filter || fields->interlace) {
    return 0;
  }
  if (fields->color_type == PNG_COLOR_TYPE_RGB || fields->color_type == PNG_COLOR_TYPE_PALETTE) {
    return MDL_RGB;
  }
  return fields->color_type == PNG_COLOR_TYPE_RGBA ? MDL_RGBA : 0;
}

bool mdl_png_measure(const mdl_context *context, const mdl_media *file, mdl_png_header *header) {
  *header = (mdl_png_header){0};
  if (file->size < MDL_PNG_SIGNATURE_SIZE ||
      png_sig_cmp(file->bytes, 0, MDL_PNG_SIGNATURE_SIZE) != 0) {
    return report_not_png(context, file);
  }
  if (!reach_end(file, &header->srgb)) {
    return report_damage(context, file, "it is cut short");
  }
  mdl_png_chunk first = {0};
  image_header fields;
  if (!mdl_png_next_chunk(file, &first) || !mdl_png_chunk_is(&first, "IHDR") ||
      first.length != sizeof fields) {
    return report_damage(context, file, "it does not start with an image header");
  }
  memcpy(&fields, first.data, sizeof fields);
  header->width = png_get_uint_32(fields.width);
  header->height = png_get_uint_32(fields.height);
  header->plain_channels = plain_channels(&fields);
  header->indexed = fields.color_type == PNG_COLOR_TYPE_PALETTE;
  header->colored = (fields.color_type & PNG_COLOR_MASK_COLOR) != 0;
  if (header->width == 0 || header->height == 0) {
    return report_damage(context, file, "its width or height is zero");
  }
  return mdl_within_limit(context, file->loc, (uint64_t)header->width * header->height, "pixels",
                          context->options->max_asset_size, "max_asset_size");
}

typedef struct decoder {
  const mdl_context *context;
  const mdl_media *file;
  size_t offset;
  bool starved;  // memory was refused, which is not the file's fault
} decoder;

static png_voidp allocate(png_structp png, png_alloc_size_t size) {
  decoder *d = png_get_mem_ptr(png);
  void *block = mdl_heap_raw(d->context->heap, size, 1);
  d->starved = d->starved || !block;
  return block;
}

static void release(png_structp png, png_voidp block) {
  const decoder *d = png_get_mem_ptr(png);
  mdl_heap_free(d->context->heap, block);
}

static void read_bytes(png_structp png, png_bytep out, size_t size) {
  decoder *d = png_get_io_ptr(png);
  if (size > d->file->size - d->offset) {
    png_error(png, "it is cut short");
  }
  memcpy(out, d->file->bytes + d->offset, size);
  d->offset += size;
}

static void fail(png_structp png, png_const_charp cause) {
  const decoder *d = png_get_error_ptr(png);
  if (!d->starved) {
    report_damage(d->context, d->file, cause);
  }
  png_longjmp(png, 1);
}

// libpng warns only about what leaves the pixels intact.
static void ignore_warning(png_structp png, png_const_charp message) {
  (void)png;
  (void)message;
}

static void read_rows(png_structp png, png_infop info, size_t channels, uint8_t *pixels) {
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
  png_read_info(png, info);
  png_set_expand(png);
  png_set_strip_16(png);
  if (channels != MDL_GREY) {
    png_set_gray_to_rgb(png);
  }
  if (channels == MDL_RGBA) {
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
  } else {
    png_set_strip_alpha(png);
  }
  const int passes = png_set_interlace_handling(png);
  png_read_update_info(png, info);
  const size_t height = png_get_image_height(png, info);
  const size_t stride = channels * png_get_image_width(png, info);
  for (int pass = 0; pass < passes; pass++) {
    for (size_t row = 0; row < height; row++) {
      png_read_row(png, pixels + row * stride, NULL);
    }
  }
}

static bool try_read_rows(png_structp png, png_infop info, size_t channels, uint8_t *pixels) {
  if (setjmp(png_jmpbuf(png))) {
    return false;
  }
  read_rows(png, info, channels, pixels);
  return true;
}

static bool decode(const mdl_context *context, const mdl_media *file, const mdl_png_header *header,
                   size_t channels, uint8_t *pixels) {
  if (channels <= header->plain_channels &&
      mdl_png_decode_plain(context->heap, file, header, channels, pixels)) {
    return true;
  }
  decoder d = {.context = context, .file = file};
  png_structp png = png_create_read_struct_2(PNG_LIBPNG_VER_STRING, &d, fail, ignore_warning, &d,
                                             allocate, release);
  png_infop info = png_create_info_struct(png);
  png_set_read_fn(png, &d, read_bytes);
  const bool ok = info && try_read_rows(png, info, channels, pixels);
  png_destroy_read_struct(&png, &info, NULL);
  return ok;
}

bool mdl_png_decode(const mdl_context *context, const mdl_media *file, const mdl_png_header *header,
                    size_t channels, uint8_t *pixels) {
  if (channels != MDL_GREY || !header->colored) {
    return decode(context, file, header, channels, pixels);
  }
  const size_t count = header->width * header->height;
  uint8_t *rgb = mdl_heap_raw(context->heap, count, MDL_RGB);
  const bool ok = rgb && decode(context, file, header, MDL_RGB, rgb);
  for (size_t i = 0; ok && i < count; i++) {
    pixels[i] = rgb[MDL_RGB * i];
  }
  mdl_heap_free(context->heap, rgb);
  return ok;
}
