// The Gmsh decoder, and the Gmsh files in models/assets against their generator.
#include "asset/gmsh.h"

#include <stdio.h>
#include <string.h>

#include "base/output.h"
#include "support/env.h"
#include "support/files.h"

// Two tetrahedra on one triangle.
enum { POINTS = 5, ELEMENTS = 2, TETRAHEDRON = 4, FILE_SIZE = 1024 };
static const int points[POINTS][3] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {1, 1, 3}, {1, 1, -3}};
static const int32_t elements[ELEMENTS][4] = {{0, 1, 2, 3}, {0, 2, 1, 4}};

typedef struct variant {
  const char *committed;  // the name in models/assets, or NULL
  bool modern;
  bool binary;
  bool one_run;  // all elements under one heading and without tags, as fTetWild writes them
} variant;

static const variant variants[] = {
    {"spindle_22_text.msh", false, false, false},
    {NULL, false, true, false},
    {NULL, false, true, true},
    {NULL, true, false, false},
    {"spindle_41_binary.msh", true, true, false},
};

typedef struct sample {
  bool binary;
  size_t size;
  char bytes[FILE_SIZE];
} sample;

static void put(sample *out, const void *bytes, size_t size) {
  memcpy(out->bytes + out->size, bytes, size);
  out->size += size;
}

static void put_text(sample *out, const char *text) { put(out, text, strlen(text)); }

// Each letter of `types` takes a value: i, l and d for 32 bits, 64 bits and a real.
static void put_row(sample *out, const char *types, const int *values) {
  for (size_t i = 0; types[i]; i++) {
    char text[16];
    ck_assert_int_gt(snprintf(text, sizeof text, "%d%c", values[i], types[i + 1] ? ' ' : '\n'), 0);
    if (!out->binary) {
      put_text(out, text);
    } else if (types[i] == 'i') {
      put(out, &(int32_t){values[i]}, sizeof(int32_t));
    } else if (types[i] == 'l') {
      put(out, &(int64_t){values[i]}, sizeof(int64_t));
    } else {
      put(out, &(double){values[i]}, sizeof(double));
    }
  }
}

#define ROW(out, types, ...) put_row((out), (types), (const int[]){__VA_ARGS__})

static void put_nodes(sample *out, const variant *form) {
  put_text(out, form->modern ? "$Nodes\n" : "$Nodes\n5\n");
  if (form->modern) {
    ROW(out, "lllliiil", 1, POINTS, 1, POINTS, 3, 1, 0, POINTS);
    ROW(out, "lllll", 1, 2, 3, 4, 5);
  }
  for (int i = 0; i < POINTS; i++) {
    if (form->modern) {
      put_row(out, "ddd", points[i]);
    } else {
      ROW(out, "iddd", i + 1, points[i][0], points[i][1], points[i][2]);
    }
  }
}

static void put_elements(sample *out, const variant *form) {
  put_text(out, form->modern ? "$Elements\n" : "$Elements\n2\n");
  if (form->modern) {
    ROW(out, "lllliiil", 1, ELEMENTS, 1, ELEMENTS, 3, 1, TETRAHEDRON, ELEMENTS);
  } else if (form->one_run) {
    ROW(out, "iii", TETRAHEDRON, ELEMENTS, 0);
  }
  for (int i = 0; i < ELEMENTS; i++) {
    const int32_t *at = elements[i];
    if (form->modern || form->one_run) {
      ROW(out, form->modern ? "lllll" : "iiiii", i + 1, at[0] + 1, at[1] + 1, at[2] + 1, at[3] + 1);
    } else if (form->binary) {
      ROW(out, "iiiiii", TETRAHEDRON, 1, 2, i + 1, 0, 1);
      ROW(out, "iiii", at[0] + 1, at[1] + 1, at[2] + 1, at[3] + 1);
    } else {
      ROW(out, "iiiiiiiii", i + 1, TETRAHEDRON, 2, 0, 1, at[0] + 1, at[1] + 1, at[2] + 1,
          at[3] + 1);
    }
  }
}

static sample make_sample(const variant *form) {
  sample out = {.binary = form->binary};
  const char *gap = form->binary ? "\n" : "";
  put_text(&out, form->modern ? "$MeshFormat\n4.1" : "$MeshFormat\n2.2");
  put_text(&out, form->binary ? " 1 8\n" : " 0 8\n");
  put(&out, &(int32_t){1}, form->binary ? sizeof(int32_t) : 0);
  put_text(&out, gap);
  put_text(&out, "$EndMeshFormat\n");
  put_nodes(&out, form);
  put_text(&out, gap);
  put_text(&out, "$EndNodes\n");
  put_elements(&out, form);
  put_text(&out, gap);
  put_text(&out, "$EndElements\n");
  return out;
}

// From a copy of the exact size, so that sanitizers see a read past its end.
static bool decode(test_env *env, const char *bytes, size_t size, mdl_simplices *mesh) {
  char *copy = mdl_heap_raw(&env->heap, size, 1);
  ck_assert_ptr_nonnull(copy);
  memcpy(copy, bytes, size);
  const bool ok = mdl_gmsh_decode(&env->context, (mdl_loc){0}, "a.msh",
                                  &(mdl_file){.data = copy, .size = size}, &env->arena, mesh);
  mdl_heap_free(&env->heap, copy);
  return ok;
}

LOOP_TEST(every_variant_gives_the_same_mesh, MDL_COUNT_OF(variants)) {
  test_env *env = test_env_new(NULL);
  const sample file = make_sample(&variants[_i]);
  mdl_simplices mesh;
  ASSERT_OK(env->diags, decode(env, file.bytes, file.size, &mesh));
  ck_assert(mesh.corners == 4 && mesh.point_count == POINTS && mesh.element_count == ELEMENTS);
  ck_assert_mem_eq(mesh.elements, elements, sizeof elements);
  for (size_t i = 0; i < 3 * mesh.point_count; i++) {
    const int expected = points[i / 3][i % 3];
    ck_assert_double_eq(mesh.points[i], expected);
  }
  test_env_free(env);
}

LOOP_TEST(every_truncation_is_refused, MDL_COUNT_OF(variants)) {
  test_env *env = test_env_new(NULL);
  const sample file = make_sample(&variants[_i]);
  for (size_t size = 0; size + 1 < file.size; size++) {
    mdl_simplices mesh;
    ck_assert(!decode(env, file.bytes, size, &mesh));
    ck_assert_uint_eq(mdl_diags_errors(env->diags), size + 1);
  }
  test_env_free(env);
}

LOOP_TEST(a_damaged_byte_never_gives_a_bad_index, MDL_COUNT_OF(variants)) {
  test_env *env = test_env_new(NULL);
  const sample file = make_sample(&variants[_i]);
  for (size_t i = 0; i < 2 * file.size; i++) {
    sample damaged = file;
    mdl_simplices mesh;
    damaged.bytes[i / 2] = i % 2 ? '9' : '\xff';
    const bool ok = decode(env, damaged.bytes, damaged.size, &mesh);
    for (size_t k = 0; ok && k < mesh.corners * mesh.element_count; k++) {
      ck_assert_uint_lt((size_t)mesh.elements[k], mesh.point_count);
    }
  }
  test_env_free(env);
}

#define OLD(nodes, elements) \
  "$MeshFormat\n2.2 0 8\n$Nodes\n" nodes "\n$EndNodes\n$Elements\n" elements "\n$EndElements\n"
#define NEW(nodes, elements) \
  "$MeshFormat\n4.1 0 8\n$Nodes\n" nodes "\n$EndNodes\n$Elements\n" elements "\n$EndElements\n"
#define THREE "3\n1 0 0 0\n2 1 0 0\n3 0 1 0"

static const struct {
  const char *text;
  const char *problem;
} mistakes[] = {
    {"$MeshFormat\n3.0 0 8\n", "version must be"},
    {OLD("2000000000", ""), "too short"},
    {OLD("0", ""), "at least one entry"},
    {OLD("1\n1 0 nan 0", ""), "not finite"},
    {OLD(THREE, "1 2 2 0 1 2 3"), "holds only its count"},
    {OLD(THREE, "1\n1 1 0 1 2"), "triangles or tetrahedra"},
    {OLD(THREE, "2\n1 2 0 1 2 3\n2 1 0 1 2"), "not all of one kind"},
    {OLD(THREE, "1\n1 2 0 1 2 4"), "does not exist"},
    {OLD(THREE, "1\n1 2 -1 1 2 3"), "out of range"},
    {NEW("2 2 1 2\n1 1 0 1", ""), "one block each"},
    {NEW("1 2 1 2\n0 1 0 2", ""), "dimension must be"},
    {NEW("1 2 1 2\n1 1 0 2\n2 2\n0 0 0\n1 0 0", ""), "the same number"},
    {OLD(THREE "\n4 0 0 1", "1\n1 2 0 1 2 3"), "more entries than its count"},
    {OLD(THREE, "1\n1 2 0 1 2 3\n2 2 0 3 2 1"), "more entries than its count"},
    {NEW("1 2 1 2\n1 1 0 2\n1 2\n0 0 0\n1 0 0", "1 1 1 1\n1 1 2 1\n1 1 2"), "nodes' dimension"},
};

LOOP_TEST(mistakes_are_named, MDL_COUNT_OF(mistakes)) {
  test_env *env = test_env_new(NULL);
  mdl_simplices mesh;
  ck_assert(!decode(env, mistakes[_i].text, strlen(mistakes[_i].text), &mesh));
  ASSERT_DIAG(env->diags, "bad-asset", mistakes[_i].problem, 0);
  ASSERT_DIAG_COUNT(env->diags, 1);
  test_env_free(env);
}

static const char *const shuffled[] = {
    OLD("3\n70 0 1 0\n2 0 0 0\n5 1 0 0", "1\n1 2 0 2 5 70"),
    "\xef\xbb\xbf\n" NEW("1 3 2 70\n2 1 0 3\n70 2 5\n0 1 0\n0 0 0\n1 0 0",
                         "1 1 1 1\n2 1 2 1\n1 2 5 70"),
};

LOOP_TEST(nodes_are_found_by_their_numbers, MDL_COUNT_OF(shuffled)) {
  static const int32_t triangle[] = {1, 2, 0};
  test_env *env = test_env_new(NULL);
  mdl_simplices mesh;
  ASSERT_OK(env->diags, decode(env, shuffled[_i], strlen(shuffled[_i]), &mesh));
  ck_assert_mem_eq(mesh.elements, triangle, sizeof triangle);
  test_env_free(env);
}

LOOP_TEST(committed_files_match_their_generator, MDL_COUNT_OF(variants)) {
  const char *name = variants[_i].committed;
  if (!name) {
    return;
  }
  test_env *env = test_env_new(NULL);
  const sample made = make_sample(&variants[_i]);
  size_t size = 0;
  const char *path = test_source_path(mdl_arena_join(&env->arena, "models/assets/", name, ""));
  const char *found = test_read_file(path, &size);
  if (size != made.size || memcmp(found, made.bytes, size) != 0) {
    const char *fresh = mdl_arena_join(&env->arena, BUILD_ROOT, "/", name);
    ck_assert(mdl_output_write(&env->context, fresh, &(mdl_piece){made.bytes, made.size}, 1));
    ck_abort_msg("%s differs from its generator, whose output is in %s", path, fresh);
  }
  test_env_free(env);
}
