// The outline of KTX 1 and KTX 2 files.
#include "asset/texture/ktx.h"

#include <string.h>

// Sizes, and offsets from the start of a file.
enum {
  IDENTIFIER_SIZE = 12,
  WORD = 4,
  V1_BYTE_ORDER = 12,
  V1_ARRAY_LENGTH = 48,
  V1_FACES = 52,
  V1_LEVELS = 56,
  V1_METADATA_SIZE = 60,
  V1_HEADER_SIZE = 64,
  V2_LEVELS = 40,
  V2_HEADER_SIZE = 80,
  V2_LONG = 8,
  V2_LEVEL_SIZE = 3 * V2_LONG,  // offset, length, and length when unpacked
  CUBE_FACES = 6,
};

static uint64_t number_at(const mdl_media *file, uint64_t offset, size_t size, bool big_endian) {
  uint64_t number = 0;
  for (size_t i = 0; i < size; i++) {
    number = number << 8 | file->bytes[offset + (big_endian ? i : size - 1 - i)];
  }
  return number;
}

// Each level starts with its size, or with that of one face if the file is a single cube.
static bool version1_is_whole(const mdl_media *file) {
  if (file->size < V1_HEADER_SIZE) {
    return false;
  }
  const bool big = file->bytes[V1_BYTE_ORDER] != 1;
  const bool cube = number_at(file, V1_FACES, WORD, big) == CUBE_FACES &&
                    number_at(file, V1_ARRAY_LENGTH, WORD, big) == 0;
  const uint64_t levels = number_at(file, V1_LEVELS, WORD, big);
  uint64_t end = V1_HEADER_SIZE + number_at(file, V1_METADATA_SIZE, WORD, big);
  for (uint64_t level = 0; level == 0 || level < levels; level++) {
    end = (end + WORD - 1) / WORD * WORD;
    if (end + WORD > file->size) {
      return false;
    }
    const uint64_t size = number_at(file, end, WORD, big);
    end += WORD + size + (cube ? (CUBE_FACES - 1) * ((size + WORD - 1) / WORD * WORD) : 0);
  }
  return end <= file->size;
}

static bool version2_is_whole(const mdl_media *file) {
  if (file->size < V2_HEADER_SIZE) {
    return false;
  }
  const uint64_t levels = number_at(file, V2_LEVELS, WORD, false);
  for (uint64_t level = 0; level == 0 || level < levels; level++) {
    const uint64_t entry = V2_HEADER_SIZE + level * V2_LEVEL_SIZE;
    if (entry + V2_LEVEL_SIZE > file->size) {
      return false;
    }
    const uint64_t start = number_at(file, entry, V2_LONG, false);
    if (start > file->size ||
        number_at(file, entry + V2_LONG, V2_LONG, false) > file->size - start) {
      return false;
    }
  }
  return true;
}

static bool starts_with(const mdl_media *file, const char *identifier) {
  return file->size >= IDENTIFIER_SIZE && memcmp(file->bytes, identifier, IDENTIFIER_SIZE) == 0;
}

bool mdl_ktx_check(const mdl_context *context, const mdl_media *file) {
  const bool version1 = starts_with(file, "\xabKTX 11\xbb\r\n\x1a\n");
  if (!version1 && !starts_with(file, "\xabKTX 20\xbb\r\n\x1a\n")) {
    return mdl_report(context->diags, MDL_E_WRONG_FORMAT, file->loc,
                      "'%s' does not start with a KTX header", file->path);
  }
  return (version1 ? version1_is_whole(file) : version2_is_whole(file)) ||
         mdl_report(context->diags, MDL_E_BAD_ASSET, file->loc, "KTX file '%s' is cut short",
                    file->path);
}
