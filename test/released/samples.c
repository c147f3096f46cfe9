// What each release wrote and offered must go on working. A release adds a folder here with its own
// output; the files in such a folder are never changed or made anew.
#include <stdio.h>

#include "base/arena.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

static const char *const releases[] = {"0.1", "0.2"};

// Saves with their binaries.
static const struct {
  int release;
  const char *xml;
  const char *mjb;
  const char *mujoco;  // NULL if none was chosen
} models[] = {
    {0, "model.xml", "model.mjb", NULL},
    {1, "model-3.2.7.xml", "model-3.2.7.mjb", "3.2.7"},
    {1, "model-4.1.0.xml", "model-4.1.0.mjb", "4.1.0"},
};

static const char *stored_path(int release, const char *name) {
  char path[64];
  (void)snprintf(path, sizeof path, "test/released/%s/%s", releases[release], name);
  return test_source_path(path);
}

static mdl_model *load_stored(int release, const char *name, const char *mujoco) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.release = mujoco ? mdl_release_parse(mujoco) : 0;
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load(stored_path(release, name), &options, diags);
  ck_assert_msg(model, "%s: %s", name, test_render(diags));
  mdl_diags_free(diags);
  return model;
}

LOOP_TEST(its_save_and_its_binary_are_still_one_model, MDL_COUNT_OF(models)) {
  mdl_model *then = load_stored(models[_i].release, models[_i].mjb, NULL);
  mdl_model *now = load_stored(models[_i].release, models[_i].xml, models[_i].mujoco);
  ck_assert_uint_eq(mdl_model_release(then), mdl_model_release(now));
  mdl_diff *diff = mdl_model_diff(then, now, 1e-9, NULL, NULL);
  ck_assert_ptr_nonnull(diff);
  ck_assert_msg(!mdl_diff_count(diff), "%s", mdl_diff_get(diff, 0)->text);
  mdl_diff_free(diff);
  mdl_model_free(then);
  mdl_model_free(now);
}

LOOP_TEST(its_save_is_still_canonical, MDL_COUNT_OF(models)) {
  if (models[_i].mujoco) {
    test_release(models[_i].mujoco);
  }
  const char *saved = test_read_file(stored_path(models[_i].release, models[_i].xml), NULL);
  ck_assert_str_eq(test_saved(saved), saved);
}

LOOP_TEST(its_archive_still_opens, MDL_COUNT_OF(releases)) {
  mdl_model *model = load_stored(_i, "tetrahedron.mjz", NULL);
  ck_assert_str_eq(mdl_model_name(model), "stored");
  ck_assert_int_eq(mdl_model_size(model, "nmeshface"), 4);
  ck_assert_double_eq_tol(mdl_model_doubles(model, "body_mass")[1], 1000.0 / 6, 1e-3);
  mdl_model_free(model);
}

// Run `script` once for each line of a stored file, with its words in $first and $rest.
static test_outcome for_each_line(int release, const char *name, const char *script) {
  test_scratch_text(name, test_read_file(stored_path(release, name), NULL));
  char line[256];
  (void)snprintf(line, sizeof line, "while read -r first rest; do %s || exit; done <%s", script,
                 name);
  return test_command(line);
}

// A flag that takes no value leaves the word after it as an operand, which --help passes over.
LOOP_TEST(its_commands_and_flags_are_still_taken, MDL_COUNT_OF(releases)) {
  const test_outcome run =
      for_each_line(_i, "commands.txt", "modelc $first $(printf '%s 1 ' $rest) --help");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "usage: modelc explain");
}

LOOP_TEST(its_diagnostic_codes_are_still_known, MDL_COUNT_OF(releases)) {
  const test_outcome run = for_each_line(_i, "codes.txt", "modelc explain $first");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "too-many-warnings");
}
