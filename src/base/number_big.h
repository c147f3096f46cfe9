// Unsigned integers wide enough to hold any decimal that decides how a double rounds.
#ifndef MDL_BASE_NUMBER_BIG_H
#define MDL_BASE_NUMBER_BIG_H

#include <stddef.h>
#include <stdint.h>

enum {
  MDL_BIG_LIMB_BITS = 32,
  MDL_BIG_LIMBS = 96,  // 770 digits take 80; callers stay within this
};

// The lowest limb comes first, and the highest in use is not zero. All zero is zero.
typedef struct mdl_big {
  size_t count;
  uint32_t limbs[MDL_BIG_LIMBS];
} mdl_big;

// big = big * factor + addend
static inline void mdl_big_multiply_add(mdl_big *big, uint32_t factor, uint32_t addend) {
  uint64_t carry = addend;
  for (size_t i = 0; i < big->count; i++) {
    carry += (uint64_t)big->limbs[i] * factor;
    big->limbs[i] = (uint32_t)carry;
    carry >>= MDL_BIG_LIMB_BITS;
  }
  if (carry && big->count < MDL_BIG_LIMBS) {
    big->limbs[big->count++] = (uint32_t)carry;
  }
}

// big = big * base ^ exponent; an exponent below one changes nothing.
static inline void mdl_big_scale(mdl_big *big, uint32_t base, int64_t exponent) {
  while (exponent > 0) {
    uint32_t factor = 1;
    for (; exponent > 0 && factor <= UINT32_MAX / base; exponent--) {
      factor *= base;
    }
    mdl_big_multiply_add(big, factor, 0);
  }
}

// Negative, zero or positive as `a` is below, equal to or above `b`.
static inline int mdl_big_compare(const mdl_big *a, const mdl_big *b) {
  if (a->count != b->count) {
    return a->count < b->count ? -1 : 1;
  }
  for (size_t i = a->count; i-- > 0;) {
    if (a->limbs[i] != b->limbs[i]) {
      return a->limbs[i] < b->limbs[i] ? -1 : 1;
    }
  }
  return 0;
}

#endif
