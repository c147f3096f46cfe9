// The steps of a move, in their order. Each fails when memory is refused, or as it says.
#ifndef MDL_MOVE_STEPS_H
#define MDL_MOVE_STEPS_H

#include "base/rules.h"
#include "move/move.h"

// Convert the values whose meaning has changed. One that has no equivalent is reported.
bool mdl_move_migrate(mdl_mover *mover);

// Take out what the release lacks, where that keeps the physics. The writer refuses the rest.
bool mdl_move_dialect(mdl_mover *mover);

// State what the release would work out differently. Fails, with its errors, if the release cannot
// compile the spec even so.
bool mdl_move_freeze(mdl_mover *mover);

// Fuse and discard in the spec what the origin's compiler did. Inertials must be stated afterwards.
void mdl_move_flatten(mdl_mover *mover);

// Turn the meshes whose frames in the trial are not the origin's. With the next trial, which is
// NULL if it failed, turn back those for which that was in vain. Each returns whether it has
// amended the spec.
bool mdl_move_turn_meshes(mdl_mover *mover, const mdl_model *trial);
bool mdl_move_review_meshes(mdl_mover *mover, const mdl_model *trial);

// Whether the move is from a release without the rule to one with it, and the reverse.
static inline bool mdl_move_gains(const mdl_mover *mover, mdl_rule_id rule) {
  return !mdl_holds_in(mover->from, rule) && mdl_holds_in(mover->to, rule);
}

static inline bool mdl_move_loses(const mdl_mover *mover, mdl_rule_id rule) {
  return mdl_holds_in(mover->from, rule) && !mdl_holds_in(mover->to, rule);
}

#endif
