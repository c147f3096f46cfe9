// The mass matrix, factored as L'DL with L unit lower triangular.
//
// Entry (i, j) of L, for an ancestor j of dof i, is the product of j's axis and a six-vector of
// i's, its gain. The articulated-body recursion finds the gains, so factoring and solving are
// linear in the size of a tree. A tendon's armature breaks that structure; the trees that such
// tendons touch are "coupled", and keep their entries of L in the layout of M_rowadr.
#ifndef MDL_DERIVE_MECHANICS_MASS_H
#define MDL_DERIVE_MECHANICS_MASS_H

#include <stdbool.h>

#include "derive/mechanics/matrix6.h"
#include "derive/mechanics/row.h"

typedef struct mdl_mass {
  const mdl_kinematics *kinematics;
  double *dof_armature;     // with the share of actuators
  double *tendon_armature;  // likewise
  double *inverse_pivots;
  double (*gains)[MDL_SPATIAL];
  bool *coupled;  // by tree
  double *entries;
  mdl_matrix6 *branches;            // by dof; see mdl_mass_summarize_branches
  double (*carried)[MDL_SPATIAL];   // scratch for each dof
  mdl_matrix6 *matrices;            // scratch for each body of one tree
  mdl_spatial_inertia *composites;  // likewise
} mdl_mass;

// Part of a model. It has every tendon with armature that touches its trees, and all their trees.
typedef struct mdl_scope {
  int *trees;
  int tree_count;
  int *tendons;
  int tendon_count;
} mdl_scope;

bool mdl_mass_init(mdl_mass *mass, mdl_arena *arena, const mdl_kinematics *kinematics);

// Set the tree's entries of `diagonal`, which is by dof, to those of the matrix without tendons.
void mdl_mass_diagonal(mdl_mass *mass, int tree, double *diagonal);

// Factor at the present pose; this needs dof_M0, and overwrites `scratch`.
void mdl_mass_factor(mdl_mass *mass, const mdl_scope *scope, mdl_row *scratch);

// The dof's axis and gain, referred to the centre of mass of its body.
void mdl_mass_local_pair(const mdl_mass *mass, int dof, double axis[6], double gain[6]);

// Whether the dof's pivot was lost in rounding, and has been replaced by a tiny one.
bool mdl_mass_is_singular(const mdl_mass *mass, int dof);

// Turn the tree's entries of `values`, which is by dof, from forces into accelerations.
void mdl_mass_solve(mdl_mass *mass, int tree, double *values);

// These consume a row J. They give the inverse of the mass felt along it, J inv(M) J', and the size
// of the acceleration that it causes, |inv(M) J'|.
double mdl_mass_inverse_along(mdl_mass *mass, mdl_row *row);
double mdl_mass_response(mdl_mass *mass, mdl_row *row);

// A force shakes its whole tree. For large trees, sum up how each branch follows its parent, so
// that mdl_mass_response walks only the row's dofs. The matrix must not be factored again
// afterwards.
bool mdl_mass_summarize_branches(mdl_mass *mass, mdl_arena *arena);

#endif
