// Random marks: one draw for each pixel from the 64-bit Mersenne Twister (MT19937-64).
//
// A skybox takes millions of draws, and the first few bits of each nearly always decide. So the
// generator is bit-sliced: one vector, a plane, holds the same bit of half the words of its state.
// Shifts then cost nothing, and only the bits that a comparison needs are tempered.
#include "asset/texture/random_marks.h"

#include <stdbool.h>

#include "base/processor.h"

enum { SEED = 42, BITS = 64, LOW_BITS = 31, HALF_WORDS = 156, LANES = 4 };
enum { LANE_WORDS = HALF_WORDS / LANES, ALWAYS_COMPARED = 12 };

// Inlined, so that each twin gets a copy in its own instructions. Vectors go by pointer, since how
// they are passed by value depends on those too.
#define UNROLLED_FUNCTION static inline __attribute__((always_inline))

// Word `i` of a half is bit `i / LANES` of lane `i % LANES`.
typedef uint64_t plane __attribute__((vector_size(LANES * sizeof(uint64_t))));

typedef struct half {
  plane planes[BITS + 1];  // the last stays zero
} half;

static const uint64_t all_words = (UINT64_C(1) << LANE_WORDS) - 1;

static void seed(half halves[2]) {
  uint64_t word = SEED;
  for (size_t i = 0; i < (size_t)2 * HALF_WORDS; i++) {
    for (size_t bit = 0; bit < BITS; bit++) {
      halves[i / HALF_WORDS].planes[bit][i % LANES] |= (word >> bit & 1) << i % HALF_WORDS / LANES;
    }
    word = 6364136223846793005U * (word ^ word >> 62) + i + 1;
  }
}

// A word joins its own high bits with the low bits of its successor. The last word's successor is
// the first of the other half.
UNROLLED_FUNCTION void join(plane *joined, const half *own, const half *other, size_t bit) {
  *joined = own->planes[bit];
  if (bit < LOW_BITS) {
    const plane wrapped = *joined >> 1 | (other->planes[bit] & 1) << (LANE_WORDS - 1);
    *joined = (plane){(*joined)[1], (*joined)[2], (*joined)[3], wrapped[0]};
  }
}

UNROLLED_FUNCTION void twist(half *own, const half *other) {
  const uint64_t matrix = 0xb5026f5aa96619e9U;
  plane odd;
  join(&odd, own, other, 0);
#pragma GCC unroll 64
  for (size_t bit = 0; bit < BITS; bit++) {
    plane shifted;
    join(&shifted, own, other, bit + 1);
    own->planes[bit] = other->planes[bit] ^ shifted ^ (odd & -(matrix >> bit & 1));
  }
}

// Each adds to `sum` one plane as it is after another of the four steps of tempering.
UNROLLED_FUNCTION void add_tempered_once(plane *sum, const half *h, size_t bit) {
  *sum ^= h->planes[bit];
  if (bit + 29 < BITS && 0x5555555555555555U >> bit & 1) {
    *sum ^= h->planes[bit + 29];
  }
}

UNROLLED_FUNCTION void add_tempered_twice(plane *sum, const half *h, size_t bit) {
  add_tempered_once(sum, h, bit);
  if (bit >= 17 && 0x71d67fffeda60000U >> bit & 1) {
    add_tempered_once(sum, h, bit - 17);
  }
}

UNROLLED_FUNCTION void add_tempered_thrice(plane *sum, const half *h, size_t bit) {
  add_tempered_twice(sum, h, bit);
  if (bit >= 37 && 0xfff7eee000000000U >> bit & 1) {
    add_tempered_twice(sum, h, bit - 37);
  }
}

UNROLLED_FUNCTION void add_tempered(plane *sum, const half *h, size_t bit) {
  add_tempered_thrice(sum, h, bit);
  if (bit + 43 < BITS) {
    add_tempered_thrice(sum, h, bit + 43);
  }
}

// Sets of a half's draws, by how their bits so far compare with the limit's.
typedef struct comparison {
  plane below;
  plane equal;
} comparison;

UNROLLED_FUNCTION void compare_bit(comparison *c, const half *h, const half *limit, size_t bit) {
  plane differing = limit->planes[bit];
  add_tempered(&differing, h, bit);
  differing &= c->equal;
  c->below |= differing & limit->planes[bit];
  c->equal ^= differing;
}

UNROLLED_FUNCTION bool is_decided(const comparison *c) {
  return !(c->equal[0] | c->equal[1] | c->equal[2] | c->equal[3]);
}

UNROLLED_FUNCTION void find_hits(uint64_t hits[LANES], const half *h, const half *limit) {
  comparison c = {.equal = {all_words, all_words, all_words, all_words}};
#pragma GCC unroll 16
  for (size_t i = 1; i <= ALWAYS_COMPARED; i++) {
    compare_bit(&c, h, limit, BITS - i);
  }
  for (size_t bit = BITS - ALWAYS_COMPARED; !is_decided(&c) && bit > 0; bit--) {
    compare_bit(&c, h, limit, bit - 1);
  }
  const plane at_most = c.below | c.equal;
  memcpy(hits, &at_most, sizeof at_most);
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

// The marks are a plane for each half's draws.
size_t mdl_random_marks_words(size_t count) {
  return (count + HALF_WORDS - 1) / HALF_WORDS * LANES;
}

UNROLLED_FUNCTION void choose(uint64_t *marks, size_t count, double chance) {
  const uint64_t largest = largest_hit(chance);
  half limit = {0};
  for (size_t bit = 0; bit < BITS; bit++) {
    limit.planes[bit] -= largest >> bit & 1;
  }
  half halves[2] = {0};
  seed(halves);
  for (size_t done = 0, turn = 0; done < count; done += HALF_WORDS, turn ^= 1, marks += LANES) {
    twist(&halves[turn], &halves[turn ^ 1]);
    find_hits(marks, &halves[turn], &limit);
  }
}

void mdl_random_marks_choose_narrowly(uint64_t *marks, size_t count, double chance) {
  choose(marks, count, chance);
}

MDL_AVX2 static void choose_widely(uint64_t *marks, size_t count, double chance) {
  choose(marks, count, chance);
}

void mdl_random_marks_choose(uint64_t *marks, size_t count, double chance) {
  (mdl_has_avx2() ? choose_widely : mdl_random_marks_choose_narrowly)(marks, count, chance);
}

// Whether a word has a mark is a toss-up, so those that do are listed first, without a branch.
void mdl_random_marks_paint(const uint64_t *marks, size_t count, mdl_color color, uint8_t *pixels) {
  enum { BATCH = 256 };
  const size_t words = mdl_random_marks_words(count);
  for (size_t first = 0; first < words; first += BATCH) {
    struct {
      uint64_t hits;
      size_t first_pixel;
    } left[BATCH];
    size_t left_count = 0;
    for (size_t word = first; word < words && word < first + BATCH; word++) {
      left[left_count].hits = marks[word];
      left[left_count].first_pixel = word / LANES * HALF_WORDS + word % LANES;
      left_count += marks[word] != 0;
    }
    while (left_count) {
      size_t kept = 0;
      for (size_t i = 0; i < left_count; i++) {
        const uint64_t hits = left[i].hits;
        const size_t pixel = left[i].first_pixel + LANES * (size_t)__builtin_ctzll(hits);
        if (pixel < count) {
          memcpy(pixels + MDL_RGB * pixel, color.bytes, MDL_RGB);
        }
        left[kept].hits = hits & (hits - 1);
        left[kept].first_pixel = left[i].first_pixel;
        kept += left[kept].hits != 0;
      }
      left_count = kept;
    }
  }
}
