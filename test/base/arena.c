// Arenas and the vectors that live in them.
#include <string.h>

#include "support/allocator.h"
#include "support/env.h"

static bool fill_arena(const mdl_options *options, void *user) {
  (void)user;
  test_env *env = test_env_new(options);
  bool ok = true;
  for (size_t size = 0; ok && size < 300000; size = 2 * size + 1) {
    unsigned char *block = MDL_NEW(&env->arena, unsigned char, size);
    ok = block != NULL;
    if (ok && size) {
      ck_assert_uint_eq((uintptr_t)block % 8, 0);
      ck_assert(block[0] == 0 && memcmp(block, block + 1, size - 1) == 0);
      memset(block, 0xFF, size);
    }
  }
  test_env_free(env);
  return ok;
}

TEST(blocks_are_zeroed_aligned_and_never_leaked) { test_each_allocation(fill_arena, NULL); }

TEST(strings_are_copied) {
  test_env *env = test_env_new(NULL);
  ck_assert_str_eq(mdl_arena_text(&env->arena, "elbow", 3), "elb");
  ck_assert_str_eq(mdl_arena_join(&env->arena, "left", "_", "arm"), "left_arm");
  ck_assert_str_eq(mdl_arena_format(&env->arena, "%s%03d", "B", 7), "B007");
  test_env_free(env);
}

TEST(a_vector_keeps_its_items_as_it_grows) {
  test_env *env = test_env_new(NULL);
  MDL_VECTOR(int) squares = {0};
  for (int i = 0; i < 100; i++) {
    ck_assert(MDL_PUSH(&env->arena, &squares, i * i));
  }
  ck_assert_uint_eq(squares.count, 100);
  for (int i = 0; i < 100; i++) {
    ck_assert(squares.items[i] == i * i);
  }
  test_env_free(env);
}

TEST(adopted_memory_outlives_its_arena) {
  test_env *env = test_env_new(NULL);
  mdl_arena other = {.heap = &env->heap};
  const char *own = mdl_arena_string(&env->arena, "own");
  const char *adopted = mdl_arena_string(&other, "adopted");
  mdl_arena_adopt(&env->arena, &other);
  mdl_arena_free(&other);
  ck_assert_str_eq(own, "own");
  ck_assert_str_eq(adopted, "adopted");
  test_env_free(env);
}

TEST(a_count_that_overflows_is_refused) {
  test_env *env = test_env_new(NULL);
  ck_assert_ptr_null(MDL_NEW(&env->arena, double, SIZE_MAX / 4));
  ck_assert(env->heap.fault == MDL_HEAP_OVER_LIMIT);
  test_env_free(env);
}
