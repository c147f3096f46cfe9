// Characters, whatever the locale.
#ifndef MDL_BASE_TEXT_H
#define MDL_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Changes ASCII capitals only.
static inline char mdl_to_lower(char character) {
  return (char)(character >= 'A' && character <= 'Z' ? character - 'A' + 'a' : character);
}

static inline bool mdl_is_digit(char character) { return character >= '0' && character <= '9'; }

// White space as XML defines it.
static inline bool mdl_is_space(char character) {
  return character == ' ' || character == '\t' || character == '\n' || character == '\r';
}

static inline bool mdl_utf8_continues(char byte) { return ((unsigned char)byte & 0xC0) == 0x80; }

// "a" or "an", for a word of MJCF. Those that start with u, such as "user", take "a".
const char *mdl_article(const char *word);

// Whether two strings differ at most in the case of ASCII letters.
bool mdl_equal_ignoring_case(const char *a, const char *b);

// Decode the character that starts the `size` bytes at `text`, of which there is at least one.
// Returns its length in bytes, or 0 if it is not valid UTF-8.
size_t mdl_utf8_decode(const char *text, size_t size, uint32_t *character);

// Write the up to four bytes of a character, and return their end.
char *mdl_utf8_encode(char *out, uint32_t character);

// The length of the first character if a terminal only shows it; 0 if it is invalid, or a control.
size_t mdl_printable_length(const char *text, size_t size);

// Copy `text` with every byte that is not printable spelt as `\n`, `\t`, `\r` or `\xHH`. Like
// snprintf, write at most `size` bytes and return the full length.
size_t mdl_escape(const char *text, char *buffer, size_t size);

// The cells that a printable character takes on a terminal: 0, 1 or 2.
size_t mdl_character_width(uint32_t character);

#endif
