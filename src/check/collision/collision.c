// MuJoCo's contact filters, and the broad phase: a tree of boxes that each moving geom searches.
#include "check/collision/collision.h"

#include <stdlib.h>

#include "asset/bvh.h"
#include "base/linalg.h"
#include "base/sort.h"
#include "check/collision/narrow.h"
#include "derive/arrays.h"
#include "model/flags.h"
#include "model/rows.h"

// Two ids in either order, and the <pair> or <exclude> that names them.
typedef struct couple {
  int32_t low;
  int32_t high;
  int32_t element;
} couple;

// What the geoms below a node have in common, so that a search can skip them all.
typedef struct filter {
  int32_t contype;      // the bits of any of them
  int32_t conaffinity;  // likewise
  int32_t weld;         // the rigid group of all of them, or -1
} filter;

typedef struct search {
  const mdl_collision_query *query;
  const mdl_model *model;
  mdl_arena scratch;
  mdl_arena *arena;
  mdl_penetration_list *found;
  bool filters_parents;
  bool sleeps;
  mdl_world_pose *poses;  // by geom
  couple *pairs;          // sorted
  couple *excludes;       // sorted
  mdl_bvh_leaf *leaves;   // every geom that can collide, but for planes
  size_t leaf_count;
  mdl_bvh tree;
  filter *filters;  // by node
} search;

static couple couple_of(int32_t a, int32_t b, int32_t element) {
  return (couple){a < b ? a : b, a < b ? b : a, element};
}

static int compare_couples(const void *first, const void *second) {
  const couple *a = first;
  const couple *b = second;
  return a->low != b->low ? a->low - b->low : a->high - b->high;
}

static int order_couples(const void *a, const void *b, void *user) {
  (void)user;
  return compare_couples(a, b);
}

static bool has_couple(const couple *sorted, int64_t count, int32_t a, int32_t b) {
  const couple key = couple_of(a, b, -1);
  return bsearch(&key, sorted, (size_t)count, sizeof key, compare_couples) != NULL;
}

static bool sort_couples(search *self) {
  const mdl_model *m = self->model;
  self->pairs = MDL_NEW(&self->scratch, couple, (size_t)m->npair);
  self->excludes = MDL_NEW(&self->scratch, couple, (size_t)m->nexclude);
  if (!self->pairs || !self->excludes) {
    return false;
  }
  for (int32_t i = 0; i < m->npair; i++) {
    self->pairs[i] = couple_of(m->pair_geom1[i], m->pair_geom2[i], i);
  }
  for (int32_t i = 0; i < m->nexclude; i++) {
    const mdl_body_pair bodies = mdl_signature_bodies(m->exclude_signature[i]);
    self->excludes[i] = couple_of(bodies.first, bodies.second, i);
  }
  mdl_heap *heap = self->scratch.heap;
  return mdl_sort(heap, self->pairs, (size_t)m->npair, sizeof(couple), order_couples, NULL) &&
         mdl_sort(heap, self->excludes, (size_t)m->nexclude, sizeof(couple), order_couples, NULL);
}

static filter filter_of(const mdl_model *m, int32_t geom) {
  return (filter){m->geom_contype[geom], m->geom_conaffinity[geom],
                  m->body_weldid[m->geom_bodyid[geom]]};
}

// Any other pose wakes a tree that starts asleep.
static bool moves(const search *self, int32_t geom) {
  const mdl_model *m = self->model;
  const int32_t weld = filter_of(m, geom).weld;
  if (m->body_dofnum[weld] == 0) {
    return false;
  }
  return !self->sleeps ||
         m->tree_sleep_policy[m->dof_treeid[m->body_dofadr[weld]]] != MDL_SLEEP_INIT;
}

// The world is nobody's parent here, which is why a fixed base can jam its first joint.
static bool is_child(const mdl_model *m, int32_t weld, int32_t parent) {
  return parent > 0 && weld > 0 && m->body_weldid[m->body_parentid[weld]] == parent;
}

static bool can_collide(const search *self, filter a, filter b) {
  const mdl_model *m = self->model;
  return ((a.contype & b.conaffinity) || (b.contype & a.conaffinity)) && a.weld != b.weld &&
         !(self->filters_parents && (is_child(m, a.weld, b.weld) || is_child(m, b.weld, a.weld)));
}

static bool is_full(const search *self) { return self->found->count >= self->query->max_count; }

// This and the other functions of the search return false when memory is refused.
static bool measure(search *self, couple geoms) {
  const mdl_model *m = self->model;
  const double min_depth = self->query->min_depth;
  const mdl_overlap overlap = mdl_geom_overlap(m, self->poses, geoms.low, geoms.high, min_depth);
  mdl_penetration entry = {.geom1 = geoms.low,
                           .geom2 = geoms.high,
                           .body1 = m->geom_bodyid[geoms.low],
                           .body2 = m->geom_bodyid[geoms.high],
                           .pair = geoms.element,
                           .depth = overlap.depth};
  mdl_copy3(entry.normal, overlap.normal);
  return overlap.depth <= min_depth || is_full(self) || MDL_PUSH(self->arena, self->found, entry);
}

static bool measure_unless_listed(search *self, int32_t a, int32_t b) {
  const mdl_model *m = self->model;
  return has_couple(self->excludes, m->nexclude, m->geom_bodyid[a], m->geom_bodyid[b]) ||
         has_couple(self->pairs, m->npair, a, b) || measure(self, couple_of(a, b, -1));
}

static bool measure_pairs(search *self) {
  bool ok = true;
  for (int64_t i = 0; ok && i < self->model->npair; i++) {
    const bool repeated = i > 0 && compare_couples(&self->pairs[i - 1], &self->pairs[i]) == 0;
    ok = repeated || measure(self, self->pairs[i]);
  }
  return ok;
}

static bool collect_leaves(search *self) {
  static const double origin[3] = {0};
  static const double upright[4] = {1};
  const mdl_model *m = self->model;
  const mdl_world_pose *bodies =
      mdl_key_poses(&self->scratch, m, self->query->key, self->query->qpos);
  self->poses = mdl_arena_raw(&self->scratch, (size_t)m->ngeom, sizeof *self->poses);
  self->leaves = mdl_arena_raw(&self->scratch, (size_t)m->ngeom, sizeof *self->leaves);
  if (!bodies || !self->poses || !self->leaves) {
    return false;
  }
  for (int32_t geom = 0; geom < m->ngeom; geom++) {
    mdl_world_pose *pose = &self->poses[geom];
    *pose = mdl_geom_pose(m, bodies, geom);
    if ((m->geom_contype[geom] || m->geom_conaffinity[geom]) &&
        m->geom_type[geom] != MDL_GEOM_PLANE) {
      const mdl_bvh_leaf leaf = mdl_bvh_oriented_leaf(geom, MDL_AT(m->geom_aabb, 6, geom),
                                                      pose->pos, pose->quat, origin, upright);
      if (isfinite(mdl_distance3(leaf.bounds.min, leaf.bounds.max))) {
        self->leaves[self->leaf_count++] = leaf;
      }
    }
  }
  return true;
}

static bool build_tree(search *self) {
  const size_t nodes = mdl_bvh_node_count(self->leaf_count);
  mdl_bvh *tree = &self->tree;
  tree->depth = mdl_arena_raw(&self->scratch, nodes, sizeof *tree->depth);
  tree->child = mdl_arena_raw(&self->scratch, nodes, 2 * sizeof *tree->child);
  tree->nodeid = mdl_arena_raw(&self->scratch, nodes, sizeof *tree->nodeid);
  tree->aabb = mdl_arena_raw(&self->scratch, nodes, 6 * sizeof *tree->aabb);
  self->filters = mdl_arena_raw(&self->scratch, nodes, sizeof *self->filters);
  if (!tree->depth || !tree->child || !tree->nodeid || !tree->aabb || !self->filters) {
    return false;
  }
  mdl_bvh_build(self->leaves, self->leaf_count, tree);
  for (size_t node = nodes; node-- > 0;) {
    if (tree->nodeid[node] >= 0) {
      self->filters[node] = filter_of(self->model, tree->nodeid[node]);
    } else {
      const filter a = self->filters[tree->child[2 * node]];
      const filter b = self->filters[tree->child[2 * node + 1]];
      self->filters[node] = (filter){a.contype | b.contype, a.conaffinity | b.conaffinity,
                                     a.weld == b.weld ? a.weld : -1};
    }
  }
  return true;
}

static bool boxes_meet(const mdl_bounds *bounds, const double aabb[6]) {
  for (size_t i = 0; i < 3; i++) {
    if (bounds->min[i] > aabb[i] + aabb[3 + i] || bounds->max[i] < aabb[i] - aabb[3 + i]) {
      return false;
    }
  }
  return true;
}

// Two moving geoms find each other; the one with the lower id measures.
static bool search_tree(search *self, const mdl_bvh_leaf *mover) {
  enum { MAX_DEPTH = 64 };  // each level halves the geoms
  const filter own = filter_of(self->model, mover->id);
  int32_t pending[MAX_DEPTH] = {0};
  bool ok = true;
  for (size_t count = 1; ok && count > 0 && !is_full(self);) {
    const int32_t node = pending[--count];
    const int32_t geom = self->tree.nodeid[node];
    if (!boxes_meet(&mover->bounds, MDL_AT(self->tree.aabb, 6, node)) ||
        !can_collide(self, own, self->filters[node])) {
      continue;
    }
    if (geom < 0) {
      pending[count++] = MDL_AT(self->tree.child, 2, node)[0];
      pending[count++] = MDL_AT(self->tree.child, 2, node)[1];
    } else if (geom > mover->id || !moves(self, geom)) {
      ok = measure_unless_listed(self, mover->id, geom);
    }
  }
  return ok;
}

static bool search_plane(search *self, int32_t plane) {
  const mdl_model *m = self->model;
  bool ok = true;
  for (size_t i = 0; ok && i < self->leaf_count; i++) {
    const int32_t geom = self->leaves[i].id;
    if (moves(self, geom) && can_collide(self, filter_of(m, plane), filter_of(m, geom))) {
      ok = measure_unless_listed(self, plane, geom);
    }
  }
  return ok;
}

static int order_penetrations(const void *first, const void *second, void *user) {
  const mdl_penetration *a = first;
  const mdl_penetration *b = second;
  return order_couples(&(couple){a->geom1, a->geom2, -1}, &(couple){b->geom1, b->geom2, -1}, user);
}

bool mdl_find_penetrations(const mdl_collision_query *query, mdl_arena *arena,
                           mdl_penetration_list *found) {
  const mdl_model *m = query->model;
  if (!mdl_model_has_flag(m, "contact") || !mdl_model_has_flag(m, "constraint")) {
    return true;
  }
  search self = {.query = query,
                 .model = m,
                 .scratch = {.heap = arena->heap},
                 .arena = arena,
                 .found = found,
                 .filters_parents = mdl_model_has_flag(m, "filterparent"),
                 .sleeps = query->key < 0 && !query->qpos && mdl_model_has_flag(m, "sleep")};
  bool ok =
      sort_couples(&self) && collect_leaves(&self) && build_tree(&self) && measure_pairs(&self);
  for (size_t i = 0; ok && i < self.leaf_count; i++) {
    ok = !moves(&self, self.leaves[i].id) || search_tree(&self, &self.leaves[i]);
  }
  for (int32_t geom = 0; ok && geom < m->ngeom; geom++) {
    ok = m->geom_type[geom] != MDL_GEOM_PLANE || search_plane(&self, geom);
  }
  mdl_arena_free(&self.scratch);
  return ok && mdl_sort(arena->heap, found->items, found->count, sizeof *found->items,
                        order_penetrations, NULL);
}
