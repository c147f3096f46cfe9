// Running the stages.
#include "api/pipeline.h"

#include <stdio.h>

#include "api/spec_home.h"
#include "archive/archive.h"
#include "asset/cache.h"
#include "base/file.h"
#include "base/inputs.h"
#include "compile/compile.h"
#include "libmodel/spec.h"
#include "lower/lower.h"
#include "model/mjb.h"
#include "read/read.h"
#include "spec/files.h"

bool mdl_lower_checked(const mdl_context *context, mdl_spec *spec, size_t errors) {
  return mdl_lower(context, spec) && mdl_judge_lowered(context, spec, errors);
}

bool mdl_judge_lowered(const mdl_context *context, const mdl_spec *spec, size_t errors) {
  if (context->heap->fault) {
    return false;
  }
  if (mdl_diags_errors(context->diags) == errors) {
    return true;
  }
  mdl_compile_check(context, spec);
  return false;
}

// `context` has the home's options, so an archive's files replace the caller's from here on.
static mdl_spec *read_spec(const mdl_context *context, mdl_spec_home *home, const char *path,
                           const mdl_file *file) {
  if (mdl_filetype_of(file->data, file->size) != MDL_FILETYPE_MJZ) {
    return mdl_read(context, &home->arena, home->assets, path, file->data, file->size);
  }
  home->archive = mdl_archive_open(context, &home->arena, path, file->data, file->size);
  if (!home->archive) {
    return NULL;
  }
  home->options.files = &home->archive->files;
  return mdl_read(context, &home->arena, home->assets, home->archive->root, NULL, 0);
}

// Protect what opening a file cannot tell: assets that this job never opens, and a URDF, which
// starts like the MJCF that would replace it.
static bool note_inputs(const mdl_context *context, const mdl_spec *spec) {
  if (!context->options->inputs) {
    return true;
  }
  mdl_arena scratch = {.heap = context->heap};
  mdl_file_uses uses = {0};
  const mdl_loc root = spec->root->base.loc;  // covers `<name`
  const char *name = mdl_arena_text(&scratch, root.source->text + root.offset + 1, root.length - 1);
  bool ok = name && mdl_spec_file_uses(spec, &scratch, &uses) &&
            (mdl_filetype_of_root(name) != MDL_FILETYPE_URDF ||
             mdl_note_input(context, root.source->path, "URDF"));
  for (size_t i = 0; ok && i < uses.count; i++) {
    ok = mdl_note_input(context, uses.items[i].path, uses.items[i].element->tag->name);
  }
  mdl_arena_free(&scratch);
  return ok;
}

static bool check_archive(const mdl_context *context, const mdl_spec *spec) {
  const mdl_archive *archive = mdl_home_of(spec)->archive;
  if (!archive) {
    return true;
  }
  mdl_arena scratch = {.heap = context->heap};
  mdl_file_uses uses = {0};
  const bool ok = mdl_spec_file_uses(spec, &scratch, &uses);
  // Seeking an asset tells the archive that the model names it.
  for (size_t i = 0; i < uses.count; i++) {
    (void)mdl_file_exists(context, uses.items[i].path);
  }
  mdl_arena_free(&scratch);
  return ok && mdl_archive_check_strays(context, archive);
}

static bool refine(const mdl_context *context, const mdl_job *job, mdl_spec *spec, size_t errors) {
  const bool is_sound = mdl_diags_errors(context->diags) == errors;
  if (is_sound && job->inspect && !job->inspect(context, spec, job->user)) {
    return false;
  }
  return job->goal == MDL_GOAL_READ
             ? is_sound
             : mdl_lower_checked(context, spec, errors) && check_archive(context, spec) &&
                   note_inputs(context, spec);
}

static mdl_spec *make_spec(const mdl_context *context, const mdl_job *job, const mdl_file *file) {
  const size_t errors = mdl_diags_errors(context->diags);
  mdl_spec_home *home = mdl_home_new(context);
  if (!home) {
    return NULL;
  }
  if (home->assets && job->goal != MDL_GOAL_COMPILE) {
    mdl_asset_cache_hand_out(home->assets);
  }
  const mdl_context own = {.options = &home->options, .heap = &home->heap, .diags = context->diags};
  mdl_spec *spec = home->assets ? read_spec(&own, home, job->path, file) : NULL;
  if (spec) {
    const mdl_settings *settings = spec->root->compiler;
    home->written_angle = settings->angle;
    (void)snprintf(home->written_eulerseq, sizeof home->written_eulerseq, "%s",
                   settings->eulerseq ? settings->eulerseq : "");
  }
  if (spec && (job->goal != MDL_GOAL_LOWER || mdl_home_note_springs(home, spec)) &&
      refine(&own, job, spec, errors)) {
    return spec;
  }
  mdl_diags_check_heap(context->diags, &home->heap);
  mdl_home_free(home);
  return NULL;
}

bool mdl_run_job(const mdl_context *context, mdl_job *job) {
  mdl_file file = {.data = job->data, .size = job->size};
  if (!job->data && !mdl_file_open(context, job->path, (mdl_loc){0}, "model", &file)) {
    return false;
  }
  const bool is_binary = mdl_filetype_of(file.data, file.size) == MDL_FILETYPE_MJB;
  if (is_binary && !job->takes_binary) {
    mdl_report(context->diags, MDL_E_WRONG_FORMAT, (mdl_loc){0},
               "'%s' is an MJB binary, which holds no XML", job->path);
    mdl_hint(context->diags, "'modelc tidy MODEL -o FOLDER/model.xml' turns it back into MJCF");
  } else if (is_binary) {
    job->model = mdl_mjb_read(context, file.data, file.size, *job->path ? job->path : NULL);
  } else {
    job->spec = make_spec(context, job, &file);
  }
  if (!job->data) {
    mdl_file_close(context, &file);
  }
  if (job->spec && job->goal == MDL_GOAL_COMPILE) {
    job->model = mdl_spec_compile(job->spec, context->diags);
    mdl_spec_free(job->spec);
    job->spec = NULL;
  }
  return job->spec || job->model;
}
