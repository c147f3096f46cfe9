// Builds each body's bounding-volume tree over its colliding geoms.
#include "asset/bvh.h"
#include "compile/passes.h"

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

static void build(mdl_model *m, int64_t body, mdl_bvh_leaf *leaves) {
  size_t count = 0;
  for (int32_t i = 0; i < m->body_geomnum[body]; i++) {
    const int32_t geom = m->body_geomadr[body] + i;
    if (collides(m, geom)) {
      leaves[count++] = mdl_bvh_oriented_leaf(geom, m->geom_aabb + 6 * geom, m->geom_pos + 3 * geom,
                                              m->geom_quat + 4 * geom, m->body_ipos + 3 * body,
                                              m->body_iquat + 4 * body);
    }
  }
  const int64_t first = m->body_bvhadr[body];
  const mdl_bvh tree = {.depth = m->bvh_depth + first,
                        .child = m->bvh_child + 2 * first,
                        .nodeid = m->bvh_nodeid + first,
                        .aabb = m->bvh_aabb + 6 * first};
  mdl_bvh_build(leaves, count, &tree);
}

bool mdl_compile_body_volumes(mdl_compiler *c) {
  mdl_model *m = c->model;
  mdl_bvh_leaf *leaves = mdl_heap_raw(c->context->heap, lay_out(m), sizeof *leaves);
  const bool ok = leaves && mdl_model_allocate(m);
  for (int64_t body = 0; ok && body < m->nbody; body++) {
    if (m->body_bvhnum[body]) {
      build(m, body, leaves);
    }
  }
  mdl_heap_free(c->context->heap, leaves);
  return ok;
}
