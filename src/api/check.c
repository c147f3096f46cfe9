// Checking a model: loading it, with a look at the source before and at the result after.
#include "libmodel/check.h"

#include <string.h>

#include "api/call.h"
#include "api/source.h"
#include "archive/archive.h"
#include "base/file.h"
#include "base/scratch_diags.h"
#include "check/check.h"
#include "compile/compile.h"
#include "libmodel/spec.h"
#include "lower/lower.h"
#include "lower/passes.h"

// A mistake may hide a use or leave a value unread, so a faulty source gets its errors alone.
static bool check_as_written(const mdl_context *context, mdl_spec *spec) {
  if (!mdl_lower_assets(context, spec)) {
    return false;
  }
  mdl_check_angles(context, spec);
  mdl_check_effects(context, spec);
  return mdl_check_uses(context, spec);
}

static bool only_plugins_fail(const mdl_diags *diags) {
  for (size_t i = 0; i < mdl_diags_count(diags); i++) {
    const mdl_diag *diag = mdl_diags_get(diags, i);
    if (diag->severity == MDL_ERROR && strcmp(diag->code, "plugin") != 0) {
      return false;
    }
  }
  return mdl_diags_errors(diags) > 0;
}

// A model that lacks only a plugin's own code is not wrong, and is judged as a save judges it.
static bool check_compiled(const mdl_context *context, const mdl_spec *spec) {
  mdl_context trial = *context;
  trial.diags = mdl_scratch_diags(context->heap);
  if (!trial.diags) {
    return false;
  }
  mdl_model *model = mdl_compile(&trial, spec);
  bool ok = model != NULL;
  if (only_plugins_fail(trial.diags)) {
    ok = mdl_compile_check(context, spec);
  } else {
    mdl_diags_take(context->diags, trial.diags);
  }
  if (model) {
    mdl_check_physics(&(mdl_checked){context, model, spec, {0}});
  }
  mdl_model_free(model);
  mdl_diags_free(trial.diags);
  return ok;
}

static bool check_source(const mdl_context *context, const void *data, size_t size,
                         const char *path) {
  const size_t errors = mdl_diags_errors(context->diags);
  mdl_as_written source;
  mdl_spec *spec = mdl_read_as_written(context, &source, path, data, size);
  const bool fit = spec &&
                   (mdl_diags_errors(context->diags) > errors || check_as_written(context, spec)) &&
                   mdl_lower(context, spec) && !context->heap->fault;
  const bool sound = fit && mdl_diags_errors(context->diags) == errors;
  if (fit && !sound) {
    mdl_compile_check(context, spec);
  }
  const bool ok = sound && check_compiled(context, spec);
  mdl_as_written_free(&source);
  return ok;
}

static bool check_self_contained(const mdl_context *context, const void *data, size_t size,
                                 const char *path) {
  mdl_model *model = mdl_model_load_memory(data, size, path, context->options, context->diags);
  const bool ok = model != NULL;
  if (ok) {
    const mdl_source file = {.path = path};
    mdl_check_physics(&(mdl_checked){context, model, NULL, {.source = &file}});
  }
  mdl_model_free(model);
  return ok;
}

static bool check_archive(const mdl_context *context, const void *data, size_t size,
                          const char *path) {
  mdl_arena arena = {.heap = context->heap};
  const mdl_archive *archive = mdl_archive_open(context, &arena, path, data, size);
  mdl_options options = *context->options;
  options.files = archive ? &archive->files : NULL;
  mdl_context inside = *context;
  inside.options = &options;
  const bool ok = archive && check_source(&inside, NULL, 0, archive->root);
  mdl_arena_free(&arena);
  return ok;
}

static bool check_any(const mdl_context *context, const void *data, size_t size, const char *path) {
  if (mdl_archive_recognize(data, size)) {
    return check_archive(context, data, size, path);
  }
  return mdl_is_self_contained(data, size) ? check_self_contained(context, data, size, path)
                                           : check_source(context, data, size, path);
}

bool mdl_check_memory(const void *data, size_t size, const char *path, const mdl_options *options,
                      mdl_diags *diags) {
  mdl_call call;
  return mdl_call_begin(&call, options, diags) &&
         mdl_call_end(&call, check_any(&call.context, data ? data : "", size, path ? path : ""));
}

bool mdl_check(const char *path, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return false;
  }
  mdl_file file;
  const bool ok = mdl_file_open(&call.context, path, (mdl_loc){0}, "model", &file) &&
                  check_any(&call.context, file.data, file.size, path);
  mdl_file_close(&call.context, &file);
  return mdl_call_end(&call, ok);
}
