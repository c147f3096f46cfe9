// Writes PNG files with zlib, for speed rather than size.
#include "export/png.h"

#include <zlib.h>

enum { WORD_SIZE = 4, BYTE_BITS = 8, SUB_FILTER = 1, CHUNK_CAPACITY = 1 << 16, LEVEL = 2 };

static void *zlib_allocate(void *heap, uInt count, uInt size) {
  return mdl_heap_array(heap, count, size);
}

static void zlib_release(void *heap, void *block) { mdl_heap_free(heap, block); }

static void spell_word(uint8_t bytes[WORD_SIZE], uLong value) {
  for (int i = 0; i < WORD_SIZE; i++) {
    bytes[i] = (uint8_t)(value >> BYTE_BITS * (WORD_SIZE - 1 - i));
  }
}

static void put_chunk(mdl_buffer *out, const char *type, const void *data, uInt size) {
  uint8_t word[WORD_SIZE];
  spell_word(word, size);
  mdl_buffer_bytes(out, word, sizeof word);
  mdl_buffer_string(out, type);
  mdl_buffer_bytes(out, data, size);
  spell_word(word, crc32(crc32(0, (const Bytef *)type, WORD_SIZE), data, size));
  mdl_buffer_bytes(out, word, sizeof word);
}

// `line` has room for a filtered row, and `chunk` for CHUNK_CAPACITY bytes.
static void put_rows(mdl_buffer *out, const mdl_picture *picture, z_stream *stream, uint8_t *line,
                     uint8_t *chunk) {
  const size_t step = picture->channels;
  const size_t size = picture->width * step;
  for (size_t row = 0; row < picture->height; row++) {
    const uint8_t *bytes = picture->pixels + row * size;
    line[0] = SUB_FILTER;
    for (size_t i = 0; i < size; i++) {
      line[1 + i] = (uint8_t)(bytes[i] - (i < step ? 0 : bytes[i - step]));
    }
    stream->next_in = line;
    stream->avail_in = (uInt)size + 1;
    do {
      stream->next_out = chunk;
      stream->avail_out = CHUNK_CAPACITY;
      (void)deflate(stream, row + 1 == picture->height ? Z_FINISH : Z_NO_FLUSH);
      if (stream->avail_out < CHUNK_CAPACITY) {
        put_chunk(out, "IDAT", chunk, CHUNK_CAPACITY - stream->avail_out);
      }
    } while (stream->avail_out == 0);
  }
}

void mdl_png_encode(mdl_buffer *out, const mdl_picture *picture) {
  static const uint8_t color_types[] = {0, 4, 2, 6};
  struct {
    uint8_t width[WORD_SIZE];
    uint8_t height[WORD_SIZE];
    uint8_t depth;
    uint8_t color_type;
    uint8_t methods[3];
  } header = {.depth = BYTE_BITS, .color_type = color_types[picture->channels - 1]};
  spell_word(header.width, picture->width);
  spell_word(header.height, picture->height);
  uint8_t *room =
      mdl_heap_raw(out->heap, CHUNK_CAPACITY + (size_t)picture->width * picture->channels + 1, 1);
  z_stream stream = {.zalloc = zlib_allocate, .zfree = zlib_release, .opaque = out->heap};
  if (room && deflateInit(&stream, LEVEL) == Z_OK) {
    mdl_buffer_string(out, "\x89PNG\r\n\x1A\n");
    put_chunk(out, "IHDR", &header, sizeof header);
    put_rows(out, picture, &stream, room + CHUNK_CAPACITY, room);
    put_chunk(out, "IEND", "", 0);
    (void)deflateEnd(&stream);
  }
  mdl_heap_free(out->heap, room);
}
