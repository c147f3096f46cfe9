// KTX files of both versions, whole and cut short.
#include "asset/texture/ktx.h"

#include <string.h>

#include "asset/media_maker.h"

static mdl_media start_file(test_env *env, const char *identifier, size_t size, uint8_t **bytes) {
  *bytes = MDL_NEW(&env->arena, uint8_t, size);
  memcpy(*bytes, identifier, strlen(identifier) + 1);
  return (mdl_media){.path = "a.ktx", .bytes = *bytes, .size = size};
}

// Big-endian, with 8 bytes of metadata and two levels whose faces take 12 and 3 bytes.
static mdl_media make_cube(test_env *env) {
  uint8_t *bytes = NULL;
  const mdl_media file = start_file(env, "\xabKTX 11\xbb\r\n\x1a\n\4\3\2\1", 175, &bytes);
  bytes[55] = 6;
  bytes[59] = 2;
  bytes[63] = 8;
  bytes[75] = 12;
  bytes[151] = 3;
  return file;
}

// One level of 4 bytes, right after the index.
static mdl_media make_version2(test_env *env) {
  uint8_t *bytes = NULL;
  const mdl_media file = start_file(env, "\xabKTX 20\xbb\r\n\x1a\n", 108, &bytes);
  bytes[40] = 1;
  bytes[80] = 104;
  bytes[88] = 4;
  return file;
}

static bool accepts(test_env *env, const mdl_media *file) {
  return mdl_ktx_check(&env->context, file);
}

TEST(every_truncation_is_refused) {
  test_each_truncation(test_make_ktx, accepts);
  test_each_truncation(make_cube, accepts);
  test_each_truncation(make_version2, accepts);
}
