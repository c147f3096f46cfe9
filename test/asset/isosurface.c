// Meshes of distance functions: closed, facing outwards, and of the right volume.
#include "asset/isosurface.h"

#include "base/hash.h"
#include "base/linalg.h"
#include "support/env.h"

static const mdl_mesh_label label = {.name = "shape"};

// A ring of radius 1 about the z axis.
static double ring(void *thickness, const double point[3]) {
  return hypot(hypot(point[0], point[1]) - 1, point[2]) - *(const double *)thickness;
}

// Unrelated values at all samples, which brings up every arrangement of signs in a cell.
static double noise(void *user, const double point[3]) {
  (void)user;
  return (double)(mdl_hash_bytes(1, point, sizeof(double[3])) % 1000) - 499.5;
}

static double constant(void *value, const double point[3]) {
  (void)point;
  return *(const double *)value;
}

// Also asserts that each edge is run through as often forwards as backwards.
static double closed_volume(const mdl_mesh_data *mesh) {
  uint64_t balance = 0;
  double volume = 0;
  for (const int32_t *face = mesh->faces; face < mesh->faces + 3 * mesh->face_count; face += 3) {
    double corners[3][3];
    for (size_t i = 0; i < 3; i++) {
      const uint64_t from = (uint64_t)face[i];
      const uint64_t to = (uint64_t)face[(i + 1) % 3];
      balance += mdl_hash_word(1, from << 32 | to) - mdl_hash_word(1, to << 32 | from);
      const float *vertex = mesh->vertices + 3 * from;
      mdl_set3(corners[i], vertex[0], vertex[1], vertex[2]);
    }
    mdl_cross3(corners[0], corners[0], corners[1]);
    volume += mdl_dot3(corners[0], corners[2]) / 6;
  }
  ck_assert_uint_eq(balance, 0);
  return volume;
}

static double volume_of(const mdl_distance_field *field) {
  test_env *env = test_env_new(NULL);
  mdl_mesh_data mesh;
  ASSERT_OK(env->diags, mdl_isosurface(&env->context, label, field, &mesh));
  ASSERT_OK(env->diags, mdl_mesh_validate(&env->context, label, &mesh));
  const double volume = closed_volume(&mesh);
  mdl_mesh_data_free(&env->heap, &mesh);
  test_env_free(env);
  return volume;
}

TEST(a_ring_has_its_volume) {
  double thickness = 0.25;
  const double volume =
      volume_of(&(mdl_distance_field){ring, &thickness, {0, 0, 0, 1.3, 1.3, 0.3}});
  ck_assert_double_eq_tol(volume / (2 * MDL_PI * MDL_PI * thickness * thickness), 1, 2e-3);
}

TEST(a_shape_is_closed_where_its_box_cuts_it) {
  double inside = -1;
  const double volume = volume_of(&(mdl_distance_field){constant, &inside, {1, 2, 3, 16, 1, 1}});
  ck_assert_double_eq_tol(volume / (32 * 2 * 2), 1, 0.02);
}

TEST(noise_gives_a_closed_surface) {
  const double volume = volume_of(&(mdl_distance_field){noise, NULL, {0, 0, 0, 16, 1, 1}});
  ck_assert_double_eq_tol(volume / (32 * 2 * 2), 0.4, 0.1);
}

TEST(unusable_functions_are_reported) {
  test_env *env = test_env_new(NULL);
  double value = 1;
  mdl_distance_field field = {constant, &value, {0, 0, 0, 1, 1e-9, 1e-9}};
  mdl_mesh_data mesh;
  ck_assert(!mdl_isosurface(&env->context, label, &field, &mesh));
  ASSERT_DIAG(env->diags, "plugin", "mesh 'shape' is empty", 0);
  value = NAN;
  ck_assert(!mdl_isosurface(&env->context, label, &field, &mesh));
  ASSERT_DIAG(env->diags, "plugin", "is not finite at -1", 0);
  field.aabb[4] = 0;
  ck_assert(!mdl_isosurface(&env->context, label, &field, &mesh));
  ASSERT_DIAG(env->diags, "plugin", "bounding box", 0);
  test_env_free(env);
}
