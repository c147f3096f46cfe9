// Tidying a spec, with the proof: the text must compile to the very same model. If it does not,
// less is tried, down to the canonical XML.
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "api/pipeline.h"
#include "api/tidied.h"
#include "base/path.h"
#include "base/scratch_diags.h"
#include "bundle/bundle.h"
#include "compile/compile.h"
#include "decompile/decompile.h"
#include "libmodel/diff.h"
#include "tidy/numbers.h"
#include "tidy/rewrite.h"

enum { DETAIL_SIZE = 256, MOST_COMPARED = 16 };

typedef struct prover {
  const mdl_context *context;
  mdl_context quiet;  // for texts of our own making, whose warnings repeat the source's
  const mdl_spec *spec;
  mdl_tidied *tidied;
  mdl_flattening start;
  mdl_buffer flat;
  mdl_buffer bundled;  // the XML of an archive, with paths that are safe outside it
  mdl_model *wanted;
  char detail[DETAIL_SIZE];  // why the last text that failed did
} prover;

static void note_errors(prover *self, const mdl_diags *diags) {
  for (size_t i = mdl_diags_count(diags); i-- > 0;) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    if (strcmp(diag->code, "no-memory") == 0) {
      self->context->heap->fault = MDL_HEAP_EXHAUSTED;
    }
    if (diag->severity == MDL_ERROR) {
      (void)snprintf(self->detail, sizeof self->detail, "%s", diag->message);
    }
  }
}

// Returns `ok`, the outcome of a step that reported to the quiet list.
static bool noted(prover *self, bool ok) {
  if (!ok) {
    note_errors(self, self->quiet.diags);
  }
  return ok;
}

// As the file will load from its folder.
static mdl_model *compile_text(prover *self, const mdl_buffer *text) {
  const mdl_files assets = mdl_tidied_files(self->tidied);
  mdl_options options = *self->context->options;
  options.files = self->tidied->self_contained ? &assets : options.files;
  options.observer = NULL;
  mdl_heap *heap = self->context->heap;
  const mdl_context context = {.options = &options, .heap = heap, .diags = mdl_scratch_diags(heap)};
  mdl_arena arena = {.heap = heap};
  mdl_job job = {.path = mdl_path_join(&arena, self->tidied->folder, "(tidied)"),
                 .data = text->data,
                 .size = text->size,
                 .goal = MDL_GOAL_COMPILE};
  if (job.path && context.diags && !mdl_run_job(&context, &job)) {
    note_errors(self, context.diags);
  }
  mdl_diags_free(context.diags);
  mdl_arena_free(&arena);
  return job.model;
}

static bool proves(prover *self, const mdl_buffer *text) {
  mdl_model *model = compile_text(self, text);
  char difference[DETAIL_SIZE];
  const bool same = model && mdl_model_equal(self->wanted, model, difference, sizeof difference);
  if (model && !same) {
    memcpy(self->detail, difference, sizeof difference);
  }
  mdl_model_free(model);
  return same;
}

// Whether the flat text, after `steps`, has become the result.
static bool attempt(prover *self, unsigned steps) {
  mdl_buffer text = {.heap = self->context->heap};
  steps &= self->tidied->how.no_classes ? ~(unsigned)MDL_STEP_CLASSES : ~0U;
  const bool written =
      noted(self, mdl_rewrite(&self->quiet, &self->flat, steps, &self->spec->classes, &text));
  const bool ok = written && proves(self, &text) && mdl_tidied_set_text(self->tidied, &text);
  mdl_buffer_free(&text);
  return ok;
}

static bool flatten(prover *self) {
  mdl_buffer_free(&self->flat);
  self->flat = (mdl_buffer){.heap = self->context->heap};
  return noted(self, mdl_flatten(&self->quiet, &self->start, &self->flat));
}

static bool fail(prover *self) {
  if (self->context->heap->fault) {
    return false;
  }
  return mdl_report(self->context->diags, MDL_E_UNSAVABLE, (mdl_loc){0},
                    "no single file compiles to the same binary: %s", self->detail);
}

// An archive's path such as ../a.stl has no place under assets/. The binary stores it, so this is
// the one change that cannot be avoided.
static bool take_bundled(prover *self) {
  mdl_model *moved = self->bundled.size ? compile_text(self, &self->bundled) : NULL;
  if (!moved) {
    return fail(self);
  }
  mdl_report(self->context->diags, MDL_W_DROPPED, (mdl_loc){0},
             "some assets get other paths, to lie in " MDL_BUNDLE_ASSETS
             "/, and the text starts from the canonical form");
  const mdl_buffer unproved = self->flat;
  self->flat = self->bundled;
  self->bundled = unproved;
  mdl_model_free(self->wanted);
  self->wanted = moved;
  return true;
}

// Have a flat text that is proved: the author's, or else the canonical one.
static bool settle_flat(prover *self) {
  if (self->flat.size && proves(self, &self->flat)) {
    return true;
  }
  const bool was_canonical = self->start.canonical;
  self->start.canonical = true;
  if (was_canonical || !flatten(self) || !proves(self, &self->flat)) {
    return take_bundled(self);
  }
  mdl_report(self->context->diags, MDL_W_UNTIDY, (mdl_loc){0},
             "macros are expanded, since in one file the model as written would differ: %s",
             self->detail);
  return true;
}

static bool try_less(prover *self) {
  static const struct {
    unsigned steps;
    const char *loss;
  } rungs[] = {
      {MDL_STEP_ALL & ~MDL_STEP_ANGLES, "angles keep their unit"},
      {MDL_STEP_ALL & ~MDL_STEP_SECTIONS, "repeated sections are not merged"},
      {MDL_STEP_SECTIONS | MDL_STEP_CLASSES, "nothing is respelt"},
      {MDL_STEP_ALL & ~MDL_STEP_CLASSES, "no classes are inferred"},
      {0, "the model is only put into one file"},
  };
  char first[DETAIL_SIZE];
  memcpy(first, self->detail, sizeof first);
  for (size_t i = 0; i < MDL_COUNT_OF(rungs) && !self->context->heap->fault; i++) {
    if (attempt(self, rungs[i].steps)) {
      mdl_report(self->context->diags, MDL_W_UNTIDY, (mdl_loc){0},
                 "%s, since the binary would otherwise change: %s", rungs[i].loss, first);
      return true;
    }
  }
  return fail(self);
}

// Against the largest value of the vector, or against a micrometre where noise has become zero.
static double size_of(const mdl_change *change) {
  double before[MOST_COMPARED];
  double after[MOST_COMPARED];
  if (change->type != MDL_CHANGE_VALUE) {
    return 1;
  }
  const size_t count = mdl_read_reals(change->old_value, before, MOST_COMPARED);
  if (count != mdl_read_reals(change->new_value, after, MOST_COMPARED)) {
    return 1;
  }
  const double sign = strstr(change->attribute, "quat") ? -1 : 1;  // -q is the same turn
  double scale = 1e-6;
  double distances[2] = {0};
  for (size_t i = 0; i < count; i++) {
    scale = fmax(scale, fmin(fabs(before[i]), MDL_TIDY_LARGEST_SCALE));
  }
  for (size_t i = 0; i < count; i++) {
    const double size = fmax(scale, fabs(before[i]));
    distances[0] = fmax(distances[0], fabs(before[i] - after[i]) / size);
    distances[1] = fmax(distances[1], fabs(before[i] - sign * after[i]) / size);
  }
  return fmin(distances[0], distances[1]);
}

static bool find_largest_change(const prover *self, const mdl_model *rounded) {
  mdl_tidied *tidied = self->tidied;
  mdl_diff *diff =
      mdl_model_diff(self->wanted, rounded, 0, self->context->options, self->context->diags);
  const char *text = NULL;
  for (size_t i = 0; diff && i < mdl_diff_count(diff); i++) {
    const mdl_change *change = mdl_diff_get(diff, i);
    const double size = change->derived ? 0 : size_of(change);
    text = size > tidied->change_size ? change->text : text;
    tidied->change_size = fmax(tidied->change_size, size);
  }
  tidied->change = text ? mdl_arena_string(&tidied->arena, text) : NULL;
  const bool ok = diff && (!text || tidied->change);
  mdl_diff_free(diff);
  return ok;
}

// Round the flat text, and return its model.
static mdl_model *round_flat(prover *self, unsigned digits) {
  mdl_buffer text = {.heap = self->context->heap};
  const bool written = noted(self, mdl_rewrite_rounded(&self->quiet, &self->flat, digits, &text));
  mdl_buffer_free(&self->flat);
  self->flat = text;
  return written ? compile_text(self, &text) : NULL;
}

// From here on, the rounded model is the one to be proved.
static bool round_wanted(prover *self) {
  const unsigned digits = self->tidied->how.digits;
  mdl_model *rounded = round_flat(self, digits);
  if (!rounded && !self->context->heap->fault) {
    mdl_report(self->context->diags, MDL_E_BAD_VALUE, (mdl_loc){0},
               "rounded to %u digits, the model does not compile: %s", digits, self->detail);
    mdl_hint(self->context->diags, "allow more digits");
  }
  const bool ok = rounded && find_largest_change(self, rounded);
  mdl_model_free(self->wanted);
  self->wanted = rounded;
  return ok;
}

static bool rewrite_flat(prover *self) { return attempt(self, MDL_STEP_ALL) || try_less(self); }

// Nearly always the first attempt holds, and costs one compilation.
static bool rewrite(prover *self) {
  const bool is_flat = flatten(self);
  if (self->tidied->how.digits) {
    return settle_flat(self) && round_wanted(self) && rewrite_flat(self);
  }
  if (is_flat && attempt(self, MDL_STEP_ALL)) {
    return true;
  }
  const bool was_canonical = self->start.canonical;
  return settle_flat(self) &&
         (self->start.canonical == was_canonical ? try_less(self) : rewrite_flat(self));
}

// No path outside an archive leads to a file inside it, so its assets come out as a bundle's do.
static bool unpack(prover *self) {
  mdl_arena arena = {.heap = self->context->heap};
  mdl_bundle bundle = {0};
  bool ok = mdl_bundle_gather(self->context, &arena, self->spec, &bundle);
  for (size_t i = 0; ok && i < bundle.assets.count; i++) {
    const mdl_bundled_file *asset = &bundle.assets.items[i];
    ok =
        mdl_tidied_add_asset(self->tidied, asset->name, asset->contents.data, asset->contents.size);
  }
  self->bundled = bundle.xml;
  bundle.xml = (mdl_buffer){.heap = arena.heap};
  mdl_bundle_free(self->context, &bundle);
  mdl_arena_free(&arena);
  self->tidied->self_contained = true;
  self->start.asset_folder = MDL_BUNDLE_ASSETS;
  return ok;
}

// False when memory is refused. Finish it in either case.
static bool begin(prover *self, const mdl_context *context, const mdl_spec *spec,
                  mdl_tidied *tidied) {
  *self = (prover){.context = context,
                   .quiet = *context,
                   .spec = spec,
                   .tidied = tidied,
                   .start = {.spec = spec, .folder = tidied->folder},
                   .flat = {.heap = context->heap},
                   .bundled = {.heap = context->heap}};
  self->quiet.diags = mdl_scratch_diags(context->heap);
  return self->quiet.diags != NULL;
}

static bool finish(prover *self, bool ok) {
  mdl_diags_free(self->quiet.diags);
  mdl_buffer_free(&self->flat);
  mdl_buffer_free(&self->bundled);
  mdl_model_free(self->wanted);
  return ok;
}

bool mdl_tidy_spec(const mdl_context *context, const mdl_spec *spec, bool canonical,
                   bool from_archive, mdl_tidied *tidied) {
  prover self;
  bool ok = begin(&self, context, spec, tidied);
  self.start.canonical = canonical;
  self.wanted = ok ? mdl_compile(context, spec) : NULL;
  return finish(&self, self.wanted && (!from_archive || unpack(&self)) && rewrite(&self));
}

// Decompiling leaves noise in the last bits of some poses. The model without it is the one to
// prove.
bool mdl_tidy_decompiled(const mdl_context *context, const mdl_spec *spec, const mdl_model *model,
                         mdl_tidied *tidied) {
  prover self;
  bool ok = begin(&self, context, spec, tidied);
  self.start.canonical = true;
  self.start.asset_folder = MDL_BUNDLE_ASSETS;
  self.wanted = ok && flatten(&self) ? round_flat(&self, 0) : NULL;
  ok = ok && (self.wanted || fail(&self)) && mdl_report_unrecovered(context, model, self.wanted) &&
       (!tidied->how.digits || round_wanted(&self)) && rewrite_flat(&self);
  return finish(&self, ok);
}
