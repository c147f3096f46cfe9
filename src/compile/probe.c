// Running the first passes of the compiler for the sake of lowering.
#include "compile/probe.h"

#include "base/scratch_diags.h"
#include "compile/meshes.h"
#include "compile/passes.h"
#include "compile/tree/tree.h"

// A compilation whose diagnostics go nowhere. `context` must outlive it.
static bool start(mdl_compiler *c, mdl_context *context, const mdl_spec *spec) {
  context->diags = mdl_scratch_diags(context->heap);
  *c = (mdl_compiler){.context = context,
                      .spec = spec,
                      .goal = MDL_GOAL_DOF_WEIGHTS,
                      .arena = {.heap = context->heap},
                      .model = context->diags ? mdl_model_new(context) : NULL};
  return c->model && mdl_compile_census(c) && mdl_compile_settings(c) && mdl_compile_plugins(c) &&
         mdl_compile_mesh_shapes(c);
}

static void finish(mdl_compiler *c) {
  mdl_meshes_free(c->context->heap, c->meshes);
  mdl_arena_free(&c->arena);
  mdl_model_free(c->model);
  mdl_diags_free(c->context->diags);
}

mdl_model *mdl_probe_rest_state(const mdl_context *context, const mdl_spec *spec) {
  mdl_context quiet = *context;
  mdl_compiler c;
  mdl_model *model = NULL;
  if (start(&c, &quiet, spec) && mdl_compile_bodies(&c) && mdl_compile_joints(&c) &&
      mdl_compile_tendons(&c) && mdl_compile_actuators(&c) && !mdl_diags_errors(quiet.diags)) {
    model = c.model;
    c.model = NULL;
  }
  finish(&c);
  return model;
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

static void weigh_all(const mdl_context *context, const mdl_compiler *quiet,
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
  mdl_context quiet = *context;
  mdl_compiler c;
  mdl_mass_properties *parts = start(&c, &quiet, spec) ? MDL_NEW(&c.arena, mdl_mass_properties,
                                                                 mdl_spec_count(spec, MDL_OBJ_GEOM))
                                                       : NULL;
  if (parts) {
    weigh_all(context, &c, parts, bodies);
  }
  finish(&c);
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
