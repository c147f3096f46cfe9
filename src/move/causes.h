// Why two releases make different models of one file.
#ifndef MDL_MOVE_CAUSES_H
#define MDL_MOVE_CAUSES_H

#include "model/diff/diff.h"
#include "move/survey.h"

// One file, seen from two releases.
typedef struct mdl_inquiry {
  const mdl_model *before;
  const mdl_model *after;
  const mdl_usage *usage;
  double tolerance;
  // Compile the file as a release between the two, or give NULL. The inquiry frees the result.
  mdl_model *(*compile)(void *user, mdl_release release);
  void *user;
} mdl_inquiry;

// Give each change its causes, in `arena`. False when memory is refused.
bool mdl_find_causes(const mdl_inquiry *inquiry, mdl_arena *arena, mdl_changes *changes);

// Append a change for each engine rule that separates the releases for this model.
bool mdl_add_engine_changes(const mdl_inquiry *inquiry, mdl_arena *arena, mdl_changes *changes);

#endif
