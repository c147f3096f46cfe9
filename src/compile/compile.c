// Runs the passes that a goal needs.
#include "compile/compile.h"

#include "base/scratch_diags.h"
#include "compile/meshes.h"
#include "compile/passes.h"

enum {
  MODEL = 1 << MDL_GOAL_MODEL,
  CHECK = 1 << MDL_GOAL_CHECK,
  PROBE = 1 << MDL_GOAL_DOF_WEIGHTS,
  IF_SOUND = 1 << MDL_GOAL_COUNT,  // skipped after a mistake
};

typedef struct pass {
  bool (*run)(mdl_compiler *c);
  const char *stage;
  unsigned when;
} pass;

// Bounding-volume trees share their arrays, in this order: bodies, meshes, flexes.
static const pass passes[] = {
    {mdl_compile_census, "settings", MODEL | CHECK | PROBE},
    {mdl_compile_settings, "settings", MODEL | CHECK | PROBE},
    {mdl_compile_plugins, "plugins", MODEL | CHECK | PROBE},
    // The shapes of meshes.
    {mdl_compile_plugin_shapes, "mesh shapes", MODEL | CHECK},
    {mdl_compile_mesh_shapes, "mesh shapes", MODEL | CHECK | PROBE},

    // The tree of bodies.
    {mdl_compile_bodies, "bodies", MODEL | CHECK | PROBE},
    {mdl_compile_joints, "bodies", MODEL | CHECK | PROBE},
    {mdl_compile_body_volumes, "bodies", MODEL | IF_SOUND},

    // Plugins, the other assets, and flexes.
    {mdl_compile_meshes, "meshes", MODEL | IF_SOUND},
    {mdl_compile_textures, "textures", MODEL | CHECK},
    {mdl_compile_materials, "textures", MODEL | CHECK},
    {mdl_compile_hfields, "other assets", MODEL | CHECK},
    {mdl_compile_skins, "other assets", MODEL | CHECK},
    {mdl_compile_flex_references, "flexes", MODEL | CHECK},
    {mdl_compile_flexes, "flexes", MODEL | CHECK | IF_SOUND},

    // What refers to all of these.
    {mdl_compile_plugin_links, "plugins", MODEL | CHECK},
    {mdl_compile_contacts, "other elements", MODEL | CHECK},
    {mdl_compile_equalities, "other elements", MODEL | CHECK},
    {mdl_compile_tendons, "other elements", MODEL | CHECK | PROBE},
    {mdl_compile_actuators, "other elements", MODEL | CHECK | PROBE},
    {mdl_compile_sensors, "other elements", MODEL | CHECK},
    {mdl_compile_custom, "other elements", MODEL | CHECK},
    {mdl_compile_keyframes, "other elements", MODEL | CHECK},

    // What follows from the rest.
    {mdl_compile_names, "names", MODEL | CHECK | IF_SOUND},
    {mdl_compile_derived, "constants", MODEL | CHECK | PROBE | IF_SOUND},
    {mdl_compile_length_ranges, "length ranges", MODEL | IF_SOUND},
    {mdl_compile_statistics, "constants", MODEL | IF_SOUND},
};

static bool has_broken_element(const mdl_context *context, const mdl_spec *spec) {
  if (mdl_diags_errors(context->diags) == 0) {
    return false;  // only a reported error breaks one
  }
  const mdl_element *top = &spec->root->base;
  for (const mdl_element *element = top; element; element = mdl_element_next(element, top)) {
    if (element->broken) {
      return true;
    }
  }
  return false;
}

static bool run_passes(mdl_compiler *c) {
  const size_t errors = mdl_diags_errors(c->context->diags);
  bool sound = !has_broken_element(c->context, c->spec);
  for (size_t i = 0; i < MDL_COUNT_OF(passes); i++) {
    const bool wanted = passes[i].when >> c->goal & 1;
    if (wanted && (sound || !(passes[i].when & IF_SOUND)) && !passes[i].run(c)) {
      return false;
    }
    if (wanted && c->goal != MDL_GOAL_DOF_WEIGHTS) {
      mdl_stage_ended(c->context, passes[i].stage);
    }
    sound = sound && mdl_diags_errors(c->context->diags) == errors;
  }
  return sound;
}

// The model, as far as the goal takes it. NULL on failure.
static mdl_model *build(const mdl_context *context, const mdl_spec *spec, mdl_goal goal) {
  mdl_compiler c = {.context = context,
                    .spec = spec,
                    .goal = goal,
                    .arena = {.heap = context->heap},
                    .model = mdl_model_new(context)};
  const bool ok =
      c.model && run_passes(&c) && (goal != MDL_GOAL_MODEL || mdl_model_finish(c.model));
  mdl_meshes_free(context->heap, c.meshes);
  mdl_arena_free(&c.arena);
  if (!ok) {
    mdl_model_free(c.model);
    return NULL;
  }
  return c.model;
}

mdl_model *mdl_compile(const mdl_context *context, const mdl_spec *spec) {
  return build(context, spec, MDL_GOAL_MODEL);
}

bool mdl_compile_check(const mdl_context *context, const mdl_spec *spec) {
  mdl_model *model = build(context, spec, MDL_GOAL_CHECK);
  const bool ok = model != NULL;
  mdl_model_free(model);
  return ok;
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
  if (has_broken_element(context, spec)) {
    return false;
  }
  mdl_context quiet = *context;
  quiet.diags = mdl_scratch_diags(context->heap);
  if (!quiet.diags) {
    return false;
  }
  mdl_model *model = build(&quiet, spec, MDL_GOAL_DOF_WEIGHTS);
  const bool ok = model != NULL;
  if (ok) {
    average_weights(model, weights);
  }
  mdl_model_free(model);
  mdl_diags_free(quiet.diags);
  return ok;
}
