// Characters, whatever the locale.
#include "base/text.h"

#include <stdio.h>
#include <string.h>

#include "base/arena.h"

typedef struct character_range {
  uint32_t first;
  uint32_t last;
} character_range;

// C0, DEL and C1, then the separators and the marks that reverse the direction of text.
static const character_range controls[] = {
    {0x00, 0x1F}, {0x7F, 0x9F}, {0x2028, 0x202E}, {0x2066, 0x2069}};

// The large blocks only: a rare miss moves a caret by one cell.
static const character_range zero_width[] = {
    {0x0300, 0x036F}, {0x200B, 0x200F}, {0xFE00, 0xFE0F}, {0xFEFF, 0xFEFF}};
static const character_range double_width[] = {
    {0x1100, 0x115F}, {0x2E80, 0xA4CF},   {0xAC00, 0xD7A3},  {0xF900, 0xFAFF},
    {0xFF01, 0xFF60}, {0x1F300, 0x1FAFF}, {0x20000, 0x3FFFD}};

static bool is_among(uint32_t character, const character_range *ranges, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (character >= ranges[i].first && character <= ranges[i].last) {
      return true;
    }
  }
  return false;
}

const char *mdl_article(const char *word) { return *word && strchr("aeio", *word) ? "an" : "a"; }

bool mdl_equal_ignoring_case(const char *a, const char *b) {
  while (*a && mdl_to_lower(*a) == mdl_to_lower(*b)) {
    a++;
    b++;
  }
  return *a == *b;
}

size_t mdl_utf8_decode(const char *text, size_t size, uint32_t *character) {
  static const uint32_t least_of_length[] = {0, 0, 0x80, 0x800, 0x10000};
  const uint32_t lead = (unsigned char)text[0];
  *character = lead;
  if (lead < 0x80) {
    return 1;
  }
  const size_t length = 2 + (size_t)(lead >= 0xE0) + (size_t)(lead >= 0xF0);
  if (lead < 0xC0 || lead > 0xF4 || length > size) {
    return 0;
  }
  uint32_t value = lead & (0x7FU >> length);
  for (size_t i = 1; i < length; i++) {
    if (!mdl_utf8_continues(text[i])) {
      return 0;
    }
    value = value << 6 | ((unsigned char)text[i] & 0x3FU);
  }
  const bool surrogate = value >= 0xD800 && value <= 0xDFFF;
  if (value < least_of_length[length] || value > 0x10FFFF || surrogate) {
    return 0;
  }
  *character = value;
  return length;
}

char *mdl_utf8_encode(char *out, uint32_t character) {
  const size_t length =
      1 + (size_t)(character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
  for (size_t i = length - 1; i > 0; i--) {
    out[i] = (char)(0x80 | (character & 0x3F));
    character >>= 6;
  }
  out[0] = (char)(length == 1 ? character : (0xFF00U >> length) | character);
  return out + length;
}

size_t mdl_printable_length(const char *text, size_t size) {
  uint32_t character = 0;
  const size_t length = mdl_utf8_decode(text, size, &character);
  return is_among(character, controls, MDL_COUNT_OF(controls)) ? 0 : length;
}

enum { ESCAPE_SIZE = sizeof "\\xHH" };

static const char *escape_of(char byte, char spelt[ESCAPE_SIZE]) {
  switch (byte) {
    case '\n':
      return "\\n";
    case '\t':
      return "\\t";
    case '\r':
      return "\\r";
    default:
      (void)snprintf(spelt, ESCAPE_SIZE, "\\x%02x", (unsigned char)byte);
      return spelt;
  }
}

size_t mdl_escape(const char *text, char *buffer, size_t size) {
  size_t total = 0;
  for (const char *end = text + strlen(text); text < end;) {
    char spelt[ESCAPE_SIZE];
    const size_t printable = mdl_printable_length(text, (size_t)(end - text));
    const char *piece = printable ? text : escape_of(*text, spelt);
    const size_t length = printable ? printable : strlen(piece);
    for (size_t i = 0; i < length; i++, total++) {
      if (total < size) {
        buffer[total] = piece[i];
      }
    }
    text += printable ? printable : 1;
  }
  if (size) {
    buffer[total < size ? total : size - 1] = '\0';
  }
  return total;
}

size_t mdl_character_width(uint32_t character) {
  if (is_among(character, zero_width, MDL_COUNT_OF(zero_width))) {
    return 0;
  }
  return is_among(character, double_width, MDL_COUNT_OF(double_width)) ? 2 : 1;
}
