// Constraint forces. Conjugate gradients solve for the active rows without forming their matrix,
// and limits are switched on and off until none pulls and none is overrun.
#include "derive/lengthrange/trial.h"

static double row_times(const mdl_trial *trial, const mdl_trial_constraint *row,
                        const double *values) {
  double sum = 0;
  for (size_t i = row->first; i < row->end; i++) {
    sum += trial->entries.items[i].value * values[trial->entries.items[i].dof];
  }
  return sum;
}

// The acceleration that the rows' `direction`s would cause as forces; it lasts until the next call.
static const double *respond(mdl_trial *trial) {
  double *response = trial->scratch[0];
  for (int i = 0; i < trial->island.dof_count; i++) {
    response[trial->island.dofs[i]] = 0;
  }
  for (size_t k = 0; k < trial->constraints.count; k++) {
    const mdl_trial_constraint *row = &trial->constraints.items[k];
    for (size_t i = row->first; i < row->end; i++) {
      response[trial->entries.items[i].dof] += trial->entries.items[i].value * row->direction;
    }
  }
  mdl_trial_accelerate(trial, response);
  return response;
}

static void add_response(mdl_trial *trial, const double *response, double scale) {
  for (int i = 0; i < trial->island.dof_count; i++) {
    const int dof = trial->island.dofs[i];
    trial->acceleration[dof] += scale * response[dof];
  }
}

static double shortfall(const mdl_trial *trial, const mdl_trial_constraint *row) {
  return row->target - row_times(trial, row, trial->acceleration) - row->compliance * row->force;
}

// Set the residuals, and return their weighted square.
static double measure_residuals(mdl_trial *trial) {
  double square = 0;
  for (size_t k = 0; k < trial->constraints.count; k++) {
    mdl_trial_constraint *row = &trial->constraints.items[k];
    row->residual = row->active ? shortfall(trial, row) : 0;
    square += row->residual * row->residual / row->weight;
  }
  return square;
}

// Move the forces to the best point along the next conjugate direction.
static void descend(mdl_trial *trial, double square, double memory) {
  mdl_trial_constraint *rows = trial->constraints.items;
  const size_t count = trial->constraints.count;
  for (size_t k = 0; k < count; k++) {
    rows[k].direction = rows[k].residual / rows[k].weight + memory * rows[k].direction;
  }
  const double *response = respond(trial);
  double curvature = 0;
  for (size_t k = 0; k < count; k++) {
    curvature += rows[k].direction *
                 (row_times(trial, &rows[k], response) + rows[k].compliance * rows[k].direction);
  }
  const double step = square / curvature;
  for (size_t k = 0; k < count; k++) {
    rows[k].force += step * rows[k].direction;
  }
  add_response(trial, response, step);
}

static void solve_active_rows(mdl_trial *trial, double enough) {
  enum { SPARE_ITERATIONS = 20, ITERATIONS_PER_ROW = 4 };
  const size_t most = SPARE_ITERATIONS + ITERATIONS_PER_ROW * trial->constraints.count;
  double previous = INFINITY;
  for (size_t i = 0; i < most; i++) {
    const double square = measure_residuals(trial);
    if (square <= enough || isnan(square)) {
      return;
    }
    descend(trial, square, square / previous);
    previous = square;
  }
}

// Switch up to `most` of the limits that are in the wrong state. False if there is none.
static bool switch_limits(mdl_trial *trial, size_t most, double enough) {
  size_t switched = 0;
  for (size_t k = 0; k < trial->constraints.count; k++) {
    mdl_trial_constraint *row = &trial->constraints.items[k];
    const bool wrong =
        row->active ? row->force < 0 : shortfall(trial, row) > sqrt(enough * row->weight);
    row->direction = 0;
    if (row->one_sided && wrong && switched < most) {
      row->active = !row->active;
      row->direction = -row->force;
      row->force = 0;
      switched++;
    }
  }
  if (switched) {
    add_response(trial, respond(trial), 1);
  }
  return switched > 0;
}

// Apply the previous step's forces. Returns the size of the problem, as a weighted square.
static double warm_start(mdl_trial *trial) {
  double size = 0;
  for (size_t k = 0; k < trial->constraints.count; k++) {
    mdl_trial_constraint *row = &trial->constraints.items[k];
    const double scale = fabs(row->target) + fabs(row_times(trial, row, trial->acceleration));
    size += scale * scale / row->weight + row->force * row->force * row->weight;
    row->direction = row->force;
  }
  add_response(trial, respond(trial), 1);
  return size;
}

void mdl_trial_solve(mdl_trial *trial) {
  // Switching all wrong limits at once is quick but can cycle; switching only the first cannot.
  enum { BOLD_ROUNDS = 8, MAX_ROUNDS = 200 };
  const double tolerance = 1e-10;
  const size_t count = trial->constraints.count;
  if (count == 0) {
    return;
  }
  const double enough = tolerance * tolerance * warm_start(trial);
  int round = 0;
  do {
    solve_active_rows(trial, enough);
    round++;
  } while (round < MAX_ROUNDS && switch_limits(trial, round <= BOLD_ROUNDS ? count : 1, enough));
  for (size_t k = 0; k < count; k++) {
    const mdl_trial_constraint *row = &trial->constraints.items[k];
    trial->last_forces.items[row->slot] = row->one_sided ? fmax(row->force, 0) : row->force;
  }
}
