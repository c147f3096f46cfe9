#include "asset/mesh/polygons_cells.h"

#include <string.h>

#include "asset/mesh/quads.h"
#include "base/elementary.h"
#include "base/points.h"

enum { CELLS_PER_ROW = 1024, IN_DOUBT = -2 };

static const double cell_angle = 0.01;
static const double polar_cap = 1e-7;

// Only here could the last bits of the C library's faster functions, which vary with the processor,
// choose the cell.
static bool is_on_border(double angle) {
  const double doubt = 1e-9;
  const double cells = fabs(angle) / cell_angle;
  return fabs(cells - (int32_t)cells - 0.5) < doubt;
}

int32_t mdl_direction_cell(const float *vertices, const int32_t face[3]) {
  double normal[3];
  mdl_face_area_normal(normal, vertices, face);
  const double length = mdl_norm3(normal);
  if (length < MDL_MINVAL) {
    return MDL_NO_CELL;
  }
  mdl_divide3(normal, normal, length);
  double polar = normal[2] < 0 ? MDL_PI : 0;
  double azimuth = 0;
  if (fabs(normal[2]) <= 1 - polar_cap) {
    const double x = normal[0] + 0.0;  // the sum has no negative zero
    const double y = normal[1] + 0.0;
    polar = acos(normal[2]);
    azimuth = atan2(y, x);
    if (is_on_border(polar) || is_on_border(azimuth)) {
      polar = mdl_acos(normal[2]);
      azimuth = mdl_atan2(y, x);
    }
  }
  return (int32_t)round(polar / cell_angle) * CELLS_PER_ROW + CELLS_PER_ROW / 2 +
         (int32_t)round(azimuth / cell_angle);
}

// atan2(y, x) for y >= 0, to within 3e-6.
MDL_LANE_FUNCTION mdl_quad rough_angle(mdl_quad y, mdl_quad x) {
  // A minimax fit of atan(t) / t, in powers of t^2, for t up to 1.
  static const float c[] = {0.99997722F,  -0.33262283F, 0.19354036F,
                            -0.11642644F, 0.052647305F, -0.011719117F};
  const mdl_quad across = mdl_quad_abs(x);
  const mdl_quad_ints is_steep = y > across;
  const mdl_quad t = mdl_quad_select(is_steep, across, y) / mdl_quad_max(y, across);
  const mdl_quad s = t * t;
  const mdl_quad flat = t * (c[0] + s * (c[1] + s * (c[2] + s * (c[3] + s * (c[4] + s * c[5])))));
  const mdl_quad acute = mdl_quad_select(is_steep, (float)(MDL_PI / 2) - flat, flat);
  return mdl_quad_select(x < 0, (float)MDL_PI - acute, acute);
}

// The nearest whole number of cells. Clears `sure` in the lanes that are too near a border.
MDL_LANE_FUNCTION mdl_quad_ints rough_cells(mdl_quad angle, mdl_quad_ints *sure) {
  const float clearance = 0.499F;
  const float shift = 0x1p23F;  // adding it rounds, and leaves the result in the lowest bits
  const mdl_quad cells = angle * (float)(1 / cell_angle);
  const mdl_quad shifted = cells + shift;
  *sure &= mdl_quad_abs(cells - (shifted - shift)) < clearance;
  return (mdl_quad_ints)shifted ^ (mdl_quad_ints)mdl_quad_repeat(shift);
}

// The cells of normals of any length, or IN_DOUBT where single precision cannot tell.
MDL_LANE_FUNCTION mdl_quad_ints rough_direction_cells(mdl_quad3 n) {
  const float least_square = 1e-28F;
  const float most_square = 1e30F;
  // The polar cap ends where the tangent is 4.47e-4.
  const float within_cap = 4.4e-4F;
  const float beyond_cap = 4.6e-4F;
  const mdl_quad square = mdl_quad_dot(n, n);
  const mdl_quad radius = mdl_quad_sqrt(n.x * n.x + n.y * n.y);
  const mdl_quad_ints in_cap = radius < within_cap * mdl_quad_abs(n.z);
  mdl_quad_ints sure = radius > beyond_cap * mdl_quad_abs(n.z);
  const mdl_quad_ints column = rough_cells(rough_angle(mdl_quad_abs(n.y), n.x), &sure);
  sure = (sure | in_cap) & (square > least_square) & (square < most_square);
  const mdl_quad_ints row = rough_cells(rough_angle(radius, n.z), &sure) & sure;
  const mdl_quad_ints negative = (mdl_quad_ints)n.y < 0;
  const mdl_quad_ints azimuth = ((column & sure & ~in_cap) ^ negative) - negative;
  return ((row * CELLS_PER_ROW + CELLS_PER_ROW / 2 + azimuth) & sure) | (IN_DOUBT & ~sure);
}

MDL_LANE_FUNCTION mdl_quad rough_normal(const float *vertices, const int32_t face[3]) {
  double n[3];
  mdl_face_area_normal(n, vertices, face);
  return (mdl_quad){(float)n[0], (float)(n[1] + 0.0), (float)n[2], 0};
}

void mdl_direction_cells(const float *vertices, const int32_t *faces, size_t face_count,
                         int32_t *cells) {
  size_t done = 0;
  for (; done + MDL_QUAD <= face_count; done += MDL_QUAD) {
    mdl_quad normals[MDL_QUAD];
    for (size_t k = 0; k < MDL_QUAD; k++) {
      normals[k] = rough_normal(vertices, faces + 3 * (done + k));
    }
    const mdl_quad_ints found =
        rough_direction_cells(mdl_quad_transpose(normals[0], normals[1], normals[2], normals[3]));
    memcpy(cells + done, &found, sizeof found);
  }
  for (size_t face = 0; face < face_count; face++) {
    if (face >= done || cells[face] == IN_DOUBT) {
      cells[face] = mdl_direction_cell(vertices, faces + 3 * face);
    }
  }
}
