// A ready context for a test, and searches of its diagnostics.
#include "support/env.h"

#include <stdlib.h>
#include <string.h>

enum { RENDERED_SIZE = 3000 };

test_env *test_env_new(const mdl_options *options) {
  test_env *env = calloc(1, sizeof *env);
  ck_assert_ptr_nonnull(env);
  env->options = mdl_options_resolve(options);
  mdl_heap_init(&env->heap, env->options.allocator, env->options.max_memory);
  env->arena.heap = &env->heap;
  env->diags = mdl_diags_new();
  ck_assert_ptr_nonnull(env->diags);
  env->context = (mdl_context){.options = &env->options, .heap = &env->heap, .diags = env->diags};
  return env;
}

void test_env_free(test_env *env) {
  mdl_arena_free(&env->arena);
  mdl_diags_free(env->diags);
  const size_t leaked = env->heap.used;
  free(env);
  ck_assert_msg(leaked == 0, "%zu bytes were not returned to the heap", leaked);
}

mdl_source *test_source(test_env *env, const char *path, const char *text) {
  mdl_source *source = MDL_NEW(&env->arena, mdl_source, 1);
  ck_assert_ptr_nonnull(source);
  source->path = path;
  ck_assert(mdl_source_set_text(source, &env->arena, text, strlen(text)));
  return source;
}

mdl_loc test_loc(const mdl_source *source, const char *needle) {
  const char *found = strstr(source->text, needle);
  ck_assert_msg(found, "'%s' is not in the source", needle);
  return (mdl_loc){source, (uint32_t)(found - source->text), (uint32_t)strlen(needle)};
}

const char *test_render(const mdl_diags *diags) {
  static char text[RENDERED_SIZE];
  text[0] = '\0';
  size_t used = 0;
  for (size_t i = 0; i < mdl_diags_count(diags) && used < sizeof text; i++) {
    used += mdl_diag_format(mdl_diags_get(diags, i), false, text + used, sizeof text - used);
  }
  return text;
}

static bool mentions(const mdl_diag *diag, const char *text) {
  for (const mdl_note *note = diag->notes; note; note = note->next) {
    if (strstr(note->message, text)) {
      return true;
    }
  }
  return strstr(diag->message, text) || (diag->hint && strstr(diag->hint, text));
}

const mdl_diag *test_find_diag(const mdl_diags *diags, const char *code, const char *text,
                               uint32_t line) {
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    if (strcmp(diag->code, code) == 0 && (line == 0 || diag->place.line == line) &&
        mentions(diag, text)) {
      return diag;
    }
  }
  return NULL;
}
