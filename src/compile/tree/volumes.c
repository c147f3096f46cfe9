// Builds each body's bounding-volume tree over its colliding geoms.
#include "asset/bvh.h"
#include "compile/passes.h"
#include "compile/tree/tree.h"

enum { MAX_REPLAYED_NODES = 512 };

static bool collides(const mdl_model *m, int32_t geom) {
  return m->geom_contype[geom] || m->geom_conaffinity[geom];
}

// Give each tree its place, and return the most leaves that one has.
static size_t lay_out(mdl_model *m) {
  size_t most = 0;
  for (int64_t body = 0; body < m->nbody; body++) {
    size_t leaves = 0;
    for (int32_t i = 0; i < m->body_geomnum[body]; i++) {
      leaves += collides(m, m->body_geomadr[body] + i);
    }
    if (leaves) {
      m->body_bvhadr[body] = (int32_t)m->nbvh;
      m->body_bvhnum[body] = (int32_t)mdl_bvh_node_count(leaves);
      m->nbvh += m->body_bvhnum[body];
    }
    most = leaves > most ? leaves : most;
  }
  m->nbvhstatic = m->nbvh;
  return most;
}

// One body's colliding geoms, with room for those of any other.
typedef struct colliders {
  int64_t body;
  size_t count;
  int32_t *geoms;
  mdl_bvh_leaf *leaves;
} colliders;

static void gather(colliders *found, const mdl_model *m, int64_t body) {
  found->body = body;
  found->count = 0;
  for (int32_t i = 0; i < m->body_geomnum[body]; i++) {
    if (collides(m, m->body_geomadr[body] + i)) {
      found->geoms[found->count++] = m->body_geomadr[body] + i;
    }
  }
}

// Build the tree over the colliders before geom `end` in an inertial frame, and count its nodes.
static size_t build(mdl_model *m, const colliders *all, int32_t end, const double ipos[3],
                    const double iquat[4]) {
  size_t count = 0;
  for (; count < all->count && all->geoms[count] < end; count++) {
    const int32_t geom = all->geoms[count];
    all->leaves[count] =
        mdl_bvh_oriented_leaf(geom, m->geom_aabb + 6 * geom, m->geom_pos + 3 * geom,
                              m->geom_quat + 4 * geom, ipos, iquat);
  }
  const int64_t first = m->body_bvhadr[all->body];
  const mdl_bvh tree = {.depth = m->bvh_depth + first,
                        .child = m->bvh_child + 2 * first,
                        .nodeid = m->bvh_nodeid + first,
                        .aabb = m->bvh_aabb + 6 * first};
  mdl_bvh_build(all->leaves, count, &tree);
  return mdl_bvh_node_count(count);
}

// MuJoCo builds a tree anew after each fusion, and an inner node keeps the geom that its slot held
// as a leaf. Collision never reads those ids, so only trees that are cheap to replay get them.
static size_t replay_fusions(const mdl_compiler *c, const colliders *all,
                             int32_t held[MAX_REPLAYED_NODES]) {
  mdl_model *m = c->model;
  const int64_t body = all->body;
  if (!c->fusions || m->body_bvhnum[body] > MAX_REPLAYED_NODES) {
    return 0;
  }
  const int32_t *ids = m->bvh_nodeid + m->body_bvhadr[body];
  size_t known = 0;
  for (int32_t geoms = 1; geoms < m->body_geomnum[body]; geoms++) {
    const int32_t end = m->body_geomadr[body] + geoms;
    const mdl_fusion *fusion = &c->fusions[end];
    if (!fusion->happened) {
      continue;
    }
    const size_t nodes = build(m, all, end, fusion->ipos, fusion->iquat);
    for (size_t i = 0; i < nodes; i++) {
      held[i] = ids[i] >= 0 || i >= known ? ids[i] : held[i];
    }
    known = nodes;
  }
  return known;
}

static void build_body(const mdl_compiler *c, const colliders *all) {
  mdl_model *m = c->model;
  const int64_t body = all->body;
  int32_t held[MAX_REPLAYED_NODES];
  const size_t known = replay_fusions(c, all, held);
  build(m, all, (int32_t)m->ngeom, m->body_ipos + 3 * body, m->body_iquat + 4 * body);
  int32_t *ids = m->bvh_nodeid + m->body_bvhadr[body];
  for (size_t i = 0; i < known; i++) {
    ids[i] = ids[i] >= 0 ? ids[i] : held[i];
  }
}

bool mdl_compile_body_volumes(mdl_compiler *c) {
  mdl_model *m = c->model;
  mdl_heap *heap = c->context->heap;
  const size_t most = lay_out(m);
  colliders found = {.geoms = mdl_arena_raw(&c->arena, most, sizeof *found.geoms),
                     .leaves = mdl_heap_raw(heap, most, sizeof *found.leaves)};
  const bool ok = found.geoms && found.leaves && mdl_model_allocate(m);
  for (int64_t body = 0; ok && body < m->nbody; body++) {
    if (m->body_bvhnum[body]) {
      gather(&found, m, body);
      build_body(c, &found);
    }
  }
  mdl_heap_free(heap, found.leaves);
  return ok;
}
