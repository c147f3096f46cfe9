// Numbers are read eight characters at a time. Here a function that returns text returns the end of
// what it has read, or NULL for another spelling.
#include "asset/mesh/obj_runs.h"

#include <limits.h>
#include <stdbool.h>
#include <string.h>

#define INLINE static inline __attribute__((always_inline))
#define EACH_BYTE(byte) (0x0101010101010101U * (byte))

enum {
  WORD_DIGITS = 8,
  MAX_WHOLE_DIGITS = 6,  // so that a number, with its point, has at most 15 characters
  MAX_IGNORED = 64,
  LINE_REACH = 128,  // more than is looked at in any line
};

// Eight characters, the first in the low byte, with digits turned into their values.
INLINE uint64_t load_word(const char *at) {
  uint64_t word = 0;
  memcpy(&word, at, sizeof word);
  return word ^ EACH_BYTE('0');
}

// The top bit of the first byte that is not a digit, and perhaps of later ones.
INLINE uint64_t mark_others(uint64_t word) {
  return ((word + EACH_BYTE(0x80 - 10)) | word) & EACH_BYTE(0x80);
}

// The number that eight digits spell. Neighbours are joined into pairs, fours and the whole.
INLINE uint32_t join_digits(uint64_t digits) {
  const uint64_t pairs = (10 * digits + (digits >> 8)) & 0x00ff00ff00ff00ffU;
  const uint64_t fours = (pairs * (1 + (100U << 16))) >> 16 & 0x0000ffff0000ffffU;
  return (uint32_t)((fours * (1 + ((uint64_t)10000 << 32))) >> 32);
}

// One to seven digits.
INLINE const char *read_whole(const char *at, uint32_t *number) {
  const uint64_t word = load_word(at);
  const uint64_t others = mark_others(word);
  const unsigned count = others ? (unsigned)__builtin_ctzll(others) / CHAR_BIT : 0;
  if (count == 0) {
    return NULL;
  }
  *number = join_digits(word << CHAR_BIT * (WORD_DIGITS - count));
  return at + count;
}

// Up to eight digits, as hundred-millionths.
INLINE const char *read_fraction(const char *at, uint32_t *number) {
  const uint64_t word = load_word(at);
  const uint64_t others = mark_others(word);
  const uint64_t kept = ((others & -others) >> (CHAR_BIT - 1)) - 1;
  *number = join_digits(word & kept);
  return at + (others ? (unsigned)__builtin_ctzll(others) / CHAR_BIT : WORD_DIGITS);
}

// Both sides of the division are exact, as in the general reader, so the quotient is the same.
INLINE const char *read_decimal(const char *at, float *value) {
  static const double divisors[] = {1e8, -1e8};
  const bool negative = *at == '-';
  const char *start = at + negative;
  uint32_t whole = (unsigned char)*start - (unsigned)'0';
  const char *point = whole <= 9 && start[1] == '.' ? start + 1 : read_whole(start, &whole);
  if (!point || point - start > MAX_WHOLE_DIGITS || *point != '.') {
    return NULL;
  }
  uint32_t fraction = 0;
  const char *end = read_fraction(point + 1, &fraction);
  *value = (float)((double)((int64_t)whole * 100000000 + fraction) / divisors[negative]);
  return end;
}

// Some exporters end each line with a space.
INLINE const char *read_break(const char *at) {
  if (*at == '\n') {
    return at + 1;
  }
  at += *at == ' ';
  at += *at == '\r';
  return *at == '\n' ? at + 1 : NULL;
}

INLINE const char *read_value_line(const char *at, size_t width, float *values) {
#pragma GCC unroll 3
  for (size_t k = 0; k < width; k++) {
    at = at && *at == ' ' ? read_decimal(at + 1, &values[k]) : NULL;
  }
  if (at && *at == ' ') {
    // More words, such as the colour of a vertex, are ignored.
    for (const char *most = at + MAX_IGNORED; at < most && (unsigned char)*at >= ' ';) {
      at++;
    }
  }
  return at ? read_break(at) : NULL;
}

size_t mdl_obj_read_values(const char **cursor, const char *end, char letter, float *values) {
  const size_t keyword = letter == ' ' ? 1 : 2;
  const char *at = *cursor;
  size_t count = 0;
  for (; count < MDL_OBJ_RUN && end - at > LINE_REACH && at[0] == 'v' && at[1] == letter; count++) {
    const char *next = letter == 't' ? read_value_line(at + keyword, 2, values + 2 * count)
                                     : read_value_line(at + keyword, 3, values + 3 * count);
    if (!next) {
      break;
    }
    at = next;
  }
  *cursor = at;
  return count;
}

INLINE const char *read_index(const char *at, char separator, int32_t *index) {
  uint32_t number = 0;
  const char *end = at && *at == separator ? read_whole(at + 1, &number) : NULL;
  *index = (int32_t)number - 1;
  return number ? end : NULL;
}

INLINE const char *read_corner(const char *at, const mdl_obj_corners *out, size_t corner) {
  at = read_index(at, ' ', &out->positions[corner]);
  if (out->texcoords) {
    at = read_index(at, '/', &out->texcoords[corner]);
  } else if (out->normals) {
    at = at && *at == '/' ? at + 1 : NULL;
  }
  return out->normals ? read_index(at, '/', &out->normals[corner]) : at;
}

size_t mdl_obj_read_faces(const char **cursor, const char *end, mdl_obj_corners out,
                          uint8_t sizes[MDL_OBJ_RUN]) {
  const char *at = *cursor;
  size_t count = 0;
  for (size_t corner = 0; count < MDL_OBJ_RUN && end - at > LINE_REACH && *at == 'f'; count++) {
    const char *third = at + 1;
#pragma GCC unroll 3
    for (size_t k = 0; k < 3; k++) {
      third = read_corner(third, &out, corner++);
    }
    const char *next = third ? read_break(third) : NULL;
    sizes[count] = next ? 3 : 4;
    if (!next) {
      const char *fourth = read_corner(third, &out, corner++);
      if (!fourth || !(next = read_break(fourth))) {
        break;
      }
    }
    at = next;
  }
  *cursor = at;
  return count;
}
