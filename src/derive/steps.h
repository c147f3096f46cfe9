// The steps of the derivation, in the order in which they run. One that returns false has reported
// why, or was refused memory.
#ifndef MDL_DERIVE_STEPS_H
#define MDL_DERIVE_STEPS_H

#include <stdbool.h>
#include <stdint.h>

#include "derive/arrays.h"
#include "derive/derive.h"
#include "derive/mechanics/mass.h"

typedef struct mdl_derivation {
  const mdl_context *context;
  mdl_model *model;
  const mdl_derive_settings *settings;
  mdl_arena arena;
  mdl_row row;
  mdl_kinematics kinematics;  // at qpos0
  mdl_mass mass;
} mdl_derivation;

// Where the caller says that an object was written.
mdl_loc mdl_derivation_loc(const mdl_derivation *work, int type, int id, const char *attribute);

// Whether int32 addresses can reach `count` entries of the sparse matrix `what`; if not, report it.
bool mdl_derivation_fits(const mdl_derivation *work, int64_t count, const char *what);

// The number of dofs from the root down to `last`, which may be -1. It needs D_diag of that dof.
static inline int mdl_chain_length(const mdl_model *model, int last) {
  return last < 0 ? 0 : model->D_diag[last] + 1;
}

// From the structure alone.
bool mdl_derive_trees(mdl_model *model);
void mdl_derive_shortcuts(mdl_model *model);
void mdl_derive_masses(mdl_model *model, double total_mass);
bool mdl_derive_dof_rows(mdl_derivation *work);
bool mdl_derive_dof_columns(mdl_model *model);
bool mdl_derive_tendon_patterns(mdl_derivation *work);
void mdl_derive_summaries(mdl_model *model);
bool mdl_derive_arena_size(mdl_derivation *work);
bool mdl_derive_sleep(mdl_derivation *work);
bool mdl_derive_flex_patterns(mdl_derivation *work);
bool mdl_derive_flex_integrator(mdl_derivation *work);

// At qpos0. The first sets up `kinematics` and `mass`.
bool mdl_derive_inertia(mdl_derivation *work);
bool mdl_derive_bending_factor(mdl_derivation *work);
bool mdl_derive_flex_order(mdl_derivation *work);
void mdl_derive_body_weights(mdl_derivation *work);
void mdl_derive_tendons(mdl_derivation *work);
void mdl_derive_flex_edges(mdl_derivation *work);
bool mdl_derive_actuators(mdl_derivation *work);
bool mdl_derive_references(mdl_derivation *work);
bool mdl_derive_statistics(mdl_derivation *work);

// This leaves `kinematics` at qpos_spring.
void mdl_derive_spring_lengths(mdl_derivation *work);

#endif
