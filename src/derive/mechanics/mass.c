// Factoring the mass matrix.
#include "derive/mechanics/mass.h"

#include "derive/arrays.h"
#include "derive/mechanics/tendon.h"

// A pivot below this share of its diagonal entry is rounding noise.
static const double least_pivot_share = 1e-14;

static void sum_armatures(mdl_mass *mass, const mdl_model *model) {
  for (int actuator = 0; actuator < model->nactuator; actuator++) {
    const int target = mdl_actuator_target(model, actuator);
    const double gear =
        MDL_AT(model->actuator_gear, MDL_GEAR_WIDTH, model->actuator_outadr[actuator])[0];
    const double reflected = model->actuator_armature[actuator] * gear * gear;
    if (mdl_actuator_drives_joint(model, actuator)) {
      for (int i = 0; i < mdl_joint_dof_count(model, target); i++) {
        mass->dof_armature[model->jnt_dofadr[target] + i] += reflected;
      }
    } else if (model->actuator_trntype[actuator] == MDL_TRN_TENDON) {
      mass->tendon_armature[target] += reflected;
    }
  }
}

// Mark the trees that a tendon with armature runs through, and count them.
static int mark_coupled_trees(mdl_mass *mass, const mdl_model *model) {
  int count = 0;
  for (int tendon = 0; tendon < model->ntendon; tendon++) {
    for (int i = 0; mass->tendon_armature[tendon] != 0 && i < model->tendon_num[tendon]; i++) {
      const int tree = model->body_treeid[mdl_wrap_body(model, model->tendon_adr[tendon] + i)];
      if (tree >= 0) {
        count += !mass->coupled[tree];
        mass->coupled[tree] = true;
      }
    }
  }
  return count;
}

bool mdl_mass_init(mdl_mass *mass, mdl_arena *arena, const mdl_kinematics *kinematics) {
  const mdl_model *model = kinematics->model;
  const size_t dofs = (size_t)model->nv;
  int largest = 0;
  for (int tree = 0; tree < model->ntree; tree++) {
    largest = model->tree_bodynum[tree] > largest ? model->tree_bodynum[tree] : largest;
  }
  *mass = (mdl_mass){
      .kinematics = kinematics,
      .dof_armature = mdl_arena_copy(arena, model->dof_armature, dofs, sizeof(double)),
      .tendon_armature =
          mdl_arena_copy(arena, model->tendon_armature, (size_t)model->ntendon, sizeof(double)),
      .inverse_pivots = mdl_arena_raw(arena, dofs, sizeof(double)),
      .gains = mdl_arena_array(arena, dofs, sizeof *mass->gains),
      .coupled = MDL_NEW(arena, bool, (size_t)model->ntree),
      .carried = mdl_arena_raw(arena, dofs, sizeof *mass->carried),
      .matrices = mdl_arena_raw(arena, (size_t)largest, sizeof *mass->matrices),
      .composites = mdl_arena_raw(arena, (size_t)largest, sizeof *mass->composites),
  };
  if (!mass->dof_armature || !mass->tendon_armature || !mass->inverse_pivots || !mass->gains ||
      !mass->coupled || !mass->carried || !mass->matrices || !mass->composites) {
    return false;
  }
  sum_armatures(mass, model);
  const size_t entries = mark_coupled_trees(mass, model) > 0 ? (size_t)model->nC : 0;
  mass->entries = mdl_arena_raw(arena, entries, sizeof(double));
  return mass->entries != NULL;
}

// The inertia of each body of the tree together with its descendants.
static void sum_composites(mdl_mass *mass, int tree) {
  const mdl_model *model = mass->kinematics->model;
  const int first = model->tree_bodyadr[tree];
  const int count = model->tree_bodynum[tree];
  memcpy(mass->composites, mass->kinematics->inertias + first,
         (size_t)count * sizeof *mass->composites);
  for (int i = count - 1; i > 0; i--) {
    const mdl_spatial_inertia *child = &mass->composites[i];
    mdl_spatial_inertia *parent = &mass->composites[model->body_parentid[first + i] - first];
    parent->mass += child->mass;
    mdl_add3(parent->moment, parent->moment, child->moment);
    for (int k = 0; k < 9; k++) {
      parent->rotational[k] += child->rotational[k];
    }
  }
}

// Of everything that the dof moves, at unit speed.
static void composite_momentum(double out[6], const mdl_mass *mass, int dof) {
  const mdl_model *model = mass->kinematics->model;
  const int first = model->tree_bodyadr[model->dof_treeid[dof]];
  mdl_momentum(out, &mass->composites[model->dof_bodyid[dof] - first], mass->kinematics->axes[dof]);
}

void mdl_mass_diagonal(mdl_mass *mass, int tree, double *diagonal) {
  const mdl_model *model = mass->kinematics->model;
  sum_composites(mass, tree);
  for (int i = 0; i < model->tree_dofnum[tree]; i++) {
    const int dof = model->tree_dofadr[tree] + i;
    double momentum[MDL_SPATIAL];
    composite_momentum(momentum, mass, dof);
    diagonal[dof] = mass->dof_armature[dof] + mdl_dot6(mass->kinematics->axes[dof], momentum);
  }
}

static double least_pivot(const mdl_mass *mass, int dof) {
  return least_pivot_share * mass->kinematics->model->dof_M0[dof];
}

// Returns its inverse.
static double set_pivot(mdl_mass *mass, int dof, double pivot) {
  const double least = least_pivot(mass, dof);
  mass->inverse_pivots[dof] = 1 / (pivot > least ? pivot : least);
  return mass->inverse_pivots[dof];
}

bool mdl_mass_is_singular(const mdl_mass *mass, int dof) {
  return mass->inverse_pivots[dof] >= 1 / least_pivot(mass, dof);
}

void mdl_mass_local_pair(const mdl_mass *mass, int dof, double axis[6], double gain[6]) {
  const mdl_kinematics *kinematics = mass->kinematics;
  double offset[3];
  mdl_sub3(offset, kinematics->centers[kinematics->model->dof_bodyid[dof]],
           kinematics->origins[kinematics->model->dof_treeid[dof]]);
  memcpy(axis, kinematics->axes[dof], sizeof kinematics->axes[dof]);
  memcpy(gain, mass->gains[dof], sizeof mass->gains[dof]);
  mdl_shift_motion(axis, offset);
  mdl_shift_load(gain, offset);
}

static void expand_inertia(mdl_matrix6 *out, const mdl_spatial_inertia *inertia) {
  const double m = inertia->mass;
  const double *h = inertia->moment;
  const double *r = inertia->rotational;
  *out = (mdl_matrix6){{
      {r[0], r[1], r[2], 0, -h[2], h[1]},
      {r[3], r[4], r[5], h[2], 0, -h[0]},
      {r[6], r[7], r[8], -h[1], h[0], 0},
      {0, h[2], -h[1], m, 0, 0},
      {-h[2], 0, h[0], 0, m, 0},
      {h[1], -h[0], 0, 0, 0, m},
  }};
}

// Let the dof give way: `inertia` becomes what is felt on its near side.
static void release_dof(mdl_mass *mass, int dof, mdl_matrix6 *inertia) {
  const double *axis = mass->kinematics->axes[dof];
  double momentum[MDL_SPATIAL];
  mdl_matrix6_apply(momentum, inertia, axis);
  const double inverse = set_pivot(mass, dof, mdl_dot6(axis, momentum) + mass->dof_armature[dof]);
  double *gain = mass->gains[dof];
  for (int i = 0; i < MDL_SPATIAL; i++) {
    gain[i] = momentum[i] * inverse;
    mdl_add_scaled6(inertia->rows[i], inertia->rows[i], momentum, -gain[i]);
  }
}

static void factor_articulated(mdl_mass *mass, int tree) {
  const mdl_model *model = mass->kinematics->model;
  const int first = model->tree_bodyadr[tree];
  const int count = model->tree_bodynum[tree];
  for (int i = 0; i < count; i++) {
    expand_inertia(&mass->matrices[i], &mass->kinematics->inertias[first + i]);
  }
  for (int body = first + count - 1; body >= first; body--) {
    mdl_matrix6 *inertia = &mass->matrices[body - first];
    for (int i = model->body_dofnum[body] - 1; i >= 0; i--) {
      release_dof(mass, model->body_dofadr[body] + i, inertia);
    }
    if (body > first) {
      mdl_matrix6_add(&mass->matrices[model->body_parentid[body] - first], inertia);
    }
  }
}

// The simulator takes a simple body's block to be diagonal, so its gains stay zero.
static void factor_simple(mdl_mass *mass, int tree) {
  const mdl_model *model = mass->kinematics->model;
  for (int i = 0; i < model->tree_dofnum[tree]; i++) {
    const int dof = model->tree_dofadr[tree] + i;
    set_pivot(mass, dof, model->dof_M0[dof]);
  }
}

static void fill_entries(mdl_mass *mass, int tree) {
  const mdl_model *model = mass->kinematics->model;
  sum_composites(mass, tree);
  for (int i = 0; i < model->tree_dofnum[tree]; i++) {
    const int dof = model->tree_dofadr[tree] + i;
    double *row = mass->entries + model->M_rowadr[dof];
    const int diagonal = model->M_rownnz[dof] - 1;
    double momentum[MDL_SPATIAL];
    composite_momentum(momentum, mass, dof);
    for (int k = diagonal, column = dof; k >= 0; k--, column = model->dof_parentid[column]) {
      row[k] = mdl_dot6(mass->kinematics->axes[column], momentum);
    }
    row[diagonal] += mass->dof_armature[dof];
  }
}

// As in the simulator, the products that fall outside the matrix's pattern are dropped.
static void add_tendon_entries(mdl_mass *mass, int tendon, mdl_row *gradient) {
  const mdl_model *model = mass->kinematics->model;
  mdl_row_clear(gradient);
  mdl_tendon_length(mass->kinematics, tendon, gradient, 1);
  for (int i = 0; i < gradient->count; i++) {
    const int dof = gradient->dofs[i];
    const double scale = mass->tendon_armature[tendon] * gradient->values[dof];
    double *row = mass->entries + model->M_rowadr[dof];
    for (int k = model->M_rownnz[dof] - 1, column = dof; scale != 0 && k >= 0;
         k--, column = model->dof_parentid[column]) {
      row[k] += scale * gradient->values[column];
    }
  }
}

// An ancestor's row has the same columns as the start of the dof's own.
static void eliminate_dof(mdl_mass *mass, int dof) {
  const mdl_model *model = mass->kinematics->model;
  double *row = mass->entries + model->M_rowadr[dof];
  const int diagonal = model->M_rownnz[dof] - 1;
  const double inverse = set_pivot(mass, dof, row[diagonal]);
  int ancestor = dof;
  for (int k = diagonal - 1; k >= 0; k--) {
    ancestor = model->dof_parentid[ancestor];
    double *above = mass->entries + model->M_rowadr[ancestor];
    const double multiplier = row[k] * inverse;
    for (int column = 0; column <= k; column++) {
      above[column] -= multiplier * row[column];
    }
    row[k] = multiplier;
  }
}

void mdl_mass_factor(mdl_mass *mass, const mdl_scope *scope, mdl_row *scratch) {
  const mdl_model *model = mass->kinematics->model;
  for (int i = 0; i < scope->tree_count; i++) {
    const int tree = scope->trees[i];
    if (mass->coupled[tree]) {
      fill_entries(mass, tree);
    } else if (model->dof_simplenum[model->tree_dofadr[tree]]) {
      factor_simple(mass, tree);
    } else {
      factor_articulated(mass, tree);
    }
  }
  for (int i = 0; i < scope->tendon_count; i++) {
    if (mass->tendon_armature[scope->tendons[i]] != 0) {
      add_tendon_entries(mass, scope->tendons[i], scratch);
    }
  }
  for (int i = 0; i < scope->tree_count; i++) {
    const int tree = scope->trees[i];
    for (int k = model->tree_dofnum[tree] - 1; mass->coupled[tree] && k >= 0; k--) {
      eliminate_dof(mass, model->tree_dofadr[tree] + k);
    }
  }
}
