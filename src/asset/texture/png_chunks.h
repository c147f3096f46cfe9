// Stepping through the chunks of a PNG file.
#ifndef MDL_ASSET_TEXTURE_PNG_CHUNKS_H
#define MDL_ASSET_TEXTURE_PNG_CHUNKS_H

#include <png.h>
#include <string.h>

#include "asset/media.h"

enum { MDL_PNG_SIGNATURE_SIZE = 8, MDL_PNG_WORD = 4 };

// In the file, the length precedes the type, and a checksum of type and data follows them.
typedef struct mdl_png_chunk {
  const uint8_t *type;
  const uint8_t *data;
  uint32_t length;
} mdl_png_chunk;

// Move to the next chunk, or from all zero to the first. False if the file does not hold all of it.
static inline bool mdl_png_next_chunk(const mdl_media *file, mdl_png_chunk *chunk) {
  const uint8_t *start = chunk->data ? chunk->data + chunk->length + MDL_PNG_WORD
                                     : file->bytes + MDL_PNG_SIGNATURE_SIZE;
  const ptrdiff_t room = file->bytes + file->size - start - 3 * MDL_PNG_WORD;
  if (room < 0 || png_get_uint_32(start) > (size_t)room) {
    return false;
  }
  *chunk = (mdl_png_chunk){start + MDL_PNG_WORD, start + 2 * MDL_PNG_WORD, png_get_uint_32(start)};
  return true;
}

static inline bool mdl_png_chunk_is(const mdl_png_chunk *chunk, const char *type) {
  return memcmp(chunk->type, type, MDL_PNG_WORD) == 0;
}

#endif
