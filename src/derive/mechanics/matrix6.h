// Symmetric 6 x 6 matrices that are carried from body to body along a tree.
#ifndef MDL_DERIVE_MECHANICS_MATRIX6_H
#define MDL_DERIVE_MECHANICS_MATRIX6_H

#include "derive/mechanics/spatial.h"

typedef struct mdl_matrix6 {
  double rows[MDL_SPATIAL][MDL_SPATIAL];
} mdl_matrix6;

static inline void mdl_matrix6_apply(double out[6], const mdl_matrix6 *matrix, const double v[6]) {
  for (int i = 0; i < MDL_SPATIAL; i++) {
    out[i] = mdl_dot6(matrix->rows[i], v);
  }
}

static inline void mdl_matrix6_add(mdl_matrix6 *sum, const mdl_matrix6 *term) {
  for (int i = 0; i < MDL_SPATIAL; i++) {
    mdl_add_scaled6(sum->rows[i], sum->rows[i], term->rows[i], 1);
  }
}

// Refer a matrix to another point. `shift` does that to what the matrix yields: motions or loads.
static inline mdl_matrix6 mdl_matrix6_shifted(const mdl_matrix6 *matrix, const double offset[3],
                                              void (*shift)(double *, const double *)) {
  mdl_matrix6 out;
  for (int i = 0; i < MDL_SPATIAL; i++) {
    double row[MDL_SPATIAL];
    memcpy(row, matrix->rows[i], sizeof row);
    shift(row, offset);
    for (int k = 0; k < MDL_SPATIAL; k++) {
      out.rows[k][i] = row[k];
    }
  }
  for (int i = 0; i < MDL_SPATIAL; i++) {
    shift(out.rows[i], offset);
  }
  return out;
}

// Make X into (1 - a b') X (1 - b a') + own a a', and return own + b' X b.
static inline double mdl_matrix6_project(mdl_matrix6 *matrix, const double a[6], const double b[6],
                                         double own) {
  double image[MDL_SPATIAL];
  mdl_matrix6_apply(image, matrix, b);
  const double total = own + mdl_dot6(b, image);
  for (int i = 0; i < MDL_SPATIAL; i++) {
    double *row = matrix->rows[i];
    mdl_add_scaled6(row, row, a, total * a[i] - image[i]);
    mdl_add_scaled6(row, row, image, -a[i]);
  }
  return total;
}

#endif
