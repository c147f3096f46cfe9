// The second pass over meshes. Surfaces and trees go straight into the model while other threads
// build hulls, whose sizes are known only afterwards.
#include "asset/bvh.h"
#include "base/linalg.h"
#include "base/parallel.h"
#include "base/rules.h"
#include "base/sort.h"
#include "compile/meshes.h"
#include "compile/passes.h"

enum { BOX_SIZE = 6, OCTANTS = 8, SPANS = 10 };

// Rough costs, for starting the longest tasks first.
enum { HULL_COST_PER_VERTEX = 8, OCTREE_COST = 1 << 20, THREAD_COST = 512 };

typedef struct task {
  mdl_compiled_mesh *original;
  int32_t id;  // of the mesh whose surface to write; -1 to build the hull
  size_t cost;
} task;

typedef struct writer {
  const mdl_compiler *c;
  task *tasks;
  int32_t *first_polygon_vertices;  // by id
} writer;

static mdl_compiled_mesh *original_at(const mdl_compiler *c, size_t id) {
  const mdl_mesh *mesh = mdl_at(c, MDL_OBJ_MESH, id);
  return c->meshes->items[mesh->base.index].original;
}

// Add rows to one of the model's sizes and return the first. Allocating checks the total.
static int32_t claim(int64_t *size, size_t rows) {
  const int64_t first = *size;
  *size += (int64_t)rows;
  return (int32_t)first;
}

static bool divide_space(mdl_heap *heap, mdl_compiled_mesh *item) {
  const mdl_mesh_geometry *mesh = &item->geometry;
  item->octree = mdl_heap_array(heap, 1, sizeof *item->octree);
  double *points = mdl_mesh_finished_points(heap, mesh);
  const bool ok = item->octree && points &&
                  mdl_octree_divide(heap, points, mesh->data.faces, mesh->data.face_count,
                                    mesh->shape.lower, mesh->shape.upper, item->octree);
  mdl_heap_free(heap, points);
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
  return mdl_mesh_shape_for(&original_at(c, id)->geometry, user && user->shellinertia);
}

static bool place_surface(const mdl_compiler *c, size_t id) {
  mdl_model *m = c->model;
  mdl_compiled_mesh *item = original_at(c, id);
  const mdl_mesh_geometry *mesh = &item->geometry;
  const mdl_mesh_data *data = &mesh->data;
  const size_t nodes = mdl_bvh_node_count(data->face_count);
  mdl_copy3(m->mesh_scale + 3 * id, mesh->params.scale);
  const mdl_mesh_shape *frame = stored_frame(c, id);
  mdl_copy3(m->mesh_pos + 3 * id, frame->pos);
  mdl_copy4(m->mesh_quat + 4 * id, frame->quat);
  m->mesh_vertnum[id] = (int32_t)data->vertex_count;
  m->mesh_vertadr[id] = claim(&m->nmeshvert, data->vertex_count);
  m->mesh_normalnum[id] = (int32_t)mdl_mesh_normal_count(mesh);
  m->mesh_normaladr[id] = claim(&m->nmeshnormal, mdl_mesh_normal_count(mesh));
  m->mesh_texcoordnum[id] = (int32_t)data->texcoord_count;
  m->mesh_texcoordadr[id] =
      data->texcoord_count ? claim(&m->nmeshtexcoord, data->texcoord_count) : -1;
  m->mesh_facenum[id] = (int32_t)data->face_count;
  m->mesh_faceadr[id] = claim(&m->nmeshface, data->face_count);
  m->mesh_bvhnum[id] = (int32_t)nodes;
  m->mesh_bvhadr[id] = claim(&m->nbvhstatic, nodes);
  m->nbvh += (int64_t)nodes;
  m->mesh_octadr[id] = -1;
  // A plugin's shape keeps its frame, and has its own distance function in place of an octree.
  if (item->needs_octree && !mesh->params.keep_frame) {
    if (!item->octree && !divide_space(c->context->heap, item)) {
      return false;
    }
    m->mesh_octnum[id] = (int32_t)item->octree->node_count;
    m->mesh_octadr[id] = claim(&m->noct, item->octree->node_count);
  }
  return true;
}

// The largest arrays are not zeroed first, so that the threads that fill them also fault them in.
static bool allocate_surfaces(mdl_model *m) {
  static const mdl_array_id filled[] = {MDL_ARRAY_MESH_VERT, MDL_ARRAY_MESH_NORMAL,
                                        MDL_ARRAY_MESH_FACE, MDL_ARRAY_MESH_FACENORMAL};
  for (size_t i = 0; m->nmesh && i < MDL_COUNT_OF(filled); i++) {
    if (!mdl_model_allocate_raw(m, filled[i])) {
      return false;
    }
  }
  return mdl_model_allocate(m);
}

static bool write_octree(const mdl_context *context, const mdl_model *m, size_t id,
                         const mdl_octree *octree, const mdl_solid *solid) {
  const size_t node = (size_t)m->mesh_octadr[id];
  const mdl_octree_arrays out = {.depth = m->oct_depth + node,
                                 .child = m->oct_child + OCTANTS * node,
                                 .aabb = m->oct_aabb + BOX_SIZE * node,
                                 .coeff = m->oct_coeff + OCTANTS * node};
  return mdl_octree_write(context, octree, solid, &out);
}

// Where one mesh's surface and tree go.
typedef struct destination {
  mdl_surface_arrays surface;
  mdl_bvh tree;
  mdl_array_span spans[SPANS];  // the same arrays
} destination;

static destination locate(const mdl_model *m, size_t id) {
  const size_t corner = 3 * (size_t)m->mesh_faceadr[id];
  const size_t node = (size_t)m->mesh_bvhadr[id];
  const size_t texcoords = (size_t)m->mesh_texcoordnum[id];
  const size_t nodes = (size_t)m->mesh_bvhnum[id];
  const size_t face_bytes = 3 * sizeof(int32_t) * (size_t)m->mesh_facenum[id];
  const mdl_surface_arrays s = {
      .vertices = m->mesh_vert + 3 * (size_t)m->mesh_vertadr[id],
      .normals = m->mesh_normal + 3 * (size_t)m->mesh_normaladr[id],
      .texcoords = texcoords ? m->mesh_texcoord + 2 * (size_t)m->mesh_texcoordadr[id] : NULL,
      .faces = m->mesh_face + corner,
      .face_normals = m->mesh_facenormal + corner,
      .face_texcoords = m->mesh_facetexcoord + corner};
  const mdl_bvh tree = {.depth = m->bvh_depth + node,
                        .child = m->bvh_child + 2 * node,
                        .nodeid = m->bvh_nodeid + node,
                        .aabb = m->bvh_aabb + BOX_SIZE * node};
  return (destination){.surface = s,
                       .tree = tree,
                       .spans = {{s.vertices, 3 * sizeof(float) * (size_t)m->mesh_vertnum[id]},
                                 {s.normals, 3 * sizeof(float) * (size_t)m->mesh_normalnum[id]},
                                 {s.texcoords, 2 * sizeof(float) * texcoords},
                                 {s.faces, face_bytes},
                                 {s.face_normals, face_bytes},
                                 {s.face_texcoords, texcoords ? face_bytes : 0},
                                 {tree.depth, sizeof(int32_t) * nodes},
                                 {tree.child, 2 * sizeof(int32_t) * nodes},
                                 {tree.nodeid, sizeof(int32_t) * nodes},
                                 {tree.aabb, BOX_SIZE * sizeof(double) * nodes}}};
}

static bool write_surface(const mdl_context *context, const mdl_model *m, size_t id,
                          const mdl_compiled_mesh *item) {
  const mdl_mesh_data *data = &item->geometry.data;
  const destination to = locate(m, id);
  const mdl_solid solid = {to.surface.vertices, to.surface.faces, to.tree};
  if (item->retained) {
    for (size_t i = 0; i < SPANS; i++) {
      if (to.spans[i].size) {
        memcpy(to.spans[i].bytes, item->retained[i].bytes, to.spans[i].size);
      }
    }
  } else if (!mdl_mesh_write_surface(context->heap, &item->geometry, &to.surface) ||
             !mdl_bvh_build_mesh(context, solid.vertices, data->vertex_count, solid.faces,
                                 data->face_count, &to.tree)) {
    return false;
  }
  return !item->octree || write_octree(context, m, id, item->octree, &solid);
}

static bool retain_meshes(const mdl_compiler *c) {
  mdl_asset_cache *cache = c->spec->assets;
  for (size_t id = 0; mdl_asset_cache_retains(cache) && id < mdl_count(c, MDL_OBJ_MESH); id++) {
    mdl_compiled_mesh *item = original_at(c, id);
    if (!item->recipe) {
      continue;
    }
    const destination written = locate(c->model, id);
    const mdl_heap_fault fault =
        mdl_asset_cache_store(cache, (size_t)item->element->base.index, item->recipe,
                              &item->geometry, written.spans, SPANS);
    if (fault != MDL_HEAP_OK) {
      c->context->heap->fault = fault;
      return false;
    }
    item->recipe = NULL;
  }
  return true;
}

static bool run_task(const mdl_context *context, void *shared, size_t index) {
  const writer *w = shared;
  const task *t = &w->tasks[index];
  if (t->id < 0) {
    return mdl_mesh_add_hull(context, &t->original->geometry);
  }
  return write_surface(context, w->c->model, (size_t)t->id, t->original);
}

static int costlier_first(const void *a, const void *b, void *user) {
  (void)user;
  return ((const task *)a)->cost < ((const task *)b)->cost;
}

static size_t list_tasks(const writer *w, bool *has_hull_task) {
  size_t count = 0;
  for (size_t id = 0; id < mdl_count(w->c, MDL_OBJ_MESH); id++) {
    mdl_compiled_mesh *item = original_at(w->c, id);
    const mdl_mesh_data *data = &item->geometry.data;
    w->tasks[count++] =
        (task){item, (int32_t)id, data->face_count + (item->octree ? OCTREE_COST : 0)};
    bool *listed = &has_hull_task[item->element->base.index];
    if (!*listed && !item->retained && (item->collides || item->geometry.hull.graph)) {
      *listed = true;
      w->tasks[count++] = (task){item, -1, HULL_COST_PER_VERTEX * data->vertex_count};
    }
  }
  return count;
}

static void place_hull(const writer *w, size_t id) {
  mdl_model *m = w->c->model;
  const mdl_mesh_geometry *mesh = &original_at(w->c, id)->geometry;
  m->mesh_graphadr[id] = mesh->hull.graph ? claim(&m->nmeshgraph, mesh->hull.graph_size) : -1;
  m->mesh_polynum[id] = (int32_t)mesh->polygons.count;
  m->mesh_polyadr[id] = claim(&m->nmeshpoly, mesh->polygons.count);
  w->first_polygon_vertices[id] = claim(&m->nmeshpolyvert, mesh->polygons.vertex_count);
  m->nmeshpolymap = m->nmeshpolyvert;
}

static bool write_hull(const mdl_context *context, void *shared, size_t id) {
  (void)context;
  const writer *w = shared;
  const mdl_model *m = w->c->model;
  const mdl_mesh_geometry *mesh = &original_at(w->c, id)->geometry;
  const size_t polygon = (size_t)m->mesh_polyadr[id];
  mdl_hull_arrays out = {.map_starts = m->mesh_polymapadr + m->mesh_vertadr[id],
                         .map_sizes = m->mesh_polymapnum + m->mesh_vertadr[id],
                         .extrema = m->mesh_extrema + MDL_MESH_EXTREMA * id,
                         .first_polygon_vertex = w->first_polygon_vertices[id]};
  if (mesh->hull.graph) {
    out.graph = m->mesh_graph + m->mesh_graphadr[id];
  }
  if (mesh->polygons.count) {
    out.polygon_normals = m->mesh_polynormal + 3 * polygon;
    out.polygon_starts = m->mesh_polyvertadr + polygon;
    out.polygon_sizes = m->mesh_polyvertnum + polygon;
    out.polygon_vertices = m->mesh_polyvert + out.first_polygon_vertex;
    out.map = m->mesh_polymap + out.first_polygon_vertex;
  }
  mdl_mesh_write_hull(mesh, &out);
  return true;
}

bool mdl_compile_meshes(mdl_compiler *c) {
  const size_t count = mdl_count(c, MDL_OBJ_MESH);
  writer w = {.c = c,
              .tasks = MDL_NEW(&c->arena, task, 2 * count),
              .first_polygon_vertices = MDL_NEW(&c->arena, int32_t, count)};
  bool *has_hull_task = MDL_NEW(&c->arena, bool, c->meshes->count);
  if (!w.tasks || !w.first_polygon_vertices || !has_hull_task) {
    return false;
  }
  for (size_t id = 0; id < count; id++) {
    if (!place_surface(c, id)) {
      return false;
    }
  }
  const size_t tasks = list_tasks(&w, has_hull_task);
  size_t cost = 0;
  for (size_t i = 0; i < tasks; i++) {
    cost += w.tasks[i].cost;
  }
  if (!allocate_surfaces(c->model) ||
      !mdl_sort(c->context->heap, w.tasks, tasks, sizeof(task), costlier_first, NULL) ||
      !mdl_parallel_if(cost > THREAD_COST, c->context, tasks, run_task, &w)) {
    return false;
  }
  for (size_t id = 0; id < count; id++) {
    place_hull(&w, id);
  }
  return mdl_model_allocate(c->model) &&
         mdl_parallel_if(c->model->nmeshpoly > THREAD_COST, c->context, count, write_hull, &w) &&
         retain_meshes(c);
}
