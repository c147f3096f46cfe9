// Plain PNG files straight from libdeflate, which inflates several times as fast as the zlib under
// libpng.
#include "asset/texture/png_plain.h"

#include <libdeflate.h>

#include "asset/texture/png_chunks.h"
#include "asset/texture/png_filters.h"

enum { MAX_WIDTH = 1 << 24, ANCILLARY_BIT = 0x20 };

// What the critical chunks hold.
typedef struct contents {
  uint8_t *joined;  // the data of the image's chunks, in a block as large as the file
  size_t size;
  bool needs_palette;
  mdl_color palette[PNG_MAX_PALETTE_LENGTH];  // black past the file's entries
} contents;

static bool take_palette(const mdl_png_chunk *chunk, contents *found) {
  const size_t count = chunk->length / MDL_RGB;
  if (!found->needs_palette || found->size || chunk->length % MDL_RGB || count == 0 ||
      count > PNG_MAX_PALETTE_LENGTH) {
    return false;
  }
  for (size_t i = 0; i < count; i++) {
    memcpy(found->palette[i].bytes, chunk->data + MDL_RGB * i, MDL_RGB);
  }
  found->needs_palette = false;
  return true;
}

// False if a critical chunk is damaged, missing or unexpected.
static bool read_chunks(const mdl_media *file, contents *found) {
  for (mdl_png_chunk chunk = {0}; mdl_png_next_chunk(file, &chunk);) {
    if (chunk.type[0] & ANCILLARY_BIT) {
      continue;
    }
    const uint32_t checksum = libdeflate_crc32(0, chunk.type, MDL_PNG_WORD + (size_t)chunk.length);
    if (checksum != png_get_uint_32(chunk.data + chunk.length)) {
      return false;
    }
    if (mdl_png_chunk_is(&chunk, "IDAT")) {
      memcpy(found->joined + found->size, chunk.data, chunk.length);
      found->size += chunk.length;
    } else if (mdl_png_chunk_is(&chunk, "PLTE")) {
      if (!take_palette(&chunk, found)) {
        return false;
      }
    } else if (!mdl_png_chunk_is(&chunk, "IHDR")) {
      return mdl_png_chunk_is(&chunk, "IEND") && found->size && !found->needs_palette;
    }
  }
  return false;
}

static bool inflate_exactly(const contents *found, uint8_t *out, size_t size) {
  struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
  const bool ok = inflater && libdeflate_zlib_decompress(inflater, found->joined, found->size, out,
                                                         size, NULL) == LIBDEFLATE_SUCCESS;
  libdeflate_free_decompressor(inflater);
  return ok;
}

// Filters do little for the indices of a palette, so the rare file that has them is left to libpng.
static bool look_up_colors(const mdl_png_lines *lines, const mdl_color *palette, uint8_t *pixels) {
  const size_t width = lines->width;
  for (size_t y = 0; y < lines->height; y++) {
    const uint8_t *line = lines->bytes + y * (1 + width);
    uint8_t *row = pixels + y * width * MDL_RGB;
    if (line[0] != PNG_FILTER_VALUE_NONE) {
      return false;
    }
    // Each store but the last has a fourth byte, which the next one overwrites.
    for (size_t x = 0; x + 1 < width; x++) {
      memcpy(row + MDL_RGB * x, palette[line[1 + x]].bytes, MDL_RGBA);
    }
    memcpy(row + MDL_RGB * (width - 1), palette[line[width]].bytes, MDL_RGB);
  }
  return true;
}

bool mdl_png_decode_plain(mdl_heap *heap, const mdl_media *file, const mdl_png_header *header,
                          size_t channels, uint8_t *pixels) {
  if (header->width > MAX_WIDTH) {
    return false;
  }
  const size_t stored_channels = header->indexed ? 1 : header->plain_channels;
  const size_t size = (1 + header->width * stored_channels) * header->height;
  uint8_t *inflated = mdl_heap_raw(heap, size, 1);
  contents found = {.joined = mdl_heap_raw(heap, file->size, 1), .needs_palette = header->indexed};
  const mdl_png_lines lines = {inflated, header->width, header->height, stored_channels};
  const bool ok = inflated && found.joined && read_chunks(file, &found) &&
                  inflate_exactly(&found, inflated, size) &&
                  (header->indexed ? look_up_colors(&lines, found.palette, pixels)
                                   : mdl_png_undo_filters(heap, &lines, channels, pixels));
  mdl_heap_free(heap, found.joined);
  mdl_heap_free(heap, inflated);
  return ok;
}
