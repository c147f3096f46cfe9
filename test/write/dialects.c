// What differs between releases in reading and writing.
#include <string.h>

#include "spec/schema.h"
#include "support/mjcf.h"

#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no %s in\n%s", part, text)

TEST(an_attribute_of_another_release_names_the_releases_and_the_flag) {
  const mdl_diags *diags =
      test_errors(WORLD("<body><joint\nspringyield='1'/><geom size='1'/></body>"));
  ASSERT_DIAG(diags, "release", "'springyield' of <joint> needs MuJoCo 4.0 or later", 2);
  ASSERT_DIAG(diags, "release", "try --mujoco 4.1.0", 2);
  test_release("4.1");
  ASSERT_DIAG(test_errors(WORLD("<geom size='1' solmix='2'/>")), "release", "4.0.1 or earlier", 1);
}

TEST(so_do_an_element_and_a_keyword) {
  ASSERT_DIAG(test_errors("<mujoco><option integrator='discrete'/></mujoco>"), "release",
              "integrator=\"discrete\" needs MuJoCo 3.13 or later", 1);
  test_release("4.1");
  ASSERT_DIAG(test_errors(WORLD("<composite type='cable'/>")), "release",
              "<composite> needs MuJoCo 3.17 or earlier", 1);
}

TEST(what_the_release_would_silently_ignore_is_a_warning) {
  const char *xml = WORLD("<frame scale='2'><geom size='1'/></frame>");
  ASSERT_DIAG(test_warnings(xml), "other-release", "3.12.0 ignores it here", 1);
  ck_assert_double_eq(test_model(xml)->geom_size[0], 1);
}

TEST(advice_names_only_what_the_release_has) {
  ASSERT_DIAG(test_errors("<mujoco><option integrator='x'/></mujoco>"), "bad-keyword",
              "expected Euler, RK4, implicit or implicitfast", 1);
}

TEST(a_save_leaves_out_the_defaults_of_its_own_release) {
  const char *xml =
      "<mujoco><option ccd_iterations='50'><flag island='enable' multiccd='disable'/></option>"
      "<asset><material name='m' roughness='1' metallic='-1'/></asset></mujoco>";
  ASSERT_HAS(test_saved(xml), "<option ccd_iterations=\"50\">\n    <flag multiccd=\"disable\"/>");
  ASSERT_HAS(test_saved(xml), "<material name=\"m\" roughness=\"1\"/>");
  test_release("3.3.1");
  ASSERT_HAS(test_saved(xml), "<option>\n    <flag island=\"enable\"/>");
  ASSERT_HAS(test_saved(xml), "<material name=\"m\" metallic=\"-1\"/>");
  ck_assert(!strstr(test_saved(xml), "<default"));
}

TEST(older_spellings_are_read_and_written) {
  test_release("3.3.1");
  const char *saved = test_saved(
      "<mujoco><option><flag passive='disable'/></option><worldbody><light directional='true'/>"
      "<camera orthographic='true'/></worldbody></mujoco>");
  ASSERT_HAS(saved, "<flag passive=\"disable\"/>");
  ASSERT_HAS(saved, "<light directional=\"true\"/>");
  ASSERT_HAS(saved, "<camera orthographic=\"true\"/>");
  ASSERT_DIAG(test_errors(WORLD("<light type='point'/>")), "release", "3.3.3 or later", 1);
  ASSERT_DIAG(test_errors(WORLD("<body><joint damping='1 2'/><geom size='1'/></body>")),
              "wrong-count", "takes 1 value", 1);
}

TEST(what_an_old_release_has_and_modelc_lacks_is_refused_by_name) {
  test_release("3.2.7");
  ASSERT_DIAG(test_errors(WORLD("<composite type='grid'/>")), "unsupported", "type=\"grid\"", 1);
}

TEST(the_headlight_takes_words_from_4_0) {
  const char *xml = "<mujoco><visual><headlight active='true'/></visual></mujoco>";
  ASSERT_DIAG(test_errors(xml), "bad-number", "active", 1);
  test_release("4.0");
  ASSERT_HAS(test_saved(xml), "<headlight active=\"1\"/>");
}

TEST(keywords_have_the_numbers_of_each_release) {
  const mdl_tag *tag = &mdl_tags[MDL_TAG_GENERAL];
  const mdl_keywords *gains = tag->attrs[mdl_tag_row(tag, "gaintype")]->keywords;
  ck_assert_int_eq(mdl_keyword_to_number(gains, MDL_GAIN_USER, MDL_RELEASE(3, 6, 0)), 3);
  ck_assert_int_eq(mdl_keyword_to_number(gains, MDL_GAIN_USER, MDL_RELEASE(3, 9, 0)), 4);
  ck_assert_int_eq(mdl_keyword_to_number(gains, MDL_GAIN_USER, MDL_RELEASE(4, 1, 0)), 6);
  ck_assert_int_eq(mdl_keyword_from_number(gains, 3, MDL_RELEASE(3, 6, 0)), MDL_GAIN_USER);
  ck_assert_int_eq(mdl_keyword_from_number(gains, 3, MDL_RELEASE(3, 9, 0)), MDL_GAIN_DCMOTOR);
}
