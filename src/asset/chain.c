// Finds the neighbours of each point, and follows them from one end.
#include "asset/chain.h"

static void join(mdl_chain_link *link, int32_t neighbour) {
  for (int32_t i = 0; i < link->degree && i < 2; i++) {
    if (link->neighbours[i] == neighbour) {
      return;
    }
  }
  if (link->degree < 2) {
    link->neighbours[link->degree] = neighbour;
  }
  link->degree += link->degree < 3;
}

// The first point that is listed if that is an end, or else the end with the lowest index; or -1.
static int32_t find_start(const mdl_simplices *segments, const mdl_chain_link *links) {
  if (links[segments->elements[0]].degree == 1) {
    return segments->elements[0];
  }
  for (size_t i = 0; i < segments->point_count; i++) {
    if (links[i].degree == 1) {
      return (int32_t)i;
    }
  }
  return -1;
}

bool mdl_find_chain(mdl_arena *arena, const mdl_simplices *segments, mdl_chain *chain) {
  mdl_chain_link *links = MDL_NEW(arena, mdl_chain_link, segments->point_count);
  int32_t *path = MDL_NEW(arena, int32_t, segments->point_count);
  *chain = (mdl_chain){.links = links, .path = path};
  if (!links || !path) {
    return false;
  }
  size_t used = 0;
  for (size_t i = 0; i < 2 * segments->element_count; i++) {
    used += links[segments->elements[i]].degree == 0;
    join(&links[segments->elements[i]], segments->elements[i ^ 1]);
  }
  path[0] = find_start(segments, links);
  if (path[0] < 0 || used < 3) {
    return true;
  }
  size_t length = 1;
  for (path[1] = links[path[0]].neighbours[0]; links[path[length]].degree == 2; length++) {
    path[length + 1] = mdl_chain_beyond(chain, path[length - 1], path[length]);
  }
  chain->length = length + 1 == used && links[path[length]].degree == 1 ? length : 0;
  return true;
}

const char *mdl_twist_name(mdl_arena *arena, const char *name, const mdl_chain *chain,
                           size_t edge) {
  return edge + 1 < chain->length ? mdl_arena_format(arena, "%s_twist_%zu", name, edge)
                                  : mdl_arena_format(arena, "%s_twist", name);
}
