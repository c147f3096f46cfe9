// How much of each cell a mesh fills, against closed forms.
#include "asset/cells/boundary.h"
#include "asset/cells/contents.h"
#include "asset/cells/winding.h"
#include "asset/simplex_shapes.h"
#include "support/env.h"
#include "support/values.h"

static const mdl_bounds unit = {{0, 0, 0}, {1, 1, 1}};
static double corner_points[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1};
static int32_t outward[] = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
static int32_t inward[] = {0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2};

// The tetrahedron at the origin: as a solid of either handedness, and as a surface either way out.
static const mdl_simplices corners[] = {{4, 4, 1, corner_points, (int32_t[]){0, 1, 2, 3}},
                                        {4, 4, 1, corner_points, (int32_t[]){0, 2, 1, 3}},
                                        {3, 4, 4, corner_points, outward},
                                        {3, 4, 4, corner_points, inward}};

static mdl_cell_contents measure(test_env *env, mdl_lattice lattice, const mdl_bounds *box,
                                 const mdl_simplices *mesh) {
  mdl_cell_contents contents;
  ck_assert(mdl_measure_cell_contents(&env->arena, &lattice, box, mesh, &contents));
  return contents;
}

// The integral of x^a y^b z^c, without the token density of the void.
static double moment(int32_t order, const double *weights, int a, int b, int c) {
  const size_t side = mdl_sample_count(order);
  double sum = 0;
  for (size_t i = 0; i < side * side * side; i++) {
    sum += weights[i] * pow(mdl_sample_place(order, i / (side * side)), a) *
           pow(mdl_sample_place(order, i / side % side), b) *
           pow(mdl_sample_place(order, i % side), c);
  }
  return (sum - 1e-6 / ((a + 1) * (b + 1) * (c + 1))) / (1 - 1e-6);
}

static mdl_simplices hollow_cube(test_env *env, size_t count) {
  const double spacing = 1 / (double)(count - 1);
  const mdl_simplex_shape shape = {
      MDL_FLEXCOMP_BOX, 2, {count, count, count}, {spacing, spacing, spacing}};
  const mdl_simplex_counts counts = mdl_count_simplices(&shape);
  mdl_simplices mesh = {3, (size_t)counts.points, (size_t)counts.elements, NULL, NULL};
  mesh.points = MDL_NEW(&env->arena, double, 3 * mesh.point_count);
  mesh.elements = MDL_NEW(&env->arena, int32_t, 3 * mesh.element_count);
  mdl_make_simplices(&shape, &mesh, NULL);
  return mesh;
}

LOOP_TEST(gauss_rules_are_exact_to_their_degree, MDL_MOST_GAUSS_POINTS) {
  const mdl_gauss_rule rule = mdl_gauss((size_t)_i + 1);
  double sum = 0;
  for (size_t i = 0; i < rule.count; i++) {
    sum += rule.weights[i] * pow(rule.places[i], 2 * _i + 1);
  }
  ASSERT_VALUES(&sum, 1.0 / (2 * _i + 2));
}

// Over this tetrahedron the integral is a! b! c! / (a + b + c + 3)!.
LOOP_TEST(the_weights_of_a_cut_cell_give_its_exact_moments, MDL_COUNT_OF(corners)) {
  test_env *env = test_env_new(NULL);
  const double *linear = measure(env, (mdl_lattice){1, {1, 1, 1}}, &unit, &corners[_i]).weights[0];
  const double *quadratic =
      measure(env, (mdl_lattice){2, {1, 1, 1}}, &unit, &corners[_i]).weights[0];
  const double moments[] = {moment(1, linear, 0, 0, 0), moment(1, linear, 2, 1, 0),
                            moment(1, linear, 2, 2, 2), moment(2, quadratic, 4, 0, 3),
                            moment(2, quadratic, 4, 4, 4)};
  ASSERT_WITHIN(0, 1e-6, moments, 1.0 / 6, 2.0 / 720, 8.0 / 362880, 144.0 / 3628800,
                13824 / 1307674368000.0);
  test_env_free(env);
}

LOOP_TEST(cells_that_a_solid_only_touches_are_empty, MDL_COUNT_OF(corners)) {
  test_env *env = test_env_new(NULL);
  const mdl_lattice lattice = {1, {2, 2, 2}};
  const mdl_cell_contents cells = measure(env, lattice, &unit, &corners[_i]);
  ASSERT_BITS(cells.empty, false, false, false, true, false, true, true, true);
  const double shares[] = {moment(1, cells.weights[0], 0, 0, 0),
                           moment(1, cells.weights[4], 0, 0, 0)};
  ASSERT_VALUES(shares, 5.0 / 6, 1.0 / 6);
  ck_assert_uint_eq(mdl_cell_of_point(&lattice, cells.empty, (double[]){0.9, 0.6, 0.1}), 4);
  ck_assert_uint_eq(mdl_cell_of_point(&lattice, cells.empty, (double[]){0.5, 0.5, 0}), 0);
  ck_assert_uint_eq(mdl_cell_of_point(&lattice, NULL, (double[]){1, 1, 1}), 7);
  test_env_free(env);
}

TEST(a_solid_may_reach_out_of_the_lattice) {
  test_env *env = test_env_new(NULL);
  const mdl_bounds inner = {{0.1, 0.1, 0.1}, {0.3, 0.3, 0.3}};
  const mdl_cell_contents cells = measure(env, (mdl_lattice){1, {2, 1, 1}}, &inner, &corners[0]);
  ASSERT_BITS(cells.empty, false, false);
  ck_assert(!cells.weights[0] && !cells.weights[1]);
  test_env_free(env);
}

TEST(a_box_without_a_lid_still_encloses_its_cells) {
  test_env *env = test_env_new(NULL);
  const mdl_simplices mesh = hollow_cube(env, 7);
  mdl_simplices rim;
  ck_assert(mdl_find_boundary(&env->arena, &mesh, &rim));
  ck_assert_uint_eq(rim.element_count, 24);
  const mdl_winding *winding = mdl_winding_new(&env->arena, &mesh);
  const double numbers[] = {mdl_winding_number(winding, (double[]){0, 0, 0}),
                            mdl_winding_number(winding, (double[]){0, 0, -0.5}),
                            mdl_winding_number(winding, (double[]){30, 0, 0})};
  ASSERT_WITHIN(0.02, 0, numbers, 5.0 / 6, 1, 0);
  const mdl_bounds box = {{-0.5, -0.5, -0.5}, {1.5, 0.5, 0.5}};
  const mdl_cell_contents cells = measure(env, (mdl_lattice){1, {3, 1, 1}}, &box, &mesh);
  ASSERT_BITS(cells.empty, false, false, true);
  ck_assert_ptr_null(cells.weights[0]);
  ASSERT_VALUES((double[]){moment(1, cells.weights[1], 0, 0, 0)}, 0.5);
  test_env_free(env);
}

TEST(what_encloses_nothing_fills_the_cells_that_it_crosses) {
  test_env *env = test_env_new(NULL);
  const mdl_simplices line = {2, 2, 1, (double[]){0, 0, 0, 1, 1, 1}, (int32_t[]){0, 1}};
  const mdl_cell_contents cells = measure(env, (mdl_lattice){1, {2, 2, 1}}, &unit, &line);
  ASSERT_BITS(cells.empty, false, true, true, false);
  ck_assert(!cells.weights[0] && !cells.weights[3]);
  test_env_free(env);
}
