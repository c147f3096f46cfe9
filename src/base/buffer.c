// A growing run of bytes.
#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_CAPACITY = 256 };

static bool grow(mdl_buffer *buffer, size_t extra) {
  size_t needed = 0;
  if (__builtin_add_overflow(buffer->size, extra, &needed)) {
    needed = SIZE_MAX;  // which the heap refuses, and remembers
  }
  const size_t doubled = buffer->capacity ? 2 * buffer->capacity : FIRST_CAPACITY;
  const size_t capacity = needed > doubled ? needed : doubled;
  char *data = mdl_heap_resize(buffer->heap, buffer->data, capacity, 1);
  if (!data) {
    buffer->failed = true;
    return false;
  }
  buffer->data = data;
  buffer->capacity = capacity;
  return true;
}

char *mdl_buffer_reserve(mdl_buffer *buffer, size_t size) {
  if (buffer->failed) {
    return NULL;
  }
  const bool fits = buffer->data && size <= buffer->capacity - buffer->size;
  return fits || grow(buffer, size) ? buffer->data + buffer->size : NULL;
}

void mdl_buffer_bytes(mdl_buffer *buffer, const void *bytes, size_t size) {
  char *room = size ? mdl_buffer_reserve(buffer, size) : NULL;
  if (room) {
    memcpy(room, bytes, size);
    buffer->size += size;
  }
}

void mdl_buffer_string(mdl_buffer *buffer, const char *text) {
  mdl_buffer_bytes(buffer, text, strlen(text));
}

void mdl_buffer_char(mdl_buffer *buffer, char character) {
  mdl_buffer_bytes(buffer, &character, 1);
}

void mdl_buffer_format(mdl_buffer *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int length = vsnprintf(NULL, 0, format, arguments);
  va_end(arguments);
  char *room = mdl_buffer_reserve(buffer, length < 0 ? SIZE_MAX : (size_t)length + 1);
  if (room) {
    va_start(arguments, format);
    (void)vsnprintf(room, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->size += (size_t)length;
  }
}

const char *mdl_buffer_text(mdl_buffer *buffer) {
  char *end = mdl_buffer_reserve(buffer, 1);
  if (!end) {
    return NULL;
  }
  *end = '\0';
  return buffer->data;
}

void mdl_buffer_free(mdl_buffer *buffer) {
  mdl_heap_free(buffer->heap, buffer->data);
  *buffer = (mdl_buffer){.heap = buffer->heap};
}
