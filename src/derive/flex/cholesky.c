// Rows are eliminated from the last to the first. Each gathers the updates of the finished rows
// that have an entry in its column.
#include "derive/flex/cholesky.h"

#include "base/linalg.h"

int64_t mdl_sparse_open_rows(const mdl_sparse *matrix) {
  int64_t total = 0;
  for (int row = 0; row < matrix->size; row++) {
    const int64_t count = matrix->starts[row + 1];
    matrix->starts[row + 1] = total;
    total += count;
  }
  return total;
}

// They lie on the paths up the elimination tree from the column's entries in the matrix. The first
// time round, this also grows the tree.
int mdl_cholesky_find_column(mdl_cholesky *cholesky, int column) {
  const mdl_sparse *matrix = cholesky->matrix;
  int count = 0;
  cholesky->marks[column] = column;
  for (int64_t entry = matrix->starts[column]; entry < matrix->starts[column + 1]; entry++) {
    for (int row = matrix->columns[entry]; row > column && cholesky->marks[row] != column;
         row = cholesky->parents[row]) {
      cholesky->marks[row] = column;
      cholesky->found[count++] = row;
      if (cholesky->parents[row] < 0) {
        cholesky->parents[row] = column;
      }
    }
  }
  return count;
}

bool mdl_cholesky_init(mdl_cholesky *cholesky, mdl_arena *arena, const mdl_sparse *matrix) {
  const size_t size = (size_t)matrix->size;
  *cholesky = (mdl_cholesky){
      .matrix = matrix,
      .factor = {.size = matrix->size, .starts = MDL_NEW(arena, int64_t, size + 1)},
      .parents = MDL_NEW(arena, int, size),
      .marks = MDL_NEW(arena, int, size),
      .found = MDL_NEW(arena, int, size),
      .cursors = MDL_NEW(arena, int64_t, size),
      .dense = MDL_NEW(arena, double, size),
  };
  if (cholesky->parents) {
    memset(cholesky->parents, -1, size * sizeof *cholesky->parents);
  }
  return cholesky->factor.starts && cholesky->parents && cholesky->marks && cholesky->found &&
         cholesky->cursors && cholesky->dense;
}

int64_t mdl_cholesky_measure(mdl_cholesky *cholesky, mdl_arena *arena, const mdl_sparse *matrix,
                             int64_t limit) {
  if (!mdl_cholesky_init(cholesky, arena, matrix)) {
    return -1;
  }
  int64_t *starts = cholesky->factor.starts;
  int64_t total = 0;
  for (int column = matrix->size - 1; column >= 0 && total <= limit; column--) {
    const int count = mdl_cholesky_find_column(cholesky, column);
    for (int i = 0; i < count; i++) {
      starts[cholesky->found[i] + 1]++;
    }
    total += count + 1;
  }
  for (int row = 0; row < matrix->size; row++) {
    starts[row + 1] += starts[row] + 1;
  }
  return total;
}

bool mdl_cholesky_lay_out(mdl_cholesky *cholesky, mdl_arena *arena) {
  mdl_sparse *factor = &cholesky->factor;
  const size_t total = (size_t)factor->starts[factor->size];
  factor->columns = mdl_arena_raw(arena, total, sizeof *factor->columns);
  factor->values = mdl_arena_raw(arena, total, sizeof *factor->values);
  if (!factor->columns || !factor->values) {
    return false;
  }
  for (int column = factor->size - 1; column >= 0; column--) {
    cholesky->cursors[column] = factor->starts[column + 1] - 1;
    factor->columns[cholesky->cursors[column]] = column;
    const int count = mdl_cholesky_find_column(cholesky, column);
    for (int i = 0; i < count; i++) {
      factor->columns[--cholesky->cursors[cholesky->found[i]]] = column;
    }
  }
  return true;
}

// In blocks of a fixed length, which compilers turn into vector code.
static void subtract_run(double *restrict sums, const double *restrict values, double scale,
                         int64_t count) {
  enum { BLOCK = 4 };
  int64_t i = 0;
  for (; i + BLOCK <= count; i += BLOCK) {
    for (int k = 0; k < BLOCK; k++) {
      sums[i + k] -= scale * values[i + k];
    }
  }
  for (; i < count; i++) {
    sums[i] -= scale * values[i];
  }
}

// Subtract a finished row, up to and scaled by its entry in the present column.
static void subtract_row(mdl_cholesky *cholesky, int row) {
  const mdl_sparse *factor = &cholesky->factor;
  const int64_t first = factor->starts[row];
  const int64_t last = --cholesky->cursors[row];
  const double scale = factor->values[last];
  if (factor->columns[last] - factor->columns[first] == last - first) {
    subtract_run(cholesky->dense + factor->columns[first], factor->values + first, scale,
                 last - first + 1);
    return;
  }
  for (int64_t entry = first; entry <= last; entry++) {
    cholesky->dense[factor->columns[entry]] -= scale * factor->values[entry];
  }
}

int mdl_cholesky_factor(mdl_cholesky *cholesky, const double *diagonal) {
  const mdl_sparse *matrix = cholesky->matrix;
  const mdl_sparse *factor = &cholesky->factor;
  double *dense = cholesky->dense;
  int failed = -1;
  for (int row = matrix->size - 1; row >= 0; row--) {
    dense[row] = diagonal[row];
    for (int64_t entry = matrix->starts[row]; entry < matrix->starts[row + 1]; entry++) {
      if (matrix->columns[entry] <= row) {
        dense[matrix->columns[entry]] += matrix->values[entry];
      }
    }
    const int count = mdl_cholesky_find_column(cholesky, row);
    for (int i = 0; i < count; i++) {
      subtract_row(cholesky, cholesky->found[i]);
    }
    const bool lost = isnan(dense[row]) || dense[row] < MDL_MINVAL;
    const double scale = lost ? 0 : 1 / sqrt(dense[row]);
    for (int64_t entry = factor->starts[row]; entry < factor->starts[row + 1]; entry++) {
      factor->values[entry] = dense[factor->columns[entry]] * scale;
      dense[factor->columns[entry]] = 0;
    }
    cholesky->cursors[row] = factor->starts[row + 1] - 1;
    if (lost) {
      factor->values[cholesky->cursors[row]] = sqrt(MDL_MINVAL);
      failed = failed < 0 ? row : failed;
    }
  }
  return failed;
}
