// Checking a model: loading it, with a look at the source before and at the result after.
#include "libmodel/check.h"

#include <string.h>

#include "api/pipeline.h"
#include "api/spec_home.h"
#include "base/release.h"
#include "base/scratch_diags.h"
#include "check/check.h"
#include "compile/compile.h"
#include "libmodel/spec.h"
#include "lower/passes.h"

// A mistake may hide a use or leave a value unread, so a faulty source gets its errors alone.
static bool check_as_written(const mdl_context *context, mdl_spec *spec, void *keys) {
  return mdl_lower_assets(context, spec) && mdl_check_source(context, spec, keys);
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
static bool check_compiled(const mdl_context *context, const mdl_spec *spec,
                           const mdl_written_keys *keys) {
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
    ok = mdl_check_model(&(mdl_checked){context, model, spec, keys, {0}});
  }
  mdl_model_free(model);
  mdl_diags_free(trial.diags);
  return ok;
}

static bool check_job(const mdl_context *context, const mdl_job *job) {
  if (job->model) {
    const mdl_source file = {.path = job->path};
    return mdl_check_model(&(mdl_checked){context, job->model, .file.source = &file});
  }
  mdl_view view;
  return mdl_view_begin(&view, job->spec, context->diags) &&
         mdl_view_end(&view, check_compiled(view.context, view.spec, job->user));
}

// A binary opens in no release but its own. `given` is what the caller passed, since the default
// release is nobody's choice.
static void check_chosen_release(const mdl_context *context, const mdl_options *given,
                                 const mdl_job *job) {
  const bool chosen = given && given->size > offsetof(mdl_options, release) && given->release;
  if (chosen && job->model && job->model->release != mdl_release_of(context)) {
    const mdl_source file = {.path = job->path};
    mdl_report(context->diags, MDL_W_RELEASE, (mdl_loc){.source = &file},
               "this binary is for MuJoCo %s, so %s cannot open it",
               mdl_show_release(job->model->release).text,
               mdl_show_release(mdl_release_of(context)).text);
    mdl_hint(context->diags, "compile its XML again, or recover XML with 'modelc tidy'");
  }
}

// `data` is NULL to read the file.
static bool check(const char *path, const void *data, size_t size, const mdl_options *options,
                  mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return false;
  }
  mdl_written_keys keys = {0};
  mdl_job job = {.path = path,
                 .data = data,
                 .size = size,
                 .goal = MDL_GOAL_LOWER,
                 .takes_binary = true,
                 .inspect = check_as_written,
                 .user = &keys};
  const bool ok = mdl_run_job(&call.context, &job) && check_job(&call.context, &job);
  check_chosen_release(&call.context, options, &job);
  mdl_model_free(job.model);
  mdl_spec_free(job.spec);
  return mdl_call_end(&call, ok);
}

bool mdl_check_memory(const void *data, size_t size, const char *path, const mdl_options *options,
                      mdl_diags *diags) {
  return check(path ? path : "", data ? data : "", size, options, diags);
}

bool mdl_check(const char *path, const mdl_options *options, mdl_diags *diags) {
  return check(path, NULL, 0, options, diags);
}
