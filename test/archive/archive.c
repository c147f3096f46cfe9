// Reading MJZ archives, sound and damaged.
#include <libmodel.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "base/buffer.h"
#include "support/env.h"
#include "support/files.h"
#include "support/mjcf.h"

#define NAMED(name) "<mujoco model='" name "'/>"

static void put(mdl_buffer *out, uint32_t value, int bytes) {
  for (int i = 0; i < bytes; i++) {
    mdl_buffer_char(out, (char)(value >> 8 * i));
  }
}

// What an entry's two headers share. A `size` in `file` is claimed in place of the true one.
static void put_entry_fields(mdl_buffer *out, const test_file *file) {
  const uint32_t size = (uint32_t)strlen(file->data);
  put(out, 10, 4);  // version and flags
  put(out, 0, 2);   // not compressed
  put(out, 0, 4);   // time
  put(out, (uint32_t)crc32(0, file->data, size), 4);
  put(out, size, 4);
  put(out, file->size ? (uint32_t)file->size : size, 4);
  put(out, (uint32_t)strlen(file->path), 4);
}

static mdl_buffer make_zip(test_env *env, const test_file *files) {
  mdl_buffer zip = {.heap = &env->heap};
  mdl_buffer directory = {.heap = &env->heap};
  uint32_t count = 0;
  for (; files[count].path; count++) {
    mdl_buffer_string(&directory, "PK\1\2\12\3");
    put_entry_fields(&directory, &files[count]);
    mdl_buffer_bytes(&directory, (char[10]){0}, 10);
    put(&directory, (uint32_t)zip.size, 4);
    mdl_buffer_string(&directory, files[count].path);
    mdl_buffer_string(&zip, "PK\3\4");
    put_entry_fields(&zip, &files[count]);
    mdl_buffer_string(&zip, files[count].path);
    mdl_buffer_string(&zip, files[count].data);
  }
  const uint32_t start = (uint32_t)zip.size;
  mdl_buffer_bytes(&zip, directory.data, directory.size);
  mdl_buffer_bytes(&zip, "PK\5\6\0\0\0\0", 8);
  put(&zip, count << 16 | count, 4);
  put(&zip, (uint32_t)directory.size, 4);
  put(&zip, start, 4);
  put(&zip, 0, 2);
  mdl_buffer_free(&directory);
  return zip;
}

static mdl_model *load(test_env *env, const test_file *files) {
  mdl_buffer zip = make_zip(env, files);
  mdl_model *model =
      mdl_model_load_memory(zip.data, zip.size, "../to/arm.mjz", &env->options, env->diags);
  mdl_buffer_free(&zip);
  return model;
}

static const test_file roots[] = {
    {"arm.xml", NAMED("arm.xml"), 0},
    {"arm/arm.xml", NAMED("arm/arm.xml"), 0},
    {"model.xml", NAMED("model.xml"), 0},
    {"arm/model.xml", NAMED("arm/model.xml"), 0},
    {"other.xml", NAMED("other.xml"), 0},
    {"arm/", "", 0},
    {0},
};

LOOP_TEST(the_model_is_sought_in_order, 5) {
  test_env *env = test_env_new(NULL);
  mdl_model *model = load(env, roots + _i);
  ASSERT_OK(env->diags, model);
  ck_assert_str_eq(mdl_model_name(model), roots[_i].path);
  ASSERT_DIAG_COUNT(env->diags, _i == 4);
  ck_assert_int_eq(test_find_diag(env->diags, "archive-root", "other.xml", 0) != NULL, _i == 4);
  mdl_model_free(model);
  test_env_free(env);
}

#define MODEL \
  { "model.xml", "<mujoco/>", 0 }
#define INCLUDING(file) \
  { "model.xml", "<mujoco><include file='" file "'/></mujoco>", 0 }

static const struct {
  test_file files[3];
  const char *code;
  const char *text;
} refusals[] = {
    {{MODEL, {"../x", "x", 0}}, "bad-archive", "leaves the archive's root"},
    {{MODEL, {"a/../../x", "x", 0}}, "bad-archive", "leaves the archive's root"},
    {{MODEL, {"..\\x", "x", 0}}, "bad-archive", "leaves the archive's root"},
    {{MODEL, {"/x", "x", 0}}, "bad-archive", "leaves the archive's root"},
    {{MODEL, {"./model.xml", "x", 0}}, "bad-archive", "occurs twice"},
    {{{"a.xml", "x", 0}, {"b.xml", "x", 0}}, "bad-archive", "'arm/model.xml'"},
    {{{"a.obj", "x", 0}}, "bad-archive", "no entry is named as its model"},
    {{{0}}, "bad-archive", "cannot read archive"},
    {{MODEL, {"x", "longer", 2}}, "bad-archive", "entry 'x'"},
    {{MODEL, {"x", "shorter", 99}}, "bad-archive", "entry 'x'"},
    {{MODEL, {"x", "x", 100 << 20}}, "limit", "max_expansion"},
    {{MODEL, {"x", "x", 4000000000U}}, "limit", "max_file_size"},
    {{INCLUDING("../x.xml")}, "io", "outside the archive"},
    {{INCLUDING("x.xml")}, "missing-file", "arm.mjz/x.xml"},
    {{INCLUDING("p/x.xml"), {"p/x.xml", "<x><optoin/></x>", 0}}, "unknown-element", "optoin"},
};

LOOP_TEST(a_bad_archive_is_refused_with_the_reason, MDL_COUNT_OF(refusals)) {
  test_env *env = test_env_new(NULL);
  ck_assert_ptr_null(load(env, refusals[_i].files));
  ASSERT_DIAG(env->diags, refusals[_i].code, refusals[_i].text, 0);
  test_env_free(env);
}

#define CLIMBING(folder)                                                                          \
  {                                                                                               \
    "model.xml",                                                                                  \
        "<mujoco><compiler meshdir='" folder "'/><asset><mesh file='t.obj'/></asset></mujoco>", 0 \
  }
#define TETRAHEDRON "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"

TEST(an_asset_above_the_root_comes_from_the_archive_and_never_from_the_disk) {
  test_env *env = test_env_new(NULL);
  mdl_model *model = load(
      env, (const test_file[]){CLIMBING("../../../m"), {"../../../m/t.obj", TETRAHEDRON, 0}, {0}});
  ASSERT_OK(env->diags, model && model->nmeshvert == 4);
  mdl_model_free(model);
  test_scratch_text("m/t.obj", TETRAHEDRON);
  mdl_buffer zip = make_zip(env, (const test_file[]){CLIMBING("../m"), {0}});
  ck_assert_ptr_null(
      mdl_model_load(test_scratch_write("a.mjz", zip.data, zip.size), NULL, env->diags));
  ASSERT_DIAG(env->diags, "io", "outside the archive", 0);
  mdl_buffer_free(&zip);
  test_env_free(env);
}

#define ATTACHING                                           \
  "<mujoco><asset><model name='a' file='arm.mjz'/></asset>" \
  "<worldbody><attach model='a' prefix='a/'/></worldbody></mujoco>"

static void write_arm(const test_file *files) {
  test_env *env = test_env_new(NULL);
  mdl_buffer zip = make_zip(env, files);
  test_scratch_write("arm.mjz", zip.data, zip.size);
  mdl_buffer_free(&zip);
  test_env_free(env);
}

TEST(an_archive_of_xml_can_be_a_model_asset) {
  write_arm((const test_file[]){
      INCLUDING("x.xml"), {"x.xml", "<x><worldbody><geom size='3'/></worldbody></x>", 0}, {0}});
  ck_assert_double_eq(test_model(ATTACHING)->geom_size[0], 3);
  mdl_deps *deps = mdl_deps_find(test_scratch_text("scene.xml", ATTACHING), NULL, NULL);
  ck_assert_uint_eq(mdl_deps_count(deps), 2);
  ck_assert(mdl_deps_get(deps, 1)->exists);
  mdl_deps_free(deps);
}

TEST(an_archive_with_assets_cannot_be_a_model_asset) {
  write_arm(
      (const test_file[]){{"model.xml", "<mujoco><asset><mesh file='a.obj'/></asset></mujoco>", 0},
                          {"a.obj", "v", 0},
                          {0}});
  ASSERT_DIAG(test_errors(ATTACHING), "io", "can hold only XML", 1);
}

// Written by modelc 0.1.0, and never to be made anew.
static const char *stored_archive(size_t *size) {
  return test_read_file(test_source_path("test/released/0.1/tetrahedron.mjz"), size);
}

TEST(cutting_or_changing_any_byte_never_gives_another_model) {
  size_t size = 0;
  const char *data = stored_archive(&size);
  mdl_model *sound = mdl_model_load_memory(data, size, "a.mjz", NULL, NULL);
  for (size_t i = 1; i < size; i++) {
    char *copy = memcpy(malloc(size), data, size);
    ck_assert_ptr_null(
        mdl_model_load_memory(memmove(copy + size - i, copy, i), i, "a", NULL, NULL));
    memcpy(copy, data, size);
    copy[i] ^= 0x55;
    mdl_model *model = mdl_model_load_memory(copy, size, "a.mjz", NULL, NULL);
    ck_assert(!model || mdl_model_equal(sound, model, NULL, 0));
    mdl_model_free(model);
    free(copy);
  }
  mdl_model_free(sound);
}

// Written by Python's zipfile: one entry by bzip2, and one as Zip64 with its name in an extra
// field.
TEST(other_programs_ways_of_packing_are_read) {
  mdl_model *model = mdl_model_load(test_source_path("test/archive/foreign.mjz"), NULL, NULL);
  ck_assert(model && model->geom_size[0] == 3);
  mdl_model_free(model);
}
