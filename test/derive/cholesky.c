// The sparse factor, multiplied back together.
#include "derive/flex/cholesky.h"

#include "derive/expect.h"

enum { SIZE = 12, PER_ROW = 4 };

// A ring, whose closing entry fills a column in. Each diagonal entry comes in two parts.
static mdl_sparse ring(mdl_arena *arena) {
  const mdl_sparse matrix = {SIZE, MDL_NEW(arena, int64_t, SIZE + 1),
                             MDL_NEW(arena, int, (size_t)SIZE *PER_ROW),
                             MDL_NEW(arena, double, (size_t)SIZE *PER_ROW)};
  for (int row = 0; row < SIZE; row++) {
    const int columns[PER_ROW] = {(row + 1) % SIZE, row, (row + SIZE - 1) % SIZE, row};
    for (int i = 0; i < PER_ROW; i++) {
      matrix.columns[PER_ROW * row + i] = columns[i];
      matrix.values[PER_ROW * row + i] = columns[i] == row ? 1 : -1;
    }
    matrix.starts[row + 1] = PER_ROW * (row + 1);
  }
  return matrix;
}

static void expect_product(const mdl_sparse *factor, const double *diagonal) {
  double product[SIZE][SIZE] = {{0}};
  for (int row = 0; row < SIZE; row++) {
    for (int64_t a = factor->starts[row]; a < factor->starts[row + 1]; a++) {
      for (int64_t b = factor->starts[row]; b < factor->starts[row + 1]; b++) {
        product[factor->columns[a]][factor->columns[b]] += factor->values[a] * factor->values[b];
      }
    }
  }
  for (int i = 0; i < SIZE; i++) {
    for (int k = 0; k < SIZE; k++) {
      const bool beside = (i + 1) % SIZE == k || (k + 1) % SIZE == i;
      EXPECT_REALS(&product[i][k], i == k ? 2 + diagonal[i] : -beside);
    }
  }
}

TEST(factors_with_one_diagonal_after_another) {
  test_env *env = test_env_new(NULL);
  const mdl_sparse matrix = ring(&env->arena);
  mdl_cholesky cholesky;
  ck_assert_int_eq(mdl_cholesky_measure(&cholesky, &env->arena, &matrix, 1000), 3 * SIZE - 3);
  ck_assert(mdl_cholesky_lay_out(&cholesky, &env->arena));
  double diagonal[SIZE] = {1};
  for (int round = 0; round < 2; round++) {
    diagonal[5] = 3 * round;
    ck_assert_int_eq(mdl_cholesky_factor(&cholesky, diagonal), -1);
    expect_product(&cholesky.factor, diagonal);
  }
  diagonal[7] = -2;
  ck_assert_int_eq(mdl_cholesky_factor(&cholesky, diagonal), 7);
  test_env_free(env);
}

TEST(counting_stops_above_the_limit) {
  test_env *env = test_env_new(NULL);
  const mdl_sparse matrix = ring(&env->arena);
  mdl_cholesky cholesky;
  ck_assert_int_eq(mdl_cholesky_measure(&cholesky, &env->arena, &matrix, 4), 5);
  test_env_free(env);
}
