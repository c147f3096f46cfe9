// Loading one file as several releases.
#include "api/move_load.h"

#include "api/pipeline.h"
#include "api/spec_home.h"
#include "base/scratch_diags.h"
#include "compile/compile.h"
#include "libmodel/spec.h"

static bool survey(const mdl_context *context, mdl_spec *spec, void *usage) {
  (void)context;
  mdl_usage_add(usage, spec);
  return true;
}

mdl_spec *mdl_load_as(const mdl_subject_file *file, mdl_release release, mdl_diags *diags) {
  mdl_release_context scope;
  mdl_job job = {.path = file->path ? file->path : "",
                 .data = file->data,
                 .size = file->size,
                 .goal = MDL_GOAL_LOWER,
                 .inspect = file->usage ? survey : NULL,
                 .user = file->usage};
  if (mdl_run_job(mdl_enter_release(&scope, file->context, release, diags), &job) && file->usage) {
    mdl_usage_add(file->usage, job.spec);
  }
  return job.spec;
}

// The spec's own options serve the files of an archive.
static mdl_context context_of(const mdl_subject_file *file, const mdl_spec *spec,
                              mdl_diags *diags) {
  return (mdl_context){&mdl_home_of(spec)->options, file->context->heap, diags, NULL};
}

bool mdl_build_as(const mdl_subject_file *file, mdl_release release, mdl_loaded *loaded,
                  mdl_diags *diags) {
  mdl_diags *quiet = mdl_scratch_diags(file->context->heap);
  *loaded = (mdl_loaded){.spec = quiet ? mdl_load_as(file, release, quiet) : NULL};
  if (loaded->spec) {
    const mdl_context context = context_of(file, loaded->spec, quiet);
    loaded->spec->assets = NULL;  // its memory is the spec's, and the build's is the call's
    (void)mdl_build_run(&loaded->build, &context, loaded->spec, quiet);
  }
  if (!loaded->build.model && diags) {
    mdl_diags_take(diags, quiet);
  }
  mdl_diags_free(quiet);
  return loaded->build.model != NULL;
}

void mdl_loaded_free(mdl_loaded *loaded) {
  mdl_build_free(&loaded->build);
  mdl_spec_free(loaded->spec);
  loaded->spec = NULL;
}

static mdl_model *compile_between(void *user, mdl_release release) {
  mdl_subject_file file = *(const mdl_subject_file *)user;
  file.usage = NULL;
  mdl_diags *quiet = mdl_scratch_diags(file.context->heap);
  mdl_spec *spec = quiet ? mdl_load_as(&file, release, quiet) : NULL;
  mdl_model *model = NULL;
  if (spec) {
    const mdl_context context = context_of(&file, spec, quiet);
    spec->assets = NULL;
    model = mdl_compile(&context, spec);
  }
  mdl_spec_free(spec);
  mdl_diags_free(quiet);
  return model;
}

mdl_inquiry mdl_inquire(mdl_subject_file *file, const mdl_loaded *before, const mdl_loaded *after,
                        double tolerance) {
  return (mdl_inquiry){before->build.model, after->build.model, file->usage,
                       tolerance,           compile_between,    file};
}
