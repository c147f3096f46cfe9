// MuJoCo's soft constraints: from an error and its solref and solimp to a target acceleration.
#include "base/elementary.h"
#include "derive/lengthrange/trial.h"

// The members of solimp.
enum { AT_ZERO, AT_WIDTH, WIDTH, MIDPOINT, POWER, SOLIMP_COUNT };

static double clamp_share(double share) {
  const double margin = 1e-4;
  return fmin(fmax(share, margin), 1 - margin);
}

// Two power curves that meet at the midpoint, rising from 0 to 1 over the width.
static double transition(const double *solimp, double error) {
  if (solimp[WIDTH] <= MDL_MINVAL) {
    return 1.0 / 2;
  }
  const double x = fabs(error) / solimp[WIDTH];
  if (x >= 1) {
    return 1;
  }
  const double middle = clamp_share(solimp[MIDPOINT]);
  const double power = fmax(solimp[POWER], 1);
  return x <= middle ? middle * mdl_pow(x / middle, power)
                     : 1 - (1 - middle) * mdl_pow((1 - x) / (1 - middle), power);
}

mdl_trial_softness mdl_trial_soften(const mdl_trial *trial, const double *solrefs,
                                    const double *solimps, int id, double error) {
  static const double default_solref[2] = {0.02, 1};
  const double *solimp = MDL_AT(solimps, SOLIMP_COUNT, id);
  const double *solref = MDL_AT(solrefs, 2, id);
  if ((solref[0] > 0) != (solref[1] > 0)) {
    solref = default_solref;
  }
  const double start = clamp_share(solimp[AT_ZERO]);
  const double full = clamp_share(solimp[AT_WIDTH]);
  mdl_trial_softness softness = {.stiffness = -solref[0] / (full * full),
                                 .damping = -solref[1] / full,
                                 .impedance = start + (full - start) * transition(solimp, error)};
  if (solref[0] > 0) {  // a time constant and a damping ratio
    const double time = full * fmax(solref[0], 2 * trial->timestep);
    softness.stiffness = 1 / fmax(time * time * solref[1] * solref[1], MDL_MINVAL);
    softness.damping = 2 / fmax(time, MDL_MINVAL);
  }
  return softness;
}

// Store the row's entries, and return its product with the velocity.
static double store_row(mdl_trial *trial) {
  const mdl_row *row = &trial->row;
  double rate = 0;
  for (int i = 0; i < row->count; i++) {
    const mdl_trial_entry entry = {row->dofs[i], row->values[row->dofs[i]]};
    if (entry.value != 0 && !MDL_PUSH(trial->arena, &trial->entries, entry)) {
      trial->out_of_memory = true;
      break;
    }
    rate += entry.value * trial->velocity[entry.dof];
  }
  return rate;
}

static mdl_trial_constraint from_demand(mdl_trial *trial, const mdl_trial_demand *demand) {
  const mdl_trial_softness *softness = &demand->softness;
  mdl_trial_constraint made = {.first = trial->entries.count, .one_sided = demand->one_sided};
  const double rate = store_row(trial);
  made.end = trial->entries.count;
  made.target = -softness->damping * rate -
                softness->stiffness * softness->impedance * demand->error - demand->drift;
  const double exact = mdl_mass_inverse_along(&trial->mass, &trial->row);
  const double assumed = trial->exact_diagonal ? exact : demand->inverse_weight;
  made.compliance = fmax(assumed * (1 - softness->impedance) / softness->impedance, MDL_MINVAL);
  made.weight = exact + made.compliance;
  return made;
}

void mdl_trial_constrain(mdl_trial *trial, const mdl_trial_demand *demand) {
  const size_t slot = trial->next_slot++;
  if (slot == trial->last_forces.count && !MDL_PUSH(trial->arena, &trial->last_forces, 0)) {
    trial->out_of_memory = true;
  }
  if (trial->out_of_memory) {
    return;
  }
  const double last_force = trial->last_forces.items[slot];
  trial->last_forces.items[slot] = 0;
  if (!demand) {
    return;
  }
  mdl_trial_constraint made = from_demand(trial, demand);
  made.slot = slot;
  made.force = last_force;
  made.active = !made.one_sided || last_force > 0;
  if (made.end > made.first && !MDL_PUSH(trial->arena, &trial->constraints, made)) {
    trial->out_of_memory = true;
  }
}
