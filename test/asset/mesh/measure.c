// Frames, inertias, bounds, fitted primitives and the written surface, against closed forms.
#include "asset/mesh/samples.h"
#include "base/points.h"

typedef struct fixture {
  test_env *env;
  mdl_mesh_data data;
  mdl_mesh_geometry mesh;
} fixture;

static fixture measure_sample(const prism *shape, sample_format format, mdl_mesh_params params) {
  fixture f = {.env = test_env_new(NULL)};
  f.data = sample_data(f.env, shape, format);
  ASSERT_OK(f.env->diags,
            mdl_mesh_measure(&f.env->context, sample_label, &f.data, &params, &f.mesh));
  return f;
}

static void finish(fixture *f) {
  mdl_mesh_geometry_free(&f->env->heap, &f->mesh);
  mdl_mesh_data_free(&f->env->heap, &f->data);
  test_env_free(f->env);
}

LOOP_TEST(a_block_is_its_own_inertia_box, SAMPLE_FORMATS *MDL_MESH_INERTIA_SHELL) {
  fixture f = measure_sample(&block, _i % SAMPLE_FORMATS, plain_params(_i / SAMPLE_FORMATS));
  const mdl_mesh_shape *shape = &f.mesh.shape;
  ck_assert_double_eq_tol(shape->measure, 1.0 / 64, 1e-15);
  assert_near3(shape->pos, 0.0625, 0.125, 0.25);
  ck_assert(mdl_quat_is_identity(shape->quat));
  assert_near3(shape->box, 0.0625, 0.125, 0.25);
  assert_near3(shape->lower, -0.0625, -0.125, -0.25);
  assert_near3(shape->upper, 0.0625, 0.125, 0.25);
  ck_assert_double_eq_tol(mdl_mesh_radius(shape), sqrt(21) / 16, 1e-15);
  finish(&f);
}

// The bracket's volume or area in each model, and its centre in both x and y.
static const struct {
  mdl_mesh_inertia model;
  double measure;
  double centre;
} bracket_masses[] = {
    {MDL_MESH_INERTIA_EXACT, 3.0 / 1024, 5.0 / 48},
    {MDL_MESH_INERTIA_CONVEX, 3.5 / 1024, 19.0 / 168},
    {MDL_MESH_INERTIA_SHELL, 10.0 / 64, 0.6 * 5 / 48 + 0.4 * 7 / 64},
};

LOOP_TEST(inertias_differ_on_a_concave_mesh, MDL_COUNT_OF(bracket_masses)) {
  fixture f = measure_sample(&bracket, SAMPLE_STL, plain_params(bracket_masses[_i].model));
  ck_assert_double_eq_tol(f.mesh.shape.measure, bracket_masses[_i].measure, 1e-15);
  assert_near3(f.mesh.shape.pos, bracket_masses[_i].centre, bracket_masses[_i].centre, 1.0 / 32);
  // The largest moment is about the axis through the thickness.
  double axis[3];
  mdl_quat_rotate(axis, f.mesh.shape.quat, (double[]){1, 0, 0});
  ck_assert_double_eq_tol(fabs(axis[2]), 1, 1e-9);
  finish(&f);
}

TEST(the_shell_of_a_cube_has_five_thirds_of_the_solid_inertia) {
  mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_SHELL);
  mdl_set3(params.scale, 16, 8, 4);
  fixture f = measure_sample(&block, SAMPLE_STL, params);
  ck_assert_double_eq_tol(f.mesh.shape.measure, 24, 1e-12);
  assert_near3(f.mesh.shape.box, sqrt(5.0 / 3), sqrt(5.0 / 3), sqrt(5.0 / 3));
  finish(&f);
}

TEST(the_reference_pose_is_undone_before_scaling) {
  mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_EXACT);
  mdl_set3(params.ref_pos, 1, 0, 0);
  mdl_set4(params.ref_quat, 2, 0, 0, 2);
  mdl_set3(params.scale, 1, 4, 2);
  fixture f = measure_sample(&block, SAMPLE_OBJ, params);
  assert_near3(f.mesh.shape.pos, 0.125, 3.75, 0.5);
  assert_near3(f.mesh.shape.box, 0.125, 0.25, 0.5);
  // The side that faced -y now faces -x.
  double normal[3];
  mdl_widen3(normal, write_mesh(f.env, &f.mesh, 0).surface.normals, 0);
  assert_near3(normal, -1, 0, 0);
  finish(&f);
}

TEST(a_kept_frame_leaves_the_vertices_in_place) {
  mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_EXACT);
  params.keep_frame = true;
  fixture f = measure_sample(&bracket, SAMPLE_STL, params);
  assert_near3(f.mesh.shape.upper, 0.25, 0.25, 0.0625);
  ck_assert_mem_eq(write_mesh(f.env, &f.mesh, 0).surface.vertices, f.data.vertices,
                   3 * f.data.vertex_count * sizeof(float));
  double *points = mdl_mesh_finished_points(&f.env->heap, &f.mesh);
  assert_near3(points, 0.125, 0.125, 0);
  mdl_heap_free(&f.env->heap, points);
  finish(&f);
}

LOOP_TEST(mirrored_faces_point_outwards_except_from_msh, SAMPLE_FORMATS) {
  mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_LEGACY);
  params.scale[1] = -1;
  fixture f = measure_sample(&block, _i, params);
  assert_near3(f.mesh.shape.pos, 0.0625, -0.125, 0.25);
  const mdl_surface_arrays out = write_mesh(f.env, &f.mesh, 0).surface;
  for (size_t i = 0; i < 3 * f.data.face_count; i++) {
    double facing[3];
    double vertex[3];
    double normal[3];
    mdl_face_area_normal(facing, out.vertices, out.faces + i / 3 * 3);
    mdl_widen3(vertex, out.vertices, (size_t)out.faces[i]);
    mdl_widen3(normal, out.normals, (size_t)out.face_normals[i]);
    ck_assert((mdl_dot3(facing, vertex) > 0) == (_i != SAMPLE_MSH));
    ck_assert(_i != SAMPLE_OBJ || mdl_dot3(facing, normal) > 0);
  }
  ck_assert((test_find_diag(f.env->diags, "surprise", "inside out", 0) != NULL) ==
            (_i == SAMPLE_MSH));
  finish(&f);
}

LOOP_TEST(creases_are_left_out_of_normals_unless_smooth, 2) {
  mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_EXACT);
  params.smooth_normals = _i;
  fixture f = measure_sample(&block, SAMPLE_MSH, params);
  const mdl_surface_arrays out = write_mesh(f.env, &f.mesh, 0).surface;
  double normal[3];
  mdl_widen3(normal, out.normals, 1);
  // Vertex 1 has two triangles facing +x, one facing -y and one facing -z, of areas 4, 2 and 1.
  if (_i) {
    assert_near3(normal, 8 / sqrt(69), -2 / sqrt(69), -1 / sqrt(69));
  } else {
    assert_near3(normal, 1, 0, 0);
  }
  ck_assert_mem_eq(out.face_texcoords, out.faces, 3 * f.data.face_count * sizeof(int32_t));
  ck_assert_float_eq(out.texcoords[2], 0.125F);
  finish(&f);
}

static const struct {
  mdl_geom_type kind;
  bool to_bounds;
  double size[3];
} fits[] = {
    {MDL_GEOM_SPHERE, false, {8, 14, 14}},   {MDL_GEOM_CAPSULE, false, {3, 16.5, 14}},
    {MDL_GEOM_CYLINDER, false, {3, 18, 14}}, {MDL_GEOM_BOX, false, {2, 4, 18}},
    {MDL_GEOM_SPHERE, true, {10, 14, 14}},   {MDL_GEOM_CAPSULE, true, {4, 6, 14}},
    {MDL_GEOM_CYLINDER, true, {4, 10, 14}},  {MDL_GEOM_BOX, true, {4, 2, 10}},
};

LOOP_TEST(primitives_fit_the_inertia_or_the_bounds, MDL_COUNT_OF(fits)) {
  const mdl_mesh_shape shape = {.pos = {1, 1, 1},
                                .quat = {0, 0, 0, 1},
                                .box = {1, 2, 9},
                                .lower = {-1, -1, -5},
                                .upper = {3, 1, 5}};
  double size[3] = {7, 7, 7};
  double pos[3];
  mdl_mesh_fit(&shape, fits[_i].kind, fits[_i].to_bounds, 2, size, pos);
  assert_near3(size, fits[_i].size[0], fits[_i].size[1], fits[_i].size[2]);
  assert_near3(pos, fits[_i].to_bounds ? 0 : 1, 1, 1);
}

static const float solid[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
static const float flat[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
static const float straight[] = {0, 0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3};
static const float heaped[] = {1, 2, 3, 1, 2, 3, 1, 2, 3, 1, 2, 3};
static const int32_t inward[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};
static const int32_t mixed[] = {0, 2, 1, 0, 3, 1, 0, 2, 3, 1, 3, 2};

#define WITH_FACES(points, indices) \
  { .vertex_count = 4, .vertices = (points), .face_count = 4, .faces = (indices) }

static const struct {
  mdl_mesh_data data;
  mdl_mesh_inertia model;
  double scale;
  const char *message;
} unusable[] = {
    {{.vertex_count = 0}, MDL_MESH_INERTIA_LEGACY, 1, "has no vertices"},
    {{.vertex_count = 3, .vertices = solid}, MDL_MESH_INERTIA_LEGACY, 1, "fewer than 4"},
    {{.vertex_count = 4, .vertices = solid, .texcoord_count = 3},
     MDL_MESH_INERTIA_LEGACY,
     1,
     "one pair"},
    {{.vertex_count = 4, .vertices = flat}, MDL_MESH_INERTIA_SHELL, 1, "in one plane"},
    {{.vertex_count = 4, .vertices = straight}, MDL_MESH_INERTIA_SHELL, 1, "on one line"},
    {{.vertex_count = 4, .vertices = heaped}, MDL_MESH_INERTIA_SHELL, 1, "at one point"},
    {{.vertex_count = 4, .vertices = solid}, MDL_MESH_INERTIA_CONVEX, -1, "mirroring scale"},
    {WITH_FACES(flat, inward), MDL_MESH_INERTIA_LEGACY, 1, "inertia=\"shell\""},
    {WITH_FACES(straight, inward), MDL_MESH_INERTIA_SHELL, 1, "surface area below 1e-15"},
    {WITH_FACES(solid, inward), MDL_MESH_INERTIA_EXACT, 1, "point inwards"},
    {WITH_FACES(solid, inward), MDL_MESH_INERTIA_SHELL, 1e300, "too large"},
    {WITH_FACES(solid, inward), MDL_MESH_INERTIA_SHELL, 1e40, "too large"},
    {WITH_FACES(solid, mixed), MDL_MESH_INERTIA_EXACT, 1, "from vertex 0 to vertex 2"},
};

LOOP_TEST(unusable_meshes_say_why, MDL_COUNT_OF(unusable)) {
  fixture f = {.env = test_env_new(NULL)};
  mdl_mesh_params params = plain_params(unusable[_i].model);
  params.scale[0] = unusable[_i].scale;
  ck_assert(!mdl_mesh_measure(&f.env->context, sample_label, &unusable[_i].data, &params, &f.mesh));
  ASSERT_DIAG(f.env->diags, "bad-asset", unusable[_i].message, 0);
  ASSERT_DIAG_COUNT(f.env->diags, 1);
  finish(&f);
}

TEST(legacy_inertia_ignores_the_winding) {
  fixture f = {.env = test_env_new(NULL)};
  const mdl_mesh_data data = WITH_FACES(solid, mixed);
  const mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_LEGACY);
  ASSERT_OK(f.env->diags, mdl_mesh_measure(&f.env->context, sample_label, &data, &params, &f.mesh));
  ck_assert_double_eq_tol(f.mesh.shape.measure, 1.0 / 6, 1e-15);
  finish(&f);
}

TEST(a_flat_shell_has_a_frame_but_no_hull) {
  fixture f = {.env = test_env_new(NULL)};
  const mdl_mesh_data data = WITH_FACES(flat, inward);
  const mdl_mesh_params params = plain_params(MDL_MESH_INERTIA_SHELL);
  ASSERT_OK(f.env->diags, mdl_mesh_measure(&f.env->context, sample_label, &data, &params, &f.mesh));
  assert_near3(f.mesh.shape.box, 0, 0.5, 0.5);
  ck_assert(!mdl_mesh_add_hull(&f.env->context, &f.mesh));
  ASSERT_DIAG(f.env->diags, "bad-asset", "thin box", 0);
  finish(&f);
}
