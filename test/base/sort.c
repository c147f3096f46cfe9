// Stable sorting.
#include "base/sort.h"

#include "base/hash.h"
#include "support/allocator.h"
#include "support/env.h"

// An item is a run of uint16_t: its key, then its first position, repeated.
static int by_key(const void *a, const void *b, void *comparisons) {
  ++*(size_t *)comparisons;
  return *(const uint16_t *)a - *(const uint16_t *)b;
}

static uint16_t key_at(size_t position) { return (uint16_t)(mdl_hash_word(1, position) % 50); }

static bool sort_and_check(test_env *env, size_t count, size_t width) {
  uint16_t *items = MDL_NEW(&env->arena, uint16_t, count * width);
  for (size_t i = 0; items && i < count * width; i++) {
    items[i] = i % width ? (uint16_t)(i / width) : key_at(i / width);
  }
  size_t comparisons = 0;
  if (!items || !mdl_sort(&env->heap, items, count, width * sizeof *items, by_key, &comparisons)) {
    return false;
  }
  size_t faults = 0;
  for (size_t i = 0; i < count; i++) {
    const uint16_t *item = items + i * width;
    faults += item[0] != key_at(item[1]) || item[width - 1] != item[1];
    if (i > 0) {
      const uint16_t *before = item - width;
      faults += before[0] > item[0] || (before[0] == item[0] && before[1] >= item[1]);
    }
  }
  ck_assert_msg(faults == 0, "%zu items of width %zu are out of order", count, width);
  return true;
}

static const size_t widths[] = {2, 3, 4, 8, 1500};

LOOP_TEST(equal_keys_keep_their_order, MDL_COUNT_OF(widths)) {
  test_env *env = test_env_new(NULL);
  for (size_t count = 0; count * widths[_i] < 60000; count += 1 + count / 20) {
    ck_assert(sort_and_check(env, count, widths[_i]));
  }
  test_env_free(env);
}

TEST(sorted_input_takes_one_comparison_for_each_neighbour) {
  static uint16_t keys[1000];
  for (size_t i = 0; i < MDL_COUNT_OF(keys); i++) {
    keys[i] = (uint16_t)(i / 3);
  }
  test_env *env = test_env_new(NULL);
  size_t comparisons = 0;
  ck_assert(mdl_sort(&env->heap, keys, MDL_COUNT_OF(keys), sizeof *keys, by_key, &comparisons));
  ck_assert_uint_eq(comparisons, 999);
  test_env_free(env);
}

static bool sort_many(const mdl_options *options, void *user) {
  (void)user;
  test_env *env = test_env_new(options);
  const bool ok = sort_and_check(env, 5000, 2);
  test_env_free(env);
  return ok;
}

TEST(refused_memory_is_a_failure) { test_each_allocation(sort_many, NULL); }
