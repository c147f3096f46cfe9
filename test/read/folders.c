// Folders that are links or have odd names, in loading and in saving.
#include <libmodel.h>

#include "support/command.h"
#include "support/env.h"
#include "support/files.h"

#define TETRAHEDRON(height) "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 " height "\n"

// The mesh in `store` weighs 1000 kg, and that in `project` 500.
static void write_tree(void) {
  test_scratch_text("store/xml/m.xml",
                    "<mujoco><compiler meshdir='..\\meshes'/><include file='part.xml'/></mujoco>");
  test_scratch_text("store/xml/part.xml",
                    "<x><asset><mesh file='t.obj'/></asset>"
                    "<worldbody><body><geom type='mesh' mesh='t'/></body></worldbody></x>");
  test_scratch_text("store/meshes/t.obj", TETRAHEDRON("6"));
  test_scratch_text("project/meshes/t.obj", TETRAHEDRON("3"));
  ASSERT_STATUS(test_command("ln -s ../store/xml project/xml; mkdir -p deep/er; ln -s deep/er out;"
                             "cp -R store 'a\\b'"),
                0);
}

static const char *const loads[][2] = {
    {"modelc load project/xml/m.xml", "; 500 kg"},
    {"cd project/xml; modelc load m.xml", "; 1000 kg"},
    {"modelc load project/xml/../xml/m.xml", "; 1000 kg"},
    {"modelc save project/xml/m.xml -o s.xml; modelc load s.xml", "; 500 kg"},
    {"modelc save store/xml/m.xml -o out/s.xml; modelc load out/s.xml", "; 1000 kg"},
    {"modelc save store/xml/m.xml -o out/s.xml; modelc load deep/er/s.xml", "; 1000 kg"},
    {"modelc load 'a\\b/xml/m.xml'", "; 1000 kg"},
    {"cd 'a\\b'; modelc save xml/m.xml -o s.xml; modelc load s.xml", "; 1000 kg"},
    {"modelc bundle store/xml/m.xml -o 'a\\b/m.mjz'; modelc load 'a\\b/m.mjz'", "; 1000 kg"},
    {"modelc deps 'a\\b/xml/m.xml'", "\na\\b/meshes/t.obj\n"},
};

LOOP_TEST(assets_are_found_where_mujoco_finds_them, MDL_COUNT_OF(loads)) {
  write_tree();
  const test_outcome run = test_command(loads[_i][0]);
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, loads[_i][1]);
}

TEST(a_save_that_would_have_to_spell_a_backslash_is_refused) {
  write_tree();
  const test_outcome run = test_command("modelc save 'a\\b/xml/m.xml' -o s.xml");
  ASSERT_STATUS(run, 2);
  ASSERT_CONTAINS(run.err, "[unsavable]");
}

TEST(a_spec_from_a_folder_with_a_backslash_can_be_attached) {
  write_tree();
  mdl_spec *child = mdl_spec_load(test_scratch_path("a\\b/xml/m.xml"), NULL, NULL);
  mdl_spec *parent = mdl_spec_new(test_scratch_path("a\\b"), NULL, NULL);
  mdl_diags *diags = mdl_diags_new();
  ASSERT_OK(diags, mdl_spec_attach(parent, mdl_spec_lookup(parent, "body", "world"), child, NULL,
                                   "c/", diags));
  mdl_model *model = mdl_spec_compile(parent, diags);
  ASSERT_OK(diags, model && mdl_model_size(model, "nmeshvert") == 4);
  mdl_model_free(model);
  mdl_diags_free(diags);
  mdl_spec_free(parent);
  mdl_spec_free(child);
}
