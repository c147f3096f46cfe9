// Both sets of kernels give the same bits as each other, and as plain loops.
#include "asset/mesh/kernels.h"

#include "asset/mesh/samples.h"
#include "base/hash.h"

// The counts leave every remainder of lanes and cross the ends of batches.
static const size_t face_counts[] = {1, 2, 3, 4, 17, 63, 64, 65, 130, 999};

static float scatter(size_t index) { return (float)(mdl_hash_word(7, index) % 9999) / 3333 - 1; }

// Any three vertices make a face, so there are creases everywhere and some faces without area.
static mdl_mesh_data make_soup(test_env *env, size_t face_count) {
  const size_t vertex_count = 3 + face_count / 2;
  float *vertices = MDL_NEW(&env->arena, float, 3 * vertex_count);
  int32_t *faces = MDL_NEW(&env->arena, int32_t, 3 * face_count);
  for (size_t i = 0; i < 3 * vertex_count; i++) {
    vertices[i] = scatter(i);
  }
  for (size_t i = 0; i < 3 * face_count; i++) {
    faces[i] = (int32_t)(i < 3 ? i : mdl_hash_word(face_count, i) % vertex_count);
  }
  return (mdl_mesh_data){
      .vertex_count = vertex_count, .face_count = face_count, .vertices = vertices, .faces = faces};
}

static mdl_placement make_placement(bool turned, bool single) {
  mdl_placement placement = {.ref_pos = {0.1, -0.2, 0.3},
                             .turned = turned,
                             .single = single,
                             .scale = {1.1, -0.7, 3},
                             .centre = {0.01, 0.02, -0.03}};
  mdl_quat_to_matrix(placement.ref_matrix, (const double[]){0.1, 0.7, -0.1, 0.7});
  mdl_quat_to_matrix(placement.to_principal, (const double[]){0.6, 0, 0.8, 0});
  return placement;
}

// The narrow ones stand in on a processor without the wide.
static const mdl_mesh_kernels *kernels_of(size_t which) {
  return which ? mdl_kernels() : &mdl_narrow_kernels;
}

LOOP_TEST(vertices_are_placed_as_one_at_a_time, MDL_COUNT_OF(face_counts)) {
  test_env *env = test_env_new(NULL);
  const mdl_mesh_data data = make_soup(env, face_counts[_i]);
  double *scaled = MDL_NEW(&env->arena, double, 3 * data.vertex_count);
  float *finished = MDL_NEW(&env->arena, float, 3 * data.vertex_count);
  for (size_t choice = 0; choice < 8; choice++) {
    const mdl_placement placement = make_placement(choice & 2, choice & 4);
    double got[2][3];
    double bounds[2][3] = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    kernels_of(choice & 1)->scale_vertices(&placement, &data, scaled);
    kernels_of(choice & 1)->finish_vertices(&placement, &data, finished);
    kernels_of(choice & 1)->find_bounds(&placement, &data, got[0], got[1]);
    bool same = true;
    for (size_t i = 0; i < 3 * data.vertex_count; i++) {
      double want[2][3];
      mdl_scaled_vertex(want[0], &placement, data.vertices, i / 3);
      mdl_finished_vertex(want[1], &placement, data.vertices, i / 3);
      same &= scaled[i] == want[0][i % 3] && finished[i] == (float)want[1][i % 3];
      bounds[0][i % 3] = fmin(bounds[0][i % 3], want[1][i % 3]);
      bounds[1][i % 3] = fmax(bounds[1][i % 3], want[1][i % 3]);
    }
    ck_assert(same);
    ck_assert(memcmp(got, bounds, sizeof got) == 0);
  }
  test_env_free(env);
}

// The sum of three zeros is negative only if all are, as for the second vertex here.
LOOP_TEST(a_bound_of_zero_has_the_sign_of_the_first_vertex_there, 2) {
  const float vertices[] = {1, 1, 1, -1, -1, -0.0F, 1, 1, 0, 1, 1, 0, 1, 1, 0};
  const mdl_mesh_data data = {.vertex_count = MDL_COUNT_OF(vertices) / 3, .vertices = vertices};
  const mdl_placement placement = {.scale = {1, 1, 1}, .to_principal = {1, 0, 0, 0, 1, 0, 0, 0, 1}};
  double lower[3];
  double upper[3];
  kernels_of(_i)->find_bounds(&placement, &data, lower, upper);
  ck_assert(lower[2] == 0 && signbit(lower[2]) && upper[2] == 1);
}

typedef struct integrals {
  mdl_first_moment skin;
  mdl_first_moment mass;
  double measure;
  double tensor[9];
} integrals;

LOOP_TEST(integrals_do_not_depend_on_the_lanes, MDL_COUNT_OF(face_counts)) {
  static const mdl_mesh_inertia models[] = {MDL_MESH_INERTIA_LEGACY, MDL_MESH_INERTIA_EXACT,
                                            MDL_MESH_INERTIA_SHELL};
  test_env *env = test_env_new(NULL);
  const mdl_mesh_data data = make_soup(env, face_counts[_i]);
  const mdl_placement placement = make_placement(true, false);
  double *points = MDL_NEW(&env->arena, double, 3 * data.vertex_count);
  mdl_narrow_kernels.scale_vertices(&placement, &data, points);
  for (size_t choice = 0; choice < 2 * MDL_COUNT_OF(models); choice++) {
    const mdl_mesh_surface surface = {points, data.faces, data.face_count, .reversed = choice % 2};
    integrals sums[2];
    for (size_t i = 0; i < 2; i++) {
      sums[i].skin = kernels_of(i)->surface_moment(&surface);
      sums[i].mass = kernels_of(i)->pyramid_moment(&surface, models[choice / 2], placement.centre);
      sums[i].measure = kernels_of(i)->inertia_tensor(&surface, models[choice / 2], sums[i].tensor);
    }
    ck_assert(sums[0].skin.weight > 0 && sums[0].measure != 0);
    ck_assert_mem_eq(&sums[0], &sums[1], sizeof sums[0]);
  }
  test_env_free(env);
}

// Add to `sum` the faces at a vertex; with a `mean`, only those that turn far from it.
static void sum_around(const mdl_mesh_data *data, size_t vertex, const double *mean, float sum[3]) {
  for (size_t corner = 0; corner < 3 * data->face_count; corner++) {
    double normal[3];
    if ((size_t)data->faces[corner] != vertex) {
      continue;
    }
    mdl_face_area_normal(normal, data->vertices, data->faces + corner / 3 * 3);
    const double length = mdl_normalize(normal, 3);
    for (size_t k = 0; k < 3 && (!mean || mdl_dot3(normal, mean) < 0.8); k++) {
      sum[k] = (float)(sum[k] + normal[k] * length);
    }
  }
}

static void find_normal(const mdl_mesh_data *data, size_t vertex, bool smooth, float n[3]) {
  float all[3] = {0};
  float creases[3] = {0};
  double mean[3];
  sum_around(data, vertex, NULL, all);
  mdl_widen3(mean, all, 0);
  mdl_normalize(mean, 3);
  if (!smooth) {
    sum_around(data, vertex, mean, creases);
  }
  const float rest[3] = {all[0] - creases[0], all[1] - creases[1], all[2] - creases[2]};
  const float length = sqrtf(rest[0] * rest[0] + rest[1] * rest[1] + rest[2] * rest[2]);
  for (size_t k = 0; k < 3; k++) {
    n[k] = length > MDL_MINVAL ? rest[k] / length : (float)(k == 2);
  }
}

LOOP_TEST(normals_are_those_of_one_vertex_at_a_time, MDL_COUNT_OF(face_counts)) {
  test_env *env = test_env_new(NULL);
  const mdl_mesh_data data = make_soup(env, face_counts[_i]);
  float *got = MDL_NEW(&env->arena, float, 3 * data.vertex_count);
  float *want = MDL_NEW(&env->arena, float, 3 * data.vertex_count);
  for (size_t choice = 0; choice < 4; choice++) {
    const mdl_normal_style style = {.smooth = choice & 2};
    ck_assert(kernels_of(choice & 1)->vertex_normals(&env->heap, &data, style, got));
    for (size_t i = 0; i < data.vertex_count; i++) {
      find_normal(&data, i, style.smooth, want + 3 * i);
    }
    ck_assert(memcmp(got, want, 3 * data.vertex_count * sizeof *got) == 0);
  }
  test_env_free(env);
}

LOOP_TEST(finished_normals_do_not_depend_on_the_lanes, MDL_COUNT_OF(face_counts)) {
  test_env *env = test_env_new(NULL);
  const mdl_mesh_data data = make_soup(env, face_counts[_i]);
  const size_t count = 3 * data.vertex_count;
  float *both = MDL_NEW(&env->arena, float, 2 * count);
  for (size_t choice = 0; choice < 8; choice++) {
    const mdl_placement placement = make_placement(choice & 1, choice & 2);
    const mdl_normal_style style = {.single = placement.single, .reversed = choice & 1};
    for (size_t i = 0; i < 2; i++) {
      float *normals = both + i * count;
      ck_assert(kernels_of(i)->vertex_normals(&env->heap, &data, style, normals));
      kernels_of(i)->finish_normals(&placement, choice & 4, normals, data.vertex_count, normals);
    }
    ck_assert(memcmp(both, both + count, count * sizeof *both) == 0);
  }
  test_env_free(env);
}
