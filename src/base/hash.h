// A fast 64-bit hash for tables. Its values are never written out.
#ifndef MDL_BASE_HASH_H
#define MDL_BASE_HASH_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

// Fold `word` into `hash`. The low bits of the result depend on every bit of both.
static inline uint64_t mdl_hash_word(uint64_t hash, uint64_t word) {
  const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
  hash = (hash ^ word) * golden_ratio;
  hash = (hash ^ (hash >> 32)) * golden_ratio;
  return hash ^ (hash >> 32);
}

static inline uint64_t mdl_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
  const unsigned char *at = bytes;
  for (; size >= sizeof(uint64_t); size -= sizeof(uint64_t), at += sizeof(uint64_t)) {
    uint64_t word = 0;
    memcpy(&word, at, sizeof word);
    hash = mdl_hash_word(hash, word);
  }
  uint64_t tail = 1;  // so that the length counts
  for (size_t i = 0; i < size; i++) {
    tail = tail << 8 | at[i];
  }
  return mdl_hash_word(hash, tail);
}

static inline uint64_t mdl_hash_string(uint64_t hash, const char *text) {
  return mdl_hash_bytes(hash, text, strlen(text));
}

#endif
