// An allocator that refuses one chosen request and counts what is never released.
#ifndef MDL_TEST_SUPPORT_ALLOCATOR_H
#define MDL_TEST_SUPPORT_ALLOCATOR_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

#include "libmodel/options.h"

// Blocks arrive filled with a pattern, so that code which counts on zeros fails.
typedef struct test_allocator {
  mdl_allocator hooks;  // for mdl_options
  size_t refused;       // the number of the request to refuse, from 1; 0 for none
  _Atomic size_t requests;
  _Atomic size_t live;  // blocks not yet released
} test_allocator;

void test_allocator_init(test_allocator *allocator, size_t refused);

// Does some work with `options`, frees all that it made, and returns whether the work succeeded.
typedef bool test_attempt(const mdl_options *options, void *user);

// Refuse each request of `attempt` in turn, until it needs no more. Fails the test if a run leaks,
// succeeds in spite of a refusal, or fails without one.
void test_each_allocation(test_attempt *attempt, void *user);

#endif
