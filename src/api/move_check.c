// Checking a model against several releases, and finding those that load it.
#include <string.h>

#include "api/move_load.h"
#include "api/spec_home.h"
#include "base/scratch_diags.h"
#include "compile/compile.h"
#include "libmodel/check.h"
#include "libmodel/move.h"
#include "move/physics.h"

typedef struct verdict {
  mdl_release release;
  mdl_diags *diags;
  bool loads;
} verdict;

static void check_as(const mdl_subject_file *file, verdict *result) {
  mdl_options options = *file->context->options;
  options.release = result->release;
  result->loads =
      file->data ? mdl_check_memory(file->data, file->size, file->path, &options, result->diags)
                 : mdl_check(file->path, &options, result->diags);
}

// Say which releases report a diagnostic, unless all do.
static void name_releases(mdl_heap *heap, const verdict *verdicts, size_t count, mdl_diags *own,
                          size_t index) {
  mdl_buffer note = {.heap = heap};
  size_t sharing = 0;
  for (size_t i = 0; i < count; i++) {
    if (mdl_diags_share(own, index, verdicts[i].diags)) {
      mdl_buffer_format(&note, "%s %s", sharing++ ? "," : "only with MuJoCo",
                        mdl_show_release(verdicts[i].release).text);
    }
  }
  if (sharing && sharing < count && mdl_buffer_text(&note)) {
    mdl_diags_annotate(own, index, mdl_buffer_text(&note));
  }
  mdl_buffer_free(&note);
}

static void warn_of_change(const mdl_loaded *before, const mdl_loaded *after,
                           const mdl_change *change, mdl_diags *diags) {
  mdl_report(diags, MDL_W_PHYSICS, mdl_change_loc(&before->build, change),
             "MuJoCo %s and %s build this differently: %s",
             mdl_show_release(before->spec->release).text,
             mdl_show_release(after->spec->release).text, change->text);
  const mdl_cause *cause = change->causes;
  if (cause && *cause->releases) {
    mdl_hint(diags, "in MuJoCo %s: %s", cause->releases, cause->sentence);
  } else if (cause) {
    mdl_hint(diags, "their defaults differ, so state '%s'", change->attribute);
  }
}

// These change what the same numbers mean, so no comparison of values shows them.
static void warn_of_meanings(const mdl_inquiry *inquiry, mdl_loc loc, mdl_diags *diags) {
  static const mdl_rule_id rules[] = {MDL_RULE_GAP_BEYOND_MARGIN, MDL_RULE_TEXTBOOK_ELASTICITY,
                                      MDL_RULE_CELL_SHEAR, MDL_RULE_RODS};
  const mdl_release a = inquiry->before->release;
  const mdl_release b = inquiry->after->release;
  for (size_t i = 0; i < MDL_COUNT_OF(rules); i++) {
    const mdl_rule *rule = &mdl_rules[rules[i]];
    if (mdl_rule_separates(inquiry->usage, rules[i], a, b)) {
      mdl_report(diags, MDL_W_PHYSICS, loc, "MuJoCo %s and %s give some values other meanings (%s)",
                 mdl_show_release(a).text, mdl_show_release(b).text, rule->name);
      mdl_hint(diags, "in MuJoCo %s: %s", mdl_show_releases(rule->releases).text, rule->sentence);
    }
  }
}

// A binary, or a model that lacks a plugin's code, passes its check and cannot be compared.
static void compare_physics(mdl_subject_file *file, mdl_release a, mdl_release b) {
  mdl_diags *diags = file->context->diags;
  mdl_arena arena = {.heap = file->context->heap};
  mdl_loaded before = {0};
  mdl_loaded after = {0};
  mdl_changes changes = {0};
  file->usage = MDL_NEW(&arena, mdl_usage, 1);
  if (file->usage && mdl_build_as(file, a, &before, NULL) && mdl_build_as(file, b, &after, NULL)) {
    const mdl_inquiry inquiry = mdl_inquire(file, &before, &after, MDL_MOVE_TOLERANCE);
    const bool ok = mdl_find_physical_changes(inquiry.before, inquiry.after, &arena, &changes) &&
                    mdl_find_causes(&inquiry, &arena, &changes);
    for (size_t i = 0; ok && i < changes.count; i++) {
      warn_of_change(&before, &after, &changes.items[i], diags);
    }
    warn_of_meanings(&inquiry, before.spec->root->base.loc, diags);
  }
  file->usage = NULL;
  mdl_loaded_free(&before);
  mdl_loaded_free(&after);
  mdl_arena_free(&arena);
}

static bool check_all(mdl_subject_file *file, verdict *verdicts, size_t count) {
  const mdl_context *context = file->context;
  for (size_t i = 0; i < count; i++) {
    check_as(file, &verdicts[i]);
  }
  for (size_t i = 0; i < count; i++) {
    for (size_t k = 0; k < mdl_diags_count(verdicts[i].diags); k++) {
      name_releases(context->heap, verdicts, count, verdicts[i].diags, k);
    }
  }
  bool all_load = true;
  for (size_t i = 0; i < count; i++) {
    mdl_diags_take(context->diags, verdicts[i].diags);
    all_load = all_load && verdicts[i].loads;
  }
  mdl_release last = 0;
  for (size_t i = 0; i < count; i++) {
    if (verdicts[i].loads && last && last != verdicts[i].release) {
      compare_physics(file, last, verdicts[i].release);
    }
    last = verdicts[i].loads ? verdicts[i].release : last;
  }
  return all_load;
}

bool mdl_check_releases(const char *path, const void *data, size_t size,
                        const mdl_release *releases, size_t count, const mdl_options *options,
                        mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return false;
  }
  mdl_heap *heap = call.context.heap;
  mdl_subject_file file = {&call.context, path, data, size, NULL};
  verdict *verdicts = count ? mdl_heap_array(heap, count, sizeof *verdicts) : NULL;
  for (size_t i = 0; verdicts && i < count; i++) {
    verdicts[i] = (verdict){.release = releases[i], .diags = mdl_scratch_diags(heap)};
  }
  if (!count) {
    mdl_report(call.context.diags, MDL_E_USAGE, (mdl_loc){0}, "no release is given to check for");
  }
  const bool ok = verdicts && !heap->fault && check_all(&file, verdicts, count) && !heap->fault;
  for (size_t i = 0; verdicts && i < count; i++) {
    mdl_diags_free(verdicts[i].diags);
  }
  mdl_heap_free(heap, verdicts);
  return mdl_call_end(&call, ok);
}

static bool loads_as(const mdl_subject_file *file, mdl_release release, mdl_diags *diags) {
  mdl_spec *spec = mdl_load_as(file, release, diags);
  mdl_view view;
  const bool ok = spec && mdl_view_begin(&view, spec, diags) &&
                  mdl_view_end(&view, mdl_compile_check(view.context, view.spec));
  mdl_spec_free(spec);
  return ok;
}

// Of the known releases from `near`, which loads the model, to `far`, the last that does. Most
// models load in all, so the end is tried first.
static mdl_release furthest(const mdl_subject_file *file, ptrdiff_t near, ptrdiff_t far) {
  ptrdiff_t beyond = far + (far < near ? -1 : 1);
  for (ptrdiff_t tried = far; tried != near && tried != beyond; tried = (near + beyond) / 2) {
    mdl_diags *quiet = mdl_scratch_diags(file->context->heap);
    *(quiet && loads_as(file, mdl_release_at((size_t)tried), quiet) ? &near : &beyond) = tried;
    mdl_diags_free(quiet);
  }
  return mdl_release_at((size_t)near);
}

bool mdl_loading_releases(const char *path, const void *data, size_t size,
                          const mdl_options *options, mdl_release *oldest, mdl_release *newest,
                          mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return false;
  }
  const mdl_subject_file file = {&call.context, path, data, size, NULL};
  const mdl_release own = mdl_release_of(&call.context);
  const bool ok = loads_as(&file, own, call.context.diags);
  if (ok) {
    const ptrdiff_t last = (ptrdiff_t)mdl_known_release_count - 1;
    const ptrdiff_t index = (ptrdiff_t)mdl_release_index(own);
    *oldest = furthest(&file, index, 0);
    *newest = furthest(&file, index, last);
  }
  return mdl_call_end(&call, ok && !call.heap.fault);
}
