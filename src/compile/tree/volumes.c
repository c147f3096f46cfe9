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

// Build the tree over the body's first `geoms` geoms in an inertial frame, and count its nodes.
static size_t build(mdl_model *m, int64_t body, int32_t geoms, const double ipos[3],
                    const double iquat[4], mdl_bvh_leaf *leaves) {
  size_t count = 0;
  for (int32_t geom = m->body_geomadr[body]; geom < m->body_geomadr[body] + geoms; geom++) {
    if (collides(m, geom)) {
      leaves[count++] = mdl_bvh_oriented_leaf(geom, m->geom_aabb + 6 * geom, m->geom_pos + 3 * geom,
                                              m->geom_quat + 4 * geom, ipos, iquat);
    }
  }
  const int64_t first = m->body_bvhadr[body];
  const mdl_bvh tree = {.depth = m->bvh_depth + first,
                        .child = m->bvh_child + 2 * first,
                        .nodeid = m->bvh_nodeid + first,
                        .aabb = m->bvh_aabb + 6 * first};
  if (count) {
    mdl_bvh_build(leaves, count, &tree);
  }
  return mdl_bvh_node_count(count);
}

// MuJoCo builds a tree anew after each fusion, and an inner node keeps the geom that its slot held
// as a leaf. Collision never reads those ids, so only trees that are cheap to replay get them.
static size_t replay_fusions(const mdl_compiler *c, int64_t body, mdl_bvh_leaf *leaves,
                             int32_t held[MAX_REPLAYED_NODES]) {
  mdl_model *m = c->model;
  if (!c->fusions || m->body_bvhnum[body] > MAX_REPLAYED_NODES) {
    return 0;
  }
  const int32_t *ids = m->bvh_nodeid + m->body_bvhadr[body];
  size_t known = 0;
  for (int32_t geoms = 1; geoms < m->body_geomnum[body]; geoms++) {
    const mdl_fusion *fusion = &c->fusions[m->body_geomadr[body] + geoms];
    if (!fusion->happened) {
      continue;
    }
    const size_t nodes = build(m, body, geoms, fusion->ipos, fusion->iquat, leaves);
    for (size_t i = 0; i < nodes; i++) {
      held[i] = ids[i] >= 0 || i >= known ? ids[i] : held[i];
    }
    known = nodes;
  }
  return known;
}

static void build_body(const mdl_compiler *c, int64_t body, mdl_bvh_leaf *leaves) {
  mdl_model *m = c->model;
  int32_t held[MAX_REPLAYED_NODES];
  const size_t known = replay_fusions(c, body, leaves, held);
  build(m, body, m->body_geomnum[body], m->body_ipos + 3 * body, m->body_iquat + 4 * body, leaves);
  int32_t *ids = m->bvh_nodeid + m->body_bvhadr[body];
  for (size_t i = 0; i < known; i++) {
    ids[i] = ids[i] >= 0 ? ids[i] : held[i];
  }
}

bool mdl_compile_body_volumes(mdl_compiler *c) {
  mdl_model *m = c->model;
  mdl_bvh_leaf *leaves = mdl_heap_raw(c->context->heap, lay_out(m), sizeof *leaves);
  const bool ok = leaves && mdl_model_allocate(m);
  for (int64_t body = 0; ok && body < m->nbody; body++) {
    if (m->body_bvhnum[body]) {
      build_body(c, body, leaves);
    }
  }
  mdl_heap_free(c->context->heap, leaves);
  return ok;
}
