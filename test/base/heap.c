// Counted memory.
#include "base/heap.h"

#include <string.h>

#include "support/allocator.h"
#include "support/test.h"

TEST(the_limit_counts_what_is_held_at_once) {
  mdl_heap heap;
  mdl_heap_init(&heap, NULL, 100);
  void *first = mdl_heap_raw(&heap, 6, 10);
  void *second = mdl_heap_raw(&heap, 4, 10);
  ck_assert(first && second && heap.fault == MDL_HEAP_OK);
  ck_assert_ptr_null(mdl_heap_raw(&heap, 1, 1));
  ck_assert(heap.fault == MDL_HEAP_OVER_LIMIT);
  mdl_heap_free(&heap, first);
  first = mdl_heap_raw(&heap, 1, 60);
  ck_assert_ptr_nonnull(first);
  mdl_heap_free(&heap, first);
  mdl_heap_free(&heap, second);
  ck_assert_uint_eq(heap.used, 0);
}

TEST(a_size_that_overflows_is_refused) {
  mdl_heap heap;
  mdl_heap_init(&heap, NULL, UINT64_MAX);
  ck_assert_ptr_null(mdl_heap_array(&heap, SIZE_MAX / 2 + 1, 2));
  ck_assert(heap.fault == MDL_HEAP_OVER_LIMIT);
}

LOOP_TEST(resizing_keeps_the_contents, 2) {
  test_allocator allocator;
  test_allocator_init(&allocator, 0);
  mdl_heap heap;
  mdl_heap_init(&heap, _i ? &allocator.hooks : NULL, UINT64_MAX);
  char *block = mdl_heap_array(&heap, 8, 1);
  memset(block, 'x', 3);
  block = mdl_heap_resize(&heap, block, 1 << 20, 1);
  block = mdl_heap_resize(&heap, block, 4, 1);
  ck_assert_str_eq(block, "xxx");
  ck_assert_uint_eq(heap.used, 4);
  mdl_heap_free(&heap, block);
  ck_assert_uint_eq(allocator.live, 0);
}

TEST(a_refused_resize_leaves_the_block) {
  test_allocator allocator;
  test_allocator_init(&allocator, 2);
  mdl_heap heap;
  mdl_heap_init(&heap, &allocator.hooks, UINT64_MAX);
  char *block = mdl_heap_array(&heap, 8, 1);
  ck_assert_ptr_null(mdl_heap_resize(&heap, block, 16, 1));
  ck_assert(heap.fault == MDL_HEAP_EXHAUSTED);
  ck_assert_uint_eq(heap.used, 8);
  mdl_heap_free(&heap, block);
}

static void *lend_pool(void *user, size_t size) {
  ck_assert_uint_le(size, 4 * sizeof(max_align_t));
  return user;
}

TEST(a_pool_without_a_release_hook_is_not_handed_to_free) {
  max_align_t pool[4];
  mdl_heap heap;
  mdl_heap_init(&heap, &(mdl_allocator){.allocate = lend_pool, .user = pool}, UINT64_MAX);
  void *block = mdl_heap_raw(&heap, 1, 1);
  ck_assert_ptr_nonnull(block);
  mdl_heap_free(&heap, block);
  ck_assert_uint_eq(heap.used, 0);
}
