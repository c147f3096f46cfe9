// Plain PNG files straight from libdeflate, which inflates several times as fast as the zlib under
// libpng. libpng also undoes row filters byte by byte; here a pixel's channels go together.
#include "asset/texture/png_plain.h"

#include <libdeflate.h>

#include "asset/texture/png_chunks.h"

enum {
  PADDING = 16,  // after each row, for whole vectors
  MAX_WIDTH = 1 << 24,
  ANCILLARY_BIT = 0x20,
};

typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef uint8_t bytes8 __attribute__((vector_size(8)));
typedef uint32_t words2 __attribute__((vector_size(8)));
typedef int16_t samples __attribute__((vector_size(16)));  // four channels, and unused lanes

// Join the data of the image's chunks in `joined`, which is as large as the file. Returns its
// size, or 0 if a critical chunk is damaged or unexpected.
static size_t join_image_data(const mdl_media *file, uint8_t *joined) {
  size_t size = 0;
  for (mdl_png_chunk chunk = {0}; mdl_png_next_chunk(file, &chunk);) {
    if (chunk.type[0] & ANCILLARY_BIT) {
      continue;
    }
    const uint32_t checksum = libdeflate_crc32(0, chunk.type, MDL_PNG_WORD + (size_t)chunk.length);
    if (checksum != png_get_uint_32(chunk.data + chunk.length)) {
      return 0;
    }
    if (mdl_png_chunk_is(&chunk, "IDAT")) {
      memcpy(joined + size, chunk.data, chunk.length);
      size += chunk.length;
    } else if (!mdl_png_chunk_is(&chunk, "IHDR")) {
      return mdl_png_chunk_is(&chunk, "IEND") ? size : 0;
    }
  }
  return 0;
}

static bool inflate_exactly(mdl_heap *heap, const mdl_media *file, uint8_t *out, size_t size) {
  uint8_t *joined = mdl_heap_raw(heap, file->size, 1);
  const size_t joined_size = joined ? join_image_data(file, joined) : 0;
  struct libdeflate_decompressor *inflater = joined_size ? libdeflate_alloc_decompressor() : NULL;
  const bool ok = inflater && libdeflate_zlib_decompress(inflater, joined, joined_size, out, size,
                                                         NULL) == LIBDEFLATE_SUCCESS;
  libdeflate_free_decompressor(inflater);
  mdl_heap_free(heap, joined);
  return ok;
}

// These two move four bytes even for a pixel of three.
static inline samples load_pixel(const uint8_t *at) {
  uint32_t word = 0;
  memcpy(&word, at, sizeof word);
  return __builtin_convertvector((bytes8)(words2){word}, samples);
}

static inline void store_pixel(uint8_t *at, samples pixel) {
  const uint32_t word = ((words2) __builtin_convertvector(pixel, bytes8))[0];
  memcpy(at, &word, sizeof word);
}

static inline samples magnitude(samples s) { return (s ^ s >> 15) - (s >> 15); }

// Of the three neighbours, the first that is nearest to left + above - corner.
static inline samples paeth(samples left, samples above, samples corner) {
  const samples off_left = magnitude(above - corner);
  const samples off_above = magnitude(left - corner);
  const samples off_corner = magnitude(left + (above - corner - corner));
  const samples not_left = (off_left > off_above) | (off_left > off_corner);
  const samples other = above ^ ((above ^ corner) & (off_above > off_corner));
  return left ^ ((left ^ other) & not_left);
}

// `in` is the row without its filter byte; `step` is the size of a pixel.
static inline void undo_prediction(bool average, const uint8_t *in, const uint8_t *above,
                                   size_t size, size_t step, uint8_t *out) {
  samples left = {0};
  samples corner = {0};
  for (size_t i = 0; i < size; i += step) {
    const samples up = load_pixel(above + i);
    const samples guess = average ? (left + up) >> 1 : paeth(left, up, corner);
    left = (load_pixel(in + i) + guess) & UINT8_MAX;
    corner = up;
    store_pixel(out + i, left);
  }
}

static bool undo_filter(const uint8_t *line, const uint8_t *above, size_t size, size_t step,
                        uint8_t *out) {
  const uint8_t *in = line + 1;
  samples left = {0};
  switch (line[0]) {
    case PNG_FILTER_VALUE_NONE:
      memcpy(out, in, size);
      return true;
    case PNG_FILTER_VALUE_SUB:
      for (size_t i = 0; i < size; i += step) {
        left = (left + load_pixel(in + i)) & UINT8_MAX;
        store_pixel(out + i, left);
      }
      return true;
    case PNG_FILTER_VALUE_UP:
      for (size_t i = 0; i < size; i += sizeof(bytes16)) {
        bytes16 sum;
        bytes16 up;
        memcpy(&sum, in + i, sizeof sum);
        memcpy(&up, above + i, sizeof up);
        sum += up;
        memcpy(out + i, &sum, sizeof sum);
      }
      return true;
    case PNG_FILTER_VALUE_AVG:
      undo_prediction(true, in, above, size, step, out);
      return true;
    case PNG_FILTER_VALUE_PAETH:
      undo_prediction(false, in, above, size, step, out);
      return true;
    default:
      return false;
  }
}

// Each store but the last carries an alpha that the next one overwrites.
static void drop_alpha(const uint8_t *rgba, size_t width, uint8_t *rgb) {
#pragma GCC unroll 4
  for (size_t i = 0; i + 1 < width; i++) {
    memcpy(rgb + MDL_RGB * i, rgba + MDL_RGBA * i, MDL_RGBA);
  }
  memcpy(rgb + MDL_RGB * (width - 1), rgba + MDL_RGBA * (width - 1), MDL_RGB);
}

// `rows` has room for two, and is zero.
static bool undo_filters(const uint8_t *lines, const mdl_png_header *header, size_t channels,
                         uint8_t *rows, uint8_t *pixels) {
  const size_t size = header->width * header->plain_channels;
  for (size_t y = 0; y < header->height; y++) {
    uint8_t *row = rows + y % 2 * (size + PADDING);
    const uint8_t *above = rows + (1 - y % 2) * (size + PADDING);
    if (!undo_filter(lines + y * (1 + size), above, size, header->plain_channels, row)) {
      return false;
    }
    uint8_t *out = pixels + y * header->width * channels;
    if (channels == header->plain_channels) {
      memcpy(out, row, size);
    } else {
      drop_alpha(row, header->width, out);
    }
  }
  return true;
}

bool mdl_png_decode_plain(mdl_heap *heap, const mdl_media *file, const mdl_png_header *header,
                          size_t channels, uint8_t *pixels) {
  if (header->width > MAX_WIDTH) {
    return false;
  }
  const size_t size = header->width * header->plain_channels;
  const size_t inflated = (1 + size) * header->height;
  uint8_t *rows = mdl_heap_array(heap, 2, size + PADDING);
  uint8_t *lines = mdl_heap_raw(heap, inflated + PADDING, 1);
  bool ok = rows && lines && inflate_exactly(heap, file, lines, inflated);
  if (ok) {
    memset(lines + inflated, 0, PADDING);
    ok = undo_filters(lines, header, channels, rows, pixels);
  }
  mdl_heap_free(heap, rows);
  mdl_heap_free(heap, lines);
  return ok;
}
