// Gauss's rules, and integrals of the Lagrange polynomials of a cell's samples.
#include "asset/cells/quadrature.h"

#include "base/elementary.h"
#include "base/linalg.h"

enum { NEWTON_STEPS = 6 };

// The Legendre polynomial of that degree, with its slope.
static double legendre(size_t degree, double x, double *slope) {
  double value = 1;
  double previous = 0;
  for (size_t i = 1; i <= degree; i++) {
    const double next = ((double)(2 * i - 1) * x * value - (double)(i - 1) * previous) / (double)i;
    previous = value;
    value = next;
  }
  *slope = (double)degree * (x * value - previous) / (x * x - 1);
  return value;
}

mdl_gauss_rule mdl_gauss(size_t count) {
  mdl_gauss_rule rule = {.count = count};
  for (size_t i = 0; i < count; i++) {
    double root = -mdl_cos(MDL_PI * (double)(4 * i + 3) / (double)(4 * count + 2));
    double slope = 1;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      const double value = legendre(count, root, &slope);
      root -= value / slope;
    }
    rule.places[i] = (1 + root) / 2;
    rule.weights[i] = 1 / ((1 - root * root) * slope * slope);
  }
  return rule;
}

static void evaluate(const mdl_sample_basis *basis, double at, double *values) {
  for (size_t sample = 0; sample < basis->count; sample++) {
    values[sample] = 0;
    for (size_t power = basis->count; power-- > 0;) {
      values[sample] = values[sample] * at + basis->polynomials[sample][power];
    }
  }
}

static void integrate_up_to(const mdl_sample_basis *basis, double end, double *values) {
  for (size_t sample = 0; sample < basis->count; sample++) {
    values[sample] = 0;
    for (size_t power = basis->count; power > 0; power--) {
      values[sample] =
          (values[sample] + basis->polynomials[sample][power - 1] / (double)power) * end;
    }
  }
}

mdl_sample_basis mdl_sample_basis_of(int32_t order) {
  // Over a triangle that is mapped to a square, the integrand has degree 6 * order + 2.
  mdl_sample_basis basis = {.count = mdl_sample_count(order),
                            .gauss = mdl_gauss(3 * (size_t)order + 2)};
  for (size_t sample = 0; sample < basis.count; sample++) {
    double *terms = basis.polynomials[sample];
    terms[0] = 1;
    for (size_t other = 0; other < basis.count; other++) {
      const double root = mdl_sample_place(order, other);
      const double gap = mdl_sample_place(order, sample) - root;
      for (size_t power = basis.count; other != sample && power-- > 0;) {
        terms[power] = ((power ? terms[power - 1] : 0) - root * terms[power]) / gap;
      }
    }
  }
  integrate_up_to(&basis, 1, basis.totals);
  return basis;
}

static void add_outer_product(double *sums, const double *slow, size_t rows, const double *fast,
                              size_t columns) {
  for (size_t row = 0; row < rows; row++) {
    for (size_t column = 0; column < columns; column++) {
      *sums++ += slow[row] * fast[column];
    }
  }
}

// Add to `square` a speck of that area, at the point's y and z.
static void weigh_across(const mdl_sample_basis *basis, const double point[3], double area,
                         double *square) {
  double along_y[MDL_MOST_SAMPLES];
  double along_z[MDL_MOST_SAMPLES];
  evaluate(basis, point[1], along_y);
  evaluate(basis, point[2], along_z);
  for (size_t i = 0; i < basis->count; i++) {
    along_y[i] *= area;
  }
  add_outer_product(square, along_y, basis->count, along_z, basis->count);
}

void mdl_weigh_point(const mdl_sample_basis *basis, const double point[3], double volume,
                     double *weights) {
  double along_x[MDL_MOST_SAMPLES];
  double square[MDL_MOST_SAMPLES * MDL_MOST_SAMPLES] = {0};
  evaluate(basis, point[0], along_x);
  weigh_across(basis, point, volume, square);
  add_outer_product(weights, along_x, basis->count, square, basis->count * basis->count);
}

// A needle with that cross-section, from the plane x = 0 to the point.
static void weigh_needle(const mdl_sample_basis *basis, const double point[3], double area,
                         double *weights, double *shadow) {
  double along_x[MDL_MOST_SAMPLES];
  double square[MDL_MOST_SAMPLES * MDL_MOST_SAMPLES] = {0};
  integrate_up_to(basis, point[0], along_x);
  weigh_across(basis, point, area, square);
  add_outer_product(weights, along_x, basis->count, square, basis->count * basis->count);
  add_outer_product(shadow, (double[]){1}, 1, square, basis->count * basis->count);
}

void mdl_weigh_prism(const mdl_sample_basis *basis, const mdl_piece *piece, double *weights,
                     double *shadow) {
  const mdl_gauss_rule *gauss = &basis->gauss;
  for (size_t corner = 2; corner < piece->count; corner++) {
    double side[3];
    double base[3];
    mdl_sub3(side, piece->corners[corner - 1], piece->corners[0]);
    mdl_sub3(base, piece->corners[corner], piece->corners[corner - 1]);
    const double twice_area = side[1] * base[2] - side[2] * base[1];
    for (size_t i = 0; twice_area != 0 && i < gauss->count * gauss->count; i++) {
      const size_t down = i / gauss->count;
      const size_t across = i % gauss->count;
      double point[3];
      mdl_add_scaled3(point, side, base, gauss->places[across]);
      mdl_add_scaled3(point, piece->corners[0], point, gauss->places[down]);
      const double share = gauss->places[down] * gauss->weights[down] * gauss->weights[across];
      weigh_needle(basis, point, twice_area * share, weights, shadow);
    }
  }
}

void mdl_weigh_shadow(const mdl_sample_basis *basis, const double *shadow, double *weights) {
  add_outer_product(weights, basis->totals, basis->count, shadow, basis->count * basis->count);
}
