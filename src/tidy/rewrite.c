// The order of the passes.
#include "tidy/rewrite.h"

#include <string.h>

#include "base/elementary.h"
#include "base/linalg.h"
#include "libmodel/format.h"
#include "tidy/passes.h"
#include "write/write.h"

// The second reading can find a little more, since it takes the new classes for the author's. Each
// change shortens the text, so this bound is only a guard.
enum { MOST_READINGS = 16 };

// Print the draft as `modelc fmt` would lay it out, and free it. Returns `ok` if that succeeds.
static bool finish(mdl_draft *draft, bool ok, mdl_buffer *out) {
  const mdl_context *context = draft->context;
  mdl_buffer plain = {.heap = context->heap};
  if (ok) {
    mdl_space_sections(draft);
    mdl_draft_print(draft, &plain);
  }
  mdl_draft_free(draft);
  mdl_bytes *text = ok && !context->heap->fault ? mdl_format(plain.data, plain.size, NULL, 0,
                                                             context->options, context->diags)
                                                : NULL;
  mdl_buffer_free(&plain);
  if (text) {
    mdl_buffer_bytes(out, text->data, text->size);
  }
  ok = text && !out->failed;
  mdl_bytes_free(text);
  return ok;
}

static bool read_flat(const mdl_context *context, const mdl_buffer *text, mdl_draft *draft) {
  return mdl_draft_read(context, "", text->data, text->size, draft);
}

static bool read_canonical(const mdl_context *context, const mdl_spec *spec, mdl_draft *draft) {
  mdl_buffer text = {.heap = context->heap};
  const bool ok = mdl_write(context, spec, spec->folder, &text) && read_flat(context, &text, draft);
  mdl_buffer_free(&text);
  if (ok) {
    mdl_carry_comments(draft, spec);
  }
  return ok;
}

bool mdl_flatten(const mdl_context *context, const mdl_flattening *from, mdl_buffer *out) {
  const mdl_source *source = from->spec->root->base.loc.source;
  mdl_draft draft = {.context = context, .arena = {.heap = context->heap}};
  bool ok =
      from->canonical || mdl_draft_read(context, source->path, source->text, source->size, &draft);
  if (ok && !draft.root) {
    mdl_draft_free(&draft);
    ok = read_canonical(context, from->spec, &draft);
  }
  if (ok && from->asset_folder) {
    mdl_set_asset_folder(&draft, from->asset_folder);
  } else if (ok) {
    mdl_rebase_paths(&draft, from->spec, from->folder);
  }
  if (ok && draft.spliced) {
    mdl_sort_sections(&draft);
  }
  return finish(&draft, ok, out);
}

bool mdl_rewrite_rounded(const mdl_context *context, const mdl_buffer *text, unsigned digits,
                         mdl_buffer *out) {
  mdl_draft draft;
  if (!read_flat(context, text, &draft)) {
    return finish(&draft, false, out);
  }
  mdl_interpreter interpreter;
  const bool ok = mdl_interpreter_open(&interpreter, &draft);
  if (ok) {
    if (digits) {
      // The most by which rounding to so many digits can change a number.
      interpreter.tolerance = 5 * mdl_pow(10, -(double)digits);
      interpreter.rounding = true;
    }
    mdl_choose_angles(&interpreter);
    mdl_with_survey(&interpreter, mdl_respell_poses);
    if (digits) {
      mdl_round_numbers(&draft, digits);
    } else {
      interpreter.tolerance = MDL_EPS;
      mdl_choose_angles(&interpreter);
      mdl_with_survey(&interpreter, mdl_respell_poses);
    }
  }
  mdl_interpreter_close(&interpreter);
  return finish(&draft, ok, out);
}

static bool take_steps(mdl_draft *draft, unsigned steps, const mdl_names *taken) {
  mdl_interpreter interpreter;
  const bool ok = mdl_interpreter_open(&interpreter, draft);
  if (ok && steps & MDL_STEP_SPELLING) {
    mdl_shorten_numbers(draft);
  }
  if (ok && steps & MDL_STEP_ANGLES) {
    mdl_choose_angles(&interpreter);
  }
  if (ok && steps & MDL_STEP_SECTIONS) {
    mdl_merge_sections(draft);
  }
  if (ok && steps & MDL_STEP_SPELLING) {
    mdl_with_survey(&interpreter, mdl_respell_poses);
    mdl_with_survey(&interpreter, mdl_respell_actuators);
    mdl_with_survey(&interpreter, mdl_prune_elements);
  }
  if (ok && steps & MDL_STEP_CLASSES) {
    mdl_infer_classes(&interpreter, taken);
  }
  mdl_interpreter_close(&interpreter);
  return ok;
}

bool mdl_rewrite(const mdl_context *context, const mdl_buffer *text, unsigned steps,
                 const mdl_names *taken, mdl_buffer *out) {
  mdl_buffer_bytes(out, text->data, text->size);
  bool ok = !out->failed;
  bool changed = true;
  for (size_t reading = 0; ok && changed && reading < MOST_READINGS; reading++) {
    mdl_draft draft;
    mdl_buffer next = {.heap = context->heap};
    ok = read_flat(context, out, &draft) && take_steps(&draft, steps, taken);
    ok = finish(&draft, ok, &next);
    changed = ok && (next.size != out->size || memcmp(next.data, out->data, next.size) != 0);
    mdl_buffer_free(out);
    *out = next;
  }
  return ok;
}
