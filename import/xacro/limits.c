// Failing, and the bounds on time, depth and memory.
#include "xacro/expander.h"

enum {
  MOST_STEPS = 12 * 1000 * 1000,
  MOST_BYTES = 128 << 20,
  DEEPEST = 2000,
  BYTES_PER_STEP = 8,
};

void give_up(expander *x) { longjmp(x->escape, 1); }

void fail_as(expander *x, const char *code, const char *pattern, ...) {
  x->memory->limit = 0;
  va_list list_of_arguments;
  va_start(list_of_arguments, pattern);
  const char *message = format_list(x->memory, pattern, list_of_arguments);
  va_end(list_of_arguments);
  report(x->work, code, x->at, "%s", message);
  give_up(x);
}

void spend(expander *x, uint64_t steps) {
  if (steps > MOST_STEPS - x->steps) {
    fail_as(x, "limit", "the expansion takes more than %d steps", MOST_STEPS);
  }
  x->steps += steps;
}

size_t measure(expander *x, const char *text) {
  const size_t length = strlen(text);
  spend(x, 1 + length / BYTES_PER_STEP);
  return length;
}

void descend(expander *x) {
  spend(x, 1);
  if (++x->depth > DEEPEST) {
    fail_as(x, "limit", "more than %d levels of nesting; is there a recursion without an end?",
            DEEPEST);
  }
}

void ascend(expander *x) { x->depth--; }

static void refuse_memory(void *user) {
  fail_as(user, "limit", "the expansion takes more than %d MiB of memory", MOST_BYTES >> 20);
}

void limit_memory(expander *x) {
  x->memory->limit = x->memory->used + MOST_BYTES;
  x->memory->at_limit = refuse_memory;
  x->memory->user = x;
}
