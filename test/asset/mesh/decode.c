// Decoding STL, OBJ and MSH files, sound and damaged.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "asset/mesh/samples.h"
#include "support/files.h"

#define TETRAHEDRON "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n"

static bool decode_text(test_env *env, mdl_mesh_format format, const char *text,
                        mdl_mesh_data *data) {
  return mdl_mesh_decode(&env->context, sample_label, format, text, strlen(text), data);
}

// Indices as text, with a comma between faces.
static const char *show_faces(test_env *env, const int32_t *indices, size_t face_count) {
  const char *text = "";
  for (size_t i = 0; indices && i < 3 * face_count; i += 3) {
    text = mdl_arena_format(&env->arena, "%s%s%d %d %d", text, i ? ", " : "", indices[i],
                            indices[i + 1], indices[i + 2]);
  }
  return text;
}

TEST(format_follows_the_extension_and_then_the_content_type) {
  ck_assert_int_eq(mdl_mesh_format_of("a/b.StL", NULL), MDL_MESH_STL);
  ck_assert_int_eq(mdl_mesh_format_of("b.obj", "model/stl"), MDL_MESH_OBJ);
  ck_assert_int_eq(mdl_mesh_format_of("b.msh", ""), MDL_MESH_MSH);
  ck_assert_int_eq(mdl_mesh_format_of("b.stl", "model/vnd.mujoco.msh"), MDL_MESH_MSH);
  ck_assert_int_eq(mdl_mesh_format_of("b", "model/obj; charset=utf-8"), MDL_MESH_OBJ);
  ck_assert_int_eq(mdl_mesh_format_of("b.bin", "model/stl"), MDL_MESH_STL);
  ck_assert_int_eq(mdl_mesh_format_of("b.stl/c.dae", NULL), MDL_MESH_NO_FORMAT);
}

LOOP_TEST(stl_vertices_are_welded_in_order_of_appearance, 2) {
  test_env *env = test_env_new(NULL);
  mdl_mesh_data data = sample_data(env, &block, _i ? SAMPLE_TEXT_STL : SAMPLE_STL);
  ck_assert_uint_eq(data.vertex_count, 8);
  ck_assert_uint_eq(data.face_count, 12);
  ck_assert_str_eq(show_faces(env, data.faces, 4), "0 1 2, 0 2 3, 1 4 5, 1 5 2");
  ck_assert(data.vertices[6] == 0.125F && data.vertices[7] == 0 && data.vertices[8] == 0.5F);
  ASSERT_DIAG_COUNT(env->diags, 0);
  mdl_mesh_data_free(&env->heap, &data);
  test_env_free(env);
}

TEST(loose_stl_triangles_outgrow_the_first_table) {
  test_env *env = test_env_new(NULL);
  mdl_buffer text = {.heap = &env->heap};
  mdl_buffer_string(&text, " SOLID a vertex in the name\r\n");
  for (int i = 0; i < 600; i++) {
    const int x = i % 300;
    mdl_buffer_format(&text, "VERTEX %d 0 0 vertex %d 1 0 vertex %d -0 0 endloop\r\n", x, x, x);
  }
  mdl_buffer_string(&text, "endsolid a");
  mdl_mesh_data data;
  ASSERT_OK(env->diags, decode_text(env, MDL_MESH_STL, mdl_buffer_text(&text), &data));
  ck_assert_uint_eq(data.vertex_count, 900);
  for (int i = 0; i < 1800; i++) {
    ck_assert_int_eq(data.faces[i], i % 900);
  }
  // Welding by value also joins the two zeros.
  mdl_mesh_data welded;
  ck_assert(mdl_mesh_weld(&env->heap, &data, &welded));
  ck_assert_uint_eq(welded.vertex_count, 600);
  ck_assert_str_eq(show_faces(env, welded.faces, 2), "0 1 0, 2 3 2");
  mdl_mesh_data_free(&env->heap, &welded);
  mdl_mesh_data_free(&env->heap, &data);
  mdl_buffer_free(&text);
  test_env_free(env);
}

typedef struct obj_case {
  const char *text;
  const char *faces;
  const char *normals;
  const char *texcoords;
  const char *warning;
} obj_case;

static const obj_case obj_cases[] = {
    {TETRAHEDRON "f 1 2 3\r\n\tf -1 -2 +1 # note\rf 1 2\nf 2 3 4", "0 1 2, 3 2 0, 1 2 3", "", "",
     "is incomplete"},
    {"f 1 2 3\n" TETRAHEDRON, "0 1 2", "", "", NULL},
    {TETRAHEDRON "vn 0 0 1\nvt 0 0\nvt 1 1\nf 1 2 3\nf 1//1 2/2 4/1/-1\nf 1 2 3\n",
     "0 1 2, 0 1 3, 0 1 2", "-1 -1 -1, 0 -1 0, -1 -1 -1", "-1 -1 -1, -1 1 0, -1 -1 -1",
     "of one form"},
    {TETRAHEDRON "f 1/7/7 2/7/7 3/7/7\n", "0 1 2", "", "", NULL},
    // A quadrilateral is cut along its shorter diagonal, or its second.
    {"v 0 0 0\nv 2 0 0\nv 1 1 0\nv 0 2 0\nf 1 2 3 4\n", "0 1 2, 0 2 3", "", "", NULL},
    {"v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n", "0 1 3, 1 2 3", "", "", NULL},
    {"v 1 1 0\nv 1 2 0\nv 0 2 0\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 0 1\nf 1 2 3 4 5 6\nf 1 2 7\n",
     "0 1 2, 0 2 3, 0 3 4, 0 4 5, 0 1 6", "", "", NULL},
    {TETRAHEDRON "l 1 2 3\nl 4 1\n", "0 1 1, 1 2 2, 3 0 0", "", "", NULL},
    {TETRAHEDRON "l 1 2\ng a\nl 3 4\nusemtl b\nf 1 2 3\ng\nf 2 3 4\n", "0 1 2, 1 2 3", "", "",
     NULL},
    {TETRAHEDRON "o a\ng b\nf 1 2 3\ng c\nf 2 3 4\nf 1 3 4\n", "0 1 2", "", "", "2 later faces"},
    {TETRAHEDRON "p 1\no a\nf 1 2 3\n", "", "", "", "1 later faces"},
    {TETRAHEDRON "vn nan 0 1\nf 1//1 2//1 3//1\n", "0 1 2", "0 0 0", "", "line 5 "},
};

LOOP_TEST(obj_faces_are_those_that_mujoco_reads, MDL_COUNT_OF(obj_cases)) {
  const obj_case *c = &obj_cases[_i];
  test_env *env = test_env_new(NULL);
  mdl_mesh_data data;
  ASSERT_OK(env->diags, decode_text(env, MDL_MESH_OBJ, c->text, &data));
  ck_assert_str_eq(show_faces(env, data.faces, data.face_count), c->faces);
  ck_assert_str_eq(show_faces(env, data.face_normals, data.face_count), c->normals);
  ck_assert_str_eq(show_faces(env, data.face_texcoords, data.face_count), c->texcoords);
  ASSERT_DIAG_COUNT(env->diags, c->warning ? 1 : 0);
  ck_assert(!c->warning || strstr(mdl_diags_get(env->diags, 0)->message, c->warning));
  mdl_mesh_data_free(&env->heap, &data);
  test_env_free(env);
}

TEST(obj_values_are_padded_and_texture_coordinates_flipped) {
  test_env *env = test_env_new(NULL);
  mdl_mesh_data data;
  ASSERT_OK(env->diags,
            decode_text(env, MDL_MESH_OBJ, "v -.5 +2.5e1 3. 1 0 0\nv 4\nvt .5 .25 1\nvt 1", &data));
  ck_assert_mem_eq(data.vertices, ((float[]){-0.5F, 25, 3, 4, 0, 0}), 6 * sizeof(float));
  ck_assert_mem_eq(data.texcoords, ((float[]){0.5F, 0.75F, 1, 1}), 4 * sizeof(float));
  ASSERT_DIAG(env->diags, "surprise", "a vertex needs 3 numbers", 0);
  mdl_mesh_data_free(&env->heap, &data);
  test_env_free(env);
}

static const struct {
  mdl_mesh_format format;
  const char *text;
  const char *message;
} bad_texts[] = {
    {MDL_MESH_OBJ, TETRAHEDRON "f 1 0 2", "line 5 of OBJ file 'sample' has an index"},
    {MDL_MESH_OBJ, TETRAHEDRON "f 1 2 -5", "line 5"},
    {MDL_MESH_OBJ, TETRAHEDRON "\nl 1 99999999999999999999", "line 6"},
    {MDL_MESH_OBJ, TETRAHEDRON "f 1 2 3 5", "uses vertex 5, but there are 4"},
    {MDL_MESH_OBJ, TETRAHEDRON "vn 0 0 1\nf 1//1 2//1 3//2", "uses normal 1, but there are 1"},
    {MDL_MESH_OBJ, "v 0 0 0\nv 1e39 0 0", "vertex 1 of mesh 'sample' is not finite"},
    {MDL_MESH_STL, "solid\nendsolid", "has no triangles"},
    {MDL_MESH_STL, "solid\nvertex 0 0 0x", "line 2 of STL file 'sample': a vertex needs"},
    {MDL_MESH_STL, "solid\nvertex 0 0 0\nendloop", "line 3 of STL file 'sample': a facet needs"},
    {MDL_MESH_STL, "solid\nvertex 0 0 0 vertex 1 0 0 vertex 0 1 0 endloop", "ends before"},
    {MDL_MESH_STL, "solid\nvertex 0 0 0 vertex 2e9 0 0 vertex 0 1 0 endloop endsolid", "2^30"},
    {MDL_MESH_STL, "<html>", "fewer than the 84 of a header"},
    {MDL_MESH_MSH, "$MeshFormat\n4.1 0 8\n", "Gmsh"},
};

LOOP_TEST(damaged_files_say_what_is_wrong, MDL_COUNT_OF(bad_texts)) {
  test_env *env = test_env_new(NULL);
  mdl_mesh_data data;
  ck_assert(!decode_text(env, bad_texts[_i].format, bad_texts[_i].text, &data));
  ASSERT_DIAG(env->diags, "bad-asset", bad_texts[_i].message, 0);
  test_env_free(env);
}

TEST(unknown_formats_and_missing_files_are_named) {
  test_env *env = test_env_new(NULL);
  const char *path = test_scratch_text("arm.dae", "<COLLADA/>");
  mdl_mesh_data data;
  ck_assert(!mdl_mesh_read(&env->context, (mdl_loc){0}, path, MDL_MESH_NO_FORMAT, &data));
  ASSERT_DIAG(env->diags, "wrong-format", "arm.dae", 0);
  path = test_scratch_path("leg.stl");
  ck_assert(!mdl_mesh_read(&env->context, (mdl_loc){0}, path, MDL_MESH_STL, &data));
  ASSERT_DIAG(env->diags, "missing-file", "leg.stl", 0);
  test_env_free(env);
}

LOOP_TEST(the_size_limit_holds_for_every_format, SAMPLE_FORMATS) {
  test_env *env = test_env_new(NULL);
  env->options.max_asset_size = 19;
  mdl_buffer file = sample_file(&env->heap, &bracket, _i);
  mdl_mesh_data data;
  ck_assert(!mdl_mesh_decode(&env->context, sample_label, sample_decoder(_i), file.data, file.size,
                             &data));
  ASSERT_DIAG(env->diags, "limit", "20 faces", 0);
  mdl_buffer_free(&file);
  test_env_free(env);
}

// Run the whole layer on an exact-size copy of a file; a failure must come with an error.
static bool survives(const mdl_buffer *file, sample_format format, size_t size, size_t damaged) {
  test_env *env = test_env_new(NULL);
  char *bytes = malloc(size ? size : 1);
  ck_assert_ptr_nonnull(bytes);
  memcpy(bytes, file->data, size);
  if (damaged < size) {
    bytes[damaged] ^= 0x7f;
  }
  const mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_LEGACY);
  mdl_mesh_data data;
  mdl_mesh_geometry mesh = {0};
  const bool ok =
      mdl_mesh_decode(&env->context, sample_label, sample_decoder(format), bytes, size, &data) &&
      mdl_mesh_measure(&env->context, sample_label, &data, &params, &mesh) &&
      mdl_mesh_add_hull(&env->context, &mesh);
  if (ok) {
    write_mesh(env, &mesh, 0);
  }
  ck_assert(ok == (mdl_diags_errors(env->diags) == 0));
  mdl_mesh_geometry_free(&env->heap, &mesh);
  mdl_mesh_data_free(&env->heap, &data);
  free(bytes);
  test_env_free(env);
  return ok;
}

LOOP_TEST(truncated_and_damaged_files_are_survived, SAMPLE_FORMATS) {
  test_env *env = test_env_new(NULL);
  mdl_buffer file = sample_file(&env->heap, &block, _i);
  for (size_t size = 0; size < file.size; size++) {
    // An OBJ file has no end mark, and a text STL file needs no final line break.
    const bool may_pass = _i == SAMPLE_OBJ || (_i == SAMPLE_TEXT_STL && size + 1 == file.size);
    ck_assert_msg(!survives(&file, _i, size, size) || may_pass, "%zu bytes passed", size);
    survives(&file, _i, file.size, size);
  }
  ck_assert(survives(&file, _i, file.size, file.size));
  mdl_buffer_free(&file);
  test_env_free(env);
}
