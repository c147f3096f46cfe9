// Hull graphs, polygons and extrema.
#include "asset/mesh/builtin.h"
#include "asset/mesh/samples.h"
#include "base/points.h"
#include "support/allocator.h"

static mdl_mesh_geometry with_hull(test_env *env, const mdl_mesh_data *data, int32_t max_vertices) {
  mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_LEGACY);
  params.max_hull_vertices = max_vertices;
  mdl_mesh_geometry mesh;
  ASSERT_OK(env->diags, mdl_mesh_measure(&env->context, sample_label, data, &params, &mesh) &&
                            mdl_mesh_add_hull(&env->context, &mesh));
  return mesh;
}

TEST(the_graph_and_extrema_are_in_mujocos_order) {
  static const float points[] = {0, 0, 0, 1, 0, 0, 0, 2, 0, 0, 0, 4, 0.25F, 0.25F, 0.25F, 1, 2, 4};
  static const int32_t graph[] = {5, 6,  0, 4, 8, 13, 18, 0, 5, 2, 1, 3,  2, 3, 4, -1, 2,  3,
                                  4, -1, 3, 0, 4, 1,  -1, 2, 0, 4, 1, -1, 3, 0, 2, 1,  -1, 2,
                                  1, 0,  1, 3, 0, 3,  2,  0, 2, 5, 1, 5,  3, 1, 3, 5,  2};
  static const int32_t extrema[] = {0, 4, 4, 0, 2, 4, 2, 2, 1, 0, 4, 4, 0, 0,
                                    1, 2, 2, 1, 3, 3, 4, 3, 3, 1, 2, 1, 1};
  test_env *env = test_env_new(NULL);
  mdl_mesh_geometry mesh =
      with_hull(env, &(mdl_mesh_data){.vertex_count = 6, .vertices = points}, -1);
  const written_mesh out = write_mesh(env, &mesh, 0);
  ck_assert_uint_eq(mesh.hull.graph_size, MDL_COUNT_OF(graph));
  ck_assert_mem_eq(out.hull.graph, graph, sizeof graph);
  ck_assert_mem_eq(out.hull.extrema, extrema, sizeof extrema);
  ck_assert_uint_eq(mesh.data.face_count, 6);
  ck_assert_mem_eq(out.surface.faces, graph + MDL_COUNT_OF(graph) - 18, 18 * sizeof(int32_t));
  ck_assert_int_eq(out.hull.map_sizes[4], 0);
  mdl_mesh_geometry_free(&env->heap, &mesh);
  test_env_free(env);
}

// The polygon's vertices lie in its plane, no vertex lies beyond, and each of them maps back to it.
static void check_polygon(const mdl_mesh_geometry *mesh, const written_mesh *out, size_t polygon) {
  const mdl_hull_arrays *hull = &out->hull;
  const double *normal = hull->polygon_normals + 3 * polygon;
  const int32_t *corners =
      hull->polygon_vertices + (hull->polygon_starts[polygon] - hull->first_polygon_vertex);
  double vertex[3];
  double furthest = 0;
  for (size_t i = 0; i < mesh->data.vertex_count; i++) {
    mdl_widen3(vertex, out->surface.vertices, i);
    furthest = fmax(furthest, mdl_dot3(normal, vertex));
  }
  for (int32_t i = 0; i < hull->polygon_sizes[polygon]; i++) {
    mdl_widen3(vertex, out->surface.vertices, (size_t)corners[i]);
    ck_assert_double_eq_tol(mdl_dot3(normal, vertex), furthest, 1e-6);
    const int32_t *map = hull->map + (hull->map_starts[corners[i]] - hull->first_polygon_vertex);
    ck_assert_int_eq(hull->map_sizes[corners[i]], 3);
    ck_assert(map[0] < map[1] && map[1] < map[2]);
    ck_assert(map[0] == (int)polygon || map[1] == (int)polygon || map[2] == (int)polygon);
  }
}

LOOP_TEST(a_prism_has_two_caps_and_its_sides, 2) {
  test_env *env = test_env_new(NULL);
  const size_t sides = _i ? 40 : 5;
  mdl_mesh_data data;
  if (_i) {
    ck_assert(mdl_mesh_generate(&env->context, sample_label, MDL_MESH_BUILTIN_CONE,
                                (double[]){40, 1}, 2, &data));
  } else {
    data = sample_data(env, &bracket, SAMPLE_STL);
  }
  mdl_mesh_geometry mesh = with_hull(env, &data, -1);
  ck_assert_uint_eq(mesh.hull.vertex_count, 2 * sides);
  ck_assert_uint_eq(mesh.polygons.count, sides + 2);
  ck_assert_uint_eq(mesh.polygons.vertex_count, 6 * sides);
  const written_mesh out = write_mesh(env, &mesh, 100);
  for (size_t i = 0; i < mesh.polygons.count; i++) {
    check_polygon(&mesh, &out, i);
  }
  mdl_mesh_geometry_free(&env->heap, &mesh);
  mdl_mesh_data_free(&env->heap, &data);
  test_env_free(env);
}

LOOP_TEST(a_limit_caps_the_hull_and_not_the_surface, 2) {
  test_env *env = test_env_new(NULL);
  const int32_t limit = _i ? 20 : 4;
  mdl_mesh_data data;
  ck_assert(mdl_mesh_generate(&env->context, sample_label, MDL_MESH_BUILTIN_SPHERE, (double[]){2},
                              1, &data));
  mdl_mesh_geometry mesh = with_hull(env, &data, limit);
  ck_assert_int_eq(mesh.hull.vertex_count, limit);
  ck_assert_int_eq(mesh.hull.face_count, 2 * limit - 4);
  ck_assert_uint_eq(mesh.data.face_count, 320);
  mdl_mesh_geometry_free(&env->heap, &mesh);
  mdl_mesh_data_free(&env->heap, &data);
  test_env_free(env);
}

TEST(a_failure_inside_qhull_is_a_diagnostic) {
  static const float sliver[] = {0, 0, 0, 1, 0, 0, 0, 1e6F, 0, 1e6F, 1e6F, 1e-14F};
  test_env *env = test_env_new(NULL);
  const mdl_hull_request request = {sample_label, sliver, 4, -1, false};
  mdl_hull hull;
  ck_assert(!mdl_hull_build(&env->context, &request, &hull));
  ASSERT_DIAG(env->diags, "bad-asset", "qhull finds no convex hull", 0);
  test_env_free(env);
}

typedef struct sample {
  mdl_buffer file;
  sample_format format;
} sample;

static bool decode_and_collide(const mdl_options *options, void *user) {
  const sample *s = user;
  test_env *env = test_env_new(options);
  mdl_mesh_params params =
      plain_params(s->format == SAMPLE_STL ? MDL_MESH_INERTIA_EXACT : MDL_MESH_INERTIA_LEGACY);
  params.scale[0] = -1;
  mdl_mesh_data data;
  mdl_mesh_data welded = {0};
  mdl_mesh_geometry mesh = {0};
  const bool ok = mdl_mesh_decode(&env->context, sample_label, sample_decoder(s->format),
                                  s->file.data, s->file.size, &data) &&
                  mdl_mesh_weld(&env->heap, &data, &welded) &&
                  mdl_mesh_measure(&env->context, sample_label, &welded, &params, &mesh) &&
                  mdl_mesh_add_hull(&env->context, &mesh);
  mdl_mesh_geometry_free(&env->heap, &mesh);
  mdl_mesh_data_free(&env->heap, &welded);
  mdl_mesh_data_free(&env->heap, &data);
  test_env_free(env);
  return ok;
}

LOOP_TEST(every_allocation_may_fail, SAMPLE_FORMATS) {
  test_env *env = test_env_new(NULL);
  sample s = {sample_file(&env->heap, &bracket, _i), _i};
  test_each_allocation(decode_and_collide, &s);
  mdl_buffer_free(&s.file);
  test_env_free(env);
}
