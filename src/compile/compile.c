// Runs the passes that a goal needs.
#include "compile/compile.h"

#include "base/parallel.h"
#include "compile/meshes.h"
#include "compile/passes.h"
#include "model/loans.h"

enum {
  MODEL = 1 << MDL_GOAL_MODEL,
  CHECK = 1 << MDL_GOAL_CHECK,
  WEIGHTS = 1 << MDL_GOAL_DOF_WEIGHTS,
  REST = 1 << MDL_GOAL_REST_STATE | WEIGHTS,
  PROBES = 1 << MDL_GOAL_MESH_SHAPES | REST,
  IF_SOUND = 1 << MDL_GOAL_COUNT,  // skipped after a mistake
};

typedef struct pass {
  bool (*run)(mdl_compiler *c);
  const char *stage;
  unsigned when;
} pass;

// Bounding-volume trees share their arrays, in this order: bodies, meshes, flexes.
static const pass passes[] = {
    {mdl_compile_census, "settings", MODEL | CHECK | PROBES},
    {mdl_compile_settings, "settings", MODEL | CHECK | PROBES},
    {mdl_compile_plugins, "plugins", MODEL | CHECK | PROBES},

    // Other threads paint textures while the next passes run.
    {mdl_compile_textures, "textures", MODEL | CHECK},

    // The shapes of meshes.
    {mdl_compile_plugin_shapes, "mesh shapes", MODEL | CHECK},
    {mdl_compile_mesh_shapes, "mesh shapes", MODEL | CHECK | PROBES},

    // The tree of bodies.
    {mdl_compile_bodies, "bodies", MODEL | CHECK | REST},
    {mdl_compile_joints, "bodies", MODEL | CHECK | REST},
    {mdl_compile_body_volumes, "bodies", MODEL | IF_SOUND},

    // Plugins, the other assets, and flexes.
    {mdl_compile_meshes, "meshes", MODEL | IF_SOUND},
    {mdl_compile_materials, "textures", MODEL | CHECK},
    {mdl_compile_hfields, "other assets", MODEL | CHECK},
    {mdl_compile_skins, "other assets", MODEL | CHECK},
    {mdl_compile_flex_references, "flexes", MODEL | CHECK},
    {mdl_compile_flexes, "flexes", MODEL | CHECK | IF_SOUND},

    // What refers to all of these.
    {mdl_compile_plugin_links, "plugins", MODEL | CHECK},
    {mdl_compile_contacts, "other elements", MODEL | CHECK},
    {mdl_compile_equalities, "other elements", MODEL | CHECK},
    {mdl_compile_tendons, "other elements", MODEL | CHECK | REST},
    {mdl_compile_flex_plastic, "other elements", MODEL | CHECK},
    {mdl_compile_actuators, "other elements", MODEL | CHECK | REST},
    {mdl_compile_sensors, "other elements", MODEL | CHECK},
    {mdl_compile_custom, "other elements", MODEL | CHECK},
    {mdl_compile_keyframes, "other elements", MODEL | CHECK},

    // What follows from the rest.
    {mdl_compile_names, "names", MODEL | CHECK | IF_SOUND},
    {mdl_compile_derived, "constants", MODEL | CHECK | WEIGHTS | IF_SOUND},
    {mdl_check_release, "constants", MODEL | CHECK | IF_SOUND},
    {mdl_finish_textures, "textures", MODEL},
    {mdl_compile_length_ranges, "length ranges", MODEL | IF_SOUND},
    {mdl_compile_statistics, "constants", MODEL | IF_SOUND},
};

bool mdl_spec_has_broken_element(const mdl_context *context, const mdl_spec *spec) {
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

static bool run_passes(const mdl_context *context, void *compiler) {
  mdl_compiler *c = compiler;
  const size_t errors = mdl_diags_errors(context->diags);
  bool ok = true;
  c->context = context;
  for (size_t i = 0; ok && i < MDL_COUNT_OF(passes); i++) {
    const bool wanted = passes[i].when >> c->goal & 1;
    ok = !wanted || (!c->sound && passes[i].when & IF_SOUND) || passes[i].run(c);
    if (ok && wanted && !mdl_is_probe(c)) {
      mdl_stage_ended(context, passes[i].stage);
    }
    c->sound = c->sound && mdl_diags_errors(context->diags) == errors;
  }
  // After a failure, threads may still be painting.
  return mdl_finish_textures(c) && ok;
}

bool mdl_compiler_run(mdl_compiler *c, const mdl_context *context, const mdl_spec *spec,
                      mdl_goal goal) {
  *c = (mdl_compiler){.spec = spec,
                      .goal = goal,
                      .sound = !mdl_spec_has_broken_element(context, spec),
                      .arena = {.heap = context->heap},
                      .model = mdl_model_new(context)};
  const bool ok = c->model && mdl_with_threads(context, run_passes, c);
  c->context = context;
  return ok;
}

void mdl_compiler_free(mdl_compiler *c) {
  mdl_meshes_free(c->arena.heap, c->meshes);
  mdl_arena_free(&c->arena);
  mdl_model_free(c->model);
}

mdl_model *mdl_compile_borrowing(const mdl_context *context, const mdl_spec *spec) {
  mdl_compiler c;
  mdl_model *model = NULL;
  if (mdl_compiler_run(&c, context, spec, MDL_GOAL_MODEL) && c.sound && mdl_model_finish(c.model)) {
    model = c.model;
    c.model = NULL;
  }
  mdl_compiler_free(&c);
  return model;
}

mdl_model *mdl_compile(const mdl_context *context, const mdl_spec *spec) {
  mdl_model *model = mdl_compile_borrowing(context, spec);
  if (model) {
    mdl_model_settle(model);
  }
  return model;
}

bool mdl_compile_check(const mdl_context *context, const mdl_spec *spec) {
  mdl_compiler c;
  const bool ok = mdl_compiler_run(&c, context, spec, MDL_GOAL_CHECK) && c.sound;
  mdl_compiler_free(&c);
  return ok;
}
