// The list of diagnostics and its rendering.
#include <errno.h>
#include <string.h>

#include "support/env.h"

static const mdl_loc nowhere = {0};

static const mdl_diag *last(const mdl_diags *diags) {
  return mdl_diags_get(diags, mdl_diags_count(diags) - 1);
}

TEST(a_report_shows_its_line_origins_notes_and_hint) {
  test_env *env = test_env_new(NULL);
  const mdl_source *scene = test_source(env, "scene.xml", "<mujoco>\n\t<include file='arm.xml'/>");
  mdl_source *arm = test_source(env, "arm.xml", "  <geom material=\"stel\"/>\n");
  arm->origin = test_loc(scene, "<include");
  arm->origin_note = "included from here";
  ck_assert(!mdl_report(env->diags, MDL_E_UNKNOWN_NAME, test_loc(arm, "stel"),
                        "no material named '%s'", "stel"));
  mdl_hint(env->diags, "did you mean '%s'?", "steel");
  mdl_note_at(env->diags, (mdl_loc){.source = scene}, "looked in %d file", 1);
  mdl_arena_free(&env->arena);
  ck_assert_str_eq(test_render(env->diags),
                   "arm.xml:1:19: error: no material named 'stel' [unknown-name]\n"
                   "  <geom material=\"stel\"/>\n"
                   "                  ^~~~\n"
                   "scene.xml:2:2: note: included from here\n"
                   "\t<include file='arm.xml'/>\n"
                   "\t^~~~~~~~\n"
                   "scene.xml: note: looked in 1 file\n"
                   "help: did you mean 'steel'?\n");
  test_env_free(env);
}

TEST(hostile_text_is_escaped_and_wide_characters_keep_the_caret_in_place) {
  test_env *env = test_env_new(NULL);
  const mdl_source *source = test_source(env, "a\033b", "\xE8\x85\x95\a X");
  mdl_report(env->diags, MDL_W_SURPRISE, test_loc(source, "X"), "'%s'", "\033[2J\xFF");
  mdl_hint(env->diags, "%s", "a\nb");
  ck_assert_str_eq(test_render(env->diags),
                   "a\\x1bb:1:4: warning: '\\x1b[2J\\xff' [surprise]\n"
                   "\xE8\x85\x95? X\n"
                   "    ^\n"
                   "help: a\\nb\n");
  ck_assert_uint_eq(mdl_diags_errors(env->diags), 0);
  test_env_free(env);
}

TEST(formatting_truncates_like_snprintf_and_colors_on_request) {
  test_env *env = test_env_new(NULL);
  mdl_report(env->diags, MDL_E_IO, (mdl_loc){.source = test_source(env, "m.xml", "")}, "gone");
  const char *whole = "m.xml: error: gone [io]\n";
  char text[128];
  for (size_t size = 1; size <= strlen(whole) + 1; size++) {
    memset(text, '#', sizeof text);
    ck_assert_uint_eq(mdl_diag_format(last(env->diags), false, text, size), strlen(whole));
    ck_assert(memcmp(text, whole, size - 1) == 0 && text[size - 1] == '\0' && text[size] == '#');
  }
  ck_assert_uint_eq(mdl_diag_format(last(env->diags), false, NULL, 0), strlen(whole));
  mdl_diag_format(last(env->diags), true, text, sizeof text);
  ck_assert_ptr_nonnull(strstr(text, "\033[1;31merror:\033[0m"));
  test_env_free(env);
}

TEST(a_repeat_is_counted_but_not_listed) {
  test_env *env = test_env_new(NULL);
  const mdl_source *source = test_source(env, "m.xml", "<a/><b/>");
  const mdl_source copy = *source;
  mdl_report(env->diags, MDL_E_MISSING, test_loc(source, "<a"), "same");
  mdl_report(env->diags, MDL_E_MISSING, test_loc(&copy, "<a"), "same");
  mdl_hint(env->diags, "for the repeat");
  ck_assert_ptr_null(last(env->diags)->hint);
  ASSERT_DIAG_COUNT(env->diags, 1);
  mdl_report(env->diags, MDL_E_MISSING, test_loc(source, "<b"), "same");
  mdl_report(env->diags, MDL_E_MISSING, test_loc(source, "<a"), "other");
  mdl_report(env->diags, MDL_E_CONFLICT, test_loc(source, "<a"), "same");
  mdl_report(env->diags, MDL_E_MISSING, test_loc(test_source(env, "n.xml", "<a/>"), "<a"), "same");
  ASSERT_DIAG_COUNT(env->diags, 5);
  ck_assert_uint_eq(mdl_diags_errors(env->diags), 6);
  test_env_free(env);
}

TEST(each_severity_has_its_own_cap_and_says_when_it_is_passed) {
  test_env *env = test_env_new(NULL);
  for (int i = 0; i < 1000; i++) {
    mdl_report(env->diags, MDL_W_NAN, nowhere, "%d", i);
  }
  ck_assert(!mdl_diags_full(env->diags));
  for (int i = 0; i < 200; i++) {
    mdl_report(env->diags, MDL_E_MISSING, nowhere, "%d", i);
  }
  ck_assert(mdl_diags_full(env->diags));
  ck_assert_str_eq(last(env->diags)->message, "more warnings were left out");
  mdl_report(env->diags, MDL_E_MISSING, nowhere, "one too many");
  ck_assert_str_eq(last(env->diags)->message, "more errors were left out");
  ASSERT_DIAG_COUNT(env->diags, 402);
  ck_assert_ptr_null(mdl_diags_get(env->diags, 402));
  ck_assert_uint_eq(mdl_diags_errors(env->diags), 201);
  test_env_free(env);
}

TEST(huge_messages_and_endless_origins_are_cut_short) {
  test_env *env = test_env_new(NULL);
  mdl_source *source = test_source(env, "m.xml", "<a/>");
  source->origin = test_loc(source, "<a");
  mdl_report(env->diags, MDL_E_CYCLE, source->origin, "%100000d", 1);
  const char *message = last(env->diags)->message;
  ck_assert_uint_eq(strlen(message), 2047);
  ck_assert_str_eq(message + 2044, "...");
  ASSERT_DIAG(env->diags, "cycle", "rest of this chain was left out", 1);
  test_env_free(env);
}

TEST(taking_moves_everything_and_drops_repeats) {
  test_env *env = test_env_new(NULL);
  mdl_diags *other = mdl_diags_new();
  mdl_report(env->diags, MDL_E_IO, nowhere, "first");
  mdl_report(other, MDL_E_IO, nowhere, "first");
  mdl_report(other, MDL_E_IO, nowhere, "second");
  ck_assert(!mdl_diags_check_heap(other, &(mdl_heap){.limit = 7, .fault = MDL_HEAP_OVER_LIMIT}));
  mdl_diags_take(env->diags, other);
  ck_assert(mdl_diags_count(other) == 0 && mdl_diags_errors(other) == 0);
  mdl_diags_free(other);
  ck_assert_str_eq(test_render(env->diags),
                   "error: first [io]\nerror: second [io]\n"
                   "error: more memory is needed than the limit of 7 bytes (max_memory) [limit]\n");
  ck_assert_uint_eq(mdl_diags_errors(env->diags), 4);
  test_env_free(env);
}

TEST(exhaustion_is_listed_once) {
  test_env *env = test_env_new(NULL);
  ck_assert(mdl_diags_check_heap(env->diags, &env->heap));
  env->heap.fault = MDL_HEAP_EXHAUSTED;
  ck_assert(!mdl_diags_check_heap(env->diags, &env->heap));
  ck_assert(!mdl_diags_check_heap(env->diags, &env->heap));
  ck_assert_str_eq(test_render(env->diags),
                   "error: out of memory: the system gives less than the limit allows (max_memory) "
                   "[no-memory]\n");
  test_env_free(env);
}

TEST(no_list_keeps_no_record) {
  ck_assert(!mdl_report(NULL, MDL_E_IO, nowhere, "lost"));
  mdl_hint(NULL, "lost");
  mdl_note_at(NULL, nowhere, "lost");
  ck_assert_uint_eq(mdl_diags_count(NULL), 0);
  ck_assert_ptr_null(mdl_diags_get(NULL, 0));
  mdl_diags_free(NULL);
}

TEST(every_code_has_its_own_name_and_explanation) {
  static const char *const codes[][2] = {
#define CODE(enumerator, severity, name, explanation) {name, explanation},
#include "base/codes.def"
#undef CODE
  };
  for (size_t i = 0; i < sizeof codes / sizeof *codes; i++) {
    ck_assert_pstr_eq(mdl_diag_explain(codes[i][0]), codes[i][1]);
  }
  ck_assert_ptr_null(mdl_diag_explain("no-such-code"));
  ck_assert_ptr_null(mdl_diag_explain(NULL));
}

TEST(system_errors_read_in_lower_case) {
  ck_assert_str_eq(mdl_show_errno(EACCES).text, "permission denied");
}
