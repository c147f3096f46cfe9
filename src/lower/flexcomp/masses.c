// How the mass of an interpolated flexcomp is shared among its nodes.
#include "base/linalg.h"
#include "lower/flexcomp/expansion.h"

// Simpson's weights, for a node at the end and in the middle of a quadratic cell.
static const double end_weight = 1.0 / 6;
static const double middle_weight = 2.0 / 3;

// However little of a cell is filled, its nodes get this share of a full cell's mass.
static const double least_share = 0.02;

static double plain_weight(const mdl_lattice *lattice, size_t node) {
  size_t at[3];
  mdl_lattice_node_at(lattice, node, at);
  double weight = 1;
  for (size_t axis = 0; lattice->order == 2 && axis < 3; axis++) {
    const double cells_met = mdl_lattice_ends_at(lattice, at, axis) ? 1 : 2;
    weight *= at[axis] % 2 ? middle_weight : cells_met * end_weight;
  }
  return weight;
}

// The share that a node takes of the mass at a place along one axis of its cell. Unlike a quadratic
// shape function, it is never negative.
static double share_at(int32_t order, size_t step, double place) {
  const double linear[] = {1 - place, place};
  const double quadratic[] = {linear[0] * linear[0] / 2, 0.5 + linear[0] * place,
                              place * place / 2};
  return order == 1 ? linear[step] : quadratic[step];
}

// `samples` are the weights of a cell that is partly filled, or NULL.
static double share_of_cell(int32_t order, const size_t step[3], const double *samples) {
  double full = 1;
  for (size_t axis = 0; axis < 3; axis++) {
    full *= order == 1 ? 0.5 : step[axis] == 1 ? middle_weight : end_weight;
  }
  const size_t side = mdl_sample_count(order);
  double sum = 0;
  for (size_t i = 0; samples && i < side * side * side; i++) {
    sum += samples[i] * share_at(order, step[0], mdl_sample_place(order, i / (side * side))) *
           share_at(order, step[1], mdl_sample_place(order, i / side % side)) *
           share_at(order, step[2], mdl_sample_place(order, i % side));
  }
  return samples ? fmax(sum, least_share * full) : full;
}

static void add_cell(const mdl_flex_expansion *self, size_t index, double *weights) {
  const mdl_lattice *lattice = &self->lattice;
  const size_t side = (size_t)lattice->order + 1;
  size_t cell[3];
  mdl_lattice_cell_at(lattice, index, cell);
  for (size_t i = 0; i < side * side * side; i++) {
    const size_t step[3] = {i / (side * side), i / side % side, i % side};
    weights[mdl_lattice_node(lattice, cell, step)] +=
        share_of_cell(lattice->order, step, self->cells.weights[index]);
  }
}

const double *mdl_flexcomp_node_weights(mdl_flex_expansion *self) {
  const size_t count = (size_t)mdl_lattice_node_count(&self->lattice);
  double *weights = MDL_NEW(&self->scratch, double, count);
  for (size_t node = 0; weights && !self->cells.weights && node < count; node++) {
    weights[node] = plain_weight(&self->lattice, node);
  }
  const size_t cells = self->cells.weights ? mdl_lattice_cell_count(&self->lattice) : 0;
  for (size_t cell = 0; weights && cell < cells; cell++) {
    if (!self->cells.empty[cell]) {
      add_cell(self, cell, weights);
    }
  }
  return weights;
}
