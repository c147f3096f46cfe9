// The SHA-256 digest of a list of pieces.
#include "model/sha256.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { BLOCK_BYTES = 64, BLOCK_WORDS = 16, ROUNDS = 64, STATE_WORDS = 8, WORD_DIGITS = 8 };

// The fractions of the square roots, and of the cube roots, of the first primes.
static const uint32_t initial_state[STATE_WORDS] = {0x6a09e667, 0xbb67ae85, 0x3c6ef372, 0xa54ff53a,
                                                    0x510e527f, 0x9b05688c, 0x1f83d9ab, 0x5be0cd19};
static const uint32_t round_constants[ROUNDS] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2};

typedef struct hasher {
  uint32_t state[STATE_WORDS];
  uint8_t block[BLOCK_BYTES];
  uint64_t length;
} hasher;

static uint32_t rotate(uint32_t word, unsigned bits) { return word >> bits | word << (32 - bits); }

static void expand(const uint8_t *block, uint32_t words[ROUNDS]) {
  for (size_t i = 0; i < BLOCK_WORDS; i++, block += 4) {
    words[i] =
        (uint32_t)block[0] << 24 | (uint32_t)block[1] << 16 | (uint32_t)block[2] << 8 | block[3];
  }
  for (size_t i = BLOCK_WORDS; i < ROUNDS; i++) {
    const uint32_t early = words[i - 15];
    const uint32_t late = words[i - 2];
    words[i] = words[i - 16] + (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) + words[i - 7] +
               (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
  }
}

static void absorb_block(hasher *hash) {
  enum { A, B, C, D, E, F, G, H };
  uint32_t words[ROUNDS];
  expand(hash->block, words);
  uint32_t v[STATE_WORDS];
  memcpy(v, hash->state, sizeof v);
  for (size_t i = 0; i < ROUNDS; i++) {
    const uint32_t choice = v[H] + (rotate(v[E], 6) ^ rotate(v[E], 11) ^ rotate(v[E], 25)) +
                            ((v[E] & v[F]) ^ (~v[E] & v[G])) + round_constants[i] + words[i];
    const uint32_t majority = (rotate(v[A], 2) ^ rotate(v[A], 13) ^ rotate(v[A], 22)) +
                              ((v[A] & v[B]) ^ (v[A] & v[C]) ^ (v[B] & v[C]));
    v[H] = v[G];
    v[G] = v[F];
    v[F] = v[E];
    v[E] = v[D] + choice;
    v[D] = v[C];
    v[C] = v[B];
    v[B] = v[A];
    v[A] = choice + majority;
  }
  for (size_t i = 0; i < STATE_WORDS; i++) {
    hash->state[i] += v[i];
  }
}

static void absorb(hasher *hash, const uint8_t *bytes, size_t size) {
  while (size) {
    const size_t held = hash->length % BLOCK_BYTES;
    const size_t taken = size < BLOCK_BYTES - held ? size : BLOCK_BYTES - held;
    memcpy(hash->block + held, bytes, taken);
    hash->length += taken;
    bytes += taken;
    size -= taken;
    if (held + taken == BLOCK_BYTES) {
      absorb_block(hash);
    }
  }
}

void mdl_sha256(const mdl_piece *pieces, size_t count, char text[MDL_HASH_TEXT_SIZE]) {
  hasher hash = {0};
  memcpy(hash.state, initial_state, sizeof hash.state);
  for (size_t i = 0; i < count; i++) {
    absorb(&hash, pieces[i].data, pieces[i].size);
  }
  const uint64_t bits = hash.length * CHAR_BIT;
  absorb(&hash, &(uint8_t){1U << (CHAR_BIT - 1)}, 1);
  while ((hash.length + sizeof bits) % BLOCK_BYTES) {
    absorb(&hash, &(uint8_t){0}, 1);
  }
  for (size_t i = sizeof bits; i > 0; i--) {
    absorb(&hash, &(uint8_t){(uint8_t)(bits >> ((i - 1) * CHAR_BIT))}, 1);
  }
  for (size_t i = 0; i < STATE_WORDS; i++) {
    (void)snprintf(text + (i * WORD_DIGITS), WORD_DIGITS + 1, "%08" PRIx32, hash.state[i]);
  }
}
