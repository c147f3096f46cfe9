// Mesh files as editors, exporters and file transfers leave them.
#include <string.h>

#include "asset/mesh/samples.h"

#define BYTES(text) text, sizeof(text) - 1
#define POINTS "v 0 0 0\nv 1 0 0\nv 0 2 0\n"
#define SOLID "solid a\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendsolid a\n"
#define MARK "\xef\xbb\xbf"

// Each holds the same triangle.
static const struct {
  mdl_mesh_format format;
  const char *bytes;
  size_t size;
  const char *warning;
} files[] = {
    {MDL_MESH_OBJ, BYTES(MARK POINTS "f 1 2 3\n"), NULL},
    {MDL_MESH_OBJ, BYTES("v 0 0 0\nv 1 \\\n0 0\nv 0 2 0\nf 1\\ \r\n 2 \\\r3"), NULL},
    {MDL_MESH_OBJ, BYTES("# C:\\parts\\\nmtllib a\\\n" POINTS "f 1 2 3 \\"), NULL},
    {MDL_MESH_OBJ, BYTES(POINTS "f 1 2 3\r\n\x1a"), NULL},
    {MDL_MESH_OBJ, BYTES(POINTS "f 1 2 3\0"), NULL},
    {MDL_MESH_OBJ, BYTES(POINTS "f 1 2 3\n\0\0\0\0"), "zero bytes from line 5"},
    {MDL_MESH_OBJ, BYTES(POINTS "\0\0\0 2 3\nf 1 2 3\n"), "zero bytes from line 4"},
    {MDL_MESH_OBJ, BYTES(POINTS "f 1 \\\n2 3\nf 3 2"), "line 6 of"},
    {MDL_MESH_OBJ, BYTES(POINTS "f 1 2 3\nf"), "is incomplete"},
    {MDL_MESH_OBJ, BYTES("v 0 0 0\rv 1 0\rv 0 2 0\rf 1 2 3\r"), "line 2 of"},
    {MDL_MESH_OBJ, BYTES(POINTS "vt 0\nf 1/1 2/1 3"), "is incomplete"},
    {MDL_MESH_STL, BYTES(MARK SOLID), NULL},
    {MDL_MESH_STL, BYTES(SOLID "\0\0\0\0"), NULL},
};

static void assert_triangle(test_env *env, mdl_mesh_format format, const void *bytes, size_t size) {
  static const float vertices[] = {0, 0, 0, 1, 0, 0, 0, 2, 0};
  static const int32_t face[] = {0, 1, 2};
  mdl_mesh_data data;
  ASSERT_OK(env->diags, mdl_mesh_decode(&env->context, sample_label, format, bytes, size, &data));
  ck_assert(data.vertex_count == 3 && data.face_count == 1);
  ck_assert_mem_eq(data.vertices, vertices, sizeof vertices);
  ck_assert_mem_eq(data.faces, face, sizeof face);
  mdl_mesh_data_free(&env->heap, &data);
}

LOOP_TEST(a_valid_file_loads_and_a_damaged_one_is_reported, MDL_COUNT_OF(files)) {
  test_env *env = test_env_new(NULL);
  assert_triangle(env, files[_i].format, files[_i].bytes, files[_i].size);
  ASSERT_DIAG_COUNT(env->diags, files[_i].warning != NULL);
  if (files[_i].warning) {
    ASSERT_DIAG(env->diags, "surprise", files[_i].warning, 0);
  }
  test_env_free(env);
}

LOOP_TEST(utf16_reads_in_either_byte_order, 4) {
  const char *text = _i < 2 ? POINTS "f 1 2 3\n" : SOLID;
  const size_t low = (size_t)_i % 2;
  char wide[256] = {0};
  wide[low] = '\xff';
  wide[1 - low] = '\xfe';
  for (size_t i = 0; text[i]; i++) {
    wide[2 + 2 * i + low] = text[i];
  }
  test_env *env = test_env_new(NULL);
  assert_triangle(env, _i < 2 ? MDL_MESH_OBJ : MDL_MESH_STL, wide, 2 + 2 * strlen(text));
  ASSERT_DIAG_COUNT(env->diags, 0);
  test_env_free(env);
}

TEST(a_binary_stl_may_be_padded_but_not_shifted) {
  enum { COUNT = 80, CORNERS = 96, SIZE = 134 };
  char bytes[SIZE + 64] = {[COUNT] = 1};
  memcpy(bytes + CORNERS, (const float[]){0, 0, 0, 1, 0, 0, 0, 2, 0}, sizeof(float[9]));
  test_env *env = test_env_new(NULL);
  assert_triangle(env, MDL_MESH_STL, bytes, sizeof bytes);
  ASSERT_DIAG(env->diags, "surprise", "cut the file to 134 bytes", 0);
  bytes[COUNT + 4] = '\r';
  bytes[COUNT + 5] = '\n';
  mdl_mesh_data data;
  ck_assert(!mdl_mesh_decode(&env->context, sample_label, MDL_MESH_STL, bytes, SIZE + 1, &data));
  ASSERT_DIAG(env->diags, "bad-asset", "copied as text", 0);
  test_env_free(env);
}
