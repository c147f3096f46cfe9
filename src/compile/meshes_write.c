// The second pass over meshes. Surfaces and trees go straight into the model while other threads
// build hulls, whose sizes are known only afterwards.
#include "asset/bvh.h"
#include "base/linalg.h"
#include "base/parallel.h"
#include "base/rules.h"
#include "base/sort.h"
#include "compile/meshes.h"
#include "compile/passes.h"

enum {
  VERTICES,
  NORMALS,
  FACES,
  FACE_NORMALS,
  TEXCOORDS,
  FACE_TEXCOORDS,
  NODE_DEPTHS,
  NODE_CHILDREN,
  NODE_FACES,
  NODE_BOXES,
  ALWAYS_FILLED,  // the parts before this have no byte that must be zero
  CELL_DEPTHS = ALWAYS_FILLED,
  CELL_CHILDREN,
  CELL_BOXES,
  CELL_DISTANCES,
  PARTS
};

static const mdl_array_id arrays[PARTS] = {
    MDL_ARRAY_MESH_VERT,       MDL_ARRAY_MESH_NORMAL,   MDL_ARRAY_MESH_FACE,
    MDL_ARRAY_MESH_FACENORMAL, MDL_ARRAY_MESH_TEXCOORD, MDL_ARRAY_MESH_FACETEXCOORD,
    MDL_ARRAY_BVH_DEPTH,       MDL_ARRAY_BVH_CHILD,     MDL_ARRAY_BVH_NODEID,
    MDL_ARRAY_BVH_AABB,        MDL_ARRAY_OCT_DEPTH,     MDL_ARRAY_OCT_CHILD,
    MDL_ARRAY_OCT_AABB,        MDL_ARRAY_OCT_COEFF};

// Rough costs, for starting the longest tasks first.
enum { HULL_COST_PER_VERTEX = 4, OCTREE_COST = 1 << 20, THREAD_COST = 512, HALVING_COST = 8192 };

typedef struct task {
  mdl_compiled_mesh *original;
  int32_t id;  // of the mesh whose surface to write; -1 to build the hull
  size_t cost;
} task;

typedef struct writer {
  mdl_compiler *c;
  task *tasks;
  MDL_VECTOR(mdl_compiled_mesh *) fresh;  // those that go into the cache
} writer;

static bool divide_space(mdl_heap *heap, mdl_compiled_mesh *item) {
  const mdl_mesh_geometry *mesh = &item->geometry;
  item->octree = mdl_heap_array(heap, 1, sizeof *item->octree);
  double *points = mdl_mesh_finished_points(heap, mesh);
  const bool ok = item->octree && points &&
                  mdl_octree_divide(heap, points, mesh->data.faces, mesh->data.face_count,
                                    mesh->shape.lower, mesh->shape.upper, item->octree);
  mdl_heap_free(heap, points);
  item->octree_nodes = ok ? item->octree->node_count : 0;
  return ok;
}

// Where each geom chooses its own view of a mesh, the model has that of the last.
static const mdl_mesh_shape *stored_frame(const mdl_compiler *c, size_t id) {
  static const mdl_mesh_shape unused = {.quat = {1, 0, 0, 0}};
  const mdl_mesh *mesh = mdl_at(c, MDL_OBJ_MESH, id);
  const mdl_geom *user = c->meshes->items[mesh->base.index].last_user;
  if (!user && mdl_holds(c->context, MDL_RULE_GEOM_CHOOSES_MESH_SHELL)) {
    return &unused;
  }
  return mdl_mesh_shape_for(&mdl_original_mesh(c, id)->geometry, user && user->shellinertia);
}

static bool place_surface(const mdl_compiler *c, size_t id) {
  mdl_model *m = c->model;
  mdl_compiled_mesh *item = mdl_original_mesh(c, id);
  const mdl_mesh_geometry *mesh = &item->geometry;
  const mdl_mesh_data *data = &mesh->data;
  const size_t nodes = mdl_bvh_node_count(data->face_count);
  mdl_copy3(m->mesh_scale + 3 * id, mesh->params.scale);
  const mdl_mesh_shape *frame = stored_frame(c, id);
  mdl_copy3(m->mesh_pos + 3 * id, frame->pos);
  mdl_copy4(m->mesh_quat + 4 * id, frame->quat);
  m->mesh_vertnum[id] = (int32_t)data->vertex_count;
  m->mesh_vertadr[id] = mdl_claim_rows(&m->nmeshvert, data->vertex_count);
  m->mesh_normalnum[id] = (int32_t)mdl_mesh_normal_count(mesh);
  m->mesh_normaladr[id] = mdl_claim_rows(&m->nmeshnormal, mdl_mesh_normal_count(mesh));
  m->mesh_texcoordnum[id] = (int32_t)data->texcoord_count;
  m->mesh_texcoordadr[id] =
      data->texcoord_count ? mdl_claim_rows(&m->nmeshtexcoord, data->texcoord_count) : -1;
  m->mesh_facenum[id] = (int32_t)data->face_count;
  m->mesh_faceadr[id] = mdl_claim_rows(&m->nmeshface, data->face_count);
  m->mesh_bvhnum[id] = (int32_t)nodes;
  m->mesh_bvhadr[id] = mdl_claim_rows(&m->nbvhstatic, nodes);
  m->nbvh += (int64_t)nodes;
  m->mesh_octadr[id] = -1;
  // A plugin's shape keeps its frame, and has its own distance function in place of an octree.
  if (item->needs_octree && !mesh->params.keep_frame) {
    if (!item->octree_nodes && !divide_space(c->context->heap, item)) {
      return false;
    }
    m->mesh_octnum[id] = (int32_t)item->octree_nodes;
    m->mesh_octadr[id] = mdl_claim_rows(&m->noct, item->octree_nodes);
  }
  return true;
}

// The largest arrays are not zeroed first, so that the threads that fill them also fault them in.
static bool allocate_surfaces(const mdl_compiler *c) {
  mdl_model *m = c->model;
  const bool borrows = mdl_has_cache(c->context);
  return mdl_model_allocate_all_raw(m, arrays, borrows ? PARTS : ALWAYS_FILLED) &&
         (!borrows || mdl_reserve_hull_maps(m)) && mdl_model_allocate(m);
}

static void find_parts(const mdl_model *m, size_t id, mdl_part parts[PARTS]) {
  const mdl_rows faces = {m->mesh_faceadr[id], (size_t)m->mesh_facenum[id]};
  const mdl_rows nodes = {m->mesh_bvhadr[id], (size_t)m->mesh_bvhnum[id]};
  const mdl_rows cells = {m->mesh_octadr[id], (size_t)m->mesh_octnum[id]};
  const mdl_rows rows[PARTS] = {
      [VERTICES] = {m->mesh_vertadr[id], (size_t)m->mesh_vertnum[id]},
      [NORMALS] = {m->mesh_normaladr[id], (size_t)m->mesh_normalnum[id]},
      [FACES] = faces,
      [FACE_NORMALS] = faces,
      [TEXCOORDS] = {m->mesh_texcoordadr[id], (size_t)m->mesh_texcoordnum[id]},
      [FACE_TEXCOORDS] = faces,
      [NODE_DEPTHS] = nodes,
      [NODE_CHILDREN] = nodes,
      [NODE_FACES] = nodes,
      [NODE_BOXES] = nodes,
      [CELL_DEPTHS] = cells,
      [CELL_CHILDREN] = cells,
      [CELL_BOXES] = cells,
      [CELL_DISTANCES] = cells};
  mdl_parts_of_rows(arrays, rows, PARTS, parts);
}

// One mesh, and where its arrays go.
typedef struct destination {
  const mdl_compiled_mesh *item;
  mdl_surface_arrays surface;
  mdl_bvh tree;
  mdl_octree_arrays cells;
} destination;

static destination locate(const mdl_model *m, size_t id, const mdl_compiled_mesh *item) {
  mdl_part parts[PARTS];
  void *to[PARTS];
  find_parts(m, id, parts);
  mdl_stock_locate(&item->stock, m, parts, PARTS, to);
  return (destination){.item = item,
                       .surface = {.vertices = to[VERTICES],
                                   .normals = to[NORMALS],
                                   .texcoords = parts[TEXCOORDS].size ? to[TEXCOORDS] : NULL,
                                   .faces = to[FACES],
                                   .face_normals = to[FACE_NORMALS],
                                   .face_texcoords = to[FACE_TEXCOORDS]},
                       .tree = {.depth = to[NODE_DEPTHS],
                                .child = to[NODE_CHILDREN],
                                .nodeid = to[NODE_FACES],
                                .aabb = to[NODE_BOXES]},
                       .cells = {.depth = to[CELL_DEPTHS],
                                 .child = to[CELL_CHILDREN],
                                 .aabb = to[CELL_BOXES],
                                 .coeff = to[CELL_DISTANCES]}};
}

// The normals take about as long as all the rest, which does not need them.
static bool write_half(const mdl_context *context, void *shared, size_t half) {
  const destination *to = shared;
  const mdl_mesh_geometry *mesh = &to->item->geometry;
  const mdl_mesh_data *data = &mesh->data;
  if (half) {
    return mdl_mesh_write_normals(context->heap, mesh, &to->surface);
  }
  if (!to->surface.texcoords) {
    memset(to->surface.face_texcoords, 0, data->face_count * sizeof(int32_t[3]));
  }
  mdl_mesh_write_surface(mesh, &to->surface);
  const mdl_solid solid = {to->surface.vertices, to->surface.faces, to->tree};
  return mdl_bvh_build_mesh(context, solid.vertices, data->vertex_count, solid.faces,
                            data->face_count, &to->tree) &&
         (!to->item->octree || mdl_octree_write(context, to->item->octree, &solid, &to->cells));
}

static bool run_task(const mdl_context *context, void *shared, size_t index) {
  const writer *w = shared;
  const task *t = &w->tasks[index];
  if (t->id < 0) {
    return mdl_mesh_add_hull(context, &t->original->geometry);
  }
  destination to = locate(w->c->model, (size_t)t->id, t->original);
  return mdl_parallel_if(t->cost > HALVING_COST, context, 2, write_half, &to);
}

static int costlier_first(const void *a, const void *b, void *user) {
  (void)user;
  return ((const task *)a)->cost < ((const task *)b)->cost;
}

// With a cache, the copies of a mesh borrow one entry.
static bool make_entry(writer *w, size_t id, mdl_compiled_mesh *item) {
  mdl_part parts[PARTS];
  find_parts(w->c->model, id, parts);
  return mdl_stock_make(w->c->context, &item->stock, sizeof(mdl_mesh_note), parts, PARTS) &&
         MDL_PUSH(&w->c->arena, &w->fresh, item);
}

static bool list_tasks(writer *w, size_t *count) {
  bool *has_hull_task = MDL_NEW(&w->c->arena, bool, w->c->meshes->count);
  for (size_t id = 0; has_hull_task && id < mdl_count(w->c, MDL_OBJ_MESH); id++) {
    mdl_compiled_mesh *item = mdl_original_mesh(w->c, id);
    const mdl_mesh_data *data = &item->geometry.data;
    if (item->stock.entry) {
      continue;
    }
    if (mdl_has_cache(w->c->context) && !make_entry(w, id, item)) {
      return false;
    }
    w->tasks[(*count)++] =
        (task){item, (int32_t)id, data->face_count + (item->octree ? OCTREE_COST : 0)};
    bool *listed = &has_hull_task[item->element->base.index];
    if (!*listed && (item->collides || item->geometry.hull.graph)) {
      *listed = true;
      w->tasks[(*count)++] = (task){item, -1, HULL_COST_PER_VERTEX * data->vertex_count};
    }
  }
  return has_hull_task != NULL;
}

static bool note_fresh(const mdl_context *context, void *shared, size_t index) {
  return mdl_note_mesh(context, ((const writer *)shared)->fresh.items[index]);
}

static bool lend_surfaces(const mdl_compiler *c) {
  bool ok = true;
  for (size_t id = 0; ok && mdl_has_cache(c->context) && id < mdl_count(c, MDL_OBJ_MESH); id++) {
    mdl_part parts[PARTS];
    find_parts(c->model, id, parts);
    ok = mdl_stock_lend(&mdl_original_mesh(c, id)->stock, c->model, parts, PARTS);
  }
  return ok;
}

bool mdl_compile_meshes(mdl_compiler *c) {
  const size_t count = mdl_count(c, MDL_OBJ_MESH);
  writer w = {.c = c, .tasks = MDL_NEW(&c->arena, task, 2 * count)};
  if (!w.tasks || count == 0) {
    return w.tasks != NULL;
  }
  for (size_t id = 0; id < count; id++) {
    if (!place_surface(c, id)) {
      return false;
    }
  }
  size_t tasks = 0;
  if (!allocate_surfaces(c) || !list_tasks(&w, &tasks)) {
    return false;
  }
  size_t cost = 0;
  for (size_t i = 0; i < tasks; i++) {
    cost += w.tasks[i].cost;
  }
  return mdl_sort(c->context->heap, w.tasks, tasks, sizeof(task), costlier_first, NULL) &&
         mdl_parallel_if(cost > THREAD_COST, c->context, tasks, run_task, &w) &&
         mdl_parallel_if(cost > THREAD_COST, c->context, w.fresh.count, note_fresh, &w) &&
         lend_surfaces(c) && mdl_write_hulls(c);
}
