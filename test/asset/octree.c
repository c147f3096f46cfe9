// Octrees against closed forms, and against node counts measured on MuJoCo 3.12.
#include "asset/octree.h"

#include <stdlib.h>

#include "base/linalg.h"
#include "support/allocator.h"
#include "support/env.h"

enum { CORNERS = 8 };

// A tetrahedron in its principal frame, so sharp that a face's normal often gives the wrong side.
static const double points[] = {-0.5094181F, -0.6724724F,  -0.5996359F,    0.49116412F,
                                -0.6983874F, -0.71706134F, -0.0016364446F, 1.2455931F,
                                -0.9541538F, 0.019890357F, 0.12526675F,    2.270851F};
static const int32_t faces[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
static const double lower[3] = {-0.5094181F, -0.6983874F, -0.9541538F};
static const double upper[3] = {0.49116412F, 1.2455931F, 2.270851F};

enum { VERTICES = 4, FACES = 4, TREE_NODES = 2 * FACES - 1 };

typedef struct field {
  size_t count;
  mdl_octree_arrays arrays;
} field;

static bool build(test_env *env, field *f) {
  float vertices[3 * VERTICES];
  for (size_t i = 0; i < MDL_COUNT_OF(vertices); i++) {
    vertices[i] = (float)points[i];
  }
  const mdl_solid solid = {vertices,
                           faces,
                           {(int32_t[TREE_NODES]){0}, (int32_t[2 * TREE_NODES]){0},
                            (int32_t[TREE_NODES]){0}, (double[6 * TREE_NODES]){0}}};
  mdl_octree octree;
  if (!mdl_bvh_build_mesh(&env->context, vertices, VERTICES, faces, FACES, &solid.tree) ||
      !mdl_octree_divide(&env->heap, points, faces, FACES, lower, upper, &octree)) {
    return false;
  }
  const size_t n = octree.node_count;
  *f = (field){n,
               {MDL_NEW(&env->arena, int32_t, n), MDL_NEW(&env->arena, int32_t, CORNERS * n),
                MDL_NEW(&env->arena, double, 6 * n), MDL_NEW(&env->arena, double, CORNERS *n)}};
  const bool ok = f->arrays.depth && f->arrays.child && f->arrays.aabb && f->arrays.coeff &&
                  mdl_octree_write(&env->context, &octree, &solid, &f->arrays);
  mdl_octree_free(&env->heap, &octree);
  return ok;
}

// The signed distance inside the tetrahedron, and a positive lower bound on it outside.
static double highest_plane(const double point[3]) {
  double highest = -HUGE_VAL;
  for (const int32_t *face = faces; face < faces + 3 * FACES; face += 3) {
    double u[3];
    double v[3];
    mdl_sub3(u, points + 3 * face[1], points + 3 * face[0]);
    mdl_sub3(v, points + 3 * face[2], points + 3 * face[0]);
    mdl_cross3(u, u, v);
    mdl_sub3(v, point, points + 3 * face[0]);
    highest = fmax(highest, mdl_dot3(u, v) / mdl_norm3(u));
  }
  return highest;
}

// Descend and interpolate, as the engine does.
static double evaluate(const field *f, const double point[3], int32_t *depth) {
  const mdl_octree_arrays *a = &f->arrays;
  int32_t node = 0;
  while (a->child[CORNERS * node] >= 0) {
    const double *centre = a->aabb + 6 * node;
    node = a->child[CORNERS * node + (point[0] >= centre[0]) + 2 * (point[1] >= centre[1]) +
                    4 * (point[2] >= centre[2])];
  }
  double sum = 0;
  for (int corner = 0; corner < CORNERS; corner++) {
    double term = a->coeff[CORNERS * node + corner];
    for (int axis = 0; axis < 3; axis++) {
      const double offset = (point[axis] - a->aabb[6 * node + axis]) / a->aabb[6 * node + 3 + axis];
      term *= (1 + (corner >> axis & 1 ? offset : -offset)) / 2;
    }
    sum += term;
  }
  *depth = a->depth[node];
  return sum;
}

static void corner_point(const field *f, size_t node, int corner, double point[3]) {
  const double *box = f->arrays.aabb + 6 * node;
  for (int axis = 0; axis < 3; axis++) {
    point[axis] = box[axis] + (corner >> axis & 1 ? box[3 + axis] : -box[3 + axis]);
  }
}

TEST(the_root_is_a_tenth_larger_and_holds_exact_distances) {
  test_env *env = test_env_new(NULL);
  field f;
  ck_assert(build(env, &f));
  ck_assert_uint_eq(f.count, 30081);
  ck_assert_double_eq_tol(f.arrays.aabb[5], 1.1 * (upper[2] - lower[2]) / 2, 1e-12);
  ck_assert_double_eq_tol(f.arrays.coeff[0], 0.5324397, 1e-6);
  int32_t depth = 0;
  ck_assert_double_eq_tol(evaluate(&f, f.arrays.aabb, &depth), highest_plane(f.arrays.aabb), 1e-12);
  test_env_free(env);
}

TEST(every_corner_is_on_the_right_side) {
  test_env *env = test_env_new(NULL);
  field f;
  ck_assert(build(env, &f));
  size_t wrong = 0;
  for (size_t i = 0; i < CORNERS * f.count; i++) {
    double point[3];
    corner_point(&f, i / CORNERS, (int)(i % CORNERS), point);
    const double plane = highest_plane(point);
    // Interpolated corners can only overestimate a convex function.
    wrong += f.arrays.coeff[i] < plane - 1e-12 || (plane < 0 && f.arrays.coeff[i] > 1e-12);
  }
  ck_assert_uint_eq(wrong, 0);
  test_env_free(env);
}

TEST(the_field_has_no_steps_and_neighbours_differ_by_one_level) {
  test_env *env = test_env_new(NULL);
  field f;
  ck_assert(build(env, &f));
  double step = 0;
  int32_t jump = 0;
  for (size_t i = 0; i < 3 * f.count; i++) {
    const double *box = f.arrays.aabb + 6 * (i / 3);
    double point[3];
    mdl_add_scaled3(point, box, box + 3, 0.3);
    int32_t depths[2];
    point[i % 3] = box[i % 3] + box[3 + i % 3] - 1e-9;
    const double before = evaluate(&f, point, &depths[0]);
    point[i % 3] += 2e-9;
    step = fmax(step, fabs(evaluate(&f, point, &depths[1]) - before));
    jump = jump > abs(depths[0] - depths[1]) ? jump : abs(depths[0] - depths[1]);
  }
  ck_assert_double_lt(step, 1e-7);
  ck_assert_int_eq(jump, 1);
  test_env_free(env);
}

static bool attempt(const mdl_options *options, void *user) {
  (void)user;
  test_env *env = test_env_new(options);
  env->options.threads = 1;
  field f;
  const bool ok = build(env, &f);
  test_env_free(env);
  return ok;
}

TEST(each_allocation_may_fail) { test_each_allocation(attempt, NULL); }
