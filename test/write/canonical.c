// The canonical form, against golden files.
#include <stdio.h>
#include <string.h>

#include "base/buffer.h"
#include "support/files.h"
#include "support/mjcf.h"

// Each NAME.xml under golden/ saves as NAME.saved.xml.
static const char *const goldens[] = {"defaults", "numbers", "order", "text"};

static const char *golden(const char *name, const char *suffix) {
  char path[128];
  (void)snprintf(path, sizeof path, "test/write/golden/%s%s", name, suffix);
  return test_read_file(test_source_path(path), NULL);
}

LOOP_TEST(matches_its_golden_file, MDL_COUNT_OF(goldens)) {
  const char *source = golden(goldens[_i], ".xml");
  const char *want = golden(goldens[_i], ".saved.xml");
  ck_assert_str_eq(test_saved(source), want);
  ck_assert_str_eq(test_saved(want), want);
  ck_assert(mdl_model_equal(test_model(source), test_model(want), NULL, 0));
}

TEST(an_empty_model_states_only_its_angles) {
  ck_assert_str_eq(test_saved("<mujoco><option/><asset/><worldbody/></mujoco>"),
                   "<mujoco>\n  <compiler angle=\"radian\"/>\n</mujoco>\n");
}

TEST(a_tree_too_deep_for_mujoco_gets_a_warning) {
  test_env *env = test_env_new(NULL);
  mdl_buffer xml = {.heap = &env->heap};
  mdl_buffer_string(&xml, "<mujoco><worldbody>");
  for (size_t i = 0; i < 2000; i++) {
    mdl_buffer_string(&xml, i < 1000 ? "<body>" : "</body>");
  }
  mdl_buffer_string(&xml, "</worldbody></mujoco>");
  ck_assert_int_eq(test_model(mdl_buffer_text(&xml))->nbody, 1001);
  mdl_bytes_free(mdl_spec_save_memory(test_spec(xml.data), NULL, env->diags));
  ASSERT_DIAG(env->diags, "surprise", "MuJoCo cannot read", 1);
  mdl_buffer_free(&xml);
  test_env_free(env);
}

TEST(a_save_that_could_not_be_read_again_is_refused) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.max_depth = 8;
  const char *xml = WORLD(
      "<composite type='cable' curve='s' count='20 1 1'><geom type='capsule' "
      "size='.01'/></composite>");
  mdl_diags *diags = mdl_diags_new();
  mdl_spec *spec = mdl_spec_load_memory(xml, strlen(xml), "cable.xml", &options, diags);
  ck_assert(!spec || !mdl_spec_save_memory(spec, NULL, diags));
  ASSERT_DIAG(diags, "limit", "max_depth", 1);
  mdl_spec_free(spec);
  mdl_diags_free(diags);
}

TEST(memory_and_njmax_are_saved_in_separate_elements) {
  const char *xml = "<mujoco><size njmax='50'/><size memory='2M'/></mujoco>";
  const mdl_model *m = test_model(xml);
  ck_assert_int_eq(m->njmax, 50);
  ck_assert_int_eq(m->narena, 2 << 20);
  ck_assert_ptr_nonnull(strstr(test_saved(xml), "<size memory=\"2M\"/>\n  <size njmax=\"50\"/>"));
}
