// Random marks: one draw for each pixel from the 64-bit Mersenne Twister (MT19937-64).
#include "asset/texture/random_marks.h"

enum { STATE_WORDS = 312, MIDDLE_WORD = 156, SEED = 42, LANES = 2 };

typedef uint64_t lanes __attribute__((vector_size(LANES * sizeof(uint64_t))));

typedef struct twister {
  uint64_t state[STATE_WORDS + 1];  // the extra word repeats the first
  uint64_t draws[STATE_WORDS];
} twister;

static void seed(uint64_t *state) {
  state[0] = SEED;
  for (size_t i = 1; i < STATE_WORDS; i++) {
    state[i] = 6364136223846793005U * (state[i - 1] ^ state[i - 1] >> 62) + i;
  }
}

// Renew half of the state from the other half, and temper it into draws.
static void twist_half(uint64_t *state, const uint64_t *other, uint64_t *draws) {
  const uint64_t low_bits = INT32_MAX;
  for (size_t i = 0; i < MIDDLE_WORD; i += LANES) {
    lanes word;
    lanes following;
    lanes distant;
    memcpy(&word, state + i, sizeof word);
    memcpy(&following, state + i + 1, sizeof following);
    memcpy(&distant, other + i, sizeof distant);
    word = (word & ~low_bits) | (following & low_bits);
    word = distant ^ word >> 1 ^ (-(word & 1) & 0xb5026f5aa96619e9U);
    memcpy(state + i, &word, sizeof word);
    word ^= word >> 29 & 0x5555555555555555U;
    word ^= word << 17 & 0x71d67fffeda60000U;
    word ^= word << 37 & 0xfff7eee000000000U;
    word ^= word >> 43;
    memcpy(draws + i, &word, sizeof word);
  }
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

void mdl_random_marks_choose(uint64_t *marked, size_t count, double chance) {
  const uint64_t limit = largest_hit(chance);
  twister t;
  seed(t.state);
  for (size_t done = 0; done < count; done += STATE_WORDS) {
    twist_half(t.state, t.state + MIDDLE_WORD, t.draws);
    t.state[STATE_WORDS] = t.state[0];
    twist_half(t.state + MIDDLE_WORD, t.state, t.draws + MIDDLE_WORD);
#pragma GCC unroll 8
    for (size_t i = 0; i < STATE_WORDS; i++) {
      if (__builtin_expect(t.draws[i] <= limit, 0) && done + i < count) {
        const size_t pixel = done + i;
        marked[pixel / MDL_MARKS_PER_WORD] |= UINT64_C(1) << pixel % MDL_MARKS_PER_WORD;
      }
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
