// Adds up masses. Rounding picks the axes of a symmetric body, so the order of operations matters.
#include "compile/tree/mass_properties.h"

#include "base/eigen.h"
#include "base/linalg.h"

enum { TENSOR_SIZE = 6 };

// The row and column of each entry of a symmetric tensor.
static const int entries[TENSOR_SIZE][2] = {{0, 0}, {1, 1}, {2, 2}, {0, 1}, {0, 2}, {1, 2}};

bool mdl_mass_properties_set_tensor(mdl_release release, mdl_mass_properties *inertial,
                                    const double tensor[6]) {
  double matrix[9];
  for (int i = 0; i < TENSOR_SIZE; i++) {
    matrix[3 * entries[i][0] + entries[i][1]] = tensor[i];
    matrix[3 * entries[i][1] + entries[i][0]] = tensor[i];
  }
  mdl_principal_axes(release, inertial->moments, inertial->quat, matrix, 0);
  return !(inertial->moments[2] < MDL_EPS);
}

// Add the part's tensor about `centre`, by the parallel-axis theorem.
static void add_tensor(double tensor[TENSOR_SIZE], const mdl_mass_properties *part,
                       const double centre[3]) {
  double axes[9];
  double arm[3];
  mdl_quat_to_matrix(axes, part->quat);
  mdl_sub3(arm, part->pos, centre);
  for (int i = 0; i < TENSOR_SIZE; i++) {
    const int row = entries[i][0];
    const int column = entries[i][1];
    const double *axis = axes + 3 * column;
    const double weighted[3] = {axis[0] * part->moments[0], axis[1] * part->moments[1],
                                axis[2] * part->moments[2]};
    const double u = arm[(row + 1) % 3];
    const double v = arm[(row + 2) % 3];
    tensor[i] += mdl_dot3(axes + 3 * row, weighted);
    tensor[i] +=
        row == column ? part->mass * (u * u + v * v) : -part->mass * arm[row] * arm[column];
  }
}

bool mdl_mass_properties_sum(mdl_release release, mdl_mass_properties *sum,
                             const mdl_mass_properties *parts, size_t count) {
  *sum = (mdl_mass_properties){0};
  for (size_t i = 0; i < count; i++) {
    sum->mass += parts[i].mass;
    mdl_add_scaled3(sum->pos, sum->pos, parts[i].pos, parts[i].mass);
  }
  for (int axis = 0; axis < 3; axis++) {
    sum->pos[axis] /= sum->mass;
  }
  double tensor[TENSOR_SIZE] = {0};
  for (size_t i = 0; i < count; i++) {
    add_tensor(tensor, &parts[i], sum->pos);
  }
  return mdl_mass_properties_set_tensor(release, sum, tensor);
}
