// Media types, and the media files in models/assets against their generator.
#include <string.h>

#include "asset/media_maker.h"
#include "base/output.h"
#include "support/files.h"

static const struct {
  const char *path;
  const char *content_type;
  mdl_media_type type;
} typed[] = {
    {"a.PNG", NULL, MDL_MEDIA_PNG},
    {"a.ktx", "", MDL_MEDIA_KTX},
    {"a.bin", NULL, MDL_MEDIA_UNSTATED},
    {"a.stl", NULL, MDL_MEDIA_OTHER},
    {"a.ktx", "image/png", MDL_MEDIA_PNG},
    {"a", "image/png;level=9", MDL_MEDIA_PNG},
    {"a.png", "image/vnd.mujoco.hfield", MDL_MEDIA_HFIELD},
    {"a.png", "image/jpeg", MDL_MEDIA_OTHER},
    {"a.png", "png", MDL_MEDIA_UNSTATED},
    {"a.png", "image/png;level", MDL_MEDIA_UNSTATED},
};

LOOP_TEST(content_type_beats_extension, MDL_COUNT_OF(typed)) {
  ck_assert_int_eq(mdl_media_type_of(typed[_i].path, typed[_i].content_type), typed[_i].type);
}

static unsigned tile(unsigned x, unsigned y, unsigned channel) {
  const bool joint = x % 8 == 0 || y % 4 == 0;
  return joint ? 224 : 192 - 64 * channel + 4 * y;
}

static unsigned sky(unsigned x, unsigned y, unsigned channel) {
  return channel == 2 ? 255 - 4 * y : 32 + 16 * y + x;
}

static unsigned hill(unsigned x, unsigned y, unsigned channel) {
  (void)channel;
  return x * (8 - x) * y * (8 - y) * 255;
}

static mdl_media make_tiles(test_env *env) {
  return test_make_png(env, (test_png){16, 16, TEST_PNG_RGB, 8, .srgb = true, .sample = tile});
}

static mdl_media make_sky(test_env *env) {
  return test_make_png(env, (test_png){16, 12, TEST_PNG_RGB, 8, .sample = sky});
}

static mdl_media make_hill(test_env *env) {
  return test_make_png(env, (test_png){9, 9, TEST_PNG_GREY, 16, .sample = hill});
}

static const struct {
  const char *name;
  mdl_media (*make)(test_env *env);
} committed[] = {
    {"tiles.png", make_tiles},        {"sky.png", make_sky},
    {"hill.png", make_hill},          {"texel.ktx", test_make_ktx},
    {"saddle.bin", test_make_hfield}, {"strip.skn", test_make_skin},
};

LOOP_TEST(committed_files_match_their_generator, MDL_COUNT_OF(committed)) {
  test_env *env = test_env_new(NULL);
  const mdl_media made = committed[_i].make(env);
  const char *name = mdl_arena_join(&env->arena, "models/assets/", committed[_i].name, "");
  size_t size = 0;
  const char *found = test_read_file(test_source_path(name), &size);
  if (size != made.size || memcmp(found, made.bytes, size) != 0) {
    const char *fresh = mdl_arena_join(&env->arena, BUILD_ROOT, "/", committed[_i].name);
    ck_assert(mdl_output_write(&env->context, fresh, &(mdl_piece){made.bytes, made.size}, 1));
    ck_abort_msg("%s differs from its generator, whose output is in %s", name, fresh);
  }
  test_env_free(env);
}
