// A ready context for a test, and assertions on its diagnostics.
#ifndef MDL_TEST_SUPPORT_ENV_H
#define MDL_TEST_SUPPORT_ENV_H

#include <stdint.h>

#include "base/context.h"
#include "support/test.h"

// `options` may be changed at any time, apart from its allocator and `max_memory`.
typedef struct test_env {
  mdl_context context;
  mdl_options options;
  mdl_heap heap;
  mdl_arena arena;
  mdl_diags *diags;
} test_env;

// `options` may be NULL.
test_env *test_env_new(const mdl_options *options);

// Frees the arena too, and fails the test if anything else is still taken from the heap.
void test_env_free(test_env *env);

// A source named `path` that borrows `text`.
mdl_source *test_source(test_env *env, const char *path, const char *text);

// The first occurrence of `needle` in a source.
mdl_loc test_loc(const mdl_source *source, const char *needle);

// Every diagnostic as a terminal would show it, cut to fit Check's messages. The next call
// overwrites the text.
const char *test_render(const mdl_diags *diags);

// The first diagnostic with this code, such as "unknown-name", that has `text` in its message, its
// hint or a note. `line` 0 matches any line. NULL if there is none.
const mdl_diag *test_find_diag(const mdl_diags *diags, const char *code, const char *text,
                               uint32_t line);

#define ASSERT_DIAG(diags, code, text, line)                                                   \
  ck_assert_msg(test_find_diag(diags, code, text, line), "no [%s] '%s' at line %d among:\n%s", \
                code, text, (int)(line), test_render(diags))

#define ASSERT_DIAG_COUNT(diags, count)                                                       \
  ck_assert_msg(mdl_diags_count(diags) == (size_t)(count), "expected %d diagnostics in:\n%s", \
                (int)(count), test_render(diags))

// Assert `condition`, and show the diagnostics if it fails.
#define ASSERT_OK(diags, condition) \
  ck_assert_msg(condition, "%s failed:\n%s", #condition, test_render(diags))

#endif
