// Output that the library hands over in memory.
#include "api/bytes.h"

#include <string.h>

#include "api/call.h"
#include "base/file.h"
#include "base/output.h"

typedef struct owned_bytes {
  mdl_bytes bytes;
  mdl_allocator allocator;
  char data[];
} owned_bytes;

mdl_bytes *mdl_bytes_take(mdl_buffer *buffer) {
  mdl_heap heap;
  mdl_heap_init(&heap, &buffer->heap->allocator, buffer->heap->limit);
  const char *text = mdl_buffer_text(buffer);
  owned_bytes *owned = text ? mdl_heap_raw(&heap, 1, sizeof *owned + buffer->size + 1) : NULL;
  if (owned) {
    memcpy(owned->data, text, buffer->size + 1);
    owned->bytes = (mdl_bytes){owned->data, buffer->size};
    owned->allocator = heap.allocator;
  } else if (text) {
    buffer->heap->fault = heap.fault;
  }
  mdl_buffer_free(buffer);
  return owned ? &owned->bytes : NULL;
}

mdl_bytes *mdl_bytes_read(const char *path, mdl_loc loc, const char *what,
                          const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_file file;
  mdl_bytes *bytes = NULL;
  if (mdl_file_open(&call.context, path, loc, what, &file)) {
    mdl_buffer copy = {.heap = call.context.heap};
    mdl_buffer_bytes(&copy, file.data, file.size);
    mdl_file_close(&call.context, &file);
    bytes = mdl_bytes_take(&copy);
  }
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}

mdl_bytes *mdl_bytes_load(const char *path, const mdl_options *options, mdl_diags *diags) {
  return mdl_bytes_read(path, (mdl_loc){0}, "file", options, diags);
}

bool mdl_bytes_save(const mdl_bytes *bytes, const char *path, const mdl_options *options,
                    mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return false;
  }
  const mdl_piece piece = {bytes->data, bytes->size};
  return mdl_call_end(&call, mdl_output_write(&call.context, path, &piece, 1));
}

bool mdl_bytes_save_all(const mdl_bytes *contents, const char *const *paths, size_t count,
                        const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return false;
  }
  mdl_output *files = mdl_heap_raw(&call.heap, count, sizeof *files);
  for (size_t i = 0; files && i < count; i++) {
    files[i] = (mdl_output){paths[i], {contents[i].data, contents[i].size}};
  }
  const bool ok = files && mdl_output_write_all(&call.context, files, count);
  mdl_heap_free(&call.heap, files);
  return mdl_call_end(&call, ok);
}

void mdl_bytes_free(mdl_bytes *bytes) {
  if (bytes) {
    mdl_heap heap;
    mdl_heap_init(&heap, &((owned_bytes *)bytes)->allocator, 0);
    mdl_heap_free(&heap, bytes);
  }
}
