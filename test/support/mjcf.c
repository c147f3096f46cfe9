#include "support/mjcf.h"

#include <stdlib.h>
#include <string.h>

#include "support/files.h"

// What one load made.
typedef struct loaded {
  mdl_diags *diags;
  mdl_spec *spec;
  mdl_model *model;
  mdl_bytes *text;
  struct loaded *next;
} loaded;

static loaded *all;
static mdl_options options = MDL_OPTIONS_INIT;

void test_release(const char *name) {
  options.release = mdl_release_parse(name);
  ck_assert_ptr_nonnull(mdl_release_name((mdl_release)options.release));
}

void test_urdf_flags(unsigned flags) { options.urdf_flags = flags; }

static loaded *load(const char *xml) {
  loaded *made = calloc(1, sizeof *made);
  ck_assert_ptr_nonnull(made);
  made->next = all;
  all = made;
  made->diags = mdl_diags_new();
  made->spec =
      mdl_spec_load_memory(xml, strlen(xml), test_scratch_path("model.xml"), &options, made->diags);
  return made;
}

static loaded *compile(const char *xml) {
  loaded *made = load(xml);
  made->model = made->spec ? mdl_spec_compile(made->spec, made->diags) : NULL;
  return made;
}

mdl_spec *test_spec(const char *xml) {
  const loaded *made = load(xml);
  ASSERT_OK(made->diags, made->spec);
  return made->spec;
}

const mdl_model *test_model(const char *xml) {
  const loaded *made = compile(xml);
  ASSERT_OK(made->diags, made->model);
  const size_t size = mdl_model_save_mjb_memory(made->model, NULL, 0);
  void *bytes = malloc(size);
  mdl_model_save_mjb_memory(made->model, bytes, size);
  mdl_model *validated = mdl_model_load_mjb_memory(bytes, size, &options, made->diags);
  free(bytes);
  ASSERT_OK(made->diags, validated);
  mdl_model_free(validated);
  char difference[512] = "";
  ck_assert_msg(
      mdl_spec_roundtrip(made->spec, difference, sizeof difference, made->diags) == MDL_SAME,
      "no round trip: %s\n%s", difference, test_render(made->diags));
  return made->model;
}

const char *test_saved(const char *xml) {
  loaded *made = load(xml);
  made->text = made->spec ? mdl_spec_save_memory(made->spec, NULL, made->diags) : NULL;
  ASSERT_OK(made->diags, made->text);
  return made->text->data;
}

const mdl_diags *test_errors(const char *xml) {
  loaded *made = compile(xml);
  ck_assert_msg(!made->model, "the model loaded:\n%.1000s", xml);
  made->text = made->spec ? mdl_spec_save_memory(made->spec, NULL, NULL) : NULL;
  ck_assert_msg(!made->text, "the model was saved, despite:\n%s", test_render(made->diags));
  return made->diags;
}

const mdl_diags *test_warnings(const char *xml) {
  const loaded *made = compile(xml);
  ASSERT_OK(made->diags, made->model);
  return made->diags;
}

void test_mjcf_free(void) {
  options.release = 0;
  options.urdf_flags = 0;
  while (all) {
    loaded *made = all;
    all = made->next;
    mdl_bytes_free(made->text);
    mdl_model_free(made->model);
    mdl_spec_free(made->spec);
    mdl_diags_free(made->diags);
    free(made);
  }
}
