// How the segments of a flex of dimension 1 join up.
#ifndef MDL_ASSET_CHAIN_H
#define MDL_ASSET_CHAIN_H

#include <stdbool.h>

#include "asset/bounds.h"
#include "base/arena.h"

typedef struct mdl_chain_link {
  int32_t degree;         // the number of distinct neighbours, or 3 for more
  int32_t neighbours[2];  // the first two to be listed
} mdl_chain_link;

typedef struct mdl_chain {
  mdl_chain_link *links;  // for each point
  // If the segments form one open line with a bend in it: their number, and its points in order.
  size_t length;
  int32_t *path;
} mdl_chain;

// False when memory is refused.
bool mdl_find_chain(mdl_arena *arena, const mdl_simplices *segments, mdl_chain *chain);

// The neighbour of a point with two that is not `from`.
static inline int32_t mdl_chain_beyond(const mdl_chain *chain, int32_t from, int32_t point) {
  return chain->links[point].neighbours[chain->links[point].neighbours[0] == from];
}

// The joint by which edge `edge` of the rod `name` twists. NULL when memory is refused.
const char *mdl_twist_name(mdl_arena *arena, const char *name, const mdl_chain *chain, size_t edge);

// The first and the last edge are clamped if one body holds both their ends, but a rod always
// keeps a joint.
static inline bool mdl_edge_can_be_clamped(const mdl_chain *chain, size_t edge) {
  return edge == 0 || (edge + 1 == chain->length && chain->length > 2);
}

#endif
