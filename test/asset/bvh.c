// Bounding-volume trees: their layout, their boxes and their depth.
#include "asset/bvh.h"

#include "base/hash.h"
#include "base/linalg.h"
#include "support/env.h"

enum { RAY_STACK_SIZE = 50 };

static mdl_bvh new_tree(test_env *env, size_t leaves) {
  const size_t nodes = mdl_bvh_node_count(leaves);
  return (mdl_bvh){MDL_NEW(&env->arena, int32_t, nodes), MDL_NEW(&env->arena, int32_t, 2 * nodes),
                   MDL_NEW(&env->arena, int32_t, nodes), MDL_NEW(&env->arena, double, 6 * nodes)};
}

typedef struct audit {
  const mdl_bvh *tree;
  const mdl_bounds *items;
  bool *seen;
  int32_t visited;
  bool sound;
} audit;

// Nodes come in order of visit, each with the tightest box around its items, which it returns.
static mdl_bounds visit(audit *a, int32_t node, int32_t depth) {
  const mdl_bvh *tree = a->tree;
  const int32_t item = tree->nodeid[node];
  const int32_t *children = tree->child + 2 * node;
  a->sound &= node == a->visited++ && tree->depth[node] == depth && depth < RAY_STACK_SIZE - 1;
  mdl_bounds box;
  if (item >= 0) {
    a->sound &= !a->seen[item] && children[0] == -1 && children[1] == -1;
    a->seen[item] = true;
    box = a->items[item];
  } else {
    box = visit(a, children[0], depth + 1);
    const mdl_bounds other = visit(a, children[1], depth + 1);
    for (size_t axis = 0; axis < 3; axis++) {
      box.min[axis] = fmin(box.min[axis], other.min[axis]);
      box.max[axis] = fmax(box.max[axis], other.max[axis]);
    }
  }
  for (size_t axis = 0; axis < 3; axis++) {
    const double centre = tree->aabb[6 * node + axis];
    const double half = tree->aabb[6 * node + 3 + axis];
    const double slack = box.min[axis] < box.max[axis] ? 1e-12 : 1e-6;  // a flat box is padded
    a->sound &= half > 0 && fabs(centre - half - box.min[axis]) < slack &&
                fabs(centre + half - box.max[axis]) < slack;
  }
  return box;
}

static void assert_sound(test_env *env, const mdl_bvh *tree, const mdl_bounds *items,
                         size_t count) {
  audit a = {tree, items, MDL_NEW(&env->arena, bool, count), 0, true};
  visit(&a, 0, 0);
  ck_assert(a.sound);
  ck_assert_int_eq(a.visited, mdl_bvh_node_count(count));
}

static double scatter(size_t index) { return (double)(mdl_hash_word(1, index) % 4096) / 4096; }

TEST(leaves_are_halved_along_the_longest_side_with_ties_by_id) {
  const double boxes[][6] = {{0, 9, 0, 1, 1, 1},
                             {3, 0, 0, 1, 1, 1},
                             {0, 5, 0, 1, 1, 1},
                             {0, 0, 0, 1, 1, 1},
                             {0, 5, 0, 1, 1, 1}};
  mdl_bvh_leaf leaves[MDL_COUNT_OF(boxes)];
  for (size_t i = 0; i < MDL_COUNT_OF(boxes); i++) {
    leaves[i] = mdl_bvh_aligned_leaf((int32_t)i, boxes[i]);
  }
  test_env *env = test_env_new(NULL);
  mdl_bvh tree = new_tree(env, MDL_COUNT_OF(boxes));
  tree.aabb = NULL;
  mdl_bvh_build(leaves, MDL_COUNT_OF(boxes), &tree);
  const int32_t want[] = {-1, -1, 3, 1, -1, 2, -1, 4, 0};
  ck_assert_mem_eq(tree.nodeid, want, sizeof want);
  test_env_free(env);
}

TEST(a_geom_is_boxed_in_the_inertial_frame) {
  const double about_z[4] = {sqrt(0.5), 0, 0, sqrt(0.5)};
  const double about_x[4] = {sqrt(0.5), sqrt(0.5), 0, 0};
  const mdl_bvh_leaf leaf =
      mdl_bvh_oriented_leaf(7, (const double[]){1, 0, 0, 1, 2, 3}, (const double[]){5, 1, 0},
                            about_z, (const double[]){1, 0, 0}, about_x);
  ck_assert_int_eq(leaf.id, 7);
  ck_assert_double_lt(mdl_distance3(leaf.position, (const double[]){4, 0, -1}), 1e-12);
  ck_assert_double_lt(mdl_distance3(leaf.bounds.min, (const double[]){2, -3, -3}), 1e-12);
  ck_assert_double_lt(mdl_distance3(leaf.bounds.max, (const double[]){6, 3, -1}), 1e-12);
}

static const size_t counts[] = {1, 2, 3, 63, 64, 1000, 70000};

LOOP_TEST(flat_boxes_make_a_sound_tree, MDL_COUNT_OF(counts) - 1) {
  const size_t count = counts[_i];
  test_env *env = test_env_new(NULL);
  mdl_bvh_leaf *leaves = MDL_NEW(&env->arena, mdl_bvh_leaf, count);
  mdl_bounds *items = MDL_NEW(&env->arena, mdl_bounds, count);
  for (size_t i = 0; i < count; i++) {
    const double box[6] = {scatter(2 * i), scatter(2 * i + 1), 0, 0.125, 0.25, 0};
    leaves[i] = mdl_bvh_aligned_leaf((int32_t)i, box);
    items[i] = leaves[i].bounds;
  }
  const mdl_bvh tree = new_tree(env, count);
  mdl_bvh_build(leaves, count, &tree);
  assert_sound(env, &tree, items, count);
  test_env_free(env);
}

// Each face has three vertices of its own.
static mdl_bvh assert_sound_mesh(test_env *env, const float *vertices, size_t count) {
  int32_t *faces = MDL_NEW(&env->arena, int32_t, 3 * count);
  mdl_bounds *items = MDL_NEW(&env->arena, mdl_bounds, count);
  for (size_t i = 0; i < 3 * count; i++) {
    const float *v = vertices + 9 * (i / 3) + i % 3;
    faces[i] = (int32_t)i;
    items[i / 3].min[i % 3] = fminf(v[0], fminf(v[3], v[6]));
    items[i / 3].max[i % 3] = fmaxf(v[0], fmaxf(v[3], v[6]));
  }
  const mdl_bvh tree = new_tree(env, count);
  ck_assert(mdl_bvh_build_mesh(&env->context, vertices, 3 * count, faces, count, &tree));
  assert_sound(env, &tree, items, count);
  return tree;
}

LOOP_TEST(scattered_faces_make_a_sound_tree, MDL_COUNT_OF(counts)) {
  test_env *env = test_env_new(NULL);
  float *vertices = MDL_NEW(&env->arena, float, 9 * counts[_i]);
  for (size_t i = 0; i < 9 * counts[_i]; i++) {
    vertices[i] = (float)(scatter(i) - 0.5);
  }
  assert_sound_mesh(env, vertices, counts[_i]);
  test_env_free(env);
}

TEST(neighbouring_faces_share_a_subtree) {
  enum { FACES = 128 };
  test_env *env = test_env_new(NULL);
  float *vertices = MDL_NEW(&env->arena, float, 9 * FACES);
  for (size_t i = 0; i < (size_t)9 * FACES; i++) {
    vertices[i] = (float)(scatter(i) + (i / 9 % 2 ? 100 : 0));
  }
  const mdl_bvh tree = assert_sound_mesh(env, vertices, FACES);
  ck_assert_double_le(tree.aabb[6 * tree.child[0] + 3], 0.5 + 1e-12);
  ck_assert_double_le(tree.aabb[6 * tree.child[1] + 3], 0.5 + 1e-12);
  test_env_free(env);
}

// Thirty faces peel off one at a time, each at another bit of the code, above a heap of equal ones.
TEST(a_lopsided_mesh_stays_shallow) {
  enum { PEELED = 30, FACES = 300000 };
  test_env *env = test_env_new(NULL);
  float *vertices = MDL_NEW(&env->arena, float, 9 * (size_t)FACES);
  for (size_t i = 0; i < (size_t)3 * PEELED; i++) {
    vertices[3 * i + i / 3 % 3] = ldexpf(1, -(int)(i / 9));
  }
  assert_sound_mesh(env, vertices, FACES);
  test_env_free(env);
}

// The engine hits a box only if a ray enters it strictly before it leaves.
LOOP_TEST(a_flat_face_has_two_sides_from_afar_at_any_size, 8) {
  const float size = powf(10, (float)_i - 3);
  const float vertices[] = {size, 0, 0, 0, size, 0, -size, 0, 0};
  test_env *env = test_env_new(NULL);
  const mdl_bvh tree = new_tree(env, 1);
  ck_assert(mdl_bvh_build_mesh(&env->context, vertices, 3, (const int32_t[]){0, 1, 2}, 1, &tree));
  const double eye = 1e5 * size;
  ck_assert_double_lt(-tree.aabb[5] - eye, tree.aabb[5] - eye);
  ck_assert_double_lt(tree.aabb[5], 1e-8 * size);
  test_env_free(env);
}
