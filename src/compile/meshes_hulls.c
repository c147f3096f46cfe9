// The last step for meshes: their hulls and polygons go into the model.
#include "base/parallel.h"
#include "compile/meshes.h"

enum { THREAD_COST = 512 };  // polygons

enum {
  GRAPH,
  EXTREMA,
  POLYGON_NORMALS,
  POLYGON_STARTS,
  POLYGON_SIZES,
  POLYGON_VERTICES,
  MAP_STARTS,
  MAP_SIZES,
  MAP,
  PARTS
};

static const mdl_array_id arrays[PARTS] = {
    MDL_ARRAY_MESH_GRAPH,       MDL_ARRAY_MESH_EXTREMA,     MDL_ARRAY_MESH_POLYNORMAL,
    MDL_ARRAY_MESH_POLYVERTADR, MDL_ARRAY_MESH_POLYVERTNUM, MDL_ARRAY_MESH_POLYVERT,
    MDL_ARRAY_MESH_POLYMAPADR,  MDL_ARRAY_MESH_POLYMAPNUM,  MDL_ARRAY_MESH_POLYMAP};

typedef struct extremes {
  int32_t polygon_size;
  int32_t vertex_degree;
} extremes;

// A hull's arrays hold addresses, so each place in the model has an entry of its own.
typedef struct hull_job {
  const mdl_mesh_geometry *mesh;
  int32_t first_polygon_vertex;
  mdl_part parts[PARTS];
  mdl_stock stock;
  extremes most;
} hull_job;

typedef struct writer {
  const mdl_model *model;
  hull_job *jobs;
} writer;

static void place(mdl_model *m, size_t id, hull_job *job) {
  const mdl_mesh_geometry *mesh = job->mesh;
  const size_t polygons = mesh->polygons.count;
  const size_t corners = mesh->polygons.vertex_count;
  const size_t graph_size = mesh->hull.graph ? mesh->hull.graph_size : 0;
  const int32_t graph = mdl_claim_rows(&m->nmeshgraph, graph_size);
  const int32_t polygon = mdl_claim_rows(&m->nmeshpoly, polygons);
  const int32_t corner = mdl_claim_rows(&m->nmeshpolyvert, corners);
  m->nmeshpolymap = m->nmeshpolyvert;
  m->mesh_graphadr[id] = graph_size ? graph : -1;
  m->mesh_polynum[id] = (int32_t)polygons;
  m->mesh_polyadr[id] = polygon;
  job->first_polygon_vertex = corner;
  const mdl_rows rows[PARTS] = {[GRAPH] = {graph, graph_size},
                                [EXTREMA] = {(int32_t)id, 1},
                                [POLYGON_NORMALS] = {polygon, polygons},
                                [POLYGON_STARTS] = {polygon, polygons},
                                [POLYGON_SIZES] = {polygon, polygons},
                                [POLYGON_VERTICES] = {corner, corners},
                                [MAP_STARTS] = {m->mesh_vertadr[id], mesh->data.vertex_count},
                                [MAP_SIZES] = {m->mesh_vertadr[id], mesh->data.vertex_count},
                                [MAP] = {corner, corners}};
  mdl_parts_of_rows(arrays, rows, PARTS, job->parts);
}

static bool recall(const mdl_context *context, mdl_digest mesh_key, hull_job *job) {
  if (!mdl_has_cache(context) || mdl_digests_equal(mesh_key, (mdl_digest){{0}})) {
    return false;
  }
  mdl_digest_word(&mesh_key, (uint64_t)job->first_polygon_vertex);
  const extremes *noted = mdl_stock_find(context, &job->stock, mesh_key);
  job->most = noted ? *noted : job->most;
  return noted != NULL;
}

static int32_t largest(const int32_t *values, size_t count) {
  int32_t most = 0;
  for (size_t i = 0; i < count; i++) {
    most = values[i] > most ? values[i] : most;
  }
  return most;
}

static bool write_hull(const mdl_context *context, void *shared, size_t id) {
  const writer *w = shared;
  hull_job *job = &w->jobs[id];
  if (job->stock.entry) {
    return true;
  }
  extremes *note = NULL;
  if (mdl_has_cache(context) &&
      !(note = mdl_stock_make(context, &job->stock, sizeof *note, job->parts, PARTS))) {
    return false;
  }
  void *to[PARTS];
  mdl_stock_locate(&job->stock, w->model, job->parts, PARTS, to);
  const mdl_hull_arrays out = {.graph = to[GRAPH],
                               .extrema = to[EXTREMA],
                               .polygon_normals = to[POLYGON_NORMALS],
                               .polygon_starts = to[POLYGON_STARTS],
                               .polygon_sizes = to[POLYGON_SIZES],
                               .polygon_vertices = to[POLYGON_VERTICES],
                               .map_starts = to[MAP_STARTS],
                               .map_sizes = to[MAP_SIZES],
                               .map = to[MAP],
                               .first_polygon_vertex = job->first_polygon_vertex};
  mdl_mesh_write_hull(job->mesh, &out);
  const size_t polygons = job->mesh->polygons.count;
  job->most = (extremes){largest(out.polygon_sizes, polygons),
                         largest(out.map_sizes, polygons ? job->mesh->data.vertex_count : 0)};
  if (note) {
    *note = job->most;
  }
  return true;
}

bool mdl_reserve_hull_maps(mdl_model *model) {
  return mdl_model_allocate_all_raw(model, arrays + MAP_STARTS, MAP - MAP_STARTS);
}

bool mdl_write_hulls(mdl_compiler *c) {
  mdl_model *m = c->model;
  const size_t count = mdl_count(c, MDL_OBJ_MESH);
  writer w = {m, MDL_NEW(&c->arena, hull_job, count)};
  if (!w.jobs) {
    return false;
  }
  size_t cost = 0;
  for (size_t id = 0; id < count; id++) {
    const mdl_compiled_mesh *item = mdl_original_mesh(c, id);
    w.jobs[id].mesh = &item->geometry;
    place(m, id, &w.jobs[id]);
    cost += recall(c->context, item->stock.key, &w.jobs[id]) ? 0 : item->geometry.polygons.count;
  }
  bool ok = (!mdl_has_cache(c->context) || mdl_model_allocate_all_raw(m, arrays, PARTS)) &&
            mdl_model_allocate(m) &&
            mdl_parallel_if(cost > THREAD_COST, c->context, count, write_hull, &w);
  for (hull_job *job = w.jobs; job < w.jobs + count; job++) {
    ok = ok && mdl_stock_lend(&job->stock, m, job->parts, PARTS);
    mdl_stock_release(&job->stock);
    m->npolygonmax =
        job->most.polygon_size > m->npolygonmax ? job->most.polygon_size : m->npolygonmax;
    m->nmeshdegmax =
        job->most.vertex_degree > m->nmeshdegmax ? job->most.vertex_degree : m->nmeshdegmax;
  }
  return ok;
}
