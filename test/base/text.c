// Decoding and escaping of characters.
#include "base/text.h"

#include <string.h>

#include "base/arena.h"
#include "support/test.h"

static const struct {
  const char *text;
  size_t length;
  uint32_t character;
} encodings[] = {
    {"a", 1, 'a'},
    {"\xC3\xA9", 2, 0xE9},
    {"\xE8\x85\x95", 3, 0x8155},
    {"\xF4\x8F\xBF\xBF", 4, 0x10FFFF},
    {"\x80", 0, 0},              // no lead
    {"\xC0\xAF", 0, 0},          // longer than needed
    {"\xE0\x9F\xBF", 0, 0},      // likewise
    {"\xED\xA0\x80", 0, 0},      // a surrogate
    {"\xF4\x90\x80\x80", 0, 0},  // past the last character
    {"\xE8\x85", 0, 0},          // cut short
    {"\xE9t\xE9", 0, 0},         // Latin-1
};

LOOP_TEST(only_valid_utf8_decodes, MDL_COUNT_OF(encodings)) {
  uint32_t character = 0;
  const char *text = encodings[_i].text;
  const size_t length = mdl_utf8_decode(text, strlen(text), &character);
  ck_assert_uint_eq(length, encodings[_i].length);
  ck_assert_uint_eq(length ? character : 0, encodings[_i].character);
}

TEST(escaping_spells_out_controls_and_invalid_bytes) {
  char out[64];
  ck_assert_uint_eq(mdl_escape("\xC3\xA9\n\t\r\033\xFF\xC2\x9B", out, sizeof out), 24);
  ck_assert_str_eq(out, "\xC3\xA9\\n\\t\\r\\x1b\\xff\\xc2\\x9b");
  ck_assert_uint_eq(mdl_escape("ab\ncd", out, 4), 6);
  ck_assert_str_eq(out, "ab\\");
}

TEST(case_is_ignored_for_ascii_letters_only) {
  ck_assert(mdl_equal_ignoring_case("Arm.STL", "arm.stl"));
  ck_assert(!mdl_equal_ignoring_case("arm", "arms"));
  ck_assert(!mdl_equal_ignoring_case("[", "{"));
}
