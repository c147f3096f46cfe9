// Rules of integration over part of a cell. The samples are evenly spaced, and the weight of each
// is the integral of its Lagrange polynomial over that part. So a rule is exact for the product of
// two shape functions, whatever the shape of the part.
#ifndef MDL_ASSET_CELLS_QUADRATURE_H
#define MDL_ASSET_CELLS_QUADRATURE_H

#include <stdint.h>

#include "asset/cells/pieces.h"

enum { MDL_MOST_SAMPLES = 5, MDL_MOST_GAUSS_POINTS = 8 };

// Along each axis of a cell. Their weights are listed with the last axis running fastest.
static inline size_t mdl_sample_count(int32_t order) { return 2 * (size_t)order + 1; }

static inline double mdl_sample_place(int32_t order, size_t sample) {
  return (double)sample / (2 * order);
}

// On the unit interval, in ascending order.
typedef struct mdl_gauss_rule {
  size_t count;
  double places[MDL_MOST_GAUSS_POINTS];
  double weights[MDL_MOST_GAUSS_POINTS];
} mdl_gauss_rule;

mdl_gauss_rule mdl_gauss(size_t count);

typedef struct mdl_sample_basis {
  size_t count;
  double polynomials[MDL_MOST_SAMPLES][MDL_MOST_SAMPLES];  // from the constant term up
  double totals[MDL_MOST_SAMPLES];                         // their integrals across a cell
  mdl_gauss_rule gauss;                                    // enough for a triangle
} mdl_sample_basis;

mdl_sample_basis mdl_sample_basis_of(int32_t order);

// Add to `weights` a speck of that volume.
void mdl_weigh_point(const mdl_sample_basis *basis, const double point[3], double volume,
                     double *weights);

// Add to `weights` the prism from the plane x = 0 to the piece, negated if the piece faces that
// plane. Add its cross-section to `shadow`, which has the weights of a square.
void mdl_weigh_prism(const mdl_sample_basis *basis, const mdl_piece *piece, double *weights,
                     double *shadow);

// Add to `weights` a prism that runs right through the cell.
void mdl_weigh_shadow(const mdl_sample_basis *basis, const double *shadow, double *weights);

#endif
