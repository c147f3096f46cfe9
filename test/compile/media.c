// Textures, materials, height fields and skins, from MJCF to the model's arrays.
#include <string.h>

#include "asset/media_maker.h"
#include "support/allocator.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "support/values.h"

// The assets start on line 2.
#define ASSETS(assets)                                                           \
  "<mujoco><compiler assetdir='" SOURCE_ROOT "/models/assets'/><asset>\n" assets \
  "</asset>"                                                                     \
  "<worldbody><body name='upper'><body name='lower'/></body></worldbody></mujoco>"

#define TRIANGLE "vertex='0 0 0 1 0 0 0 1 0' face='0 1 2'"
#define BIND "bindpos='0 0 0' bindquat='0 0 0 4'"

TEST(textures_lie_one_after_another) {
  const mdl_model *m = test_model(
      ASSETS("<texture type='skybox' builtin='flat' rgb1='1 0 0' width='2' file='unread.png'/>"
             "<texture type='2d' file='tiles.png' nchannel='4' fileup='unread.png'/>"
             "<texture type='2d' file='hill.png' nchannel='1'/>"
             "<texture name='die' fileleft='tiles.png' colorspace='linear'/>"));
  ASSERT_BITS(m->tex_type, 2, 0, 0, 1);
  ASSERT_BITS(m->tex_colorspace, 0, 2, 1, 1);
  ASSERT_BITS(m->tex_width, 2, 16, 9, 16);
  ASSERT_BITS(m->tex_height, 12, 16, 9, 96);
  ASSERT_BITS(m->tex_nchannel, 3, 4, 1, 3);
  ASSERT_BITS(m->tex_adr, 0, 72, 1096, 1177);
  ck_assert_int_eq(m->ntexdata, 1177 + 16 * 96 * 3);
  ASSERT_BITS(m->tex_data + 69, 255, 0, 0, 224, 224, 224, 255);
  ASSERT_BITS(m->tex_data + 1177 + 16 * 16 * 3 - 1, 204, 224);
}

TEST(textures_of_one_file_share_pixels_only_when_read_alike) {
  const mdl_model *m =
      test_model(ASSETS("<texture name='a' type='2d' file='tiles.png'/>"
                        "<texture name='b' file='tiles.png'/>"
                        "<texture name='c' file='tiles.png' vflip='true'/>"));
  const size_t size = (size_t)m->tex_adr[1];
  const size_t row = size / 16;
  ck_assert_mem_eq(m->tex_data + size, m->tex_data, size);
  ck_assert_mem_eq(m->tex_data + 2 * size, m->tex_data + size - row, row);
  ck_assert_mem_ne(m->tex_data + 2 * size, m->tex_data, row);
}

TEST(a_strip_that_is_cut_into_faces_shares_no_pixels_with_the_whole) {
  test_env *env = test_env_new(NULL);
  const mdl_media strip =
      test_make_png(env, (test_png){.width = 1, .height = 6, .depth = 8, .sample = test_ramp});
  test_scratch_write("strip.png", strip.bytes, strip.size);
  const mdl_model *m = test_model(
      "<mujoco><asset>"
      "<texture name='cut' file='strip.png' nchannel='1' gridsize='6 1'/>"
      "<texture name='whole' file='strip.png' nchannel='1' type='2d'/>"
      "</asset></mujoco>");
  ASSERT_BITS(m->tex_data, 204, 204, 204, 204, 204, 204, 0, 16, 32, 48, 64, 80);
  test_env_free(env);
}

TEST(every_mistake_in_textures_is_found) {
  const mdl_diags *diags =
      test_errors(ASSETS("<texture builtin='flat' width='1'/>\n"
                         "<texture file='absent.png'/>\n"
                         "<texture file='sky.png' gridsize='3 4' gridlayout='RL'/>\n"
                         "<texture file='strip.skn' content_type='image/png'/>\n"
                         "<texture name='a' fileup='tiles.png'\n filedown='hill.png'/>"));
  ASSERT_DIAG(diags, "missing", "texture needs a name", 2);
  ASSERT_DIAG(diags, "missing-file", "absent.png", 3);
  ASSERT_DIAG(diags, "wrong-count", "each of 3 by 4 cells", 4);
  ASSERT_DIAG(diags, "wrong-format", "is not a PNG file", 5);
  ASSERT_DIAG(diags, "bad-asset", "earlier face", 7);
  ASSERT_DIAG_COUNT(diags, 5);
}

TEST(layers_point_at_textures_by_role) {
  const mdl_model *m = test_model(ASSETS(
      "<texture file='tiles.png'/><texture file='hill.png'/>"
      "<material name='plain' texture='hill' texrepeat='2 3' texuniform='true'/>"
      "<material name='layered' metallic='0.25' rgba='1 0 0 0.5'>"
      "<layer role='normal' texture='tiles'/><layer role='orm' texture='hill'/></material>"));
  ASSERT_BITS(m->mat_texid, -1, 1, -1, -1, -1, -1, -1, -1, -1, -1);
  ASSERT_BITS(m->mat_texid + 10, -1, -1, -1, -1, -1, 0, -1, -1, -1, 1);
  ASSERT_BITS(m->mat_texrepeat, 2, 3, 1, 1);
  ASSERT_BITS(m->mat_texuniform, 1, 0);
  ASSERT_BITS(m->mat_metallic, -1, 0.25F);
  ASSERT_BITS(m->mat_rgba + 4, 1, 0, 0, 0.5F);
}

TEST(every_mistake_in_materials_is_found) {
  const mdl_diags *diags = test_errors(
      ASSETS("<texture file='tiles.png'/><material/>\n<material name='m' texture='tile'/>"));
  ASSERT_DIAG(diags, "missing", "material needs a name", 2);
  ASSERT_DIAG(diags, "unknown-name", "did you mean 'tiles'", 3);
  ASSERT_DIAG_COUNT(diags, 2);
}

TEST(height_fields_lie_one_after_another) {
  const mdl_model *m =
      test_model(ASSETS("<hfield name='a' size='1 2 3 4' nrow='2' ncol='2' elevation='0 1 2 4'/>"
                        "<hfield name='b' size='1 1 1 1' file='saddle.bin'/>"
                        "<hfield name='c' size='1 1 1 1' file='saddle.bin'/>"));
  ASSERT_BITS(m->hfield_size, 1, 2, 3, 4);
  ASSERT_BITS(m->hfield_nrow, 2, 3, 3);
  ASSERT_BITS(m->hfield_ncol, 2, 4, 4);
  ASSERT_BITS(m->hfield_adr, 0, 4, 16);
  ASSERT_BITS(m->hfield_data, 0.5F, 1, 0, 0.25F);
  ck_assert(m->hfield_data[11] == 0.5F && m->hfield_data[23] == 0.5F && m->hfield_data[27] == 1);
}

TEST(every_mistake_in_height_fields_is_found) {
  const mdl_diags *diags =
      test_errors(ASSETS("<hfield size='1 1 1 1' nrow='1' ncol='1'/>\n"
                         "<hfield size='1 1 0 1' file='hill.png'/>\n"
                         "<hfield size='1 1 1 1' file='strip.skn'/>\n"
                         "<hfield name='a' size='1 1 1 1' nrow='2' ncol='2'\n elevation='1'/>"));
  ASSERT_DIAG(diags, "missing", "hfield needs a name", 2);
  ASSERT_DIAG(diags, "bad-value", "must be positive", 3);
  ASSERT_DIAG(diags, "bad-asset", "not the height field of 6 by 6", 4);
  ASSERT_DIAG(diags, "wrong-count", "need 4 heights", 6);
  ASSERT_DIAG_COUNT(diags, 4);
}

TEST(skins_lie_one_after_another) {
  const mdl_model *m = test_model(
      ASSETS("<material name='cloth'/><skin file='strip.skn' material='cloth'/>"
             "<skin group='5' " TRIANGLE "><bone body='lower' " BIND
             " vertid='0 1 2 2' vertweight='2 2 1 3'/></skin><skin name='b' file='strip.skn'/>"));
  ASSERT_BITS(m->skin_matid, 0, -1, -1);
  ASSERT_BITS(m->skin_group, 0, 5, 0);
  ASSERT_BITS(m->skin_vertadr, 0, 6, 9);
  ASSERT_BITS(m->skin_texcoordadr, 0, -1, 6);
  ASSERT_BITS(m->skin_faceadr, 0, 4, 5);
  ASSERT_BITS(m->skin_boneadr, 0, 2, 3);
  ASSERT_BITS(m->skin_bonebodyid, 1, 2, 2, 1, 2);
  ASSERT_BITS(m->skin_bonevertadr, 0, 4, 8, 12, 16);
  ASSERT_BITS(m->skin_bonevertweight + 8, 1, 1, 0.25F, 0.75F, 1, 1, 0.25F, 0.25F);
  ASSERT_BITS(m->skin_bonebindquat + 8, 0, 0, 0, 1);
}

TEST(every_mistake_in_skins_is_found) {
  const mdl_diags *diags =
      test_errors(ASSETS("<skin file='strip.skn' " TRIANGLE "/>\n"
                         "<skin file='hill.png' group='6'/>\n"
                         "<skin vertex='0 0 0 1'>\n<bone body='upper' " BIND
                         " vertid='0 1' vertweight='1'/></skin>\n"
                         "<skin material='none' " TRIANGLE ">\n"
                         "<bone body='uper' " BIND " vertid='0 1 2' vertweight='1 1 1'/></skin>"));
  ASSERT_DIAG(diags, "conflict", "inline data", 2);
  ASSERT_DIAG(diags, "wrong-format", "must end in .skn", 3);
  ASSERT_DIAG(diags, "bad-value", "0 to 5, not 6", 3);
  ASSERT_DIAG(diags, "wrong-count", "groups of 3", 4);
  ASSERT_DIAG(diags, "wrong-count", "2 vertices, but 1 weights", 5);
  ASSERT_DIAG(diags, "unknown-name", "no material named 'none'", 6);
  ASSERT_DIAG(diags, "unknown-name", "did you mean 'upper'", 7);
  ASSERT_DIAG_COUNT(diags, 7);
}

static const char *const models[] = {"models/textures_builtin.xml", "models/textures_files.xml",
                                     "models/hfields.xml", "models/skins.xml"};

static bool attempt(const mdl_options *options, void *path) {
  mdl_model *model = mdl_model_load(*(const char **)path, options, NULL);
  const bool ok = model != NULL;
  mdl_model_free(model);
  return ok;
}

LOOP_TEST(each_allocation_may_fail, MDL_COUNT_OF(models)) {
  const char *path = test_source_path(models[_i]);
  test_each_allocation(attempt, &path);
}
