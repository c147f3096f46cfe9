// The cache of assets, shared models, and files in memory.
#include <libmodel.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "support/allocator.h"
#include "support/command.h"
#include "support/files.h"
#include "support/mjcf.h"

static const char *const samples[] = {
    "mesh_files",     "mesh_builtin",     "mesh_fit", "mesh_inertia", "mesh_placement", "hfields",
    "textures_files", "textures_builtin", "attach",   "flex_files",   "discard_visual", "plugins"};
enum { SAMPLES = sizeof samples / sizeof *samples };

static const char tetrahedron[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\n";
static const char taller[] = "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 2\n";
static const char scene[] =
    "<mujoco><asset><mesh file='t.obj'/><mesh name='ball' builtin='sphere' params='3'/>"
    "<texture name='sky' type='2d' builtin='checker' width='256' height='256'/>"
    "<hfield name='h' nrow='2' ncol='2' size='1 1 1 1' elevation='0 1 2 3'/></asset>"
    "<worldbody><body name='b'><freejoint/><geom type='mesh' mesh='t'/>"
    "<geom type='mesh' mesh='ball'/></body></worldbody></mujoco>";

static mdl_options with_cache(mdl_cache *cache) {
  mdl_options options = MDL_OPTIONS_INIT;
  options.cache = cache;
  return options;
}

static void assert_equal(const mdl_model *a, const mdl_model *b) {
  char difference[256] = "";
  ck_assert(a && b);
  ck_assert_msg(mdl_model_equal(a, b, difference, sizeof difference), "%s", difference);
}

static mdl_model *reopen(const mdl_shared_model *shared) {
  const size_t size = mdl_shared_model_save_mjb_memory(shared, NULL, 0);
  void *binary = malloc(size);
  ck_assert_uint_eq(mdl_shared_model_save_mjb_memory(shared, binary, size), size);
  mdl_model *model = mdl_model_load_mjb_memory(binary, size, NULL, NULL);
  free(binary);
  return model;
}

LOOP_TEST(a_model_is_the_same_with_a_cache, SAMPLES) {
  char name[64];
  (void)snprintf(name, sizeof name, "models/%s.xml", samples[_i]);
  const char *path = test_source_path(name);
  mdl_model *plain = mdl_model_load(path, NULL, NULL);
  const mdl_options options = with_cache(mdl_cache_new(UINT64_MAX, NULL));
  for (int warm = 0; warm < 2; warm++) {
    mdl_spec *spec = mdl_spec_load(path, &options, NULL);
    mdl_shared_model *shared = mdl_spec_compile_shared(spec, NULL);
    mdl_model *models[] = {reopen(shared), mdl_spec_compile(spec, NULL)};
    for (size_t i = 0; i < 2; i++) {
      assert_equal(models[i], plain);
      mdl_model_free(models[i]);
    }
    mdl_spec_free(spec);
    mdl_shared_model_free(shared);
  }
  mdl_cache_free(options.cache);
  mdl_model_free(plain);
}

// A simulator's copy of a model.
typedef struct mirror {
  void *targets[1024];
  size_t bytes;
} mirror;

static size_t bytes_of(mdl_array array) {
  static const size_t item_sizes[] = {0, 8, 4, 4, 8, 1, 1, 1};
  return (size_t)(array.rows * array.columns) * item_sizes[array.type];
}

static void open_mirror(mirror *self, const mdl_shared_model *shared) {
  *self = (mirror){0};
  for (size_t i = 0; mdl_shared_model_array_at(shared, i).name; i++) {
    const size_t bytes = bytes_of(mdl_shared_model_array_at(shared, i));
    self->targets[i] = malloc(bytes + 1);
    self->bytes += bytes;
  }
  ck_assert_uint_eq(mdl_shared_model_copy(shared, NULL, self->targets), self->bytes);
}

static void close_mirror(mirror *self, const mdl_spec *spec) {
  mdl_model *fresh = mdl_spec_compile(spec, NULL);
  for (size_t i = 0; self->targets[i]; i++) {
    const mdl_array array = mdl_model_array_at(fresh, i);
    ck_assert_msg(memcmp(self->targets[i], array.data, bytes_of(array)) == 0, "%s", array.name);
    free(self->targets[i]);
  }
  mdl_model_free(fresh);
}

TEST(copying_passes_over_the_assets_that_did_not_change) {
  enum { PIXELS = 256 * 256 * 3, REST = 8000 };
  test_scratch_text("t.obj", tetrahedron);
  mdl_spec *spec = test_spec(scene);
  mdl_shared_model *first = mdl_spec_compile_shared(spec, NULL);
  ck_assert_ptr_null(mdl_shared_model_array(first, "tex_data").data);
  ck_assert_ptr_nonnull(mdl_shared_model_array(first, "body_pos").data);
  mirror copy;
  open_mirror(&copy, first);

  ck_assert(mdl_spec_set(spec, mdl_spec_lookup(spec, "body", "b"), "pos", "1 2 3", NULL));
  mdl_shared_model *moved = mdl_spec_compile_shared(spec, NULL);
  ck_assert(mdl_shared_model_fits(moved, first));
  ck_assert_uint_lt(mdl_shared_model_copy(moved, first, copy.targets), REST);

  ck_assert(mdl_spec_set(spec, mdl_spec_lookup(spec, "texture", "sky"), "rgb1", "1 0 0", NULL));
  test_scratch_text("t.obj", taller);
  mdl_shared_model *painted = mdl_spec_compile_shared(spec, NULL);
  const size_t written = mdl_shared_model_copy(painted, moved, copy.targets);
  ck_assert(written > PIXELS && written < PIXELS + REST);
  close_mirror(&copy, spec);

  ck_assert(mdl_spec_add(spec, mdl_spec_lookup(spec, "body", "b"), "site", NULL, NULL));
  mdl_shared_model *grown = mdl_spec_compile_shared(spec, NULL);
  ck_assert(!mdl_shared_model_fits(grown, painted));
  mdl_shared_model *all[] = {first, moved, painted, grown};
  for (size_t i = 0; i < 4; i++) {
    mdl_shared_model_free(all[i]);
  }
}

static mdl_shared_model *compile_scene(const char *name, const mdl_options *options) {
  mdl_spec *spec = mdl_spec_load_memory(scene, strlen(scene), name, options, NULL);
  mdl_shared_model *shared = spec ? mdl_spec_compile_shared(spec, NULL) : NULL;
  mdl_spec_free(spec);
  return shared;
}

TEST(assets_are_known_by_their_contents_and_stay_while_in_use) {
  mdl_options options = with_cache(mdl_cache_new(0, NULL));
  test_scratch_text("t.obj", tetrahedron);
  mdl_shared_model *from_disk = compile_scene(test_scratch_path("a.xml"), &options);
  const uint64_t size = mdl_cache_size(options.cache);
  ck_assert_uint_gt(size, 0);
  mdl_memory_files *files = mdl_memory_files_new(NULL);
  ck_assert(mdl_memory_files_add(files, "t.obj", tetrahedron, strlen(tetrahedron)));
  options.memory_files = files;
  mdl_shared_model *from_memory = compile_scene("/nowhere/b.xml", &options);
  ck_assert_ptr_nonnull(from_memory);
  ck_assert_uint_eq(mdl_cache_size(options.cache), size);
  mdl_shared_model_free(from_disk);
  ck_assert_uint_eq(mdl_cache_size(options.cache), size);

  mdl_cache_set_limit(options.cache, size);
  mdl_shared_model_free(from_memory);
  ck_assert_uint_eq(mdl_cache_size(options.cache), size);
  mdl_cache_after_fork(options.cache);
  mdl_cache_set_limit(options.cache, 0);
  ck_assert_uint_eq(mdl_cache_size(options.cache), 0);

  mdl_shared_model *last = compile_scene("b.xml", &options);
  mdl_cache_free(options.cache);
  mdl_memory_files_free(files);
  mdl_model *model = reopen(last);
  ck_assert_int_eq(mdl_model_size(model, "nmesh"), 2);
  mdl_model_free(model);
  mdl_shared_model_free(last);
}

TEST(a_path_finds_the_file_in_memory_that_ends_most_like_it) {
  mdl_memory_files *files = mdl_memory_files_new(NULL);
  mdl_memory_files *all = mdl_memory_files_new(NULL);
  ck_assert(mdl_memory_files_add(files, "./left/t.obj", "old", 3));
  ck_assert(mdl_memory_files_add(files, "left/t.obj", "left", 4));
  ck_assert(mdl_memory_files_add(files, "t.obj", "plain", 5));
  ck_assert(mdl_memory_files_add(files, "Parts/U.OBJ", "upper", 5));
  ck_assert(mdl_memory_files_add_all(all, files));
  mdl_memory_files_free(files);
  mdl_options options = MDL_OPTIONS_INIT;
  options.memory_files = all;
  test_scratch_text("v.obj", "disk");
  const char *const cases[][2] = {{"/m/left/t.obj", "left"},
                                  {"/m/cleft/t.obj", "plain"},
                                  {"u.obj", "upper"},
                                  {test_scratch_path("v.obj"), "disk"}};
  for (size_t i = 0; i < 4; i++) {
    mdl_bytes *bytes = mdl_bytes_load(cases[i][0], &options, NULL);
    ck_assert_str_eq(bytes->data, cases[i][1]);
    mdl_bytes_free(bytes);
  }
  mdl_memory_files_free(all);
}

static bool compile_twice(const mdl_options *given, void *user) {
  mdl_options options = *given;
  options.cache = mdl_cache_new(UINT64_MAX, given);
  mdl_shared_model *first = options.cache ? compile_scene(user, &options) : NULL;
  mdl_shared_model *second = first ? compile_scene(user, &options) : NULL;
  mdl_shared_model_free(first);
  mdl_cache_free(options.cache);
  mdl_shared_model_free(second);
  return second != NULL;
}

TEST(caching_survives_every_refused_allocation) {
  test_scratch_text("t.obj", tetrahedron);
  test_each_allocation(compile_twice, (void *)test_scratch_path("a.xml"));
}

LOOP_TEST(a_block_for_a_simulator_is_aligned_and_can_be_freed, 3) {
  const size_t sizes[] = {1, 1000, (5 << 20) + 1};
  char *block = mdl_allocate_on_huge_pages(sizes[_i]);
  ck_assert(block && (uintptr_t)block % 64 == 0);
  memset(block, 1, sizes[_i]);
  free(block);
  ck_assert_ptr_null(mdl_allocate_on_huge_pages(SIZE_MAX));
}
