// Moving a model to another release by edits to its files.
#include "api/bytes.h"
#include "api/move_load.h"
#include "api/spec_home.h"
#include "base/scratch_diags.h"
#include "libmodel/move.h"
#include "upgrade/upgrade.h"

// `out` is NULL to replace the files.
static bool upgrade(const mdl_subject_file *file, mdl_release from, mdl_buffer *out) {
  const mdl_context *context = file->context;
  mdl_diags *quiet = mdl_scratch_diags(context->heap);
  mdl_spec *spec =
      quiet && mdl_release_check_text(context->diags, from) ? mdl_load_as(file, from, quiet) : NULL;
  if (!spec) {
    mdl_diags_take(context->diags, quiet);
  }
  const bool ok = spec && mdl_upgrade_moving(context, spec, file->path ? file->path : "",
                                             file->data, file->size, out);
  mdl_spec_free(spec);
  mdl_diags_free(quiet);
  return ok;
}

mdl_bytes *mdl_upgrade_from(const char *path, const void *data, size_t size, mdl_release from,
                            const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_buffer text = {.heap = call.context.heap};
  const mdl_subject_file file = {&call.context, path, data, size, NULL};
  mdl_bytes *bytes = upgrade(&file, from, &text) ? mdl_bytes_take(&text) : NULL;
  mdl_buffer_free(&text);
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}

bool mdl_upgrade_in_place_from(const char *path, mdl_release from, const mdl_options *options,
                               mdl_diags *diags) {
  mdl_call call;
  return mdl_call_begin(&call, options, diags) &&
         mdl_call_end(&call, upgrade(&(mdl_subject_file){.context = &call.context, .path = path},
                                     from, NULL));
}
