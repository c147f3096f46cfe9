// minizip's file callbacks.
#include "archive/stream.h"

#include <string.h>

static void *open_stream(void *user __attribute__((unused)), const void *stream,
                         int mode __attribute__((unused))) {
  return (void *)stream;
}

static uLong read_stream(void *user __attribute__((unused)), void *handle, void *out, uLong size) {
  mdl_zip_stream *stream = handle;
  const size_t left = stream->bytes->size - stream->position;
  stream->overran |= size > left;
  size = size < left ? size : left;
  memcpy(out, stream->bytes->data + stream->position, size);
  stream->position += size;
  return size;
}

// minizip goes back to fill in each entry's header.
static uLong write_stream(void *user __attribute__((unused)), void *handle, const void *data,
                          uLong size) {
  mdl_zip_stream *stream = handle;
  mdl_buffer *bytes = stream->bytes;
  if (!mdl_buffer_reserve(bytes, size)) {
    return size;  // the buffer remembers; minizip would leak an entry that it cannot start
  }
  memcpy(bytes->data + stream->position, data, size);
  stream->position += size;
  bytes->size = stream->position > bytes->size ? stream->position : bytes->size;
  return size;
}

static ZPOS64_T tell_stream(void *user __attribute__((unused)), void *handle) {
  return ((const mdl_zip_stream *)handle)->position;
}

static long seek_stream(void *user __attribute__((unused)), void *handle, ZPOS64_T offset,
                        int origin) {
  mdl_zip_stream *stream = handle;
  const size_t size = stream->bytes->size;
  const size_t from_start = origin == ZLIB_FILEFUNC_SEEK_CUR ? stream->position : 0;
  const size_t base = origin == ZLIB_FILEFUNC_SEEK_END ? size : from_start;
  // A step backwards comes as a large offset, and wraps around.
  const uint64_t position = base + offset;
  if (position > size) {
    return -1;
  }
  stream->position = (size_t)position;
  return 0;
}

static int succeed(void *user __attribute__((unused)), void *handle __attribute__((unused))) {
  return 0;
}

zlib_filefunc64_def mdl_zip_stream_functions(void) {
  return (zlib_filefunc64_def){open_stream, read_stream, write_stream, tell_stream,
                               seek_stream, succeed,     succeed,      NULL};
}
