// Reading and writing binaries, whole and damaged.
#include <stdlib.h>
#include <string.h>

#include "libmodel/diff.h"
#include "model/sample.h"
#include "support/allocator.h"
#include "support/env.h"

enum { HEADER_BYTES = 20 };

static char *sample_bytes(size_t *size) {
  const char *bytes = test_read_file(sample_path(), size);
  char *copy = malloc(*size + 1);
  ck_assert_ptr_nonnull(copy);
  return memcpy(copy, bytes, *size + 1);
}

TEST(rewrites_mujocos_file_byte_for_byte) {
  size_t size = 0;
  const char *expected = test_read_file(sample_path(), &size);
  mdl_model *model = load_sample();
  mdl_diags *diags = mdl_diags_new();
  ck_assert(mdl_model_save_mjb(model, test_scratch_path("out.mjb"), NULL, diags));
  ASSERT_DIAG_COUNT(diags, 0);
  size_t written = 0;
  const char *file = test_read_file(test_scratch_path("out.mjb"), &written);
  ck_assert_uint_eq(written, size);
  ck_assert(memcmp(file, expected, size) == 0);

  char *buffer = calloc(size, 1);
  ck_assert_uint_eq(mdl_model_save_mjb_memory(model, NULL, 0), size);
  ck_assert_uint_eq(mdl_model_save_mjb_memory(model, buffer, size - 1), size);
  ck_assert_int_eq(buffer[0], 0);
  ck_assert_uint_eq(mdl_model_save_mjb_memory(model, buffer, size), size);
  ck_assert(memcmp(buffer, expected, size) == 0);
  free(buffer);
  mdl_diags_free(diags);
  mdl_model_free(model);
}

TEST(warns_of_what_a_file_cannot_carry) {
  mdl_model *model = load_sample();
  mdl_diags *diags = mdl_diags_new();
  model->pair_adhesion[0] = 1;
  ck_assert(mdl_model_save_mjb(model, test_scratch_path("out.mjb"), NULL, diags));
  ASSERT_DIAG(diags, "dropped", "mj_setConst", 0);
  ASSERT_DIAG_COUNT(diags, 1);
  mdl_diags_free(diags);
  mdl_model_free(model);
}

TEST(saving_and_freeing_gives_the_same_file_and_warnings) {
  mdl_model *model = load_sample();
  mdl_diags *diags = mdl_diags_new();
  model->pair_adhesion[0] = 1;
  char hashes[2][MDL_HASH_TEXT_SIZE];
  mdl_model_hash(model, hashes[0]);
  ck_assert(mdl_model_save_mjb_and_free(model, test_scratch_path("out.mjb"), NULL, diags));
  ASSERT_DIAG(diags, "dropped", "mj_setConst", 0);
  model = mdl_model_load_mjb(test_scratch_path("out.mjb"), NULL, diags);
  mdl_model_hash(model, hashes[1]);
  ck_assert_str_eq(hashes[0], hashes[1]);
  ck_assert(!mdl_model_save_mjb_and_free(model, test_scratch_path("no/out.mjb"), NULL, diags));
  ASSERT_DIAG_COUNT(diags, 2);
  mdl_diags_free(diags);
}

TEST(reports_paths_that_fail) {
  mdl_model *model = load_sample();
  mdl_diags *diags = mdl_diags_new();
  ck_assert(!mdl_model_save_mjb(model, test_scratch_path("no/out.mjb"), NULL, diags));
  ck_assert_ptr_null(mdl_model_load_mjb(test_scratch_path("absent.mjb"), NULL, diags));
  ASSERT_DIAG(diags, "missing-file", "absent.mjb", 0);
  ASSERT_DIAG_COUNT(diags, 2);
  mdl_diags_free(diags);
  mdl_model_free(model);
}

TEST(hash_is_the_files_sha256) {
  mdl_model *model = load_sample();
  char text[MDL_HASH_TEXT_SIZE];
  mdl_model_hash(model, text);
  ck_assert_str_eq(text, "9debdf6427d421a757d000cedbedae6d7212d12eefeefff0415d60834e23f839");
  mdl_model_free(model);
}

enum { NBODY_PLACE = 6, NGEOM_PLACE = 17, NBUFFER_PLACE = 97 };

static const struct {
  size_t offset;
  int32_t value;
  const char *code;
  const char *message;
} bad_words[] = {
    {0, 12345, "wrong-format", "not an MJB file"},
    {4, 4, "bad-binary", "single-precision"},
    {8, 97, "bad-binary", "does not fit the version"},
    {12, 3009001, "bad-binary", "for MuJoCo 3.9.1, which is not a release"},
    {12, 2, "bad-binary", "names no version"},
    {16, 400, "bad-binary", "does not fit the version"},
    {HEADER_BYTES + (8 * NBODY_PLACE) + 4, 1, "bad-binary", "nbody is 4294967300"},
    {HEADER_BYTES + (8 * NGEOM_PLACE), 100000000, "bad-binary", "other sizes add up to"},
    {HEADER_BYTES + (8 * NBUFFER_PLACE), 64, "bad-binary", "nbuffer is 64"},
};

LOOP_TEST(names_what_is_wrong_with_a_header, MDL_COUNT_OF(bad_words)) {
  size_t size = 0;
  char *bytes = sample_bytes(&size);
  memcpy(bytes + bad_words[_i].offset, &bad_words[_i].value, sizeof(int32_t));
  mdl_diags *diags = mdl_diags_new();
  const char *path = test_scratch_write("bad.mjb", bytes, size);
  ck_assert_ptr_null(mdl_model_load_mjb(path, NULL, diags));
  ASSERT_DIAG(diags, bad_words[_i].code, bad_words[_i].message, 0);
  ck_assert_str_eq(mdl_diags_get(diags, 0)->place.path, path);
  mdl_diags_free(diags);
  free(bytes);
}

TEST(refuses_every_other_length) {
  size_t size = 0;
  char *bytes = sample_bytes(&size);
  size_t refusals = 0;
  for (size_t length = 0; length <= size + 1; length++) {
    char *cut = malloc(length ? length : 1);
    mdl_diags *diags = mdl_diags_new();
    mdl_model *model = mdl_model_load_mjb_memory(memcpy(cut, bytes, length), length, NULL, diags);
    const char *reason = length < size ? "cut short" : "too long";
    refusals += !model && (length < 4 ? test_find_diag(diags, "wrong-format", "MJB", 0)
                                      : test_find_diag(diags, "bad-binary", reason, 0));
    mdl_model_free(model);
    mdl_diags_free(diags);
    free(cut);
  }
  ck_assert_uint_eq(refusals, size + 1);
  free(bytes);
}

// A model that loads must be safe to read; the sanitizers judge that.
static bool differs_or_is_refused(const mdl_model *sample, const char *bytes, size_t size) {
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load_mjb_memory(bytes, size, NULL, diags);
  char text[200];
  const bool noticed = model ? !mdl_model_equal(model, sample, text, sizeof text) && *text
                             : mdl_diags_count(diags) > 0;
  if (model) {
    mdl_diff_free(mdl_model_diff(sample, model, 0, NULL, NULL));
    mdl_diff_free(mdl_model_diff(model, sample, 0, NULL, NULL));
  }
  mdl_model_free(model);
  mdl_diags_free(diags);
  return noticed;
}

TEST(survives_damage_to_every_array_of_integers) {
  static const int32_t values[] = {-1, 3, INT32_MAX, INT32_MIN};
  mdl_model *sample = load_sample();
  mdl_model *victim = load_sample();
  size_t size = 0;
  char *bytes = sample_bytes(&size);
  for (mdl_array_id array = 0; array < MDL_ARRAY_COUNT; array++) {
    const mdl_member *member = &mdl_array_table[array];
    const size_t count =
        mdl_model_has(victim, array) ? mdl_member_bytes(victim, member) / sizeof(int32_t) : 0;
    for (size_t i = 0; member->type == MDL_SCALAR_INT32 && count && i < MDL_COUNT_OF(values); i++) {
      int32_t *item = (int32_t *)victim->arrays[array] + (count - 1);
      const int32_t original = *item;
      *item = values[i];
      mdl_model_save_mjb_memory(victim, bytes, size);
      *item = original;
      ck_assert_msg(differs_or_is_refused(sample, bytes, size) == (values[i] != original),
                    "%s = %d", member->name, values[i]);
    }
  }
  free(bytes);
  mdl_model_free(victim);
  mdl_model_free(sample);
}

static bool load_and_save(const mdl_options *options, void *user) {
  (void)user;
  mdl_diags *diags = mdl_diags_new();
  mdl_model *model = mdl_model_load_mjb(sample_path(), options, diags);
  const bool ok = model && mdl_model_save_mjb(model, test_scratch_path("out.mjb"), options, diags);
  ASSERT_DIAG_COUNT(diags, !ok);
  ck_assert(ok || test_find_diag(diags, "no-memory", "", 0));
  mdl_model_free(model);
  mdl_diags_free(diags);
  return ok;
}

TEST(reports_each_refused_allocation_once) { test_each_allocation(load_and_save, NULL); }
