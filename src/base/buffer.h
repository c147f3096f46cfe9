// A growing run of bytes. After a refused allocation it ignores appends and `failed` stays set, so
// a writer checks once, at the end.
#ifndef MDL_BASE_BUFFER_H
#define MDL_BASE_BUFFER_H

#include <stdbool.h>
#include <stddef.h>

#include "base/heap.h"

// `(mdl_buffer){.heap = heap}` is an empty buffer.
typedef struct mdl_buffer {
  mdl_heap *heap;
  char *data;
  size_t size;
  size_t capacity;
  bool failed;
} mdl_buffer;

// Room for `size` more bytes, or NULL. The caller adds what it wrote to `buffer->size`.
char *mdl_buffer_reserve(mdl_buffer *buffer, size_t size);

void mdl_buffer_bytes(mdl_buffer *buffer, const void *bytes, size_t size);
void mdl_buffer_string(mdl_buffer *buffer, const char *text);
void mdl_buffer_char(mdl_buffer *buffer, char character);
__attribute__((format(printf, 2, 3))) void mdl_buffer_format(mdl_buffer *buffer, const char *format,
                                                             ...);

// The contents as a terminated string that the buffer owns, or NULL after a failure.
const char *mdl_buffer_text(mdl_buffer *buffer);

void mdl_buffer_free(mdl_buffer *buffer);

#endif
