// Random marks: one draw for each pixel from the 64-bit Mersenne Twister (MT19937-64).
//
// A skybox takes millions of draws, and the first few bits of each nearly always decide. So the
// generator is bit-sliced: one machine word, a plane, holds the same bit of 52 words of its state.
// Shifts then cost nothing, and only the bits that a comparison needs are tempered.
#include "asset/texture/random_marks.h"

#include <stdbool.h>

enum { SEED = 42, BITS = 64, LOW_BITS = 31, HALF_WORDS = 156, SLICES = 3, LANES = 2 };
enum { SLICE_WORDS = HALF_WORDS / SLICES, ALWAYS_COMPARED = 9 };

#define UNROLLED_FUNCTION static inline __attribute__((always_inline))

typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

// Word `i` of a half of the state is bit `i / SLICES` of the planes of slice `i % SLICES`, so the
// successors of a slice's words are the next slice.
typedef struct slice {
  uint64_t planes[BITS + 1];  // the last stays zero
} slice;

static const uint64_t all_words = (UINT64_C(1) << SLICE_WORDS) - 1;

static void seed(slice halves[2][SLICES]) {
  uint64_t word = SEED;
  for (size_t i = 0; i < (size_t)2 * HALF_WORDS; i++) {
    slice *home = &halves[i / HALF_WORDS][i % SLICES];
    for (size_t bit = 0; bit < BITS; bit++) {
      home->planes[bit] |= (word >> bit & 1) << i % HALF_WORDS / SLICES;
    }
    word = 6364136223846793005U * (word ^ word >> 62) + i + 1;
  }
}

// All ones if `constant` has the bit.
UNROLLED_FUNCTION uint64_t spread(uint64_t constant, size_t bit) { return -(constant >> bit & 1); }

// A word is renewed from its own high bits, the low bits of its successor, and a distant word.
static void twist(slice *words, const slice *successors, const slice *distant) {
  const uint64_t matrix = 0xb5026f5aa96619e9U;
  const lanes odd = {successors->planes[0], successors->planes[0]};
#pragma GCC unroll 32
  for (size_t bit = 0; bit < BITS; bit += LANES) {
    lanes shifted;
    lanes result;
    memcpy(&shifted, (bit + 1 < LOW_BITS ? successors : words)->planes + bit + 1, sizeof shifted);
    memcpy(&result, distant->planes + bit, sizeof result);
    result ^= shifted ^ (odd & (lanes){spread(matrix, bit), spread(matrix, bit + 1)});
    memcpy(words->planes + bit, &result, sizeof result);
  }
}

static void twist_half(slice half[SLICES], const slice other[SLICES]) {
  slice wrapped;  // the successors of the last slice, of which one lies in the other half
  for (size_t bit = 0; bit <= LOW_BITS; bit++) {
    const uint64_t beyond = other->planes[bit] << (SLICE_WORDS - 1);
    wrapped.planes[bit] = (half->planes[bit] >> 1 | beyond) & all_words;
  }
  for (size_t i = 0; i < SLICES; i++) {
    twist(&half[i], i + 1 < SLICES ? &half[i + 1] : &wrapped, &other[i]);
  }
}

// One plane after each of the four steps of tempering.
UNROLLED_FUNCTION uint64_t tempered_once(const slice *s, size_t bit) {
  const bool mixed = bit + 29 < BITS && spread(0x5555555555555555U, bit);
  return s->planes[bit] ^ (mixed ? s->planes[bit + 29] : 0);
}

UNROLLED_FUNCTION uint64_t tempered_twice(const slice *s, size_t bit) {
  const bool mixed = bit >= 17 && spread(0x71d67fffeda60000U, bit);
  return tempered_once(s, bit) ^ (mixed ? tempered_once(s, bit - 17) : 0);
}

UNROLLED_FUNCTION uint64_t tempered_thrice(const slice *s, size_t bit) {
  const bool mixed = bit >= 37 && spread(0xfff7eee000000000U, bit);
  return tempered_twice(s, bit) ^ (mixed ? tempered_twice(s, bit - 37) : 0);
}

UNROLLED_FUNCTION uint64_t tempered(const slice *s, size_t bit) {
  return tempered_thrice(s, bit) ^ (bit + 43 < BITS ? tempered_thrice(s, bit + 43) : 0);
}

// Sets of a slice's draws, by how their bits so far compare with the limit's.
typedef struct comparison {
  uint64_t below;
  uint64_t equal;
} comparison;

UNROLLED_FUNCTION void compare_bit(comparison *c, const slice *s, const slice *limit, size_t bit) {
  const uint64_t differing = (tempered(s, bit) ^ limit->planes[bit]) & c->equal;
  c->below |= differing & limit->planes[bit];
  c->equal ^= differing;
}

static uint64_t draws_at_most(const slice *s, const slice *limit) {
  comparison c = {.equal = all_words};
#pragma GCC unroll 16
  for (size_t i = 1; i <= ALWAYS_COMPARED; i++) {
    compare_bit(&c, s, limit, BITS - i);
  }
  for (size_t bit = BITS - ALWAYS_COMPARED; c.equal && bit > 0; bit--) {
    compare_bit(&c, s, limit, bit - 1);
  }
  return c.below | c.equal;
}

// The largest draw that, rounded to a fraction of 2^64, is below `chance`.
static uint64_t largest_hit(double chance) {
  if (chance >= 1) {
    return UINT64_MAX;
  }
  uint64_t largest = 0;
  for (uint64_t bit = UINT64_C(1) << 63; bit; bit >>= 1) {
    if ((double)(largest | bit) * 0x1p-64 < chance) {
      largest |= bit;
    }
  }
  return largest;
}

static void mark_slice(uint64_t *marked, size_t count, size_t first_pixel, uint64_t hits) {
  for (; hits; hits &= hits - 1) {
    const size_t pixel = first_pixel + SLICES * (size_t)__builtin_ctzll(hits);
    if (pixel < count) {
      marked[pixel / MDL_MARKS_PER_WORD] |= UINT64_C(1) << pixel % MDL_MARKS_PER_WORD;
    }
  }
}

void mdl_random_marks_choose(uint64_t *marked, size_t count, double chance) {
  const uint64_t largest = largest_hit(chance);
  slice limit = {0};
  for (size_t bit = 0; bit < BITS; bit++) {
    limit.planes[bit] = spread(largest, bit);
  }
  slice halves[2][SLICES] = {0};
  seed(halves);
  for (size_t done = 0, turn = 0; done < count; done += HALF_WORDS, turn ^= 1) {
    twist_half(halves[turn], halves[turn ^ 1]);
    for (size_t i = 0; i < SLICES; i++) {
      mark_slice(marked, count, done + i, draws_at_most(&halves[turn][i], &limit));
    }
  }
}

void mdl_random_marks_paint(const uint64_t *marked, size_t count, mdl_color color,
                            uint8_t *pixels) {
  for (size_t word = 0; word < mdl_random_marks_words(count); word++) {
    for (uint64_t bits = marked[word]; bits; bits &= bits - 1) {
      const size_t pixel = word * MDL_MARKS_PER_WORD + (size_t)__builtin_ctzll(bits);
      memcpy(pixels + MDL_RGB * pixel, color.bytes, MDL_RGB);
    }
  }
}
