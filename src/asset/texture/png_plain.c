// Plain PNG files straight from zlib. libpng undoes row filters byte by byte, which takes as long
// as inflating; here a pixel's channels go together.
#include "asset/texture/png_plain.h"

#define ZLIB_CONST
#include <zlib.h>

#include "asset/texture/png_chunks.h"

enum {
  BATCH_SIZE = 1 << 17,  // inflated at a time: large for zlib, small for the cache
  PADDING = 16,          // after each row, for whole vectors
  MAX_WIDTH = 1 << 24,
  ANCILLARY_BIT = 0x20,
};

typedef uint8_t bytes16 __attribute__((vector_size(16)));
typedef uint8_t bytes8 __attribute__((vector_size(8)));
typedef uint32_t words2 __attribute__((vector_size(8)));
typedef int16_t samples __attribute__((vector_size(16)));  // four channels, and unused lanes

typedef struct source {
  const mdl_media *file;
  mdl_png_chunk chunk;
  z_stream stream;
} source;

static voidpf allocate(voidpf heap, uInt count, uInt size) {
  return mdl_heap_raw(heap, count, size);
}

static void release(voidpf heap, voidpf block) { mdl_heap_free(heap, block); }

// Go on to the next chunk of image data, checking the critical chunks on the way.
static bool refill(source *s) {
  const mdl_png_chunk *chunk = &s->chunk;
  while (mdl_png_next_chunk(s->file, &s->chunk)) {
    if (chunk->type[0] & ANCILLARY_BIT) {
      continue;
    }
    const uLong checksum = crc32_z(0, chunk->type, MDL_PNG_WORD + (size_t)chunk->length);
    if (checksum != png_get_uint_32(chunk->data + chunk->length)) {
      return false;
    }
    if (!mdl_png_chunk_is(chunk, "IHDR")) {
      s->stream.next_in = chunk->data;
      s->stream.avail_in = chunk->length;
      return mdl_png_chunk_is(chunk, "IDAT");
    }
  }
  return false;
}

static bool inflate_exactly(source *s, uint8_t *out, size_t size) {
  s->stream.next_out = out;
  s->stream.avail_out = (uInt)size;
  int status = Z_OK;
  while (s->stream.avail_out > 0) {
    if (status == Z_STREAM_END || (s->stream.avail_in == 0 && !refill(s))) {
      return false;
    }
    status = inflate(&s->stream, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
      return false;
    }
  }
  return true;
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

static bool read_rows(mdl_heap *heap, source *s, const mdl_png_header *header, size_t channels,
                      uint8_t *pixels) {
  const size_t size = header->width * header->plain_channels;
  const size_t line = 1 + size;
  const size_t batch = BATCH_SIZE / line < header->height ? BATCH_SIZE / line + 1 : header->height;
  uint8_t *memory = mdl_heap_array(heap, 2 * (size + PADDING) + batch * line + PADDING, 1);
  if (!memory) {
    return false;
  }
  uint8_t *rows[2] = {memory, memory + size + PADDING};
  uint8_t *lines = rows[1] + size + PADDING;
  bool ok = true;
  for (size_t y = 0; ok && y < header->height; y++) {
    const size_t left = header->height - y;
    ok = (y % batch || inflate_exactly(s, lines, (left < batch ? left : batch) * line)) &&
         undo_filter(lines + y % batch * line, rows[1 - y % 2], size, header->plain_channels,
                     rows[y % 2]);
    uint8_t *out = pixels + y * header->width * channels;
    if (channels == header->plain_channels) {
      memcpy(out, rows[y % 2], size);
    } else {
      drop_alpha(rows[y % 2], header->width, out);
    }
  }
  mdl_heap_free(heap, memory);
  return ok;
}

bool mdl_png_decode_plain(mdl_heap *heap, const mdl_media *file, const mdl_png_header *header,
                          size_t channels, uint8_t *pixels) {
  source s = {.file = file, .stream = {.zalloc = allocate, .zfree = release, .opaque = heap}};
  if (header->width > MAX_WIDTH || inflateInit(&s.stream) != Z_OK) {
    return false;
  }
  // The chunks' checksums already cover what zlib's own would.
  inflateValidate(&s.stream, 0);
  const bool ok = read_rows(heap, &s, header, channels, pixels);
  inflateEnd(&s.stream);
  return ok;
}
