// Which geoms penetrate at a pose. libmodel/penetrations.h gives the rules.
#ifndef MDL_CHECK_COLLISION_COLLISION_H
#define MDL_CHECK_COLLISION_COLLISION_H

#include <stdbool.h>

#include "base/arena.h"
#include "libmodel/penetrations.h"

typedef MDL_VECTOR(mdl_penetration) mdl_penetration_list;

typedef struct mdl_collision_query {
  const mdl_model *model;
  int32_t key;
  const double *qpos;  // may be NULL
  double min_depth;
  size_t max_count;  // the search ends with this many, since a heap of n geoms has n^2 pairs
} mdl_collision_query;

// Fill the empty `found`, which grows in `arena`. False when memory is refused.
bool mdl_find_penetrations(const mdl_collision_query *query, mdl_arena *arena,
                           mdl_penetration_list *found);

#endif
