// Measuring a mesh in single precision, for the releases that do. Rounding decides the principal
// axes of a symmetric mesh, so it matters which operations are on floats.
#include "asset/mesh/single.h"

#include "asset/mesh/placement.h"

void mdl_scaled_vertex_single(double out[3], const mdl_placement *placement,
                              const float vertex[3]) {
  for (size_t k = 0; k < 3; k++) {
    out[k] = vertex[k] - (float)placement->ref_pos[k];
  }
  if (placement->turned) {
    mdl_matrix_apply_transposed(out, placement->ref_matrix, out);
    mdl_round_to_floats(out);
  }
  for (size_t k = 0; k < 3; k++) {
    out[k] = mdl_round_to_float(out[k] * placement->scale[k]);
  }
}

typedef struct triangle {
  float axes[3][3];  // for each axis, the coordinates of the three corners
  double centre[3];
  double weight;  // its area, or the volume of its pyramid
} triangle;

static triangle weigh_face(const mdl_mesh_surface *surface, size_t face, mdl_mesh_inertia model,
                           const double apex[3]) {
  const size_t second = surface->reversed ? 2 : 1;
  const size_t corners[3] = {0, second, 3 - second};
  triangle t;
  double sides[2][3];
  for (size_t k = 0; k < 3; k++) {
    float *along = t.axes[k];
    for (size_t i = 0; i < 3; i++) {
      along[i] = (float)surface->points[3 * (size_t)surface->faces[3 * face + corners[i]] + k];
    }
    t.centre[k] = (along[0] + along[1] + along[2]) / 3;
    sides[0][k] = along[1] - along[0];
    sides[1][k] = along[2] - along[0];
  }
  double normal[3];
  mdl_cross3(normal, sides[0], sides[1]);
  const double twice_area = mdl_norm3(normal);
  t.weight = twice_area < MDL_MINVAL ? 0 : twice_area / 2;
  if (t.weight != 0 && model != MDL_MESH_INERTIA_SHELL) {
    double rise[3];
    mdl_sub3(rise, t.centre, apex);
    mdl_divide3(normal, normal, twice_area);
    t.weight = mdl_dot3(rise, normal) * t.weight / 3;
  }
  t.weight = model == MDL_MESH_INERTIA_LEGACY ? fabs(t.weight) : t.weight;
  return t;
}

mdl_first_moment mdl_moment_single(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                   const double *apex) {
  mdl_first_moment moment = {0};
  for (size_t face = 0; face < surface->face_count; face++) {
    const triangle t = weigh_face(surface, face, model, apex);
    moment.weight += t.weight;
    for (size_t k = 0; k < 3; k++) {
      moment.sum[k] += t.weight * (apex ? t.centre[k] * 3 / 4 + apex[k] / 4 : t.centre[k]);
    }
  }
  return moment;
}

// `u` and `v` hold one coordinate each, at the three corners.
static float corner_products(const float u[3], const float v[3]) {
  float sum = 2 * (u[0] * v[0] + u[1] * v[1] + u[2] * v[2]);
  for (size_t i = 0; i < 2; i++) {
    for (size_t j = i + 1; j < 3; j++) {
      sum = sum + u[i] * v[j] + v[i] * u[j];
    }
  }
  return sum;
}

double mdl_inertia_tensor_single(const mdl_mesh_surface *surface, mdl_mesh_inertia model,
                                 double density, double tensor[9]) {
  const double divisor = mdl_product_divisor(model);
  double total = 0;
  double products[3][3] = {{0}};
  for (size_t face = 0; face < surface->face_count; face++) {
    const triangle t = weigh_face(surface, face, model, (const double[3]){0});
    total += t.weight;
    for (size_t row = 0; row < 3; row++) {
      for (size_t column = row; column < 3; column++) {
        products[row][column] +=
            density * t.weight / divisor * corner_products(t.axes[row], t.axes[column]);
      }
    }
  }
  for (size_t row = 0; row < 3; row++) {
    const size_t next = (row + 1) % 3;
    const size_t last = (row + 2) % 3;
    tensor[4 * row] = products[next][next] + products[last][last];
    for (size_t column = row + 1; column < 3; column++) {
      tensor[3 * row + column] = tensor[3 * column + row] = -products[row][column];
    }
  }
  return total;
}
