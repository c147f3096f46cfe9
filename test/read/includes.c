// Included files, and the files of model assets.
#include <string.h>

#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

#define INCLUDE(file) "<include file='" file "'/>"

TEST(included_elements_take_the_place_of_the_include) {
  test_scratch_text("sub/outer.xml",
                    "<anything><site name='b'/>" INCLUDE("inner.xml") "</anything>");
  test_scratch_text("sub/inner.xml", "<mujoco><site name='c'/></mujoco>");
  const mdl_model *m =
      test_model(WORLD("<site name='a'/>" INCLUDE("sub/outer.xml") "<site name='d'/>"));
  for (int32_t id = 0; id < 4; id++) {
    ck_assert_int_eq(mdl_model_element_name(m, "site", id)[0], 'a' + id);
  }
}

TEST(the_models_folder_is_tried_first) {
  test_scratch_text("sub/outer.xml", "<mujoco>" INCLUDE("inner.xml") "</mujoco>");
  test_scratch_text("sub/inner.xml", "<mujoco><site name='beside'/></mujoco>");
  test_scratch_text("inner.xml", "<mujoco><site name='top'/></mujoco>");
  const mdl_model *m = test_model(WORLD(INCLUDE("sub/outer.xml")));
  ck_assert_str_eq(mdl_model_element_name(m, "site", 0), "top");
}

TEST(an_error_shows_the_chain_of_includes) {
  test_scratch_text("a.xml", "<mujoco>\n" INCLUDE("b.xml") "</mujoco>");
  test_scratch_text("b.xml", "<mujoco>\n\n<site size='x'/></mujoco>");
  const mdl_diag *diag = mdl_diags_get(test_errors(WORLD(INCLUDE("a.xml"))), 0);
  ASSERT_CONTAINS(diag->place.path, "b.xml");
  ck_assert_uint_eq(diag->place.line, 3);
  ASSERT_CONTAINS(diag->notes->place.path, "a.xml");
  ck_assert_uint_eq(diag->notes->place.line, 2);
  ASSERT_CONTAINS(diag->notes->next->place.path, "model.xml");
}

static const char *const mistakes[][3] = {
    {WORLD(INCLUDE("absent.xml")), "missing-file", "absent.xml"},
    {WORLD(INCLUDE("loop.xml")), "cycle", "loop.xml' includes itself"},
    {WORLD(INCLUDE("site.xml") INCLUDE("./site.xml")), "cycle", "included twice"},
    {WORLD(INCLUDE("hollow.xml")), "missing", "no elements"},
    {WORLD("<include/>"), "missing", "needs the attribute 'file'"},
    {WORLD("<include file='site.xml'><site/></include>"), "unknown-element", "no children"},
    {"<mujoco><asset><model file='self.xml'/></asset></mujoco>", "cycle", "loads itself"},
};

LOOP_TEST(a_bad_include_is_refused, MDL_COUNT_OF(mistakes)) {
  test_scratch_text("loop.xml", "<mujoco>" INCLUDE("sub/../loop.xml") "</mujoco>");
  test_scratch_text("site.xml", "<mujoco><site/></mujoco>");
  test_scratch_text("hollow.xml", "<mujoco/>");
  test_scratch_text("self.xml", "<mujoco><asset><model file='self.xml'/></asset></mujoco>");
  const mdl_diags *diags = test_errors(mistakes[_i][0]);
  ASSERT_DIAG(diags, mistakes[_i][1], mistakes[_i][2], 1);
  ASSERT_DIAG_COUNT(diags, 1);
}

static const char tetrahedron[] =
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";

TEST(an_asset_beside_its_included_file_gets_a_relative_path) {
  test_scratch_text("arm/parts.xml", "<mujoco><asset><mesh file='hand.obj'/></asset></mujoco>");
  test_scratch_text("arm/hand.obj", tetrahedron);
  const char *xml = "<mujoco><compiler meshdir='meshes'/>" INCLUDE("arm/parts.xml") "</mujoco>";
  ASSERT_CONTAINS(test_saved(xml), "<mesh name=\"hand\" file=\"../arm/hand.obj\"/>");
  ck_assert_str_eq(test_model(xml)->paths, "../arm/hand.obj");
}

TEST(strippath_and_backslashes_are_applied_once) {
  test_scratch_text("m/hand.obj", tetrahedron);
  const char *saved = test_saved(
      "<mujoco><compiler meshdir='.\\m\\' strippath='true'/>"
      "<asset><mesh file='C:\\cad\\hand.obj'/></asset></mujoco>");
  ASSERT_CONTAINS(saved, "<compiler angle=\"radian\" meshdir=\"m\"/>");
  ASSERT_CONTAINS(saved, "file=\"hand.obj\"");
}

TEST(other_attributes_of_an_include_get_a_warning) {
  test_scratch_text("part.xml", WORLD("<site/>"));
  const mdl_diags *diags = test_warnings("<mujoco><include file='part.xml' prefix='a'/></mujoco>");
  ASSERT_DIAG(diags, "dropped", "<include> ignores 'prefix'", 1);
}
