// The factor L of a sparse positive definite matrix H = L'L, with L lower triangular.
#ifndef MDL_DERIVE_FLEX_CHOLESKY_H
#define MDL_DERIVE_FLEX_CHOLESKY_H

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

// Row r has entries starts[r] up to starts[r + 1].
typedef struct mdl_sparse {
  int size;
  int64_t *starts;
  int *columns;
  double *values;
} mdl_sparse;

// Building a matrix takes two rounds over its entries, each of which adds to starts[row + 1]. Call
// this between them; it returns the number of entries.
int64_t mdl_sparse_open_rows(const mdl_sparse *matrix);

typedef struct mdl_cholesky {
  const mdl_sparse *matrix;
  mdl_sparse factor;  // columns ascend, so a row ends at its diagonal
  int *parents;       // the elimination tree
  int *marks;
  int *found;
  int64_t *cursors;
  double *dense;
} mdl_cholesky;

// False when memory is refused.
bool mdl_cholesky_init(mdl_cholesky *cholesky, mdl_arena *arena, const mdl_sparse *matrix);

// List in `found` the later rows of the factor that have an entry in `column`, and return their
// number. Columns must come in descending order. Only the matrix's upper triangle counts.
int mdl_cholesky_find_column(mdl_cholesky *cholesky, int column);

// Initialize, count the entries of each row of the factor, and return their total. Counting stops
// once that is above `limit`. The matrix has both triangles; entries of a row may be in any order,
// and repeats add up. Returns -1 when memory is refused.
int64_t mdl_cholesky_measure(mdl_cholesky *cholesky, mdl_arena *arena, const mdl_sparse *matrix,
                             int64_t limit);

// Then allocate the factor and find its columns.
bool mdl_cholesky_lay_out(mdl_cholesky *cholesky, mdl_arena *arena);

// Then factor the matrix plus `diagonal`, any number of times. Returns -1, or the first row at
// which the sum proves not to be positive definite. Such a row gets a tiny diagonal, and nothing
// else.
int mdl_cholesky_factor(mdl_cholesky *cholesky, const double *diagonal);

#endif
