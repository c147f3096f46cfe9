// The added mass and inertia of an ellipsoid in an ideal fluid, after Lamb's "Hydrodynamics".
#include "base/elementary.h"
#include "base/linalg.h"
#include "compile/tree/tree.h"

enum { NODE_PAIRS = 7 };

// The lower half of the 15-point Gauss-Kronrod rule on [0, 1], ending with the middle. MuJoCo
// rounds it to eight decimals, and more would change the result.
static const double nodes[NODE_PAIRS + 1] = {0.00427231, 0.02544604, 0.06756779, 0.12923441,
                                             0.20695638, 0.29707742, 0.39610752, 0.5};
static const double weights[NODE_PAIRS + 1] = {0.01146766, 0.03154605, 0.05239501, 0.07032663,
                                               0.08450236, 0.09517529, 0.10221647, 0.10474107};

// The integral over l > 0 of abc / sqrt((a^2 + l)^3 (b^2 + l) (c^2 + l)), with l proportional to
// x^3 / (1 - x)^2.
static double shape_integral(double a, double b, double c) {
  const double unit = mdl_pow(a * a * a * b * c, 0.4);
  double sum = 0;
  for (int i = 0; i <= 2 * NODE_PAIRS; i++) {
    const int mirror = i <= NODE_PAIRS ? i : 2 * NODE_PAIRS - i;
    const double x = i == mirror ? nodes[i] : 1 - nodes[mirror];
    const double ratio = x / (1 - x);
    const double l = unit * x * ratio * ratio;
    const double slope = unit * ratio * ratio * (3 - x) / (1 - x);
    const double along = 1 + l / (a * a);
    sum += weights[mirror] * slope / (along * sqrt(along * (1 + l / (b * b)) * (1 + l / (c * c))));
  }
  return sum / (a * a);
}

void mdl_fluid_added_inertia(double mass[3], double moments[3], const double axes[3]) {
  const double volume = mdl_primitive_measure(MDL_GEOM_ELLIPSOID, axes, false);
  double integrals[3];
  for (int i = 0; i < 3; i++) {
    integrals[i] = shape_integral(axes[i], axes[(i + 1) % 3], axes[(i + 2) % 3]);
    mass[i] = volume * integrals[i] / fmax(MDL_EPS, 2 - integrals[i]);
  }
  for (int i = 0; i < 3; i++) {
    const int j = (i + 1) % 3;
    const int k = (i + 2) % 3;
    const double difference = axes[j] * axes[j] - axes[k] * axes[k];
    const double sum = axes[j] * axes[j] + axes[k] * axes[k];
    const double gap = integrals[j] - integrals[k];
    moments[i] = volume / 5 * difference * difference * fabs(gap) /
                 fmax(MDL_EPS, fabs(2 * difference + sum * gap));
  }
}
