// A sparse row of a Jacobian under construction. Its cost is that of the dofs that it holds, not
// of the model's.
#ifndef MDL_DERIVE_MECHANICS_ROW_H
#define MDL_DERIVE_MECHANICS_ROW_H

#include <stdbool.h>

#include "derive/mechanics/kinematics.h"

typedef struct mdl_row {
  const mdl_model *model;
  mdl_heap *heap;
  int count;
  int *dofs;       // each comes after all of its ancestors
  double *values;  // by dof; zero for those not held
  bool *held;
} mdl_row;

// A force through a point of a body, and a torque.
typedef struct mdl_load {
  int body;
  double point[3];
  double force[3];
  double torque[3];
} mdl_load;

bool mdl_row_init(mdl_row *row, mdl_arena *arena, const mdl_model *model);
void mdl_row_clear(mdl_row *row);

// Hold every dof that moves the body, or anything on the tendon's path.
void mdl_row_hold_body(mdl_row *row, int body);
void mdl_row_hold_tendon(mdl_row *row, int tendon);

// These two return false when memory is refused.
bool mdl_sort_columns(mdl_heap *heap, int *columns, int count);

// Copy the dofs that are held to `columns`, in ascending order from `address`.
bool mdl_row_columns(const mdl_row *row, int *columns, int address);

void mdl_row_add(mdl_row *row, int dof, double value);

// Add the force that the load puts on each dof.
void mdl_row_add_load(mdl_row *row, const mdl_kinematics *kinematics, const mdl_load *load);

// The same for a load and its reaction, leaving out the dofs that move both bodies.
void mdl_row_add_pair(mdl_row *row, const mdl_kinematics *kinematics, const mdl_load *load,
                      const mdl_load *reaction);

// A straight line between points of two bodies.
typedef struct mdl_body_span {
  int bodies[2];
  double points[2][3];
} mdl_body_span;

// Add `scale` times the gradient of the span's length.
void mdl_row_add_span(mdl_row *row, const mdl_kinematics *kinematics, const mdl_body_span *span,
                      double scale);

// The last dof that moves both bodies, or -1.
int mdl_common_dof(const mdl_model *model, int first_body, int second_body);

#endif
