// Most filters predict a pixel from the one to its left, so a row can only go a pixel at a time.
// A band of four rows therefore goes together, each a pixel behind the one above, in one vector.
#include "asset/texture/png_filters.h"

#include <png.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define INLINE static inline __attribute__((always_inline))

enum { BAND = 4 };

typedef uint8_t bytes __attribute__((vector_size(16)));
typedef uint32_t words __attribute__((vector_size(16)));  // a pixel for each row of a band
typedef uint64_t pairs __attribute__((vector_size(16)));

// `excess` is a - b, or zero where that is negative. `move_down` gives each row the pixel of the
// row above.
#ifdef __SSE2__
INLINE bytes excess(bytes a, bytes b) { return (bytes)_mm_subs_epu8((__m128i)a, (__m128i)b); }
INLINE bytes lesser(bytes a, bytes b) { return (bytes)_mm_min_epu8((__m128i)a, (__m128i)b); }
INLINE bytes greater(bytes a, bytes b) { return (bytes)_mm_max_epu8((__m128i)a, (__m128i)b); }
INLINE words move_down(words rows) { return (words)_mm_slli_si128((__m128i)rows, sizeof rows[0]); }
#else
INLINE bytes excess(bytes a, bytes b) { return (a - b) & (bytes)(a > b); }
INLINE bytes lesser(bytes a, bytes b) { return a - excess(a, b); }
INLINE bytes greater(bytes a, bytes b) { return b + excess(a, b); }
INLINE words move_down(words rows) { return (words){0, rows[0], rows[1], rows[2]}; }
#endif

// The neighbour that is nearest to left + above - corner. That is the corner only if it lies in
// the middle third between the other two; otherwise it is the one that is further from the corner.
INLINE bytes paeth(bytes left, bytes above, bytes corner) {
  const bytes rise = excess(corner, lesser(left, above));
  const bytes fall = excess(greater(left, above), corner);
  const bytes takes_greater = (bytes)(excess(rise, excess(fall, rise)) == 0);
  const bytes takes_lesser = (bytes)(excess(fall, excess(rise, fall)) == 0);
  return corner + (takes_greater & fall) - (takes_lesser & rise);
}

typedef struct band {
  const uint8_t *in;  // the first pixel of the first row
  size_t in_stride;
  uint8_t *out;
  size_t out_stride;
  const uint8_t *above;  // the finished row before the band
  size_t width;
  size_t rows;
  // Paeth's predictor gives those of three other filters when it sees zeros for some neighbours.
  words sees_left;
  words sees_above;
  words sees_corner;
  words averages;
} band;

// The latest pixel of each row, and the one above that.
typedef struct front {
  words left;
  words corner;
} front;

INLINE front advance(const band *b, bool any_average, front last, words residue, uint32_t top) {
  const words above = move_down(last.left) | (words){top};
  bytes sum =
      (bytes)residue + paeth((bytes)(last.left & b->sees_left), (bytes)(above & b->sees_above),
                             (bytes)(last.corner & b->sees_corner));
  if (any_average) {
    sum += ((bytes)(last.left & above) + ((bytes)(last.left ^ above) >> 1)) & (bytes)b->averages;
  }
  return (front){(words)sum, above};
}

// `size` is MDL_RGB or MDL_RGBA.
INLINE uint32_t load(const uint8_t *pixel, size_t size) {
  if (size == MDL_RGB) {
    return pixel[0] | (uint32_t)pixel[1] << 8 | (uint32_t)pixel[2] << 16;
  }
  uint32_t word = 0;
  memcpy(&word, pixel, MDL_RGBA);
  return word;
}

INLINE void store(uint8_t *pixel, uint32_t word, size_t size) {
  if (size == MDL_RGB) {
    memcpy(pixel, &word, MDL_RGB);
  } else {
    memcpy(pixel, &word, MDL_RGBA);
  }
}

// A step at which the first row is at `x`, and some rows may be outside the image. Those that have
// not yet started stay zero.
static front step_at_edge(const band *b, front last, size_t x, size_t in_size, size_t out_size) {
  words residue = {0};
  for (size_t row = 0; row < b->rows; row++) {
    if (x >= row && x - row < b->width) {
      residue[row] = load(b->in + row * b->in_stride + (x - row) * in_size, in_size);
    }
  }
  const uint32_t top = x < b->width ? load(b->above + x * out_size, out_size) : 0;
  const front next = advance(b, true, last, residue, top);
  for (size_t row = 0; row < b->rows; row++) {
    if (x >= row && x - row < b->width) {
      store(b->out + row * b->out_stride + (x - row) * out_size, next.left[row], out_size);
    }
  }
  return next;
}

// The steps at which every row has a further pixel, so that four bytes can move even for a pixel of
// three. Channels do not mix, so the fourth does no harm.
INLINE front step_inside(const band *given, bool any_average, front last, size_t in_size,
                         size_t out_size) {
  const band b = *given;  // a copy, which the stores cannot alias
  const size_t in_skew = b.in_stride - in_size;
  const size_t out_skew = b.out_stride - out_size;
  const uint8_t *in = b.in + (BAND - 1) * in_size;
  const uint8_t *above = b.above + (BAND - 1) * out_size;
  uint8_t *out = b.out + (BAND - 1) * out_size;
  for (size_t x = BAND; x < b.width; x++, in += in_size, above += out_size, out += out_size) {
    const words residue = {load(in, MDL_RGBA), load(in + in_skew, MDL_RGBA),
                           load(in + 2 * in_skew, MDL_RGBA), load(in + 3 * in_skew, MDL_RGBA)};
    last = advance(&b, any_average, last, residue, load(above, MDL_RGBA));
#pragma GCC unroll 4
    for (size_t row = 0; row < BAND; row++) {
      store(out + row * out_skew, last.left[row], MDL_RGBA);
    }
  }
  return last;
}

static bool undo_band(band *b, size_t in_size, size_t out_size) {
  bool any_average = false;
  for (size_t row = 0; row < b->rows; row++) {
    const uint8_t filter = (b->in - 1)[row * b->in_stride];
    if (filter >= PNG_FILTER_VALUE_LAST) {
      return false;
    }
    b->sees_corner[row] = filter == PNG_FILTER_VALUE_PAETH ? UINT32_MAX : 0;
    b->sees_left[row] = filter == PNG_FILTER_VALUE_SUB ? UINT32_MAX : b->sees_corner[row];
    b->sees_above[row] = filter == PNG_FILTER_VALUE_UP ? UINT32_MAX : b->sees_corner[row];
    b->averages[row] = filter == PNG_FILTER_VALUE_AVG ? UINT32_MAX : 0;
    any_average |= filter == PNG_FILTER_VALUE_AVG;
  }
  front last = {0};
  for (size_t x = 0; x + 1 < b->width + b->rows; x++) {
    if (x == BAND - 1 && b->rows == BAND && b->width > BAND) {
      last = any_average ? step_inside(b, true, last, in_size, out_size)
                         : step_inside(b, false, last, in_size, out_size);
      x = b->width - 1;
    }
    last = step_at_edge(b, last, x, in_size, out_size);
  }
  return true;
}

// Two pixels go in one store, whose last two bytes the next overwrites.
static void drop_alpha(const uint8_t *rgba, size_t width, uint8_t *rgb) {
  const uint64_t color = 0xffffff;
  size_t x = 0;
  for (; x + BAND < width; x += BAND) {
    pairs four;
    memcpy(&four, rgba + MDL_RGBA * x, sizeof four);
    four = (four & color) | (four >> 32 & color) << 24;
    const uint64_t halves[] = {four[0], four[1]};
    memcpy(rgb + MDL_RGB * x, &halves[0], sizeof halves[0]);
    memcpy(rgb + MDL_RGB * (x + 2), &halves[1], sizeof halves[1]);
  }
  for (; x < width; x++) {
    memcpy(rgb + MDL_RGB * x, rgba + MDL_RGBA * x, MDL_RGB);
  }
}

static void add_row(uint8_t *row, const uint8_t *above, size_t size) {
  size_t i = 0;
  for (; i + sizeof(bytes) <= size; i += sizeof(bytes)) {
    bytes terms[2];
    memcpy(&terms[0], row + i, sizeof(bytes));
    memcpy(&terms[1], above + i, sizeof(bytes));
    terms[0] += terms[1];
    memcpy(row + i, &terms[0], sizeof(bytes));
  }
  for (; i < size; i++) {
    row[i] += above[i];
  }
}

// A row that does not look to its left is quicker alone.
static void undo_row(const band *b, size_t in_size, size_t out_size) {
  if (in_size == out_size) {
    memcpy(b->out, b->in, b->out_stride);
  } else {
    drop_alpha(b->in, b->width, b->out);
  }
  if (b->in[-1] == PNG_FILTER_VALUE_UP) {
    add_row(b->out, b->above, b->out_stride);
  }
}

bool mdl_png_undo_filters(mdl_heap *heap, const mdl_png_lines *lines, size_t channels,
                          uint8_t *pixels) {
  uint8_t *zeros = mdl_heap_array(heap, lines->width, channels);
  band b = {.in_stride = 1 + lines->width * lines->channels,
            .out_stride = lines->width * channels,
            .width = lines->width};
  bool ok = zeros != NULL;
  for (size_t y = 0; ok && y < lines->height; y += b.rows) {
    b.in = lines->bytes + y * b.in_stride + 1;
    b.out = pixels + y * b.out_stride;
    b.above = y ? b.out - b.out_stride : zeros;
    if (b.in[-1] == PNG_FILTER_VALUE_NONE || b.in[-1] == PNG_FILTER_VALUE_UP) {
      b.rows = 1;
      undo_row(&b, lines->channels, channels);
    } else {
      b.rows = lines->height - y < BAND ? lines->height - y : BAND;
      ok = undo_band(&b, lines->channels, channels);
    }
  }
  mdl_heap_free(heap, zeros);
  return ok;
}
