// Bundling a spec.
#include "libmodel/bundle.h"

#include "api/bytes.h"
#include "api/spec_home.h"
#include "bundle/bundle.h"
#include "compile/compile.h"

static bool gather_checked(mdl_view *view, mdl_bundle *bundle) {
  return mdl_compile_check(view->context, view->spec) &&
         mdl_bundle_gather(view->context, &view->arena, view->spec, bundle);
}

bool mdl_spec_bundle_folder(const mdl_spec *spec, const char *folder, mdl_diags *diags) {
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return false;
  }
  mdl_bundle bundle = {0};
  const bool ok =
      gather_checked(&view, &bundle) && mdl_bundle_write_folder(view.context, &bundle, folder);
  mdl_bundle_free(view.context, &bundle);
  return mdl_view_end(&view, ok);
}

mdl_bytes *mdl_spec_bundle_archive(const mdl_spec *spec, mdl_diags *diags) {
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return NULL;
  }
  mdl_bundle bundle = {0};
  mdl_buffer archive = {.heap = view.context->heap};
  const bool ok =
      gather_checked(&view, &bundle) && mdl_bundle_write_archive(view.context, &bundle, &archive);
  mdl_bundle_free(view.context, &bundle);
  mdl_bytes *bytes = ok ? mdl_bytes_take(&archive) : NULL;
  mdl_buffer_free(&archive);
  mdl_view_end(&view, bytes != NULL);
  return bytes;
}
