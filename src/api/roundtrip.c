// The round-trip harness.
#include "api/roundtrip.h"

#include <stdio.h>
#include <string.h>

#include "api/spec_home.h"
#include "base/path.h"
#include "base/scratch_diags.h"
#include "compile/compile.h"
#include "spec/compare.h"
#include "write/write.h"

enum { DETAIL_SIZE = 512 };

typedef struct trial {
  const mdl_context *context;
  mdl_diags *diags;  // of the saved text, whose warnings repeat the source's
  const char *problem;
  char detail[DETAIL_SIZE];
} trial;

static bool fail(trial *self, const char *problem) {
  self->problem = problem;
  return false;
}

// Running out of memory says nothing about the saved text.
static bool fail_to_load(trial *self) {
  for (size_t i = 0; i < mdl_diags_count(self->diags); i++) {
    const mdl_diag *diag = mdl_diags_get(self->diags, i);
    if (strcmp(diag->code, "no-memory") == 0) {
      self->context->heap->fault = MDL_HEAP_EXHAUSTED;
    } else if (diag->severity == MDL_ERROR && !self->detail[0]) {
      (void)snprintf(self->detail, sizeof self->detail, "line %lu: %s",
                     (unsigned long)diag->place.line, diag->message);
    }
  }
  return fail(self, "the saved model does not load");
}

static bool same_binary(trial *self, const mdl_model *model, const mdl_spec *reloaded) {
  mdl_model *other = mdl_spec_compile(reloaded, self->diags);
  const bool same = other ? mdl_model_equal(model, other, self->detail, sizeof self->detail) ||
                                fail(self, "the binaries differ")
                          : fail_to_load(self);
  mdl_model_free(other);
  return same;
}

static bool same_text(trial *self, const mdl_bytes *saved, const mdl_spec *reloaded) {
  mdl_context quiet = *self->context;
  quiet.diags = self->diags;
  mdl_buffer again = {.heap = quiet.heap};
  const bool written = mdl_write(&quiet, reloaded, reloaded->folder, &again);
  size_t line = 1;
  size_t common = 0;
  for (; common < again.size && common < saved->size && again.data[common] == saved->data[common];
       common++) {
    line += saved->data[common] == '\n';
  }
  const bool same = written && common == again.size && common == saved->size;
  mdl_buffer_free(&again);
  (void)snprintf(self->detail, sizeof self->detail, "line %zu", line);
  return same || fail(self, "a second save differs");
}

mdl_verdict mdl_verify_saved(const mdl_context *context, const mdl_spec *spec,
                             const mdl_model *model, const mdl_bytes *saved, char *difference,
                             size_t size) {
  mdl_arena arena = {.heap = context->heap};
  trial self = {.context = context, .diags = mdl_scratch_diags(context->heap)};
  const char *path = mdl_path_join(&arena, spec->folder, "(saved)");
  mdl_spec *reloaded = path && self.diags ? mdl_spec_load_memory(saved->data, saved->size, path,
                                                                 context->options, self.diags)
                                          : NULL;
  const bool same = reloaded
                        ? same_binary(&self, model, reloaded) &&
                              (mdl_spec_compare(spec, reloaded, self.detail, sizeof self.detail) ||
                               fail(&self, "the specs differ")) &&
                              same_text(&self, saved, reloaded)
                        : fail_to_load(&self);
  if (!same) {
    (void)snprintf(difference, size, "%s: %s", self.problem, self.detail);
  }
  mdl_spec_free(reloaded);
  mdl_diags_free(self.diags);
  mdl_arena_free(&arena);
  return context->heap->fault ? MDL_FAILED : same ? MDL_SAME : MDL_DIFFERENT;
}

mdl_verdict mdl_spec_roundtrip(const mdl_spec *spec, char *difference, size_t size,
                               mdl_diags *diags) {
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return MDL_FAILED;
  }
  const mdl_context *context = view.context;
  spec = view.spec;
  mdl_buffer text = {.heap = context->heap};
  mdl_model *model =
      mdl_release_check_binary(context->diags, spec->release) ? mdl_compile(context, spec) : NULL;
  mdl_verdict verdict = MDL_FAILED;
  if (model && mdl_write(context, spec, spec->folder, &text)) {
    verdict = mdl_verify_saved(context, spec, model, &(mdl_bytes){text.data, text.size}, difference,
                               size);
  }
  mdl_buffer_free(&text);
  mdl_model_free(model);
  mdl_view_end(&view, verdict != MDL_FAILED);
  return verdict;
}
