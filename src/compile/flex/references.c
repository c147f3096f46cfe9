// Checks what each flex says, and resolves its bodies, its material and the equalities on it.
#include "base/linalg.h"
#include "compile/checks.h"
#include "compile/flex/flex.h"
#include "compile/passes.h"
#include "spec/interpolation.h"

static void check_contact(const mdl_compiler *c, const mdl_flex *flex) {
  const mdl_flex_contact *contact = flex->contact;
  if (mdl_holds(c->context, MDL_RULE_FLEX_TEXCOORD_CHECKS)) {
    mdl_check_condim(c, &contact->base, &contact->condim);
  }
  if (flex->node.count && contact->selfcollide != MDL_FLEXSELF_NONE &&
      !mdl_holds(c->context, MDL_RULE_LATTICE_SELF_COLLISION) &&
      mdl_report_at(c->context, &contact->base, &contact->selfcollide, MDL_E_CONFLICT,
                    "an interpolated flex cannot collide with itself")) {
    mdl_hint(c->context->diags, "give it <contact selfcollide=\"none\"/>");
  }
  if (flex->node.count && contact->internal) {
    (void)MDL_FLEX_FAIL(c, contact, internal, MDL_E_CONFLICT,
                        "an interpolated flex cannot have internal collisions");
  }
  if (!flex->node.count && flex->dim == 3 && contact->activelayers < 1) {
    (void)MDL_FLEX_FAIL(c, contact, activelayers, MDL_E_BAD_VALUE,
                        "a flex of dimension 3 needs at least one active layer");
  }
}

static bool check_positions(const mdl_compiler *c, const mdl_flex *flex, const mdl_reals *list) {
  const char *name = mdl_element_row(&flex->base, list)->name;
  if (list->count % 3) {
    return MDL_FAIL(c->context, &flex->base, list, MDL_E_WRONG_COUNT,
                    "'%s' has %zu numbers, and needs 3 for each position", name, list->count);
  }
  for (size_t i = 0; i < list->count; i++) {
    if (!isfinite(list->items[i])) {
      return MDL_FAIL(c->context, &flex->base, list, MDL_E_BAD_VALUE,
                      "position %zu in '%s' is not finite", i / 3, name);
    }
  }
  return true;
}

static bool check_vertices(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const size_t count = job->mesh.point_count;
  if (!check_positions(c, flex, &flex->vertex)) {
    return false;
  }
  if (flex->node.count && (!flex->vertex.count || flex->body.count != count)) {
    return MDL_FLEX_FAIL(
        c, flex, body, MDL_E_WRONG_COUNT,
        "an interpolated flex needs 'vertex', and a name in 'body' for each vertex");
  }
  if (flex->body.count != count && flex->body.count != 1) {
    return MDL_FLEX_FAIL(
        c, flex, body, MDL_E_WRONG_COUNT,
        "'body' has %zu names, and needs one for all or one for each of the %zu vertices",
        flex->body.count, count);
  }
  return count >= job->mesh.corners ||
         MDL_FLEX_FAIL(c, flex, body, MDL_E_WRONG_COUNT,
                       "a flex of dimension %d needs at least %zu vertices", flex->dim,
                       job->mesh.corners);
}

static bool check_elements(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const size_t corners = job->mesh.corners;
  if (!flex->element.count || flex->element.count % corners) {
    return MDL_FLEX_FAIL(c, flex, element, MDL_E_WRONG_COUNT,
                         "'element' has %zu indices, and needs %zu for each element",
                         flex->element.count, corners);
  }
  for (size_t element = 0; element < job->mesh.element_count; element++) {
    const int32_t *vertices = flex->element.items + corners * element;
    for (size_t i = 0; i < corners; i++) {
      if ((size_t)vertices[i] >= job->mesh.point_count) {
        return MDL_FLEX_FAIL(c, flex, element, MDL_E_BAD_VALUE,
                             "element %zu names vertex %d, but there are only %zu", element,
                             vertices[i], job->mesh.point_count);
      }
      for (size_t earlier = 0; earlier < i; earlier++) {
        if (vertices[earlier] == vertices[i]) {
          return MDL_FLEX_FAIL(c, flex, element, MDL_E_BAD_VALUE,
                               "element %zu names vertex %d twice", element, vertices[i]);
        }
      }
    }
  }
  return true;
}

static bool check_texcoords(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const bool strict = mdl_flex_holds(job, MDL_RULE_FLEX_TEXCOORD_CHECKS);
  if (!flex->texcoord.count) {
    return !strict || !flex->elemtexcoord.count ||
           MDL_FLEX_FAIL(c, flex, elemtexcoord, MDL_E_MISSING, "'elemtexcoord' needs 'texcoord'");
  }
  if (strict && flex->texcoord.count % 2) {
    return MDL_FLEX_FAIL(c, flex, texcoord, MDL_E_WRONG_COUNT,
                         "'texcoord' has %zu numbers, and needs pairs", flex->texcoord.count);
  }
  if (!flex->elemtexcoord.count && flex->texcoord.count != 2 * job->mesh.point_count) {
    return MDL_FLEX_FAIL(c, flex, texcoord, MDL_E_WRONG_COUNT,
                         "'texcoord' has %zu numbers, and needs 2 for each of the %zu vertices",
                         flex->texcoord.count, job->mesh.point_count);
  }
  if (flex->elemtexcoord.count > flex->element.count ||
      (strict && flex->elemtexcoord.count && flex->elemtexcoord.count < flex->element.count)) {
    return MDL_FLEX_FAIL(c, flex, elemtexcoord, MDL_E_WRONG_COUNT,
                         "'elemtexcoord' has %zu indices, and 'element' has %zu",
                         flex->elemtexcoord.count, flex->element.count);
  }
  for (size_t i = 0; i < flex->elemtexcoord.count; i++) {
    if ((size_t)flex->elemtexcoord.items[i] >= flex->texcoord.count / 2) {
      return MDL_FLEX_FAIL(c, flex, elemtexcoord, MDL_E_BAD_VALUE,
                           "there is no texture coordinate %d among the %zu",
                           flex->elemtexcoord.items[i], flex->texcoord.count / 2);
    }
  }
  return true;
}

static bool check_nodes(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  if (!job->lattice.order) {
    return !flex->node.count || MDL_FLEX_FAIL(c, flex, node, MDL_E_CONFLICT,
                                              "nodes need 'dof' to be trilinear or quadratic");
  }
  if (flex->cellcount[0] < 1 || flex->cellcount[1] < 1 || flex->cellcount[2] < 1) {
    return MDL_FLEX_FAIL(c, flex, cellcount, MDL_E_BAD_VALUE, "each cell count must be at least 1");
  }
  const uint64_t wanted = mdl_lattice_node_count(&job->lattice);
  if (flex->node.count != wanted) {
    return MDL_FLEX_FAIL(c, flex, node, MDL_E_WRONG_COUNT,
                         "'node' has %zu names, and this 'dof' and 'cellcount' need %ju",
                         flex->node.count, (uintmax_t)wanted);
  }
  if (!check_positions(c, flex, &flex->nodecoord)) {
    return false;
  }
  return flex->nodecoord.count >= 3 * wanted ||
         mdl_all_zero(flex->nodecoord.items, flex->nodecoord.count) ||
         MDL_FLEX_FAIL(c, flex, nodecoord, MDL_E_WRONG_COUNT,
                       "'nodecoord' has %zu positions for %zu nodes", flex->nodecoord.count / 3,
                       flex->node.count);
}

// `count` ids, of which those past the end of the list repeat its last.
static int32_t *resolve_bodies(mdl_compiler *c, const mdl_flex *flex, const mdl_texts *names,
                               size_t count) {
  int32_t *ids = mdl_arena_raw(&c->arena, count, sizeof *ids);
  int32_t id = -1;
  for (size_t i = 0; ids && i < count; i++) {
    if (i < names->count && (i == 0 || names->items[i] != names->items[i - 1])) {
      id = mdl_resolve_name_id(c, &flex->base, names, MDL_OBJ_BODY, names->items[i]);
    }
    ids[i] = id;
  }
  return ids;
}

// Bending takes a body without three sliders to be at rest.
static void check_bending_pins(const mdl_compiler *c, const mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  if (flex->dim != 2 || !mdl_flex_bends(flex) || flex->node.count ||
      mdl_flex_holds(job, MDL_RULE_FLEX_PINS_ANYWHERE)) {
    return;
  }
  for (size_t i = 0; i < job->mesh.point_count; i++) {
    const int32_t joints = job->bodies[i] < 0 ? 0 : c->model->body_jntnum[job->bodies[i]];
    if (joints != 0 && joints != 3) {
      const mdl_element *body = mdl_at(c, MDL_OBJ_BODY, (size_t)job->bodies[i]);
      (void)MDL_FLEX_FAIL(
          c, flex->elasticity, elastic2d, MDL_E_BAD_REFERENCE,
          "bending needs each vertex on a body with three joints or none, and %s has %d",
          mdl_describe(body).text, joints);
      return;
    }
  }
}

// Passive contacts are too stiff for MuJoCo to step in any other way.
static void check_passive_contact(const mdl_compiler *c, const mdl_flex_contact *contact) {
  const mdl_option *option = c->spec->root->option;
  const bool implicit = option->integrator == MDL_INTEGRATOR_IMPLICIT ||
                        option->integrator == MDL_INTEGRATOR_IMPLICITFAST;
  if (contact->passive && !mdl_holds(c->context, MDL_RULE_FLEX_NEEDS_DISCRETE) &&
      !(implicit && option->solver == MDL_SOLVER_CG && option->cone == MDL_CONE_PYRAMIDAL) &&
      mdl_report_at(
          c->context, &contact->base, &contact->passive, MDL_E_CONFLICT,
          "passive contacts need an implicit integrator, the CG solver and pyramidal cones")) {
    mdl_hint(c->context->diags,
             "use <option integrator=\"implicitfast\" solver=\"CG\" cone=\"pyramidal\"/>");
  }
}

static bool resolve_materials(mdl_compiler *c, mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  const mdl_texts *names = &flex->materials;
  job->materials = mdl_arena_raw(&c->arena, names->count ? names->count : 1, sizeof(int32_t));
  if (!job->materials) {
    return false;
  }
  job->materials[0] = mdl_resolve_material(c, &flex->base, &flex->material);
  if (names->count > 1 && names->count != job->mesh.element_count && !mdl_discards_visual(c)) {
    (void)MDL_FLEX_FAIL(
        c, flex, materials, MDL_E_WRONG_COUNT,
        "'material' has %zu names, and needs one for all or one for each of the %zu "
        "elements",
        names->count, job->mesh.element_count);
  }
  for (size_t i = 0; i < names->count; i++) {
    job->materials[i] =
        mdl_discards_visual(c)
            ? -1
            : mdl_resolve_name_id(c, &flex->base, names, MDL_OBJ_MATERIAL, names->items[i]);
  }
  return true;
}

static bool resolve(mdl_compiler *c, mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  mdl_model *m = c->model;
  const size_t count = job->mesh.point_count;
  job->bodies = resolve_bodies(c, flex, &flex->body, count);
  job->node_bodies = resolve_bodies(c, flex, &flex->node, flex->node.count);
  if (!job->bodies || !job->node_bodies || !resolve_materials(c, job)) {
    return false;
  }
  job->one_body = count > 0;
  for (size_t i = 0; i < count; i++) {
    job->one_body = job->one_body && job->bodies[i] >= 0 && job->bodies[i] == job->bodies[0];
  }
  const mdl_reals *offsets = flex->node.count ? &flex->nodecoord : &flex->vertex;
  m->flex_rigid[job->id] = job->one_body && !flex->node.count;
  m->flex_centered[job->id] = mdl_all_zero(offsets->items, offsets->count);
  mdl_flex_check_material(c, job);
  check_bending_pins(c, job);
  if (!m->flex_rigid[job->id]) {
    check_passive_contact(c, flex->contact);
  }
  return true;
}

static bool prepare(mdl_compiler *c, mdl_flex_job *job) {
  const mdl_flex *flex = job->flex;
  job->lattice.order = mdl_interpolation_order(flex->dof);
  memcpy(job->lattice.cells, flex->cellcount, sizeof flex->cellcount);
  job->mesh.point_count = flex->vertex.count ? flex->vertex.count / 3 : flex->body.count;
  check_contact(c, flex);
  job->has_lattice = check_nodes(c, job) && job->lattice.order;
  if (flex->dim < 1 || flex->dim > 3) {
    (void)MDL_FLEX_FAIL(c, flex, dim, MDL_E_BAD_VALUE, "'dim' must be 1, 2 or 3, not %d",
                        flex->dim);
    return resolve(c, job);
  }
  job->mesh.corners = (size_t)flex->dim + 1;
  job->mesh.element_count = flex->element.count / job->mesh.corners;
  if (check_vertices(c, job)) {
    check_elements(c, job);
    check_texcoords(c, job);
  }
  const uint64_t limit = c->context->options->max_asset_size;
  return mdl_within_limit(c->context, flex->base.loc, job->mesh.point_count, "flex vertices", limit,
                          "max_asset_size") &&
         mdl_within_limit(c->context, flex->base.loc, job->mesh.element_count, "flex elements",
                          limit, "max_asset_size") &&
         resolve(c, job);
}

// A flex records the kind of the first equality that names it.
static void find_equalities(const mdl_compiler *c, mdl_flex_job *jobs) {
  for (size_t i = mdl_count(c, MDL_OBJ_EQUALITY); i-- > 0;) {
    const mdl_equality *equality = mdl_at(c, MDL_OBJ_EQUALITY, i);
    const int32_t id = mdl_id(c, mdl_spec_find(c->spec, MDL_OBJ_FLEX, equality->flex));
    if (id >= 0) {
      c->model->flex_edgeequality[id] =
          MDL_FLEX_EQUALITY_TRUE + (int32_t)equality->type - MDL_EQ_FLEX;
      jobs[id].strained |= equality->type == MDL_EQ_FLEXSTRAIN;
      mdl_flex_check_equality(c, equality, &jobs[id]);
    }
  }
}

bool mdl_compile_flex_references(mdl_compiler *c) {
  const size_t count = mdl_count(c, MDL_OBJ_FLEX);
  mdl_flex_job *jobs = MDL_NEW(&c->arena, mdl_flex_job, count);
  c->flexes = MDL_NEW(&c->arena, struct mdl_compiled_flexes, 1);
  if (!jobs || !c->flexes) {
    return false;
  }
  c->flexes->jobs = jobs;
  for (size_t id = 0; id < count; id++) {
    jobs[id] = (mdl_flex_job){
        .flex = mdl_at(c, MDL_OBJ_FLEX, id), .id = id, .release = mdl_release_of(c->context)};
    if (!jobs[id].flex->base.broken && !prepare(c, &jobs[id])) {
      return false;
    }
  }
  if (count) {
    find_equalities(c, jobs);
  }
  return true;
}
