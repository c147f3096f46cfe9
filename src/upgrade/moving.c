// Moving a model to another release by edits to its files.
//
// The edits aim at the spec that a save would write. They are made on drafts, which are loaded and
// compared with the origin before any file is replaced.
#include <string.h>

#include "base/file.h"
#include "base/rules.h"
#include "base/scratch_diags.h"
#include "move/move.h"
#include "upgrade/amend.h"
#include "upgrade/conversions.h"
#include "upgrade/drafts.h"
#include "upgrade/upgrade.h"

// A shortcut becomes a <general>, that gets its ranges, and the result is seen.
enum { MOST_ROUNDS = 3 };

typedef struct journey {
  const mdl_context *context;  // whose diagnostics are those of the edits
  const char *path;
  bool in_place;
  mdl_mover mover;
  mdl_drafts drafts;
  mdl_arena arena;
} journey;

static bool is_within_reach(const journey *self, const mdl_spec *spec, const mdl_splices *splices) {
  for (size_t i = 0; !self->in_place && i < splices->list.count; i++) {
    const mdl_loc span = splices->list.items[i].span;
    if (strcmp(span.source->path, spec->root->base.loc.source->path) != 0) {
      mdl_report(self->context->diags, MDL_E_RELEASE, span,
                 "this must change, but it is not in the model's own file");
      mdl_hint(self->context->diags,
               "'modelc upgrade --write' upgrades a model and its includes in place");
      return false;
    }
  }
  return true;
}

static bool amend_drafts(journey *self) {
  mdl_release_context scope;
  const mdl_context *context =
      mdl_enter_release(&scope, self->context, self->mover.to, self->context->diags);
  scope.options.files = &self->drafts.callbacks;
  scope.options.root = NULL;  // the real files are opened within it
  scope.options.inputs = NULL;
  // The moved spec still has its static bodies, unless the origin lowers them away.
  const bool unfused = !mdl_holds_in(self->mover.from, MDL_RULE_FUSING_EDITS_MODEL);
  bool ok = true;
  bool settled = false;
  for (int round = 0; ok && !settled; round++) {
    mdl_arena arena = {.heap = context->heap};
    mdl_splices splices = {.arena = &arena};
    const mdl_spec *spec = mdl_reload(context, &arena, self->path, NULL, 0, unfused);
    ok = spec && (round == MOST_ROUNDS || mdl_amend(context, self->mover.spec, spec, &splices));
    settled = !splices.list.count;
    if (ok && settled) {
      spec = mdl_reload(context, &arena, self->path, NULL, 0, false);
      ok = spec && mdl_move_prove(&self->mover, context, spec, mdl_advice_to_save);
    } else if (ok) {
      ok = (round || mdl_mark_conversions(context, &self->mover, self->in_place, &splices)) &&
           is_within_reach(self, spec, &splices) && mdl_drafts_apply(&self->drafts, &splices);
    }
    mdl_arena_free(&arena);
  }
  return ok;
}

static bool copy_own_text(const journey *self, mdl_buffer *out) {
  const mdl_piece *draft = mdl_drafts_find(&self->drafts, self->path);
  if (draft) {
    mdl_buffer_bytes(out, draft->data, draft->size);
  }
  return draft && !out->failed;
}

// After a failure nothing is edited, so only the errors are of use.
static void pass_on(mdl_diags *to, mdl_diags *edits, bool ok) {
  if (!ok) {
    mdl_diags_forget(edits, MDL_W_UPGRADED);
  }
  mdl_diags_take(to, edits);
}

bool mdl_upgrade_moving(const mdl_context *context, const mdl_spec *origin, const char *path,
                        const void *text, size_t size, mdl_buffer *out) {
  mdl_context deferred = *context;
  deferred.diags = mdl_scratch_diags(context->heap);
  if (!deferred.diags) {
    return false;
  }
  journey self = {
      .context = &deferred, .path = path, .in_place = !out, .arena.heap = context->heap};
  mdl_drafts_init(&self.drafts, &deferred, &self.arena);
  bool ok = mdl_upgrade_dialect(&deferred, path, text, size, !out, &self.drafts);
  // What the release cannot say is an error of the move, which has the better advice.
  ok = mdl_move(&self.mover, context, origin, mdl_release_of(context), MDL_MOVE_PHYSICS) && ok &&
       !mdl_diags_errors(deferred.diags) && amend_drafts(&self) &&
       (out ? copy_own_text(&self, out)
            : mdl_upgrade_replace(context, self.drafts.files.items, self.drafts.files.count));
  pass_on(context->diags, deferred.diags, ok);
  mdl_mover_free(&self.mover);
  mdl_arena_free(&self.arena);
  mdl_diags_free(deferred.diags);
  return ok;
}
