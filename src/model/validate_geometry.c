// Checks the inner structure of flexes, skins, convex hulls and bounding-volume trees.
#include "model/rows.h"
#include "model/validate.h"

static mdl_rows run_of(const mdl_model *model, mdl_array_id addresses, int64_t id) {
  return mdl_member_run(model, &mdl_array_table[addresses], id);
}

static bool check_room(const mdl_validator *validator, mdl_array_id addresses, int64_t id,
                       int64_t needed) {
  return (needed >= 0 && run_of(validator->model, addresses, id).count >= needed) ||
         mdl_reject_item(validator, addresses, id, "leave room for the element's data");
}

static bool check_indices(const mdl_validator *validator, mdl_array_id array, mdl_rows items,
                          int64_t least, int64_t bound) {
  const int32_t *values = validator->model->arrays[array];
  for (int64_t i = items.first; i < items.first + items.count; i++) {
    if (values[i] < least || values[i] >= bound) {
      return mdl_reject_item(validator, array, i, "be an index within its element");
    }
  }
  return true;
}

static bool check_flex(const mdl_validator *validator, int64_t flex) {
  const mdl_model *model = validator->model;
  const int64_t dim = model->flex_dim[flex];
  const int64_t elements = model->flex_elemnum[flex];
  const mdl_rows texcoords = run_of(model, MDL_ARRAY_FLEX_TEXCOORDADR, flex);
  return check_room(validator, MDL_ARRAY_FLEX_ELEMDATAADR, flex, elements * (dim + 1)) &&
         check_room(validator, MDL_ARRAY_FLEX_ELEMEDGEADR, flex, elements * dim * (dim + 1) / 2) &&
         check_room(validator, MDL_ARRAY_FLEX_SHELLDATAADR, flex,
                    model->flex_shellnum[flex] * dim) &&
         (texcoords.first < 0 || !mdl_model_has(model, MDL_ARRAY_FLEX_ELEMTEXCOORD) ||
          check_indices(validator, MDL_ARRAY_FLEX_ELEMTEXCOORD,
                        run_of(model, MDL_ARRAY_FLEX_ELEMDATAADR, flex), 0, texcoords.count));
}

// These addresses count the items of flexvert_J_colind, which has two to a row.
static bool check_vertex_jacobian(const mdl_validator *validator, int64_t row) {
  const mdl_model *model = validator->model;
  const int64_t first = model->flexvert_J_rowadr[row];
  const int64_t count = model->flexvert_J_rownnz[row];
  return (first >= 0 && count >= 0 && first + count <= 2 * model->nJfv) ||
         mdl_reject_item(validator, MDL_ARRAY_FLEXVERT_J_ROWADR, row,
                         "begin a row within flexvert_J_colind");
}

static bool check_skin(const mdl_validator *validator, int64_t skin) {
  const mdl_model *model = validator->model;
  return model->skin_texcoordadr[skin] < 0 ||
         check_room(validator, MDL_ARRAY_SKIN_TEXCOORDADR, skin, model->skin_vertnum[skin]);
}

static mdl_rows following(mdl_rows previous, int64_t count) {
  return (mdl_rows){.first = previous.first + previous.count, .count = count};
}

// A hull is its two counts, then each vertex's place in the lists of neighbours, each vertex's id
// in the mesh, those lists, each ended by -1, and the triangles.
static bool check_hull(const mdl_validator *validator, int64_t mesh) {
  const mdl_model *model = validator->model;
  const mdl_rows counts = {.first = model->mesh_graphadr[mesh], .count = 2};
  if (counts.first < 0) {
    return true;
  }
  if (!check_room(validator, MDL_ARRAY_MESH_GRAPHADR, mesh, counts.count) ||
      !check_indices(validator, MDL_ARRAY_MESH_GRAPH, counts, 0, INT32_MAX)) {
    return false;
  }
  const int64_t vertices = model->mesh_graph[counts.first];
  const int64_t corners = 3 * (int64_t)model->mesh_graph[counts.first + 1];
  const mdl_rows places = following(counts, vertices);
  const mdl_rows ids = following(places, vertices);
  const mdl_rows neighbours = following(ids, vertices + corners);
  const mdl_rows triangles = following(neighbours, corners);
  return check_room(validator, MDL_ARRAY_MESH_GRAPHADR, mesh,
                    triangles.first + triangles.count - counts.first) &&
         check_indices(validator, MDL_ARRAY_MESH_GRAPH, places, 0, neighbours.count) &&
         check_indices(validator, MDL_ARRAY_MESH_GRAPH, ids, 0, model->mesh_vertnum[mesh]) &&
         check_indices(validator, MDL_ARRAY_MESH_GRAPH, neighbours, -1, vertices) &&
         check_indices(validator, MDL_ARRAY_MESH_GRAPH, triangles, 0, model->mesh_vertnum[mesh]);
}

static bool check_trees(const mdl_validator *validator, mdl_array_id roots, mdl_array_id children) {
  const mdl_model *model = validator->model;
  const int64_t width = mdl_array_table[children].columns;
  int64_t unclaimed = mdl_member_rows(model, &mdl_array_table[children]);
  for (int64_t id = 0; id < mdl_member_rows(model, &mdl_array_table[roots]); id++) {
    const mdl_rows nodes = run_of(model, roots, id);
    unclaimed -= nodes.count;
    if (unclaimed < 0) {
      return mdl_reject_item(validator, roots, id, "begin a tree that shares no nodes");
    }
    const mdl_rows links = {.first = nodes.first * width, .count = nodes.count * width};
    if (!check_indices(validator, children, links, -1, nodes.count)) {
      return false;
    }
  }
  return true;
}

static bool check_each(const mdl_validator *validator, int64_t count,
                       bool (*check)(const mdl_validator *, int64_t)) {
  for (int64_t id = 0; id < count; id++) {
    if (!check(validator, id)) {
      return false;
    }
  }
  return true;
}

bool mdl_validate_geometry(const mdl_validator *validator) {
  bool ok = check_each(validator, validator->model->nflex, check_flex);
  ok &= check_each(validator, 2 * validator->model->nflexvert, check_vertex_jacobian);
  ok &= check_each(validator, validator->model->nskin, check_skin);
  ok &= check_each(validator, validator->model->nmesh, check_hull);
  ok &= check_trees(validator, MDL_ARRAY_BODY_BVHADR, MDL_ARRAY_BVH_CHILD);
  ok &= check_trees(validator, MDL_ARRAY_MESH_BVHADR, MDL_ARRAY_BVH_CHILD);
  ok &= check_trees(validator, MDL_ARRAY_FLEX_BVHADR, MDL_ARRAY_BVH_CHILD);
  ok &= check_trees(validator, MDL_ARRAY_MESH_OCTADR, MDL_ARRAY_OCT_CHILD);
  return ok;
}
