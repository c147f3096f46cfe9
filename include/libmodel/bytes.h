// Output that the library hands over in memory.
#ifndef LIBMODEL_BYTES_H
#define LIBMODEL_BYTES_H

#include <stddef.h>

#include "export.h"

// A zero byte follows the data, so text can be used as a string.
typedef struct mdl_bytes {
  const char *data;
  size_t size;
} mdl_bytes;

// Release what a function of the library returned. Accepts NULL.
MDL_API void mdl_bytes_free(mdl_bytes *bytes);

#endif
