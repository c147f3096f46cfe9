// 128 bits that stand for some contents. Accidents do not make two alike, though malice could.
#ifndef MDL_BASE_DIGEST_H
#define MDL_BASE_DIGEST_H

#include <stdbool.h>

#include "base/hash.h"

enum { MDL_DIGEST_LONG_SIZE = 256 };

typedef struct mdl_digest {
  uint64_t words[2];
} mdl_digest;

static inline void mdl_digest_word(mdl_digest *digest, uint64_t word) {
  digest->words[0] = mdl_hash_word(digest->words[0], word);
  digest->words[1] = mdl_hash_word(digest->words[1] + 1, word << 32 | word >> 32);
}

// Each word must wait for the last, so a long input goes to several digests in turn, which are then
// joined. Returns how many bytes were taken.
static inline size_t mdl_digest_stripes(mdl_digest *digest, const unsigned char *bytes,
                                        size_t size) {
  enum { STRIPES = 4, ROW_SIZE = STRIPES * sizeof(uint64_t) };
  mdl_digest stripes[STRIPES] = {*digest, *digest, *digest, *digest};
  for (size_t row = 0; row < size / ROW_SIZE; row++) {
#pragma GCC unroll 4
    for (size_t i = 0; i < STRIPES; i++) {
      uint64_t word = 0;
      memcpy(&word, bytes + row * ROW_SIZE + i * sizeof word, sizeof word);
      mdl_digest_word(&stripes[i], word);
    }
  }
  for (size_t i = 0; i < STRIPES; i++) {
    mdl_digest_word(digest, stripes[i].words[0]);
    mdl_digest_word(digest, stripes[i].words[1]);
  }
  return size - size % ROW_SIZE;
}

static inline void mdl_digest_bytes(mdl_digest *digest, const void *bytes, size_t size) {
  const unsigned char *at = bytes;
  mdl_digest state = *digest;
  mdl_digest_word(&state, size);
  if (size >= MDL_DIGEST_LONG_SIZE) {
    const size_t taken = mdl_digest_stripes(&state, at, size);
    at += taken;
    size -= taken;
  }
  for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    mdl_digest_word(&state, word);
  }
  if (size) {
    uint64_t tail = 0;
    memcpy(&tail, at, size);
    mdl_digest_word(&state, tail);
  }
  *digest = state;
}

// Add a number, or an array or struct that has no padding.
#define MDL_DIGEST(digest, value) mdl_digest_bytes((digest), &(value), sizeof(value))

static inline mdl_digest mdl_digest_of(const void *bytes, size_t size) {
  mdl_digest digest = {{0}};
  mdl_digest_bytes(&digest, bytes, size);
  return digest;
}

// `topic` keeps the keys of different things apart.
static inline mdl_digest mdl_digest_begin(const char *topic) {
  return mdl_digest_of(topic, strlen(topic));
}

static inline bool mdl_digests_equal(mdl_digest a, mdl_digest b) {
  return a.words[0] == b.words[0] && a.words[1] == b.words[1];
}

#endif
