// Files as people have them, end to end: each form gives the binary of its clean twin.
#include "spec/spec.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define NAMED(name) WORLD("<site name='" name "' pos='1 2 3'/>")
#define CLEAN NAMED("s")

static void assert_same(const char *xml, const char *twin) {
  char difference[256] = "";
  ck_assert_msg(mdl_model_equal(test_model(xml), test_model(twin), difference, sizeof difference),
                "%s", difference);
}

static const char *const repairs[][2] = {
    {"<?xml version='0.0'?>" CLEAN, CLEAN},
    {"<?xml version='1'?>" CLEAN, CLEAN},
    {"\n <?xml version='1.0'?>" CLEAN, CLEAN},
    {WORLD("<site name='s'pos='1 2 3'/>"), CLEAN},
    {CLEAN "</mujoco>", CLEAN},
    {CLEAN "<more/>", CLEAN},
    {"a title\n" CLEAN, CLEAN},
    {"<!-- a -- b -->" CLEAN, CLEAN},
    {NAMED("a&b"), NAMED("a&amp;b")},
    {NAMED("a<b"), NAMED("a&lt;b")},
    {NAMED("&nbsp;"), NAMED("&amp;nbsp;")},
    {"<!-- \x01 -->" CLEAN, CLEAN},
    {NAMED("\xe9"), NAMED("\u00e9")},
};

LOOP_TEST(sloppy_xml_loads_with_a_warning, MDL_COUNT_OF(repairs)) {
  assert_same(repairs[_i][0], repairs[_i][1]);
  ASSERT_DIAG(test_warnings(repairs[_i][0]), "xml-repaired", "", 0);
}

static const char *const spellings[][2] = {
    {"\xef\xbb\xbf" CLEAN, CLEAN},
    {"<?xml version='1.0' encoding='ISO-8859-1'?>" NAMED("\xe9"), NAMED("\u00e9")},
    {"<!DOCTYPE mujoco>" CLEAN, CLEAN},
    {WORLD("\r\n<site\rname='s' pos='1\t2\r\n3'/>\r"), CLEAN},
    {NAMED("a\tb\nc"), NAMED("a&#9;b&#10;c")},
};

LOOP_TEST(other_spellings_load_in_silence, MDL_COUNT_OF(spellings)) {
  assert_same(spellings[_i][0], spellings[_i][1]);
  ASSERT_DIAG_COUNT(test_warnings(spellings[_i][0]), 0);
}

TEST(odd_names_survive_a_save) {
  const char *saved = test_saved(NAMED("&amp;&lt;\"&apos;\n\u8db3"));
  ck_assert_int_eq(mdl_model_element_id(test_model(saved), "site", "&<\"'\n\u8db3"), 0);
}

TEST(utf16_capitals_and_spaces_in_paths_work) {
  static const char xml[] = "<mujoco><asset><mesh file='B B.STL'/></asset></mujoco>";
  char wide[2 * sizeof xml] = {'\xff', '\xfe'};
  for (size_t i = 0; xml[i]; i++) {
    wide[2 + 2 * i] = xml[i];
  }
  test_scratch_write("my models/WIDE.XML", wide, sizeof wide);
  test_scratch_text("my models/plain.xml", xml);
  ASSERT_STATUS(test_command("cp $MODELS/assets/block.stl 'my models/B B.STL' && "
                             "modelc load 'my models/plain.xml' -o a.mjb && "
                             "modelc save 'my models/WIDE.XML' -o b.xml && "
                             "modelc load b.xml -o b.mjb && cmp a.mjb b.mjb"),
                0);
}

TEST(files_that_are_no_text_of_a_model_say_why) {
  ASSERT_CONTAINS(test_command(": >a.xml; modelc load a.xml").err, "empty");
  test_scratch_text("b.urdf",
                    "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 1\n");
  ASSERT_CONTAINS(test_command("modelc load b.urdf").err, "Git LFS");
  ASSERT_DIAG(test_errors("<mujoco model=\u201cm\u201d/>"), "xml-syntax", "typographic", 1);
}

TEST(inside_a_frame_the_stronger_of_two_attributes_wins) {
  const char *xml = WORLD(
      "<frame><light type='point' directional='true'/>\n"
      "<camera fovy='30' sensorsize='2 2' focal='1 1'/></frame>");
  const mdl_model *m = test_model(xml);
  ck_assert_int_eq(m->light_type[0], MDL_LIGHT_POINT);
  ck_assert_double_eq_tol(m->cam_fovy[0], 90, 1e-5);
  ASSERT_DIAG(test_warnings(xml), "dropped", "'directional' is overridden by 'type'", 1);
  ASSERT_DIAG(test_warnings(xml), "dropped", "'fovy' is overridden by 'sensorsize'", 2);
  ASSERT_DIAG(test_errors(WORLD("<light type='point' directional='true'/>")), "conflict",
              "exclude each other", 1);
}
