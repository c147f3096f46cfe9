// Random marks: one draw for each pixel from the 64-bit Mersenne Twister (MT19937-64).
#include "asset/texture/speckle.h"

enum { STATE_WORDS = 312, MIDDLE_WORD = 156, SEED = 42 };

static void seed(uint64_t state[STATE_WORDS]) {
  state[0] = SEED;
  for (size_t i = 1; i < STATE_WORDS; i++) {
    state[i] = 6364136223846793005U * (state[i - 1] ^ state[i - 1] >> 62) + i;
  }
}

static inline uint64_t twist(uint64_t word, uint64_t following, uint64_t distant) {
  const uint64_t low_bits = INT32_MAX;
  const uint64_t joined = (word & ~low_bits) | (following & low_bits);
  return distant ^ joined >> 1 ^ ((0 - (joined & 1)) & 0xb5026f5aa96619e9U);
}

// The extra word repeats the first, so that neither loop has to wrap around.
static void advance(uint64_t state[STATE_WORDS + 1]) {
  for (size_t i = 0; i < MIDDLE_WORD; i++) {
    state[i] = twist(state[i], state[i + 1], state[i + MIDDLE_WORD]);
  }
  state[STATE_WORDS] = state[0];
  for (size_t i = MIDDLE_WORD; i < STATE_WORDS; i++) {
    state[i] = twist(state[i], state[i + 1], state[i - MIDDLE_WORD]);
  }
}

static void temper(const uint64_t *restrict state, uint64_t *restrict draws) {
  for (size_t i = 0; i < STATE_WORDS; i++) {
    uint64_t word = state[i];
    word ^= word >> 29 & 0x5555555555555555U;
    word ^= word << 17 & 0x71d67fffeda60000U;
    word ^= word << 37 & 0xfff7eee000000000U;
    draws[i] = word ^ word >> 43;
  }
}

// The largest draw that, rounded to a fraction of 2^64, is below a positive `chance`.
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

void mdl_speckle(uint8_t *pixels, size_t count, mdl_color color, double chance) {
  if (!(chance > 0)) {
    return;
  }
  const uint64_t limit = largest_hit(chance);
  uint64_t state[STATE_WORDS + 1];
  uint64_t draws[STATE_WORDS];
  seed(state);
  for (size_t done = 0; done < count; done += STATE_WORDS) {
    advance(state);
    temper(state, draws);
    const size_t batch = count - done < STATE_WORDS ? count - done : STATE_WORDS;
    for (size_t i = 0; i < batch; i++) {
      if (draws[i] <= limit) {
        memcpy(pixels + MDL_RGB * (done + i), color.bytes, MDL_RGB);
      }
    }
  }
}
