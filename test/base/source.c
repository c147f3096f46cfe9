// Lines, columns, excerpts and the places of attributes.
#include <string.h>

#include "support/env.h"
#include "xml/locate.h"

static mdl_place place_of(test_env *env, mdl_loc loc) {
  mdl_place place;
  ck_assert(mdl_loc_place(loc, &env->arena, &place));
  return place;
}

static const struct {
  const char *text;
  uint32_t line;
  uint32_t column;
  const char *excerpt;
} places[] = {
    {"X", 1, 1, "X"},
    {"a\nb\n  X c\nd", 3, 3, "  X c"},
    {"a\r\nb\r\n  X c\r\nd", 3, 3, "  X c"},
    {"a\rb\r  X c\rd", 3, 3, "  X c"},
    {"\n\r\r\nX", 4, 1, "X"},
    {"\xC3\xA9\xE8\x85\x95X", 1, 3, "\xC3\xA9\xE8\x85\x95X"},
    {"\xEF\xBB\xBF X", 1, 2, " X"},
    {"\t\033\xFFX", 1, 4, "\t??X"},
};

LOOP_TEST(lines_and_columns_count_breaks_and_characters, MDL_COUNT_OF(places)) {
  test_env *env = test_env_new(NULL);
  const mdl_place place = place_of(env, test_loc(test_source(env, "m.xml", places[_i].text), "X"));
  ck_assert_str_eq(place.path, "m.xml");
  ck_assert_uint_eq(place.line, places[_i].line);
  ck_assert_uint_eq(place.column, places[_i].column);
  ck_assert_str_eq(place.text, places[_i].excerpt);
  ck_assert(place.text[place.mark_start] == 'X' && place.mark_length == 1);
  test_env_free(env);
}

// Lines of seven bytes put a checkpoint at every phase: inside a character, and between CR and LF.
TEST(positions_are_right_in_any_order_with_or_without_checkpoints) {
  enum { LINES = 6000, WIDTH = 7 };
  test_env *env = test_env_new(NULL);
  char *text = MDL_NEW(&env->arena, char, LINES *WIDTH + 1);
  for (size_t i = 0; i < LINES; i++) {
    stpcpy(text + i * WIDTH, "a\xE8\x85\x95X\r\n");
  }
  const mdl_source bare = {.text = text, .size = (size_t)LINES * WIDTH};
  const mdl_source *indexed = test_source(env, "m.xml", text);
  for (uint32_t i = 1; i < LINES; i++) {
    const uint32_t line = i * 2711 % LINES;
    const mdl_place place = place_of(env, (mdl_loc){i % 64 ? indexed : &bare, line * WIDTH + 4, 1});
    ck_assert(place.line == line + 1 && place.column == 3);
  }
  test_env_free(env);
}

TEST(a_known_checkpoint_spares_the_text_before_it) {
  enum { SIZE = 100000 };
  test_env *env = test_env_new(NULL);
  char *text = memset(MDL_NEW(&env->arena, char, SIZE + 1), '\n', SIZE);
  const mdl_source *source = test_source(env, "m.xml", text);
  ck_assert_uint_eq(place_of(env, (mdl_loc){source, SIZE - 1, 1}).line, SIZE);
  memset(text, ' ', SIZE / 2);
  const mdl_source copy = *source;
  ck_assert_uint_eq(place_of(env, (mdl_loc){&copy, 70000, 1}).line, 70001);
  test_env_free(env);
}

LOOP_TEST(a_long_line_is_cut_between_characters, 3) {
  enum { CHARACTERS = 2000 };
  test_env *env = test_env_new(NULL);
  char *text = MDL_NEW(&env->arena, char, 3 * CHARACTERS + 1);
  for (size_t i = 0; i < CHARACTERS; i++) {
    stpcpy(text + 3 * i, "\xE8\x85\x95");
  }
  memset(text + 3000, 'X', 3);
  const mdl_loc loc = {test_source(env, "m.xml", text), 3000 + (uint32_t)_i, 1000};
  const mdl_place place = place_of(env, loc);
  const size_t length = strlen(place.text);
  ck_assert_uint_eq(place.column, 1001 + (uint32_t)_i);
  ck_assert_uint_le(length, 166);
  ck_assert_mem_eq(place.text, "...\xE8", 4);
  ck_assert_str_eq(place.text + length - 4, "\x95...");
  ck_assert(place.text[place.mark_start] == 'X');
  ck_assert_uint_eq(place.mark_start + place.mark_length, length - 3);
  test_env_free(env);
}

TEST(whole_files_ends_and_nowhere_have_places) {
  test_env *env = test_env_new(NULL);
  const mdl_source *source = test_source(env, "m.xml", "<a>\n");
  const mdl_place whole = place_of(env, (mdl_loc){.source = source});
  ck_assert(whole.path && whole.line == 0 && !whole.text);
  const mdl_place end = place_of(env, (mdl_loc){source, 4, 1});
  ck_assert(end.line == 2 && end.column == 1 && end.mark_length == 0);
  ck_assert_ptr_null(place_of(env, (mdl_loc){0}).path);
  test_env_free(env);
}

static void assert_covers(mdl_loc loc, const char *text) {
  const mdl_loc expected = test_loc(loc.source, text);
  ck_assert_uint_eq(loc.offset, expected.offset);
  ck_assert_uint_eq(loc.length, expected.length);
}

TEST(attributes_are_found_in_their_own_tag_only) {
  test_env *env = test_env_new(NULL);
  const char *text = "<geom name='pos=\"9\">' posx=\"8\"\n pos = \"1 2\"size='' /><b mass='3'/>";
  const mdl_loc geom = test_loc(test_source(env, "m.xml", text), "<geom");
  assert_covers(mdl_loc_value(geom, "pos"), "1 2");
  assert_covers(mdl_loc_value(geom, "size"), "''");
  assert_covers(mdl_loc_attribute(geom, "size"), "size");
  assert_covers(mdl_loc_value(geom, "mass"), "<geom");
  assert_covers(mdl_loc_value(test_loc(test_source(env, "m", "<a b='1"), "<a"), "b"), "<a");
  ck_assert_ptr_null(mdl_loc_value((mdl_loc){0}, "pos").source);
  test_env_free(env);
}
