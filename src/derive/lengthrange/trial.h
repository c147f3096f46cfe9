// The simulation that drives one actuator to an end of its travel.
//
// It is MuJoCo's step without contact, gravity, friction, springs, dampers or actuation. That
// leaves inertia, soft limits and soft equalities. Vectors are indexed like the model's, but only
// the island's entries are used.
#ifndef MDL_DERIVE_LENGTHRANGE_TRIAL_H
#define MDL_DERIVE_LENGTHRANGE_TRIAL_H

#include <stdbool.h>

#include "derive/arrays.h"
#include "derive/lengthrange/island.h"
#include "derive/lengthrange/lengthrange.h"

typedef struct mdl_trial_entry {
  int dof;
  double value;
} mdl_trial_entry;

// A row J asks that J a + compliance * force = target, for the acceleration a.
typedef struct mdl_trial_constraint {
  size_t first;  // of its entries
  size_t end;
  size_t slot;  // in `last_forces`
  double target;
  double compliance;
  double weight;  // J inv(M) J' + compliance
  double force;
  bool one_sided;  // it may push, but not pull
  bool active;
  double residual;  // the solver's own, like the next
  double direction;
} mdl_trial_constraint;

// Of a body, about its tree's origin. `drift` is its acceleration while no dof accelerates.
typedef struct mdl_trial_motion {
  double velocity[MDL_SPATIAL];
  double drift[MDL_SPATIAL];
  double load[MDL_SPATIAL];
} mdl_trial_motion;

enum { MDL_TRIAL_SCRATCH_VECTORS = 3 };

typedef struct mdl_trial {
  const mdl_model *model;
  const mdl_lengthrange_settings *settings;
  double timestep;
  bool exact_diagonal;  // constraints use their own inertia, not the model's estimate
  mdl_arena *arena;
  bool out_of_memory;
  void (*pulse)(void *user);  // called now and then in a long run; the caller sets it
  void *pulse_user;
  mdl_island island;
  mdl_kinematics kinematics;
  mdl_mass mass;
  mdl_row row;
  double *qpos;
  double *velocity;
  double *acceleration;
  double *scratch[MDL_TRIAL_SCRATCH_VECTORS];
  mdl_trial_motion *motions;
  MDL_VECTOR(mdl_trial_constraint) constraints;
  MDL_VECTOR(mdl_trial_entry) entries;
  // Every constraint that could arise has a slot, with its force in the previous step.
  MDL_VECTOR(double) last_forces;
  size_t next_slot;
} mdl_trial;

// The lengths seen while the last interval of a run went by.
typedef struct mdl_trial_lengths {
  double least;
  double most;
} mdl_trial_lengths;

bool mdl_trial_init(mdl_trial *trial, mdl_arena *arena, const mdl_model *model,
                    const mdl_lengthrange_settings *settings, double timestep);

// Start from rest and push the actuator, whose island has been gathered, in the `sense` -1 or 1.
// False if the motion blows up, or `out_of_memory` is set.
bool mdl_trial_run(mdl_trial *trial, int actuator, double sense, mdl_trial_lengths *lengths);

// The parts of a step follow.

// Turn the island's forces into accelerations.
void mdl_trial_accelerate(mdl_trial *trial, double *values);

// Set `motions` for these velocities, and add `scale` times the tree's Coriolis and centrifugal
// terms to `forces`.
void mdl_trial_add_bias(mdl_trial *trial, int tree, const double *velocity, double scale,
                        double *forces);

// Subtract the like terms of tendons with armature. This needs `motions`.
void mdl_trial_subtract_tendon_bias(mdl_trial *trial, double *forces);

// The velocity and drift of a point of a body.
void mdl_trial_point_motion(const mdl_trial *trial, int body, const double point[3],
                            double velocity[3], double drift[3]);

// Correct the tree's `acceleration`, where the model's integrator treats its bias implicitly.
void mdl_trial_make_implicit(mdl_trial *trial, int tree);

// How a constraint responds to its present error.
typedef struct mdl_trial_softness {
  double stiffness;
  double damping;
  double impedance;
} mdl_trial_softness;

// From row `id` of a pair of the model's solref and solimp arrays.
mdl_trial_softness mdl_trial_soften(const mdl_trial *trial, const double *solrefs,
                                    const double *solimps, int id, double error);

typedef struct mdl_trial_demand {
  mdl_trial_softness softness;
  double error;
  double drift;           // of the error
  double inverse_weight;  // the model's estimate of J inv(M) J'
  bool one_sided;
} mdl_trial_demand;

// Make `row` the next slot's constraint, and empty it. A NULL demand leaves the slot idle.
void mdl_trial_constrain(mdl_trial *trial, const mdl_trial_demand *demand);

// These need `motions`.
void mdl_trial_add_limits(mdl_trial *trial);
void mdl_trial_add_equalities(mdl_trial *trial);

// Whether that covers equalities of this type.
bool mdl_trial_simulates_equality(int type);

// Add the effect of the constraints to `acceleration`.
void mdl_trial_solve(mdl_trial *trial);

#endif
