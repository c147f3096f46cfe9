// SKN files, and the checks on a skin.
#include "asset/skin.h"

#include <math.h>
#include <string.h>

#include "asset/media_maker.h"

enum { VERTICES = 6 };

static mdl_skin_data strip(test_env *env) {
  const mdl_media file = test_make_skin(env);
  mdl_skin_data skin;
  ASSERT_OK(env->diags, mdl_skin_decode(&env->context, &env->arena, &file, &skin));
  return skin;
}

static bool accepts(test_env *env, const mdl_media *file) {
  mdl_skin_data skin;
  return mdl_skin_decode(&env->context, &env->arena, file, &skin);
}

static void assert_refused(test_env *env, const mdl_skin_data *skin, const char *code,
                           const char *text) {
  float totals[VERTICES];
  ck_assert(!mdl_skin_check(&env->context, skin, totals));
  ASSERT_DIAG(env->diags, code, text, 0);
}

TEST(a_file_is_decoded_and_normalised) {
  test_env *env = test_env_new(NULL);
  const mdl_skin_data skin = strip(env);
  ck_assert(skin.vertex_count == VERTICES && skin.face_count == 4 && skin.bone_count == 2);
  ck_assert(skin.vertices[15] == 1 && skin.texcoords[4] == 0.5F && skin.faces[11] == 5);
  const mdl_bone_data *bone = &skin.bones[1];
  ck_assert_str_eq(bone->body, "lower");
  ck_assert(bone->bind_pos[0] == 0.5F && bone->count == 4 && bone->vertices[0] == 2);
  float totals[VERTICES];
  ASSERT_OK(env->diags, mdl_skin_check(&env->context, &skin, totals));
  float quat[4];
  float weights[4];
  mdl_bone_normalize(bone, totals, quat, weights);
  ck_assert(memcmp(quat, (const float[]){1, 0, 0, 0}, sizeof quat) == 0);
  ck_assert(memcmp(weights, (const float[]){0.75F, 0.75F, 1, 1}, sizeof weights) == 0);
  test_env_free(env);
}

TEST(every_truncation_is_refused) { test_each_truncation(test_make_skin, accepts); }

LOOP_TEST(a_false_count_is_refused, 12) {
  const int32_t counts[] = {-1, INT32_MAX, 1};
  test_env *env = test_env_new(NULL);
  mdl_media file = test_make_skin(env);
  int32_t *words = mdl_arena_copy(&env->arena, file.bytes, file.size, 1);
  words[_i % 4] = counts[_i / 4];
  file.bytes = (const uint8_t *)words;
  ck_assert(!accepts(env, &file));
  ASSERT_DIAG(env->diags, "bad-asset", "than its counts call for", 0);
  test_env_free(env);
}

TEST(mistakes_in_the_surface) {
  test_env *env = test_env_new(NULL);
  mdl_skin_data skin = strip(env);
  const float vertices[VERTICES][3] = {[4] = {0, NAN, 0}};
  skin.vertices = (const float *)vertices;
  skin.faces = (const int32_t[]){0, 1, VERTICES};
  skin.face_count = 1;
  skin.texcoord_count = 5;
  assert_refused(env, &skin, "bad-asset", "a face refers to vertex 6");
  ASSERT_DIAG(env->diags, "bad-asset", "vertex 4 of the skin is not finite", 0);
  ASSERT_DIAG(env->diags, "wrong-count", "texture coordinates for 5", 0);
  skin.face_count = 0;
  assert_refused(env, &skin, "missing", "has 6, 0 and 2");
  test_env_free(env);
}

TEST(mistakes_in_the_bones) {
  test_env *env = test_env_new(NULL);
  mdl_skin_data skin = strip(env);
  skin.bone_count = 1;
  assert_refused(env, &skin, "bad-asset", "weights of skin vertex 4");
  mdl_bone_data bones[2];
  memcpy(bones, skin.bones, sizeof bones);
  bones[0].count = 0;
  bones[1].vertices = (const int32_t[]){0, 1, 2, -1};
  skin.bones = bones;
  skin.bone_count = 2;
  assert_refused(env, &skin, "bad-asset", "'upper' moves no vertex");
  ASSERT_DIAG(env->diags, "bad-asset", "a bone refers to vertex -1", 0);
  test_env_free(env);
}
