// Gives the flexes their places in the model's arrays, and fills them.
#include "asset/bvh.h"
#include "base/linalg.h"
#include "compile/checks.h"
#include "compile/flex/flex.h"
#include "compile/passes.h"
#include "derive/flex/hinges.h"

// Checking needs only what the derivation reads: no border or tree, and of the stiffness only
// whether there is any.
static bool is_complete(const mdl_compiler *c) { return c->goal == MDL_GOAL_MODEL; }

static size_t stiffness_size(const mdl_flex_job *job) {
  const bool elastic = job->flex->elasticity->young > 0;
  if (job->lattice.order) {
    const bool limp = job->flex->elasticity->elastic2d == MDL_ELASTIC2D_BEND &&
                      mdl_flex_holds(job, MDL_RULE_BENDING_SHELL_LACKS_MEMBRANE);
    return (elastic && !limp) || job->strained ? mdl_flex_cell_stiffness_size(job) : 0;
  }
  const bool line = job->flex->dim == 1 && mdl_flex_holds(job, MDL_RULE_RODS);
  return elastic && !line ? mdl_flex_element_width(job) * job->mesh.element_count : 0;
}

// The list of a rod or a shell starts with its length. A shell has two hinges for each patch.
static size_t bending_size(const mdl_flex_job *job) {
  if (job->hinges.count) {
    return 1 + job->hinges.count;
  }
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
  m->flex_celladr[id] =
      take(c, job, &m->nflexcell, job->lattice.order ? mdl_lattice_cell_count(&job->lattice) : 0);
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
  m->flex_radius[id] = job->radius;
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

static void write_cells(const mdl_model *m, const mdl_flex_job *job) {
  const size_t first = (size_t)m->flex_vertadr[job->id];
  for (size_t i = first; i < first + job->mesh.point_count; i++) {
    m->flex_vertcell[i] =
        job->lattice.order
            ? (int32_t)mdl_cell_of_point(&job->lattice, job->cells.empty, m->flex_vert0 + 3 * i)
            : -1;
  }
  if (job->lattice.order) {
    PUT(m->flex_cellempty, 1, m->flex_celladr[job->id], job->cells.empty,
        mdl_lattice_cell_count(&job->lattice));
  }
}

static void write_materials(const mdl_model *m, const mdl_flex_job *job) {
  if (!mdl_flex_holds(job, MDL_RULE_ELEMENT_MATERIALS)) {
    m->flex_matid[job->id] = job->materials[0];
    return;
  }
  int32_t *ids = m->flex_matid + m->flex_elemadr[job->id];
  for (size_t i = 0; i < job->mesh.element_count; i++) {
    ids[i] = job->materials[job->flex->materials.count > 1 ? i : 0];
  }
}

static void turn_texture(const mdl_model *m, const mdl_flex_job *job) {
  int32_t *indices = m->flex_elemtexcoord + m->flex_elemdataadr[job->id];
  for (size_t i = 1; i < job->flex->element.count; i += job->mesh.corners) {
    if (job->mesh.elements[i] != job->flex->element.items[i]) {
      const int32_t second = indices[i];
      indices[i] = indices[i + 1];
      indices[i + 1] = second;
    }
  }
}

// In older releases, texture indices stay as they were written where a tetrahedron was turned.
static void write_texture(const mdl_model *m, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  mdl_ints indices = flex->elemtexcoord.count ? flex->elemtexcoord : flex->element;
  if (!flex->texcoord.count) {
    indices = (mdl_ints){job->mesh.elements, flex->element.count};
  }
  PUT(m->flex_elemtexcoord, 1, m->flex_elemdataadr[job->id], indices.items, indices.count);
  PUT(m->flex_texcoord, 2, m->flex_texcoordadr[job->id], flex->texcoord.items,
      flex->texcoord.count / 2);
  if (flex->texcoord.count && mdl_flex_holds(job, MDL_RULE_FLEX_TEXCOORD_CHECKS)) {
    turn_texture(m, job);
  }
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
    if (!isfinite(stiffness[mdl_flex_element_width(job) * element])) {
      mdl_report_at(c->context, &job->flex->base, &job->flex->element, MDL_W_SURPRISE,
                    "element %zu of %s has no extent, so its stiffness is not a number", element,
                    mdl_describe(&job->flex->base).text);
      return;
    }
  }
}

static void write_bending(const mdl_flex_job *job, double *out) {
  if (job->hinges.count) {
    const size_t count = job->hinges.count / mdl_hinge_width(job->release);
    out[0] = (double)count;
    PUT(out, 1, 1, job->hinges.items, job->hinges.count);
  } else if (job->lattice.order) {
    mdl_flex_hinge_bending(job, out);
  } else {
    mdl_flex_flap_bending(job, out);
  }
}

static bool write_elasticity(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_model *m = c->model;
  if (bending_size(job)) {
    write_bending(job, m->flex_bending + m->flex_bendingadr[job->id]);
  }
  if (!stiffness_size(job)) {
    return true;
  }
  double *stiffness = m->flex_stiffness + m->flex_stiffnessadr[job->id];
  if (job->lattice.order) {
    return !is_complete(c) || mdl_flex_cell_stiffness(c->context->heap, job, stiffness);
  }
  mdl_flex_element_stiffness(job, is_complete(c) ? job->mesh.element_count : 1, stiffness);
  if (is_complete(c)) {
    warn_if_degenerate(c, job, stiffness);
  }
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
  const bool *parents = mdl_find_parents(arena, c->model);
  for (mdl_flex_job *job = jobs; job < jobs + count; job++) {
    if (!poses || !parents || !mdl_flex_place(c, arena, poses, job) ||
        !mdl_flex_find_edges(arena, job) ||
        (mdl_flex_is_rod(job) && !mdl_flex_make_rod(c, arena, parents, job)) ||
        (is_complete(c) && !mdl_flex_find_border(arena, job))) {
      return false;
    }
    lay_out(c, job);
    mdl_flex_measure_plastic(c, job);
    warn_if_loose(c, job);
  }
  if (!mdl_check_flex_bodies(c, arena, parents, jobs, count) || !mdl_model_allocate(c->model)) {
    return false;
  }
  const bool sound = mdl_diags_errors(c->context->diags) == errors;
  for (const mdl_flex_job *job = jobs; sound && job < jobs + count; job++) {
    write_materials(c->model, job);
    write_settings(c->model, job);
    write_points(c->model, job);
    write_texture(c->model, job);
    write_topology(c->model, job);
    if (!write_elasticity(c, job) || !mdl_flex_write_volumes(c, job)) {
      return false;
    }
    write_cells(c->model, job);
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
