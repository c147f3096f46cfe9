// The binaries that each release of MuJoCo made of mujoco/model.xml.
#include <stdio.h>
#include <stdlib.h>

#include "base/arena.h"
#include "mjcf_enums.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "support/values.h"

static const char *const releases[] = {"3.2.7",  "3.3.1",  "3.3.2",  "3.3.3",  "3.3.7",
                                       "3.5.0",  "3.6.0",  "3.9.0",  "3.10.0", "3.12.0",
                                       "3.13.0", "3.14.0", "3.17.0", "4.1.0"};

static const char *binary_path(const char *release) {
  char path[64];
  (void)snprintf(path, sizeof path, "test/released/mujoco/%s.mjb", release);
  return test_source_path(path);
}

static mdl_model *load_as(const char *path, const char *release) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.release = mdl_release_parse(release);
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load(path, &options, diags);
  ck_assert_msg(model, "%s: %s", path, test_render(diags));
  mdl_diags_free(diags);
  return model;
}

static mdl_model *load_binary(const char *release) {
  return load_as(binary_path(release), release);
}

TEST(every_release_with_a_binary_has_a_sample) {
  size_t count = 0;
  for (size_t i = 0; mdl_release_at(i); i++) {
    if (mdl_release_has_binary(mdl_release_at(i))) {
      ck_assert_uint_lt(count, MDL_COUNT_OF(releases));
      ck_assert_str_eq(mdl_release_name(mdl_release_at(i)), releases[count++]);
    }
  }
  ck_assert_uint_eq(count, MDL_COUNT_OF(releases));
}

LOOP_TEST(a_binary_is_written_back_as_it_was, MDL_COUNT_OF(releases)) {
  size_t size = 0;
  const char *bytes = test_read_file(binary_path(releases[_i]), &size);
  mdl_model *model = load_binary(releases[_i]);
  ck_assert_str_eq(mdl_release_name(mdl_model_release(model)), releases[_i]);
  char *again = malloc(size);
  ck_assert_uint_eq(mdl_model_save_mjb_memory(model, again, size), size);
  ck_assert_mem_eq(again, bytes, size);
  free(again);
  mdl_model_free(model);
}

// Trees and hulls may be laid out otherwise, and paths depend on where the model was.
static bool is_free(const char *name) {
  static const char *const prefixes[] = {"bvh_", "mesh_graph", "mesh_poly", "mesh_extrema"};
  for (size_t i = 0; i < MDL_COUNT_OF(prefixes); i++) {
    if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) {
      return true;
    }
  }
  return false;
}

LOOP_TEST(the_compiler_makes_the_same_model, MDL_COUNT_OF(releases)) {
  mdl_model *theirs = load_binary(releases[_i]);
  mdl_model *ours = load_as(test_source_path("test/released/mujoco/model.xml"), releases[_i]);
  mdl_diff *diff = mdl_model_diff(theirs, ours, 1e-5, NULL, NULL);
  ck_assert_msg(!mdl_diff_count(diff), "%s", mdl_diff_get(diff, 0)->text);
  const char *size = NULL;
  for (size_t i = 0; (size = mdl_model_size_name(theirs, i)) != NULL; i++) {
    ck_assert_msg(mdl_model_size(ours, size) == mdl_model_size(theirs, size), "%s", size);
  }
  mdl_array array;
  for (size_t i = 0; (array = mdl_model_array_at(theirs, i)).name; i++) {
    const size_t bytes = (size_t)(array.rows * array.columns) * sizeof(int32_t);
    ck_assert_msg(array.type != MDL_SCALAR_INT32 || is_free(array.name) ||
                      memcmp(array.data, mdl_model_array_at(ours, i).data, bytes) == 0,
                  "%s", array.name);
  }
  mdl_diff_free(diff);
  mdl_model_free(ours);
  mdl_model_free(theirs);
}

LOOP_TEST(the_tools_read_a_binary_without_being_told, MDL_COUNT_OF(releases)) {
  size_t size = 0;
  const char *bytes = test_read_file(binary_path(releases[_i]), &size);
  test_scratch_write("a.mjb", bytes, size);
  const test_outcome run = test_command(
      "modelc check a.mjb && modelc deps a.mjb && modelc export a.mjb -o a.glb &&"
      "modelc diff a.mjb a.mjb && modelc info a.mjb");
  ASSERT_STATUS(run, 0);
  ASSERT_CONTAINS(run.out, "crane");
}

TEST(the_public_arrays_are_those_of_the_release) {
  mdl_model *old = load_binary("3.2.7");
  ck_assert_int_eq(mdl_model_size(old, "nactuator"), -1);
  ck_assert_int_eq(mdl_model_element_count(old, "actuator"), 2);
  ck_assert_ptr_null(mdl_model_array(old, "light_type").name);
  ck_assert_int_eq(mdl_model_bytes(old, "light_directional")[0], 1);
  ASSERT_VALUES(mdl_model_ints(old, "tex_adr"), 0, 12);
  ASSERT_VALUES(mdl_model_ints(old, "sensor_type"), 7, 17, 37, 40);
  ASSERT_VALUES(mdl_model_ints(old, "actuator_gaintype"), 0, 3);
  mdl_model_free(old);
  mdl_model *new = load_binary("4.1.0");
  ck_assert_int_eq(mdl_model_array(new, "eq_data").columns, 12);
  ck_assert_ptr_null(mdl_model_array(new, "geom_solmix").name);
  mdl_model_free(new);
}

TEST(memory_has_the_same_meanings_in_every_release) {
  mdl_model *old = load_binary("3.2.7");
  ASSERT_VALUES(old->sensor_type, MDL_SENSOR_RANGEFINDER, MDL_SENSOR_BALLQUAT, MDL_SENSOR_DISTANCE,
                MDL_SENSOR_CLOCK);
  ASSERT_VALUES(old->actuator_gaintype, MDL_GAIN_FIXED, MDL_GAIN_USER);
  ASSERT_VALUES(old->actuator_ctrladr, 0, 1);
  ASSERT_VALUES(old->actuator_outnum, 1, 1);
  ASSERT_VALUES(old->light_type, MDL_LIGHT_DIRECTIONAL);
  ASSERT_VALUES(old->light_texid, -1);
  ASSERT_VALUES(old->tree_bodyadr, 2);
  ASSERT_VALUES(old->tree_dofnum, 4);
  mdl_model_free(old);
}

TEST(binaries_that_look_alike_ask_for_the_release) {
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load_mjb(binary_path("3.3.1"), NULL, diags);
  ck_assert_uint_eq(mdl_model_release(model), MDL_RELEASE(3, 3, 2));
  ASSERT_DIAG(diags, "other-release", "3.3.1 and 3.3.2 look alike", 0);
  mdl_model_free(model);
  mdl_diags_free(diags);
}

TEST(models_of_two_releases_differ_only_where_their_values_do) {
  mdl_model *old = load_binary("3.6.0");
  mdl_model *new = load_binary("4.1.0");
  char difference[64];
  ck_assert(!mdl_model_equal(old, new, difference, sizeof difference));
  ck_assert_str_eq(difference, "MuJoCo 3.6.0 -> 4.1.0");
  mdl_diff *diff = mdl_model_diff(old, new, 1e-5, NULL, NULL);
  ck_assert_uint_gt(mdl_diff_count(diff), 0);
  for (size_t i = 0; i < mdl_diff_count(diff); i++) {
    const char *kind = mdl_diff_get(diff, i)->kind;
    ck_assert_msg(strcmp(kind, "sensor") != 0 && strcmp(kind, "equality") != 0, "%s",
                  mdl_diff_get(diff, i)->text);
  }
  mdl_diff_free(diff);
  mdl_model_free(old);
  mdl_model_free(new);
}

TEST(a_size_without_an_array_cannot_claim_memory) {
  mdl_model *model = load_binary("3.2.7");
  const size_t size = mdl_model_save_mjb_memory(model, NULL, 0);
  char *bytes = malloc(size);
  model->nD = INT32_MAX / 2;
  mdl_model_save_mjb_memory(model, bytes, size);
  mdl_diags *diags = mdl_diags_new();
  ck_assert_ptr_null(mdl_model_load_mjb_memory(bytes, size, NULL, diags));
  ASSERT_DIAG(diags, "bad-binary", "too large for 4 degrees of freedom", 0);
  mdl_diags_free(diags);
  free(bytes);
  mdl_model_free(model);
}

// A model that loads must be safe to use; the sanitizers judge that.
LOOP_TEST(damage_is_refused_or_kept, MDL_COUNT_OF(releases)) {
  enum { STRIDE = 29 };
  size_t size = 0;
  const char *bytes = test_read_file(binary_path(releases[_i]), &size);
  mdl_model *sound = load_binary(releases[_i]);
  char *damaged = memcpy(malloc(size), bytes, size);
  size_t refusals = 0;
  for (size_t at = (size_t)_i; at < size; at += STRIDE) {
    damaged[at] ^= 0x11;
    mdl_model *model = mdl_model_load_mjb_memory(damaged, size, NULL, NULL);
    if (model) {
      ck_assert_uint_eq(mdl_model_save_mjb_memory(model, NULL, 0), size);
      mdl_diff_free(mdl_model_diff(sound, model, 0, NULL, NULL));
    }
    refusals += !model;
    mdl_model_free(model);
    damaged[at] = bytes[at];
  }
  ck_assert_uint_gt(refusals, 0);
  free(damaged);
  mdl_model_free(sound);
}
