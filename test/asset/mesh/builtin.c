// The builtin shapes, against figures measured on MuJoCo.
#include "asset/mesh/builtin.h"

#include "asset/mesh/samples.h"
#include "base/linalg.h"

typedef struct recipe {
  mdl_mesh_builtin kind;
  size_t count;
  double params[5];
} recipe;

static bool generate(test_env *env, const recipe *r, mdl_mesh_data *data) {
  return mdl_mesh_generate(&env->context, sample_label, r->kind, r->params, r->count, data);
}

// With a scale of 1 2 3. The checksum takes each index of each face as a digit in base 31.
static const struct {
  recipe recipe;
  size_t vertices;
  size_t normals;
  size_t faces;
  double measure;
  uint32_t checksum;
} shapes[] = {
    {{MDL_MESH_BUILTIN_SPHERE, 1, {2}}, 162, 162, 320, 24.2822679699, 3863532486},
    {{MDL_MESH_BUILTIN_HEMISPHERE, 1, {3.5}}, 42, 42, 80, 11.4584621459, 2957703600},
    {{MDL_MESH_BUILTIN_CONE, 2, {7, 0.5}}, 14, 14, 24, 19.154871114, 3658075597},
    {{MDL_MESH_BUILTIN_CONE, 2, {5, 0}}, 6, 6, 8, 9.51056536725, 3279124038},
    {{MDL_MESH_BUILTIN_SUPERSPHERE, 3, {8, 0.5, 1.5}}, 58, 58, 112, 18.823962016, 3241996816},
    {{MDL_MESH_BUILTIN_SUPERTORUS, 4, {9, 0.25, 1, 0.5}}, 81, 81, 162, 14.488487262, 3797757696},
    {{MDL_MESH_BUILTIN_WEDGE, 5, {5, 4, 40, 30, 0.5}}, 20, 60, 36, 0.317155938935, 4088263824},
    {{MDL_MESH_BUILTIN_PLATE, 2, {3, 4}}, 12, 36, 12, 4.00000011921, 929930946},
};

LOOP_TEST(shapes_have_mujocos_faces_and_volume, MDL_COUNT_OF(shapes)) {
  test_env *env = test_env_new(NULL);
  const bool flat = shapes[_i].recipe.kind == MDL_MESH_BUILTIN_PLATE;
  mdl_mesh_params params = plain_params(flat ? MDL_MESH_INERTIA_SHELL : MDL_MESH_INERTIA_LEGACY);
  mdl_set3(params.scale, 1, 2, 3);
  mdl_mesh_data data;
  mdl_mesh_geometry mesh;
  ASSERT_OK(env->diags, generate(env, &shapes[_i].recipe, &data));
  ASSERT_OK(env->diags, mdl_mesh_measure(&env->context, sample_label, &data, &params, &mesh));
  ck_assert_uint_eq(data.vertex_count, shapes[_i].vertices);
  ck_assert_uint_eq(mdl_mesh_normal_count(&mesh), shapes[_i].normals);
  ck_assert_uint_eq(mesh.data.face_count, shapes[_i].faces);
  ck_assert_double_eq_tol(mesh.shape.measure, shapes[_i].measure, 1e-9);
  const mdl_surface_arrays out = write_mesh(env, &mesh, 0).surface;
  uint32_t checksum = 0;
  for (size_t i = 0; i < 3 * mesh.data.face_count; i++) {
    checksum = 31 * checksum + (uint32_t)out.faces[i];
    ck_assert_int_eq(out.face_normals[i], out.faces[i] * (shapes[_i].normals / data.vertex_count));
  }
  ck_assert_uint_eq(checksum, shapes[_i].checksum);
  mdl_mesh_geometry_free(&env->heap, &mesh);
  mdl_mesh_data_free(&env->heap, &data);
  test_env_free(env);
}

static const struct {
  recipe recipe;
  const char *code;
  const char *message;
} refused[] = {
    {{MDL_MESH_BUILTIN_SPHERE, 2, {1, 1}}, "wrong-count", "takes 1 parameter, not 2"},
    {{MDL_MESH_BUILTIN_SPHERE, 1, {5}},
     "bad-value",
     "subdivision of a builtin sphere must be from 0 to 4"},
    {{MDL_MESH_BUILTIN_HEMISPHERE, 1, {NAN}}, "bad-value", "resolution"},
    {{MDL_MESH_BUILTIN_CONE, 2, {-3, 1}}, "bad-value", "number of sides"},
    {{MDL_MESH_BUILTIN_SUPERTORUS, 4, {3, 0, 1, 1}}, "bad-value", "tube radius"},
    {{MDL_MESH_BUILTIN_WEDGE, 5, {2, 2, 10, 91, 0}}, "bad-value", "vertical angle"},
    {{MDL_MESH_BUILTIN_SUPERSPHERE, 3, {1e5, 1, 1}}, "limit", "vertices"},
    {{MDL_MESH_BUILTIN_PLATE, 2, {1e300, 1e300}}, "limit", "vertices"},
};

LOOP_TEST(bad_parameters_are_named, MDL_COUNT_OF(refused)) {
  test_env *env = test_env_new(NULL);
  mdl_mesh_data data;
  ck_assert(!generate(env, &refused[_i].recipe, &data));
  ASSERT_DIAG(env->diags, refused[_i].code, refused[_i].message, 0);
  test_env_free(env);
}
