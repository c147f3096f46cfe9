// An address as a key for a table of names.
#ifndef MDL_SPEC_IDENTITY_H
#define MDL_SPEC_IDENTITY_H

#include <stddef.h>
#include <stdint.h>

typedef struct mdl_identity {
  char text[2 * sizeof(uintptr_t) + 1];
} mdl_identity;

static inline mdl_identity mdl_identify(const void *address) {
  mdl_identity identity = {{0}};
  size_t i = 0;
  for (uintptr_t rest = (uintptr_t)address; rest; rest /= 16) {
    identity.text[i++] = (char)('a' + rest % 16);
  }
  return identity;
}

#endif
