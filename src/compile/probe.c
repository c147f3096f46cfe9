// Running parts of the compiler for the sake of lowering.
#include "compile/probe.h"

#include "base/linalg.h"
#include "base/rotation.h"
#include "base/rules.h"
#include "base/scratch_diags.h"
#include "compile/meshes.h"
#include "compile/tree/tree.h"

// A compilation whose diagnostics go nowhere.
typedef struct probe {
  mdl_context quiet;
  mdl_compiler compiler;
} probe;

static bool start(probe *p, const mdl_context *context, const mdl_spec *spec, mdl_goal goal) {
  *p = (probe){.quiet = *context, .compiler.arena.heap = context->heap};
  p->quiet.diags = mdl_scratch_diags(context->heap);
  return p->quiet.diags && mdl_compiler_run(&p->compiler, &p->quiet, spec, goal);
}

static void finish(probe *p) {
  mdl_compiler_free(&p->compiler);
  mdl_diags_free(p->quiet.diags);
}

static mdl_model *probe_model(const mdl_context *context, const mdl_spec *spec, mdl_goal goal) {
  probe p;
  mdl_model *model = NULL;
  if (start(&p, context, spec, goal) && p.compiler.sound) {
    model = p.compiler.model;
    p.compiler.model = NULL;
  }
  finish(&p);
  return model;
}

mdl_model *mdl_probe_rest_state(const mdl_context *context, const mdl_spec *spec) {
  return probe_model(context, spec, MDL_GOAL_REST_STATE);
}

mdl_model *mdl_probe_constants(const mdl_context *context, const mdl_spec *spec) {
  return probe_model(context, spec, MDL_GOAL_MODEL);
}

// Fusing keeps the order of joints, so their ids are their indices.
static void average_weights(const mdl_model *m, double *weights) {
  for (int64_t joint = 0; joint < m->njnt; joint++) {
    const int64_t first = m->jnt_dofadr[joint];
    const int64_t end = joint + 1 < m->njnt ? m->jnt_dofadr[joint + 1] : m->nv;
    double sum = 0;
    for (int64_t dof = first; dof < end; dof++) {
      sum += m->dof_invweight0[dof];
    }
    weights[joint] = sum / (double)(end - first);
  }
}

bool mdl_probe_joint_weights(const mdl_context *context, const mdl_spec *spec, double *weights) {
  if (mdl_spec_has_broken_element(context, spec)) {
    return false;
  }
  probe p;
  const bool ok = start(&p, context, spec, MDL_GOAL_DOF_WEIGHTS) && p.compiler.sound;
  if (ok) {
    average_weights(p.compiler.model, weights);
  }
  finish(&p);
  return ok;
}

static bool fits_bounds(const mdl_spec *spec, const mdl_geom *geom) {
  return mdl_holds_in(spec->release, MDL_RULE_FITAABB_PER_FILE) ? geom->fitaabb
                                                                : spec->root->compiler->fitaabb;
}

// `shift` is how far earlier fits have moved the mesh's frame.
static void fit(const mdl_spec *spec, const mdl_mesh_geometry *mesh, double shift[3],
                mdl_geom *geom) {
  const mdl_mesh_shape *shape = mdl_mesh_shape_for(mesh, geom->shellinertia);
  const bool to_bounds = fits_bounds(spec, geom);
  double centre[3];
  if (to_bounds && mdl_holds_in(spec->release, MDL_RULE_FIT_ENCLOSES_VERTICES)) {
    mdl_mesh_enclose(mesh, geom->type, geom->fitscale, geom->size, centre);
    mdl_add3(centre, centre, shift);
    if (mdl_holds_in(spec->release, MDL_RULE_FIT_SHIFTS_MESH)) {
      mdl_copy3(shift, centre);
    }
    mdl_add3(centre, centre, shape->pos);
  } else {
    mdl_mesh_fit(shape, geom->type, to_bounds, geom->fitscale, geom->size, centre);
  }
  mdl_normalize(geom->quat, 4);
  mdl_absorb_mesh_frame(geom->pos, geom->quat, geom->surfacevel, centre, shape->quat);
}

static void follow_shift(const mdl_context *context, const double shift[3], mdl_geom *geom) {
  if (mdl_all_zero(shift, 3)) {
    return;
  }
  double turned[3];
  mdl_normalize(geom->quat, 4);
  mdl_quat_rotate(turned, geom->quat, shift);
  mdl_add3(geom->pos, geom->pos, turned);
  if (mdl_report_at(context, &geom->base, (const void *)&geom->mesh, MDL_W_RELEASE,
                    "MuJoCo %s moves this geom, because an earlier one is fitted to its mesh",
                    mdl_show_releases(mdl_rules[MDL_RULE_FIT_SHIFTS_MESH].releases).text)) {
    mdl_hint(context->diags, "fit to a second <mesh> with the same file");
  }
}

// Goes through all geoms in order, since a fit can move the later ones.
static void fit_all(const mdl_context *context, const mdl_spec *spec,
                    const mdl_compiled_meshes *meshes, const mdl_fit *fits, size_t count,
                    double (*shifts)[3]) {
  const mdl_fit *next = fits;
  for (size_t i = 0; i < mdl_spec_count(spec, MDL_OBJ_GEOM); i++) {
    mdl_geom *geom = mdl_spec_at(spec, MDL_OBJ_GEOM, i);
    if (next == fits + count || next->geom != geom) {
      const mdl_element *mesh = mdl_spec_find(spec, MDL_OBJ_MESH, geom->mesh);
      if (mesh) {
        follow_shift(context, shifts[mesh->index], geom);
      }
      continue;
    }
    const mdl_mesh *mesh = next++->mesh;
    const mdl_mesh_geometry *geometry = mdl_meshes_geometry(meshes, mesh);
    geom->base.broken |= !geometry;
    if (!geom->base.broken && !fits_bounds(spec, geom) &&
        mdl_mesh_shape_for(geometry, geom->shellinertia)->measure == 0) {
      geom->base.broken = !mdl_refuse_flat_mesh(context, geom, &mesh->base);
    }
    if (!geom->base.broken) {
      fit(spec, geometry, shifts[mesh->base.index], geom);
    }
  }
}

bool mdl_probe_fits(const mdl_context *context, const mdl_spec *spec, const mdl_fit *fits,
                    size_t count) {
  mdl_arena arena = {.heap = context->heap};
  mdl_compiled_meshes *meshes = mdl_meshes_new(&arena, spec);
  for (size_t i = 0; meshes && i < count; i++) {
    meshes->items[fits[i].mesh->base.index].wanted = true;
  }
  double(*shifts)[3] = meshes ? mdl_arena_array(&arena, meshes->count, sizeof *shifts) : NULL;
  const bool ok = shifts && mdl_meshes_load(context, &arena, spec, true, meshes);
  if (ok) {
    fit_all(context, spec, meshes, fits, count, shifts);
  }
  mdl_meshes_free(context->heap, meshes);
  mdl_arena_free(&arena);
  return ok;
}

bool mdl_probe_mesh(const mdl_context *context, const mdl_spec *spec, const mdl_mesh *mesh,
                    bool (*take)(void *user, const mdl_mesh_geometry *geometry), void *user) {
  mdl_arena arena = {.heap = context->heap};
  mdl_compiled_mesh item = {.element = mesh, .wanted = true};
  mdl_compiled_meshes meshes = {.items = &item, .count = 1};
  const bool ok = mdl_meshes_load(context, &arena, spec, true, &meshes) && item.measured &&
                  take(user, &item.geometry);
  mdl_meshes_free(context->heap, &meshes);
  mdl_arena_free(&arena);
  return ok;
}

// Returns whether that showed no mistake.
static bool compute_inertia(const mdl_compiler *c, size_t index, mdl_mass_properties *parts,
                            mdl_mass_properties *inertial) {
  const size_t errors = mdl_diags_errors(c->context->diags);
  mdl_compute_body_inertia(c, mdl_spec_at(c->spec, MDL_OBJ_BODY, index), parts, inertial);
  return mdl_diags_errors(c->context->diags) == errors;
}

static bool same_values(const double *a, const double *b, size_t count) {
  for (size_t i = 0; i < count; i++) {
    if (a[i] != b[i]) {
      return false;
    }
  }
  return true;
}

static bool same_inertial(const mdl_mass_properties *a, const mdl_mass_properties *b) {
  return a->mass == b->mass && same_values(a->moments, b->moments, 3) &&
         same_values(a->pos, b->pos, 3) && same_values(a->quat, b->quat, 4);
}

static void compute_inertias(const mdl_context *context, const mdl_compiler *quiet,
                             mdl_mass_properties *parts, mdl_inertia_probe *bodies) {
  mdl_settings settings;
  mdl_root root = *quiet->spec->root;
  mdl_spec view = *quiet->spec;
  mdl_compiler own = *quiet;
  root.compiler = &settings;
  view.root = &root;
  own.spec = &view;
  own.context = context;
  for (size_t i = 1; i < mdl_spec_count(&view, MDL_OBJ_BODY); i++) {
    mdl_mass_properties plain;
    settings = *bodies[i].settings;
    settings.discardvisual = mdl_discards_visual(quiet);
    bodies[i].known = compute_inertia(&own, i, parts, &bodies[i].inertial);
    bodies[i].differs =
        !compute_inertia(quiet, i, parts, &plain) || !same_inertial(&plain, &bodies[i].inertial);
  }
}

bool mdl_probe_inertias(const mdl_context *context, const mdl_spec *spec,
                        mdl_inertia_probe *bodies) {
  probe p;
  mdl_mass_properties *parts =
      start(&p, context, spec, MDL_GOAL_MESH_SHAPES)
          ? MDL_NEW(&p.compiler.arena, mdl_mass_properties, mdl_spec_count(spec, MDL_OBJ_GEOM))
          : NULL;
  if (parts) {
    compute_inertias(context, &p.compiler, parts, bodies);
  }
  finish(&p);
  return !context->heap->fault;
}

void mdl_probe_limits(const mdl_context *context, const mdl_spec *spec,
                      const mdl_element *element) {
  const mdl_compiler c = {.context = context, .spec = spec};
  const mdl_joint *joint = (const mdl_joint *)element;
  const mdl_tendon *tendon = (const mdl_tendon *)element;
  const mdl_actuator *actuator = (const mdl_actuator *)element;
  if (element->tag->kind == MDL_OBJ_JOINT && joint->type != MDL_JOINT_FREE) {
    mdl_compile_limited(&c, element, &joint->limited, joint->range);
    if (joint->type != MDL_JOINT_BALL) {
      mdl_compile_limited(&c, element, &joint->actuatorfrclimited, joint->actuatorfrcrange);
    }
  } else if (element->tag->kind == MDL_OBJ_TENDON) {
    mdl_compile_limited(&c, element, &tendon->limited, tendon->range);
    mdl_compile_limited(&c, element, &tendon->actuatorfrclimited, tendon->actuatorfrcrange);
  } else if (element->tag->kind == MDL_OBJ_ACTUATOR) {
    mdl_compile_limited(&c, element, &actuator->ctrllimited, actuator->ctrlrange);
    mdl_compile_limited(&c, element, &actuator->forcelimited, actuator->forcerange);
    mdl_compile_limited(&c, element, &actuator->actlimited, actuator->actrange);
  }
}
