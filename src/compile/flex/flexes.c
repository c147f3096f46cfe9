// Gives the flexes their places in the model's arrays, and fills them.
#include "asset/bvh.h"
#include "base/linalg.h"
#include "compile/checks.h"
#include "compile/flex/flex.h"
#include "compile/passes.h"

// Checking needs only what the derivation reads: no border, tree or stiffness.
static bool is_complete(const mdl_compiler *c) { return c->goal == MDL_GOAL_MODEL; }

static size_t stiffness_size(const mdl_flex_job *job) {
  const bool elastic = job->flex->elasticity->young > 0;
  if (job->lattice.order) {
    return elastic || job->strained ? mdl_flex_cell_stiffness_size(job) : 0;
  }
  return elastic ? MDL_ELEMENT_STIFFNESS_WIDTH * job->mesh.element_count : 0;
}

// A shell's list starts with its length, and has two hinges for each patch.
static size_t bending_size(const mdl_flex_job *job) {
  if (!(job->flex->elasticity->young > 0) || !mdl_flex_bends(job->flex)) {
    return 0;
  }
  return job->lattice.order
             ? 1 + MDL_HINGE_BENDING_WIDTH * (2 * mdl_lattice_patch_count(&job->lattice))
             : MDL_FLAP_BENDING_WIDTH * job->edge_count;
}

// The address of `amount` new rows; -1 for none.
static int32_t take(const mdl_compiler *c, const mdl_flex_job *job, int64_t *total, size_t amount) {
  return amount ? mdl_take_places(c, &job->flex->base, total, (int64_t)amount, "flex values") : -1;
}

static void lay_out(const mdl_compiler *c, const mdl_flex_job *job) {
  mdl_model *m = c->model;
  const mdl_flex *flex = job->flex;
  const size_t id = job->id;
  const size_t elements = job->mesh.element_count;
  const size_t tree_size = is_complete(c) ? mdl_bvh_node_count(mdl_flex_leaf_count(job)) : 0;
  m->flex_vertnum[id] = (int32_t)job->mesh.point_count;
  m->flex_nodenum[id] = (int32_t)flex->node.count;
  m->flex_edgenum[id] = (int32_t)job->edge_count;
  m->flex_elemnum[id] = (int32_t)elements;
  m->flex_shellnum[id] = (int32_t)(job->shell.count / (size_t)flex->dim);
  m->flex_evpairnum[id] = (int32_t)(job->pairs.count / 2);
  m->flex_bvhnum[id] = (int32_t)tree_size;
  m->flex_nodeadr[id] = (int32_t)m->nflexnode;
  take(c, job, &m->nflexnode, flex->node.count);
  m->flex_vertadr[id] = take(c, job, &m->nflexvert, job->mesh.point_count);
  m->flex_edgeadr[id] = take(c, job, &m->nflexedge, job->edge_count);
  m->flex_elemadr[id] = take(c, job, &m->nflexelem, elements);
  m->flex_elemdataadr[id] = take(c, job, &m->nflexelemdata, flex->element.count);
  m->flex_elemedgeadr[id] =
      take(c, job, &m->nflexelemedge, mdl_edges_of(&job->mesh)->count * elements);
  m->flex_shelldataadr[id] = take(c, job, &m->nflexshelldata, job->shell.count);
  m->flex_evpairadr[id] = take(c, job, &m->nflexevpair, job->pairs.count / 2);
  m->flex_texcoordadr[id] = take(c, job, &m->nflextexcoord, flex->texcoord.count / 2);
  m->flex_stiffnessadr[id] = take(c, job, &m->nflexstiffness, stiffness_size(job));
  m->flex_bendingadr[id] = take(c, job, &m->nflexbending, bending_size(job));
  m->flex_bvhadr[id] = take(c, job, &m->nbvh, tree_size);
  m->nbvhdynamic += (int64_t)tree_size;
}

static void write_contact(const mdl_model *m, size_t id, const mdl_flex_contact *contact) {
  m->flex_contype[id] = contact->contype;
  m->flex_conaffinity[id] = contact->conaffinity;
  m->flex_condim[id] = contact->condim;
  m->flex_priority[id] = contact->priority;
  m->flex_solmix[id] = contact->solmix;
  MDL_SET_ROW(m->flex_solref, id, contact->solref);
  MDL_SET_ROW(m->flex_solimp, id, contact->solimp);
  MDL_SET_ROW(m->flex_friction, id, contact->friction);
  m->flex_margin[id] = contact->margin;
  m->flex_gap[id] = contact->gap;
  m->flex_internal[id] = contact->internal;
  m->flex_selfcollide[id] = (int32_t)contact->selfcollide;
  m->flex_activelayers[id] = contact->activelayers;
  m->flex_passive[id] = contact->passive;
}

static void write_settings(const mdl_model *m, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const size_t id = job->id;
  write_contact(m, id, flex->contact);
  m->flex_dim[id] = flex->dim;
  m->flex_group[id] = flex->group;
  m->flex_radius[id] = flex->radius;
  m->flex_flatskin[id] = flex->flatskin;
  m->flex_interp[id] = mdl_flex_is_shell(job) ? -job->lattice.order : job->lattice.order;
  MDL_SET_ROW(m->flex_cellnum, id, flex->cellcount);
  MDL_SET_ROW(m->flex_rgba, id, flex->rgba);
  m->flex_damping[id] = flex->elasticity->damping;
  m->flex_edgestiffness[id] = flex->edge->stiffness;
  m->flex_edgedamping[id] = flex->edge->damping;
}

static void put_rows(void *array, size_t row_size, int32_t address, const void *rows,
                     size_t count) {
  if (rows && count) {
    memcpy((char *)array + row_size * (size_t)address, rows, row_size * count);
  }
}

// Copy `count` rows of `width` values, unless `rows` is NULL.
#define PUT(array, width, address, rows, count) \
  put_rows((array), (width) * sizeof *(array), (address), (rows), (count))

static void write_points(const mdl_model *m, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const size_t count = job->mesh.point_count;
  const int32_t first = m->flex_vertadr[job->id];
  const int32_t first_node = m->flex_nodeadr[job->id];
  const bool centered = m->flex_centered[job->id];
  for (size_t i = 0; i < count; i++) {
    m->flex_vertbodyid[(size_t)first + i] = job->lattice.order ? -1 : job->bodies[i];
  }
  PUT(m->flex_vert, 3, first, flex->vertex.items, centered && !job->lattice.order ? 0 : count);
  PUT(m->flex_node, 3, first_node, flex->nodecoord.items, centered ? 0 : flex->node.count);
  PUT(m->flex_node0, 3, first_node, job->nodes, flex->node.count);
  PUT(m->flex_nodebodyid, 1, first_node, job->node_bodies, flex->node.count);
}

// Texture indices follow the corners as they were written, even where a tetrahedron was turned.
static void write_texture(const mdl_model *m, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  mdl_ints indices = flex->elemtexcoord.count ? flex->elemtexcoord : flex->element;
  if (!flex->texcoord.count) {
    indices = (mdl_ints){job->mesh.elements, flex->element.count};
  }
  PUT(m->flex_elemtexcoord, 1, m->flex_elemdataadr[job->id], indices.items, indices.count);
  PUT(m->flex_texcoord, 2, m->flex_texcoordadr[job->id], flex->texcoord.items,
      flex->texcoord.count / 2);
}

static void write_topology(const mdl_model *m, const mdl_flex_job *job) {
  const size_t id = job->id;
  const size_t elements = job->mesh.element_count;
  PUT(m->flex_elem, 1, m->flex_elemdataadr[id], job->mesh.elements, job->flex->element.count);
  PUT(m->flex_elemedge, 1, m->flex_elemedgeadr[id], job->element_edges,
      mdl_edges_of(&job->mesh)->count * elements);
  PUT(m->flex_elemlayer, 1, m->flex_elemadr[id], job->layers, elements);
  PUT(m->flex_edge, 2, m->flex_edgeadr[id], job->edges, job->edge_count);
  PUT(m->flex_shell, 1, m->flex_shelldataadr[id], job->shell.items, job->shell.count);
  PUT(m->flex_evpair, 2, m->flex_evpairadr[id], job->pairs.items, job->pairs.count / 2);
  int32_t *tips = m->flex_edgeflap + 2 * (size_t)m->flex_edgeadr[id];
  for (size_t i = 0; i < 2 * job->edge_count; i++) {
    tips[i] = job->flaps ? job->flaps[i / 2].tips[i % 2] : -1;
  }
}

static void warn_if_degenerate(const mdl_compiler *c, const mdl_flex_job *job,
                               const double *stiffness) {
  for (size_t element = 0; element < job->mesh.element_count; element++) {
    if (!isfinite(stiffness[MDL_ELEMENT_STIFFNESS_WIDTH * element])) {
      mdl_report_at(c->context, &job->flex->base, &job->flex->element, MDL_W_SURPRISE,
                    "element %zu of %s has no extent, so its stiffness is not a number", element,
                    mdl_describe(&job->flex->base).text);
      return;
    }
  }
}

static bool write_elasticity(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_model *m = c->model;
  if (bending_size(job)) {
    double *bending = m->flex_bending + m->flex_bendingadr[job->id];
    (job->lattice.order ? mdl_flex_hinge_bending : mdl_flex_flap_bending)(job, bending);
  }
  if (!stiffness_size(job) || !is_complete(c)) {
    return true;
  }
  double *stiffness = m->flex_stiffness + m->flex_stiffnessadr[job->id];
  if (job->lattice.order) {
    return mdl_flex_cell_stiffness(c->context->heap, job, stiffness);
  }
  mdl_flex_element_stiffness(job, stiffness);
  warn_if_degenerate(c, job, stiffness);
  return true;
}

static void warn_if_loose(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const double forces[] = {flex->edge->stiffness, flex->edge->damping, flex->elasticity->damping,
                           flex->elasticity->young};
  if (!c->model->flex_rigid[job->id] && !c->model->flex_edgeequality[job->id] &&
      mdl_all_zero(forces, MDL_COUNT_OF(forces))) {
    mdl_report_at(c->context, &flex->base, NULL, MDL_W_SURPRISE,
                  "nothing holds %s in shape: it has no equality, edge spring or elasticity",
                  mdl_describe(&flex->base).text);
  }
}

static bool compile_all(const mdl_compiler *c, mdl_arena *arena, mdl_flex_job *jobs, size_t count) {
  const size_t errors = mdl_diags_errors(c->context->diags);
  const mdl_rest_pose *poses = mdl_rest_poses(arena, c->model);
  for (mdl_flex_job *job = jobs; job < jobs + count; job++) {
    if (!poses || !mdl_flex_place(c, arena, poses, job) || !mdl_flex_find_edges(arena, job) ||
        (is_complete(c) && !mdl_flex_find_border(arena, job))) {
      return false;
    }
    lay_out(c, job);
    warn_if_loose(c, job);
  }
  if (!mdl_model_allocate(c->model)) {
    return false;
  }
  const bool sound = mdl_diags_errors(c->context->diags) == errors;
  for (const mdl_flex_job *job = jobs; sound && job < jobs + count; job++) {
    write_settings(c->model, job);
    write_points(c->model, job);
    write_texture(c->model, job);
    write_topology(c->model, job);
    if (!write_elasticity(c, job) || !mdl_flex_write_volumes(c, job)) {
      return false;
    }
  }
  return true;
}

bool mdl_compile_flexes(mdl_compiler *c) {
  const size_t count = mdl_count(c, MDL_OBJ_FLEX);
  mdl_arena arena = {.heap = c->context->heap};
  const bool ok = !count || compile_all(c, &arena, c->flexes->jobs, count);
  mdl_arena_free(&arena);
  return ok;
}
