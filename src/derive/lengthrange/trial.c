// The time loop of a trial.
#include "derive/lengthrange/trial.h"

#include "base/elementary.h"
#include "base/rotation.h"
#include "derive/mechanics/transmission.h"
#include "model/flags.h"

enum { STEPS_PER_PULSE = 256 };

bool mdl_trial_init(mdl_trial *trial, mdl_arena *arena, const mdl_model *model,
                    const mdl_lengthrange_settings *settings, double timestep) {
  const size_t dofs = (size_t)model->nv;
  const int diagexact = mdl_tag_row(&mdl_tags[MDL_TAG_FLAG], "diagexact");
  *trial = (mdl_trial){
      .model = model,
      .settings = settings,
      .timestep = timestep,
      .exact_diagonal = mdl_model_flag_is_on(model, (size_t)diagexact),
      .arena = arena,
      .qpos = mdl_arena_copy(arena, model->qpos0, (size_t)model->nq, sizeof(double)),
      .velocity = MDL_NEW(arena, double, dofs),
      .acceleration = MDL_NEW(arena, double, dofs),
      .motions = MDL_NEW(arena, mdl_trial_motion, (size_t)model->nbody),
  };
  bool ok = trial->qpos && trial->velocity && trial->acceleration && trial->motions &&
            mdl_island_init(&trial->island, arena, model) &&
            mdl_row_init(&trial->row, arena, model) &&
            mdl_kinematics_init(&trial->kinematics, arena, model) &&
            mdl_mass_init(&trial->mass, arena, &trial->kinematics);
  for (int i = 0; ok && i < MDL_TRIAL_SCRATCH_VECTORS; i++) {
    trial->scratch[i] = MDL_NEW(arena, double, dofs);
    ok = trial->scratch[i] != NULL;
  }
  trial->kinematics.qpos = trial->qpos;
  return ok;
}

void mdl_trial_accelerate(mdl_trial *trial, double *values) {
  for (int i = 0; i < trial->island.scope.tree_count; i++) {
    mdl_mass_solve(&trial->mass, trial->island.scope.trees[i], values);
  }
}

static void reset(mdl_trial *trial) {
  const mdl_model *model = trial->model;
  for (int i = 0; i < trial->island.dof_count; i++) {
    trial->velocity[trial->island.dofs[i]] = 0;
    const int joint = mdl_joint_starting_at(trial->model, trial->island.dofs[i]);
    if (joint >= 0) {
      const int first = model->jnt_qposadr[joint];
      const int quat = mdl_joint_quat_address(model, joint);
      const int count = quat < 0 ? 1 : quat + 4 - first;
      memcpy(trial->qpos + first, model->qpos0 + first, (size_t)count * sizeof(double));
    }
  }
  trial->last_forces.count = 0;
}

// Set `forces` to the push that alone would give the wanted acceleration. Returns the length.
static double push(mdl_trial *trial, int actuator, double sense, double *forces) {
  const mdl_island *island = &trial->island;
  const double length = mdl_actuator_length(&trial->kinematics, actuator, 0, &trial->row);
  double square = 0;
  for (int i = 0; i < island->dof_count; i++) {
    const int dof = island->dofs[i];
    forces[dof] = trial->row.values[dof];
    square += forces[dof] * forces[dof];
  }
  const double response = mdl_mass_response(&trial->mass, &trial->row);
  double scale = sense * trial->settings->accel / fmax(response, MDL_MINVAL);
  const double size = fabs(scale) * sqrt(square);
  if (trial->settings->maxforce > 0 && size > trial->settings->maxforce) {
    scale *= trial->settings->maxforce / size;
  }
  for (int i = 0; i < island->dof_count; i++) {
    forces[island->dofs[i]] *= scale;
  }
  return length;
}

// Find `acceleration` in the present state, and return the actuator's length there.
static double evaluate(mdl_trial *trial, int actuator, double sense) {
  const mdl_scope *scope = &trial->island.scope;
  for (int i = 0; i < scope->tree_count; i++) {
    mdl_kinematics_update(&trial->kinematics, scope->trees[i]);
  }
  mdl_mass_factor(&trial->mass, scope, &trial->row);
  const double length = push(trial, actuator, sense, trial->acceleration);
  for (int i = 0; i < scope->tree_count; i++) {
    mdl_trial_add_bias(trial, scope->trees[i], trial->velocity, -1, trial->acceleration);
  }
  mdl_trial_subtract_tendon_bias(trial, trial->acceleration);
  mdl_trial_accelerate(trial, trial->acceleration);

  trial->constraints.count = 0;
  trial->entries.count = 0;
  trial->next_slot = 0;
  mdl_trial_add_equalities(trial);
  mdl_trial_add_limits(trial);
  mdl_trial_solve(trial);
  for (int i = 0; i < scope->tree_count; i++) {
    mdl_trial_make_implicit(trial, scope->trees[i]);
  }
  return length;
}

static void move_joint(mdl_trial *trial, int joint) {
  const mdl_model *model = trial->model;
  const double *velocity = trial->velocity + model->jnt_dofadr[joint];
  const int quat_address = mdl_joint_quat_address(model, joint);
  const int first = model->jnt_qposadr[joint];
  const int scalars = quat_address < 0 ? 1 : quat_address - first;
  for (int i = 0; i < scalars; i++) {
    trial->qpos[first + i] += trial->timestep * velocity[i];
  }
  if (quat_address >= 0) {
    double axis[3];
    mdl_copy3(axis, velocity + scalars);
    const double speed = mdl_make_unit(axis, 3);
    double turn[4];
    mdl_quat_about(turn, axis, speed * trial->timestep);
    mdl_quat_compose(trial->qpos + quat_address, trial->qpos + quat_address, turn);
  }
}

// A semi-implicit Euler step, after which velocities decay. False if the motion has blown up.
static bool advance(mdl_trial *trial, double decay) {
  const double runaway = 1e10;
  const mdl_island *island = &trial->island;
  bool stable = true;
  for (int i = 0; i < island->dof_count; i++) {
    const int dof = island->dofs[i];
    trial->velocity[dof] += trial->timestep * trial->acceleration[dof];
    stable = stable && fabs(trial->acceleration[dof]) <= runaway;
  }
  for (int i = 0; i < island->dof_count; i++) {
    const int joint = mdl_joint_starting_at(trial->model, trial->island.dofs[i]);
    if (joint >= 0) {
      move_joint(trial, joint);
    }
    trial->velocity[island->dofs[i]] *= decay;
  }
  return stable;
}

bool mdl_trial_run(mdl_trial *trial, int actuator, double sense, mdl_trial_lengths *lengths) {
  const mdl_lengthrange_settings *settings = trial->settings;
  const double least_time_constant = 0.01;
  const double decay = mdl_exp(-trial->timestep / fmax(settings->timeconst, least_time_constant));
  reset(trial);
  *lengths = (mdl_trial_lengths){INFINITY, -INFINITY};
  double time = 0;
  for (int step = 1; time < settings->inttotal; step++) {
    if (step % STEPS_PER_PULSE == 0) {
      trial->pulse(trial->pulse_user);
    }
    const double length = evaluate(trial, actuator, sense);
    if (trial->out_of_memory || !advance(trial, decay)) {
      return false;
    }
    time += trial->timestep;
    if (time > settings->inttotal - settings->interval) {
      lengths->least = fmin(lengths->least, length);
      lengths->most = fmax(lengths->most, length);
    }
  }
  return true;
}
