// Mesh elements in whole models: addresses, sharing, inline data and errors.
#include <string.h>

#include "asset/cache.h"
#include "asset/mesh/samples.h"
#include "spec/spec.h"
#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"
#include "support/values.h"

#define MODEL(meshes, geoms) \
  "<mujoco><asset>" meshes "</asset><worldbody>" geoms "</worldbody></mujoco>"
#define CORNER "vertex='0 0 0 1 0 0 0 2 0 0 0 4'"
#define SHEET "vertex='0 0 0 1 0 0 0 2 0 1 2 0' face='0 1 2 2 1 3' inertia='shell'"
#define VISUAL "type='mesh' contype='0' conaffinity='0'"

static void write_sample(const char *name, sample_format format) {
  test_env *env = test_env_new(NULL);
  mdl_buffer file = sample_file(&env->heap, &block, format);
  test_scratch_write(name, file.data, file.size);
  mdl_buffer_free(&file);
  test_env_free(env);
}

TEST(meshes_follow_each_other_and_only_those_that_need_a_hull_get_one) {
  write_sample("block.stl", SAMPLE_STL);
  write_sample("block.obj", SAMPLE_OBJ);
  const mdl_model *m = test_model(
      "<mujoco><asset><mesh name='seen' file='block.obj'/><mesh name='hit' file='block.stl'/>"
      "<mesh name='unused' file='block.stl'/><mesh name='cloud' " CORNER
      "/>"
      "<mesh name='paired' file='block.stl'/></asset><worldbody>"
      "<geom mesh='seen' " VISUAL
      "/><geom name='a' type='mesh' mesh='hit'/>"
      "<body><freejoint/><geom name='b' mesh='paired' " VISUAL
      "/></body></worldbody>"
      "<contact><pair geom1='a' geom2='b'/></contact></mujoco>");
  ASSERT_BITS(m->mesh_vertadr, 0, 8, 16, 24, 28);
  ASSERT_BITS(m->mesh_normaladr, 0, 6, 14, 22, 26);
  ASSERT_BITS(m->mesh_texcoordadr, 0, -1, -1, -1, -1);
  ASSERT_BITS(m->mesh_faceadr, 0, 12, 24, 36, 40);
  ASSERT_BITS(m->mesh_graphadr, -1, 0, -1, 98, 136);
  ASSERT_BITS(m->mesh_polyadr, 0, 0, 6, 6, 10);
  ASSERT_BITS(m->mesh_bvhadr, 1, 24, 47, 70, 77);
  ck_assert_int_eq(m->mesh_polymapadr[16], 24);
  ck_assert_int_eq(m->mesh_polyvertadr[10], 36);
  ck_assert_int_eq(m->nmeshpolymap, 60);
  ck_assert_mem_eq(m->mesh_graph, m->mesh_graph + 136, 98 * sizeof(int32_t));
  assert_near3(m->bvh_aabb + (size_t)6 * 77 + 3, 0.0625, 0.125, 0.25);
  ck_assert_double_eq_tol(m->body_mass[1], 1000.0 / 64, 1e-9);
}

TEST(inline_lists_supply_what_a_file_or_shape_lacks) {
  test_scratch_text("points.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 4\n");
  const mdl_model *m = test_model(MODEL(
      "<mesh file='points.obj' face='0 2 1 0 1 3 0 3 2' normal='0 0 2' texcoord='0 0 0 1 1 0 1 1'/>"
      "<mesh name='c' builtin='cone' params='3 0' face='0 1 3 1 2 3 2 0 3'/>",
      ""));
  ASSERT_BITS(m->mesh_facenum, 3, 3);
  ASSERT_BITS(m->mesh_normalnum, 1, 4);
  ASSERT_BITS(m->mesh_facenormal, 0, 0, 0);
  ASSERT_BITS(m->mesh_facetexcoord, 0, 2, 1);
  ASSERT_DIAG(test_warnings(MODEL("<mesh name='s' builtin='sphere' params='0' face='0 1 2'/>", "")),
              "dropped", "generated face data", 1);
}

TEST(an_sdf_geom_gives_its_mesh_an_octree) {
  const mdl_model *m = test_model(MODEL("<mesh name='a' " CORNER "/><mesh name='b' " CORNER "/>",
                                        "<geom type='sdf' mesh='b'/>"));
  ASSERT_BITS(m->mesh_octadr, -1, 0);
  ck_assert_int_gt(m->noct, 8);
  ck_assert_int_eq(m->mesh_octnum[1], m->noct);
}

static const struct {
  const char *xml;
  const char *code;
  const char *message;
} mistakes[] = {
    {MODEL("<mesh name='m'/>", ""), "bad-asset", "mesh 'm' has no vertices"},
    {MODEL("<mesh file='gone.stl'/>", ""), "missing-file", "gone.stl"},
    {MODEL("<mesh file='block.stl' face='0 1 2'/>", ""), "conflict", "face data both inline"},
    {MODEL("<mesh name='m' " CORNER " texcoord='1'/>", ""), "wrong-count", "a multiple of 2"},
    {MODEL("<mesh name='m' " CORNER " face='0 1 4'/>", ""), "bad-asset", "uses vertex 4"},
    {MODEL("<mesh name='m' " CORNER " maxhullvert='3'/>", ""), "bad-value", "at least 4"},
    {MODEL("<mesh name='m' builtin='cone'/>", ""), "wrong-count", "takes 2 parameters"},
    {MODEL("<mesh name='m' " SHEET "/>", "<geom type='mesh' mesh='m'/>"), "bad-asset", "one plane"},
    {MODEL("<mesh name='m' " CORNER "/>", "<geom type='plane' size='1 1 1' mesh='m'/>"), "conflict",
     "cannot be fitted"},
    {MODEL("<mesh name='m' " CORNER "/>", "<geom type='box' mesh='n'/>"), "unknown-name", "'n'"},
    {MODEL("<mesh file='gone.stl'/>", "<geom type='box' mesh='gone'/>"), "missing-file",
     "gone.stl"},
};

LOOP_TEST(each_mistake_is_reported_once, MDL_COUNT_OF(mistakes)) {
  write_sample("block.stl", SAMPLE_STL);
  const mdl_diags *diags = test_errors(mistakes[_i].xml);
  ASSERT_DIAG(diags, mistakes[_i].code, mistakes[_i].message, 1);
  ASSERT_DIAG_COUNT(diags, 1);
}

TEST(fitting_leaves_no_number_too_small_for_mujoco_to_read) {
  const char *saved = test_saved(
      MODEL("<mesh name='m' " CORNER "/>", "<geom mesh='m' surfacevel='0 0 0 3e-308 0 0'/>"));
  ck_assert_ptr_null(strstr(saved, "e-309"));
  ck_assert_ptr_null(strstr(saved, "e-31"));
}

TEST(a_fitted_primitive_is_saved_with_its_size_pose_and_material) {
  write_sample("block.stl", SAMPLE_STL);
  const char *xml = MODEL("<material name='tin'/><mesh file='block.stl' material='tin'/>",
                          "<geom type='box' mesh='block' fitscale='2' pos='1 0 0' quat='0 0 0 1'"
                          " surfacevel='0 0 0 0 0 8'/>");
  const mdl_model *m = test_model(xml);
  assert_near3(m->geom_size, 0.125, 0.25, 0.5);
  assert_near3(m->geom_pos, 1 - 0.0625, -0.125, 0.25);
  assert_near3(m->geom_surfacevel, -1, 0.5, 0);
  ck_assert_int_eq(m->geom_matid[0], 0);
  ck_assert_int_eq(m->mesh_graphadr[0], -1);
  const char *saved = test_saved(xml);
  ck_assert(!strstr(saved, "fitscale") && !strstr(saved, "mesh=\""));
}

typedef struct counted_file {
  mdl_buffer bytes;
  _Atomic int opened;
} counted_file;

static int open_counted(void *user, const char *path, mdl_file *file) {
  static const char xml[] = MODEL(
      "<mesh name='a' file='b.obj'/><mesh name='b' file='b.obj'/>"
      "<mesh name='c' file='b.obj' scale='2 2 2'/><mesh name='d' builtin='sphere' params='1'/>",
      "<geom type='box' mesh='c'/><geom type='mesh' mesh='d'/>"
      "<body><joint springdamper='1 1'/><geom type='mesh' mesh='a'/></body>");
  counted_file *mesh = user;
  const bool is_mesh = strstr(path, "b.obj") != NULL;
  mesh->opened += is_mesh;
  *file = is_mesh ? (mdl_file){.data = mesh->bytes.data, .size = mesh->bytes.size}
                  : (mdl_file){.data = xml, .size = sizeof xml - 1};
  return 0;
}

static void close_counted(void *user, mdl_file *file) {
  (void)user;
  (void)file;
}

static mdl_model *compile_counted(mdl_options options, counted_file *mesh) {
  const mdl_files files = {open_counted, close_counted, mesh};
  options.files = &files;
  return mdl_model_load("model.xml", &options, NULL);
}

TEST(a_file_is_read_once_and_threads_change_nothing) {
  test_env *env = test_env_new(NULL);
  counted_file mesh = {.bytes = sample_file(&env->heap, &bracket, SAMPLE_OBJ)};
  mdl_model *alone = compile_counted((mdl_options){.threads = 1}, &mesh);
  ck_assert_int_eq(mesh.opened, 1);
  mdl_model *shared = compile_counted((mdl_options){.threads = 4}, &mesh);
  ck_assert_int_eq(mesh.opened, 2);
  ck_assert(alone && shared && mdl_model_equal(alone, shared, NULL, 0));
  mdl_model_free(alone);
  mdl_model_free(shared);
  mdl_buffer_free(&mesh.bytes);
  test_env_free(env);
}

TEST(a_retained_mesh_gives_the_same_model_until_it_is_edited) {
  write_sample("block.obj", SAMPLE_OBJ);
  mdl_spec *spec = test_spec(
      MODEL("<mesh name='a' file='block.obj'/><mesh name='b' file='block.obj' scale='1 3 1'/>",
            "<geom type='mesh' mesh='b'/>"));
  mdl_model_free(mdl_spec_compile(spec, NULL));
  mdl_model *first = mdl_spec_compile(spec, NULL);
  mdl_model *second = mdl_spec_compile(spec, NULL);
  ck_assert(first && second && mdl_model_equal(first, second, NULL, 0));
  ((mdl_mesh *)mdl_spec_at(spec, MDL_OBJ_MESH, 1))->scale[0] = 2;
  mdl_model *edited = mdl_spec_compile(spec, NULL);
  ck_assert_ptr_nonnull(edited);
  ck_assert_double_gt(edited->geom_rbound[0], first->geom_rbound[0]);
  mdl_model_free(first);
  mdl_model_free(second);
  mdl_model_free(edited);
}

#define SPRUNG(joint)                                                                       \
  MODEL("<mesh name='a' file='block.obj'/><mesh name='b' file='block.obj' scale='1 3 1'/>", \
        "<body><joint " joint "/><geom type='mesh' mesh='a'/><geom type='mesh' mesh='b'/></body>")

// A springdamper needs the body's inertia, so loading measures the meshes.
LOOP_TEST(what_loading_has_measured_serves_only_the_same_parameters, 2) {
  write_sample("block.obj", SAMPLE_OBJ);
  mdl_spec *specs[] = {test_spec(SPRUNG("springdamper='1 1'")), test_spec(SPRUNG(""))};
  mdl_model *models[2];
  for (size_t i = 0; i < 2; i++) {
    ((mdl_mesh *)mdl_spec_at(specs[i], MDL_OBJ_MESH, 0))->scale[0] = 1 + _i;
    models[i] = mdl_spec_compile(specs[i], NULL);
    ck_assert_ptr_nonnull(models[i]);
  }
  ck_assert(models[0]->jnt_stiffness[0] > 0);
  ck_assert_double_eq_tol(models[0]->body_mass[1], 1000.0 / 64 * (4 + _i), 1e-9);
  ck_assert_mem_eq(models[0]->mesh_pos, models[1]->mesh_pos, 6 * sizeof(double));
  ck_assert_mem_eq(models[0]->mesh_vert, models[1]->mesh_vert, 48 * sizeof(float));
  mdl_model_free(models[0]);
  mdl_model_free(models[1]);
}

// With a fitted primitive, loading has decoded the file already.
LOOP_TEST(every_compile_sees_the_mesh_file_as_it_is, 2) {
  char text[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";
  test_scratch_text("t.obj", text);
  mdl_spec *spec =
      test_spec(_i ? MODEL("<mesh file='t.obj'/>",
                           "<body><geom type='mesh' mesh='t'/></body><geom type='box' mesh='t'/>")
                   : MODEL("<mesh file='t.obj'/>", "<body><geom type='mesh' mesh='t'/></body>"));
  for (int height = 2; height < 7; height++) {
    text[sizeof text - 3] = (char)('0' + height);
    test_scratch_text("t.obj", text);
    mdl_model *model = mdl_spec_compile(spec, NULL);
    ck_assert_double_eq_tol(model->body_subtreemass[0], 1000.0 * height / 6, 1e-2);
    mdl_model_free(model);
  }
}

TEST(a_hollow_outside_the_solid_is_no_real_body) {
  const mdl_diags *diags = test_errors(
      "<mujoco><asset><mesh name='m' inertia='exact'"
      " vertex='0 0 0 2 0 0 0 2 0 0 0 2  9 0 0 10 0 0 9 1 0 9 0 1'"
      " face='0 2 1 0 1 3 0 3 2 1 2 3  4 5 6 4 7 5 4 6 7 5 7 6'/></asset></mujoco>");
  ASSERT_DIAG(diags, "bad-asset", "an inertia that no real body has", 1);
}

static bool attempt(const mdl_options *options, void *user) {
  mdl_model *model = compile_counted(*options, user);
  const bool ok = model != NULL;
  mdl_model_free(model);
  return ok;
}

TEST(every_allocation_may_fail) {
  test_env *env = test_env_new(NULL);
  counted_file mesh = {.bytes = sample_file(&env->heap, &bracket, SAMPLE_OBJ)};
  test_each_allocation(attempt, &mesh);
  mdl_buffer_free(&mesh.bytes);
  test_env_free(env);
}

#define OCTAHEDRON(attributes)                                                             \
  MODEL("<mesh name='m' vertex='1 0 0 -1 0 0 0 2 0 0 -2 0 0 0 3 0 0 -3' " attributes "/>", \
        "<geom type='mesh' mesh='m'/>")
#define FACES "face='0 2 4 2 1 4 1 3 4 3 0 4 2 0 5 1 2 5 3 1 5 0 3 5'"

static const char *const octahedra[] = {
    OCTAHEDRON(FACES), OCTAHEDRON(""), OCTAHEDRON(FACES " inertia='convex'"),
    OCTAHEDRON(FACES " maxhullvert='5'"),
    MODEL("<mesh name='m' builtin='supertorus' params='8 0.5 1 1'/>",
          "<geom type='mesh' mesh='m'/>")};

// All but the first have qhull's order anyway. The cache must not mix the two up.
LOOP_TEST(an_option_gives_every_hull_the_order_of_qhull, MDL_COUNT_OF(octahedra)) {
  const char *path = test_scratch_text("a.xml", octahedra[_i]);
  mdl_options options = MDL_OPTIONS_INIT;
  options.cache = mdl_cache_new(UINT64_MAX, NULL);
  mdl_model *ours = mdl_model_load(path, &options, NULL);
  options.qhull = 1;
  mdl_model *theirs = mdl_model_load(path, &options, NULL);
  ck_assert(mdl_model_equal(ours, theirs, NULL, 0) == (_i > 0));
  const mdl_model *faceless = test_model(octahedra[1]);
  if (_i < 3) {
    ck_assert_mem_eq(theirs->mesh_graph, faceless->mesh_graph,
                     (size_t)faceless->nmeshgraph * sizeof(int32_t));
  }
  mdl_model_free(ours);
  mdl_model_free(theirs);
  mdl_cache_free(options.cache);
}

TEST(only_an_exact_diff_shows_the_order_of_a_hull) {
  test_scratch_text("a.xml", octahedra[0]);
  test_scratch_text("limited.xml", octahedra[3]);
  ASSERT_STATUS(test_command("modelc load --qhull a.xml -o a.mjb && modelc diff a.mjb a.xml && "
                             "modelc diff --qhull --tolerance 0 a.mjb a.xml"),
                0);
  ASSERT_CONTAINS(test_command("modelc diff --tolerance 0 a.mjb a.xml").out, "mesh 'm': hull");
  ASSERT_CONTAINS(test_command("modelc diff a.xml limited.xml").out, "mesh 'm': hull");
}
