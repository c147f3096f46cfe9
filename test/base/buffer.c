// Growing runs of bytes.
#include "base/buffer.h"

#include "support/allocator.h"
#include "support/env.h"

static bool write_lines(const mdl_options *options, void *user) {
  (void)user;
  test_env *env = test_env_new(options);
  mdl_buffer buffer = {.heap = &env->heap};
  for (int i = 0; i < 1000; i++) {
    mdl_buffer_string(&buffer, "row");
    mdl_buffer_format(&buffer, "%04d", i);
    mdl_buffer_char(&buffer, '\n');
  }
  const char *text = mdl_buffer_text(&buffer);
  const bool ok = text != NULL;
  ck_assert(ok != buffer.failed);
  if (ok) {
    ck_assert_uint_eq(buffer.size, 8000);
    ck_assert_mem_eq(text, "row0000\nrow0001\n", 16);
    ck_assert_str_eq(text + 7992, "row0999\n");
  }
  mdl_buffer_free(&buffer);
  test_env_free(env);
  return ok;
}

TEST(appends_arrive_in_order_or_the_failure_sticks) { test_each_allocation(write_lines, NULL); }

TEST(an_empty_buffer_has_text_and_refuses_a_size_that_overflows) {
  test_env *env = test_env_new(NULL);
  mdl_buffer buffer = {.heap = &env->heap};
  mdl_buffer_bytes(&buffer, NULL, 0);
  ck_assert_str_eq(mdl_buffer_text(&buffer), "");
  mdl_buffer_char(&buffer, 'x');
  ck_assert_ptr_null(mdl_buffer_reserve(&buffer, SIZE_MAX));
  ck_assert(buffer.failed && env->heap.fault == MDL_HEAP_OVER_LIMIT);
  mdl_buffer_free(&buffer);
  test_env_free(env);
}
