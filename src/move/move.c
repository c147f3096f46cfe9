// The order of the steps of a move, and the proof of its result.
#include "move/move.h"

#include "asset/cache.h"
#include "base/path.h"
#include "base/scratch_diags.h"
#include "lower/lower.h"
#include "move/physics.h"
#include "move/steps.h"
#include "move/survey.h"
#include "read/read.h"
#include "spec/copy.h"
#include "write/write.h"

// The writer names what the release cannot say, better than the compiler's errors would.
static bool is_sayable(const mdl_mover *mover) {
  mdl_buffer text = {.heap = mover->context->heap};
  const bool ok = mdl_write(mover->context, mover->spec, mover->spec->folder, &text);
  mdl_buffer_free(&text);
  return ok;
}

// These change the constants of flexes in ways that no choice of attributes undoes.
static const mdl_rule_id lasting_rules[] = {MDL_RULE_CELL_SHEAR, MDL_RULE_FINITE_CELLS,
                                            MDL_RULE_BENDING_SHELL_LACKS_MEMBRANE,
                                            MDL_RULE_FLAP_REST_CURVATURE, MDL_RULE_ROD_TWIST};

static bool warn_of_the_rest(mdl_mover *mover) {
  mdl_diags *diags = mover->context->diags;
  mdl_usage *usage = MDL_NEW(&mover->arena, mdl_usage, 1);
  if (!usage) {
    return false;
  }
  mdl_usage_add(usage, mover->spec);
  for (size_t i = 0; i < MDL_COUNT_OF(lasting_rules); i++) {
    const mdl_rule *rule = &mdl_rules[lasting_rules[i]];
    if (mdl_rule_separates(usage, lasting_rules[i], mover->from, mover->to)) {
      mdl_report(diags, MDL_W_PHYSICS, mover->spec->root->base.loc,
                 "flexes may respond differently, and no attribute undoes that (%s)", rule->name);
      mdl_hint(diags, "in MuJoCo %s: %s", mdl_show_releases(rule->releases).text, rule->sentence);
    }
  }
  return true;
}

bool mdl_move(mdl_mover *mover, const mdl_context *context, const mdl_spec *spec, mdl_release to,
              mdl_move_aim aim) {
  *mover = (mdl_mover){.from = spec->release,
                       .to = to,
                       .may_turn_meshes = aim == MDL_MOVE_FRAMES,
                       .arena.heap = context->heap};
  mover->context = mdl_enter_release(&mover->scope, context, to, context->diags);
  mover->spec =
      mdl_release_check_text(context->diags, to) ? mdl_spec_copy(&mover->arena, spec) : NULL;
  if (!mover->spec) {
    return false;
  }
  mover->spec->assets = NULL;  // it holds meshes as one release makes them
  if (!mdl_spec_index(context, mover->spec) ||
      !mdl_build_run(&mover->origin, context, mover->spec, context->diags) ||
      !warn_of_the_rest(mover)) {
    return false;
  }
  const size_t errors = mdl_diags_errors(context->diags);
  mover->spec->release = to;
  return mdl_move_migrate(mover) && mdl_move_dialect(mover) && is_sayable(mover) &&
         mdl_diags_errors(context->diags) == errors && mdl_move_freeze(mover);
}

void mdl_mover_free(mdl_mover *mover) {
  mdl_build_free(&mover->origin);
  mdl_arena_free(&mover->arena);
}

mdl_spec *mdl_reload(const mdl_context *context, mdl_arena *arena, const char *path,
                     const void *text, size_t size, bool unfused) {
  mdl_context quiet = *context;
  quiet.diags = mdl_scratch_diags(context->heap);
  mdl_asset_cache *assets = quiet.diags ? mdl_asset_cache_new(context->heap) : NULL;
  mdl_spec *spec = assets ? mdl_read(&quiet, arena, assets, path, text, size) : NULL;
  const bool postponed = spec && unfused && spec->root->compiler->fusestatic;
  if (postponed) {
    spec->root->compiler->fusestatic = false;
  }
  if (spec && mdl_lower(&quiet, spec) && !mdl_diags_errors(quiet.diags) && !context->heap->fault) {
    spec->assets = NULL;
    spec->root->compiler->fusestatic |= postponed;
  } else {
    spec = NULL;
    mdl_diags_take(context->diags, quiet.diags);
  }
  mdl_asset_cache_free(assets);
  mdl_diags_free(quiet.diags);
  return spec;
}

bool mdl_move_prove(const mdl_mover *mover, const mdl_context *context, const mdl_spec *reloaded,
                    const char *advice) {
  mdl_arena arena = {.heap = context->heap};
  mdl_diags *quiet = mdl_scratch_diags(context->heap);
  mdl_build result = {0};
  mdl_changes changes = {0};
  const bool built = quiet && mdl_build_run(&result, context, reloaded, quiet);
  const bool compared =
      built && mdl_find_physical_changes(mover->origin.model, result.model, &arena, &changes);
  if (!built) {
    mdl_diags_take(context->diags, quiet);
  }
  for (size_t i = 0; compared && i < changes.count; i++) {
    mdl_report(context->diags, MDL_E_RELEASE, mdl_change_loc(&mover->origin, &changes.items[i]),
               "MuJoCo %s would still build other physics than %s: %s",
               mdl_show_release(mover->to).text, mdl_show_release(mover->from).text,
               changes.items[i].text);
    mdl_hint(context->diags, "%s", advice);
  }
  mdl_build_free(&result);
  mdl_diags_free(quiet);
  mdl_arena_free(&arena);
  return compared && !changes.count;
}

bool mdl_move_write(mdl_mover *mover, const char *folder, mdl_buffer *out) {
  const mdl_context *context = mover->context;
  const mdl_spec *spec = mover->spec;
  const char *path = mdl_path_join(&mover->arena, spec->folder, "(moved)");
  mdl_buffer text = {.heap = context->heap};
  const mdl_spec *reloaded =
      path && mdl_write(context, spec, spec->folder, &text)
          ? mdl_reload(context, &mover->arena, path, text.data, text.size, false)
          : NULL;
  mdl_buffer_free(&text);
  return reloaded &&
         mdl_move_prove(mover, context, reloaded,
                        "no attribute states this; 'modelc diff --from' names its cause") &&
         mdl_write(context, spec, folder, out);
}
