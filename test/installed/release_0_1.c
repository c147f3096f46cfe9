// A program written against release 0.1. It must build and pass, unchanged, with every later one.
#include <errno.h>
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

static void expect(bool holds, const char *what, int line) {
  if (!holds) {
    (void)fprintf(stderr, "line %d: %s\n", line, what);
    failures++;
  }
}

#define EXPECT(condition) expect(condition, #condition, __LINE__)

// A program that is not rebuilt has these values and places in its machine code.
_Static_assert(MDL_WARNING == 1 && MDL_ERROR == 2, "severities");
_Static_assert(MDL_SAME == 0 && MDL_DIFFERENT == 1 && MDL_FAILED == 2, "verdicts");
_Static_assert(MDL_SCALAR_DOUBLE == 1 && MDL_SCALAR_CHAR == 7, "scalars");
_Static_assert(MDL_VALUE_REAL == 1 && MDL_VALUE_FILE == 6, "value types");
_Static_assert(sizeof(void *) != 8 ||
                   (offsetof(mdl_options, files) == 16 &&
                    offsetof(mdl_options, max_elements) == 72 &&
                    offsetof(mdl_options, observer) == 144 && offsetof(mdl_diag, place) == 32 &&
                    offsetof(mdl_diag, notes) == 64 && sizeof(mdl_array) == 40 &&
                    sizeof(mdl_pose) == 56 && sizeof(mdl_file) == 24 &&
                    sizeof(mdl_tag_info) == 24 && sizeof(mdl_attribute_info) == 56),
               "layouts");

static const char scene[] = "<mujoco model='scene'><include file='ball.xml'/></mujoco>";
static const char ball[] =
    "<mujoco><worldbody><body name='ball' pos='0 0 1'><freejoint/>"
    "<geom name='skin' size='0.5' mass='2'/></body></worldbody></mujoco>";

static int open_file(void *user, const char *path, mdl_file *file) {
  (void)user;
  const char *text = strstr(path, "scene.xml") ? scene : strstr(path, "ball.xml") ? ball : NULL;
  *file = (mdl_file){text, text ? strlen(text) : 0, NULL};
  return text ? 0 : ENOENT;
}

static void close_file(void *user, mdl_file *file) {
  (void)user;
  (void)file;
}

static void read_a_model(const mdl_model *model) {
  mdl_pose poses[2];
  const mdl_array positions = mdl_model_array(model, "body_pos");
  EXPECT(strcmp(mdl_model_name(model), "scene") == 0);
  EXPECT(mdl_model_size(model, "nv") == 6);
  EXPECT(positions.type == MDL_SCALAR_DOUBLE && positions.rows == 2 && positions.columns == 3);
  EXPECT(mdl_model_doubles(model, "body_mass")[mdl_model_element_id(model, "body", "ball")] == 2);
  EXPECT(mdl_model_doubles(model, "opt.timestep")[0] == 0.002);
  EXPECT(mdl_model_ints(model, "geom_bodyid")[0] == 1);
  EXPECT(strcmp(mdl_model_element_name(model, "geom", 0), "skin") == 0);
  EXPECT(mdl_model_poses(model, "body", MDL_REFERENCE_POSE, poses, NULL, NULL) &&
         poses[1].position[2] == 1);
}

static void store_and_reload(const mdl_spec *spec, const mdl_model *model) {
  const size_t size = mdl_model_save_mjb_memory(model, NULL, 0);
  void *binary = malloc(size);
  mdl_bytes *text = mdl_spec_save_memory(spec, NULL, NULL);
  if (!binary || !text) {
    abort();
  }
  mdl_model_save_mjb_memory(model, binary, size);
  mdl_model *from_binary = mdl_model_load_mjb_memory(binary, size, NULL, NULL);
  mdl_model *from_text = mdl_model_load_memory(text->data, text->size, "saved.xml", NULL, NULL);
  EXPECT(from_binary && mdl_model_equal(model, from_binary, NULL, 0));
  EXPECT(from_text && mdl_model_equal(model, from_text, NULL, 0));
  EXPECT(mdl_spec_roundtrip(spec, NULL, 0, NULL) == MDL_SAME);
  mdl_model_free(from_binary);
  mdl_model_free(from_text);
  mdl_bytes_free(text);
  free(binary);
}

static void edit(mdl_spec *spec) {
  mdl_diags *diags = mdl_diags_new();
  mdl_element *geom = mdl_spec_lookup(spec, "geom", "skin");
  double mass = 3;
  EXPECT(mdl_spec_set_numbers(spec, geom, "mass", &mass, 1, diags));
  EXPECT(mdl_element_numbers(geom, "size", &mass, 1) == 3 && mass == 0.5);
  EXPECT(strcmp(mdl_schema_describe(mdl_element_tag(geom)).name, "geom") == 0);
  EXPECT(strcmp(mdl_schema_attribute(mdl_schema_root(), 0).name, "model") == 0);
  EXPECT(mdl_spec_set(spec, geom, "material", "none", diags));
  EXPECT(!mdl_spec_compile(spec, diags));
  const mdl_diag *diag = mdl_diags_get(diags, 0);
  EXPECT(diag && diag->severity == MDL_ERROR && strcmp(diag->code, "unknown-name") == 0 &&
         diag->place.line == 1 && mdl_diag_explain(diag->code));
  EXPECT(mdl_spec_delete(spec, mdl_element_parent(geom), diags));
  EXPECT(mdl_spec_roundtrip(spec, NULL, 0, diags) == MDL_SAME);
  mdl_diags_free(diags);
}

// A size of 0 stands for the struct of 0.1, and the library must not read what follows it.
static void zeroed_options(const mdl_files *files) {
  struct {
    mdl_options options;
    unsigned char after[128];
  } block;
  memset(&block.options, 0, sizeof block.options);
  memset(block.after, 0xff, sizeof block.after);
  block.options.files = files;
  mdl_model *model = mdl_model_load("/virtual/scene.xml", &block.options, NULL);
  EXPECT(model != NULL);
  mdl_model_free(model);
  block.options.max_elements = 1;
  EXPECT(!mdl_model_load("/virtual/scene.xml", &block.options, NULL));
}

int main(void) {
  const mdl_files files = {open_file, close_file, NULL};
  zeroed_options(&files);
  mdl_options options = MDL_OPTIONS_INIT;
  options.files = &files;
  // As from a header that ended here.
  options.size = offsetof(mdl_options, threads);
  options.max_elements = 1;
  mdl_spec *spec = mdl_spec_load("/virtual/scene.xml", &options, NULL);
  mdl_model *model = spec ? mdl_spec_compile(spec, NULL) : NULL;
  EXPECT(model != NULL);
  if (model) {
    read_a_model(model);
    store_and_reload(spec, model);
    edit(spec);
  }
  mdl_model_free(model);
  mdl_spec_free(spec);
  return failures ? EXIT_FAILURE : EXIT_SUCCESS;
}
