// An allocator that refuses one chosen request and counts what is never released.
#include "support/allocator.h"

#include <check.h>
#include <stdlib.h>
#include <string.h>

enum { PATTERN = 0xA5 };

static void *allocate(void *user, size_t size) {
  test_allocator *allocator = user;
  void *block = ++allocator->requests == allocator->refused ? NULL : malloc(size);
  if (block) {
    allocator->live++;
    memset(block, PATTERN, size);
  }
  return block;
}

static void release(void *user, void *block) {
  test_allocator *allocator = user;
  allocator->live--;
  free(block);
}

void test_allocator_init(test_allocator *allocator, size_t refused) {
  allocator->hooks = (mdl_allocator){allocate, release, allocator};
  allocator->refused = refused;
  atomic_init(&allocator->requests, 0);
  atomic_init(&allocator->live, 0);
}

void test_each_allocation(test_attempt *attempt, void *user) {
  for (size_t request = 1;; request++) {
    test_allocator allocator;
    test_allocator_init(&allocator, request);
    mdl_options options = MDL_OPTIONS_INIT;
    options.allocator = &allocator.hooks;
    const bool ok = attempt(&options, user);
    ck_assert_msg(allocator.live == 0, "refusing request %zu leaks", request);
    if (allocator.requests < request) {
      ck_assert_msg(ok, "it fails although nothing was refused");
      ck_assert_msg(request > 1, "it never used the allocator");
      return;
    }
    ck_assert_msg(!ok, "it succeeds although request %zu was refused", request);
  }
}
