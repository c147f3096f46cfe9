// The public functions that tidy a model.
#include "libmodel/tidy.h"

#include "api/pipeline.h"
#include "api/spec_home.h"
#include "api/tidied.h"
#include "base/file.h"
#include "base/output.h"
#include "decompile/decompile.h"
#include "tidy/numbers.h"

// NULL after a failure. `source_folder` is where the text lies unless it has a path.
static mdl_tidied *begin(const mdl_context *context, const mdl_tidy_options *how,
                         const char *source_folder) {
  mdl_tidied *tidied = mdl_tidied_new(context, how);
  if (!tidied) {
    return NULL;
  }
  const char *path = tidied->how.path;
  tidied->folder = path && !mdl_output_is_stream(path)
                       ? mdl_file_folder(context, &tidied->arena, path)
                       : mdl_arena_string(&tidied->arena, source_folder);
  if (tidied->how.digits > MDL_ALL_DIGITS) {
    mdl_report(context->diags, MDL_E_USAGE, (mdl_loc){0},
               "a number has at most %d significant digits, so it cannot be rounded to %lu",
               MDL_ALL_DIGITS, (unsigned long)tidied->how.digits);
    tidied->folder = NULL;
  }
  return tidied;
}

static mdl_tidied *end(const mdl_context *context, mdl_tidied *tidied, bool ok) {
  if (tidied && tidied->heap.fault) {
    context->heap->fault = tidied->heap.fault;
  }
  if (ok && !context->heap->fault) {
    return tidied;
  }
  mdl_tidied_free(tidied);
  return NULL;
}

static mdl_tidied *tidy_spec(const mdl_spec *spec, bool canonical, const mdl_tidy_options *how,
                             const mdl_options *outside, mdl_diags *diags) {
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return NULL;
  }
  // An archive's own options know no folder outside it.
  const bool from_archive = mdl_home_of(spec)->archive != NULL;
  mdl_context disk = *view.context;
  disk.options = outside ? outside : disk.options;
  mdl_tidied *tidied = begin(&disk, how, spec->folder);
  const bool ok = tidied && tidied->folder &&
                  mdl_tidy_spec(view.context, view.spec, canonical, from_archive, tidied);
  tidied = end(view.context, tidied, ok);
  mdl_view_end(&view, tidied != NULL);
  return tidied;
}

mdl_tidied *mdl_spec_tidy(const mdl_spec *spec, const mdl_tidy_options *how, mdl_diags *diags) {
  return tidy_spec(spec, true, how, NULL, diags);
}

static bool add_asset(void *user, const char *path, const void *data, size_t size) {
  return mdl_tidied_add_asset(user, path, data, size);
}

// The decompiled spec is tidied like any other, for the release that `context` has.
static bool tidy_decompiled(const mdl_context *context, const mdl_model *model,
                            mdl_tidied *tidied) {
  const mdl_files assets = mdl_tidied_files(tidied);
  mdl_options options = *context->options;
  options.files = &assets;
  const mdl_context inside = {.options = &options, .heap = context->heap, .diags = context->diags};
  mdl_arena arena = {.heap = context->heap};
  tidied->self_contained = true;
  const mdl_spec *spec =
      mdl_decompile(&inside, &arena, model, tidied->folder, &(mdl_asset_sink){add_asset, tidied});
  const bool ok = spec && mdl_tidy_decompiled(&inside, spec, model, tidied);
  mdl_arena_free(&arena);
  return ok;
}

static mdl_tidied *tidy_binary(const mdl_context *context, const mdl_job *job,
                               const mdl_tidy_options *how) {
  mdl_arena arena = {.heap = context->heap};
  const char *folder = mdl_file_folder(context, &arena, job->path);
  mdl_tidied *tidied = folder ? begin(context, how, folder) : NULL;
  const bool ok = tidied && tidied->folder && tidy_decompiled(context, job->model, tidied);
  mdl_arena_free(&arena);
  return end(context, tidied, ok);
}

static mdl_tidied *tidy_source(mdl_job job, const mdl_tidy_options *how, const mdl_options *options,
                               mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  job.goal = MDL_GOAL_LOWER;
  mdl_tidied *tidied = NULL;
  job.takes_binary = true;
  const bool ok = mdl_run_job(&call.context, &job);
  if (ok && job.spec) {
    tidied = tidy_spec(job.spec, false, how, &call.options, call.context.diags);
  } else if (ok) {
    const bool is_chosen = options && options->size >= sizeof *options && options->release;
    call.options.release = is_chosen ? call.options.release : job.model->release;
    if (call.options.release != job.model->release) {
      mdl_report(call.context.diags, MDL_W_PHYSICS, (mdl_loc){0},
                 "the values of MuJoCo %s are not converted, so margins and the constants of "
                 "flexes may act differently",
                 mdl_release_name(job.model->release));
      mdl_hint(call.context.diags, "tidy it for its own release, and move that with save --from");
    }
    tidied = tidy_binary(&call.context, &job, how);
  }
  mdl_spec_free(job.spec);
  mdl_model_free(job.model);
  mdl_call_end(&call, tidied != NULL);
  return tidied;
}

mdl_tidied *mdl_tidy(const char *path, const mdl_tidy_options *how, const mdl_options *options,
                     mdl_diags *diags) {
  return tidy_source((mdl_job){.path = path}, how, options, diags);
}

mdl_tidied *mdl_tidy_memory(const void *data, size_t size, const char *path,
                            const mdl_tidy_options *how, const mdl_options *options,
                            mdl_diags *diags) {
  const mdl_job job = {.path = path ? path : "", .data = data ? data : "", .size = size};
  return tidy_source(job, how, options, diags);
}
