// The part of a model that an actuator can set in motion. Without contacts, trees act on each other
// only through equalities and through tendons that have limits or armature.
#ifndef MDL_DERIVE_LENGTHRANGE_ISLAND_H
#define MDL_DERIVE_LENGTHRANGE_ISLAND_H

#include <stdbool.h>

#include "derive/mechanics/mass.h"

// Lists that share their storage; -1 ends one.
typedef struct mdl_island_lists {
  int *first;  // by the tree that stands for a group
  int *next;   // by member
} mdl_island_lists;

// The trees in groups that do not act on each other, and what joins the trees of each group.
typedef struct mdl_island_map {
  int *leaders;  // by tree: the one that stands for its group
  mdl_island_lists trees;
  mdl_island_lists tendons;
  mdl_island_lists equalities;
} mdl_island_map;

typedef struct mdl_island {
  mdl_scope scope;
  int *equalities;
  int equality_count;
  int *dofs;
  int dof_count;
  bool *taken;  // scratch for each tree
} mdl_island;

// These two return false when memory is refused.
bool mdl_island_map_build(mdl_island_map *map, mdl_arena *arena, const mdl_model *model);
bool mdl_island_init(mdl_island *island, mdl_arena *arena, const mdl_model *model);

// Make `island` the groups that the actuator touches.
void mdl_island_gather(mdl_island *island, const mdl_island_map *map, int actuator,
                       mdl_row *scratch);

#endif
