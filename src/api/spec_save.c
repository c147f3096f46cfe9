// Saving a spec as canonical XML.
#include "api/bytes.h"
#include "api/spec_home.h"
#include "base/file.h"
#include "base/output.h"
#include "compile/compile.h"
#include "libmodel/move.h"
#include "move/move.h"
#include "spec/files.h"
#include "spec/report.h"
#include "spec/value.h"
#include "write/write.h"

// No path outside an archive leads to a file inside it.
static bool assets_are_reachable(mdl_view *view, const mdl_spec *original) {
  mdl_file_uses uses = {0};
  if (mdl_home_of(original)->archive && !mdl_spec_file_uses(view->spec, &view->arena, &uses)) {
    return false;
  }
  if (!uses.count) {
    return true;
  }
  mdl_element *first = uses.items[0].element;
  mdl_report_at(view->context, first, mdl_field(first, uses.items[0].attr), MDL_E_UNSAVABLE,
                "this file exists only inside the archive, so the saved XML would not load");
  mdl_hint(view->context->diags, "'modelc bundle' writes the XML together with its assets");
  return false;
}

// `path` is where the text is to lie; NULL means beside the source.
static bool write_checked(mdl_view *view, mdl_release to, const char *path, mdl_buffer *out) {
  const mdl_context *context = view->context;
  const char *home = path ? mdl_file_folder(context, &view->arena, path) : view->spec->folder;
  if (!home || to == view->spec->release) {
    return home && mdl_compile_check(context, view->spec) &&
           mdl_write(context, view->spec, home, out);
  }
  mdl_mover mover;
  const bool ok = mdl_move(&mover, context, view->spec, to, MDL_MOVE_FRAMES) &&
                  mdl_move_write(&mover, home, out);
  mdl_mover_free(&mover);
  return ok;
}

bool mdl_spec_save(const mdl_spec *spec, const char *path, mdl_diags *diags) {
  return mdl_spec_save_for(spec, spec->release, path, diags);
}

mdl_bytes *mdl_spec_save_memory(const mdl_spec *spec, const char *folder, mdl_diags *diags) {
  return mdl_spec_save_memory_for(spec, spec->release, folder, diags);
}

bool mdl_spec_save_for(const mdl_spec *spec, mdl_release to, const char *path, mdl_diags *diags) {
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return false;
  }
  mdl_buffer text = {.heap = view.context->heap};
  const bool ok = assets_are_reachable(&view, spec) &&
                  write_checked(&view, to, mdl_output_is_stream(path) ? NULL : path, &text) &&
                  mdl_output_write(view.context, path, &(mdl_piece){text.data, text.size}, 1);
  mdl_buffer_free(&text);
  return mdl_view_end(&view, ok);
}

mdl_bytes *mdl_spec_save_memory_for(const mdl_spec *spec, mdl_release to, const char *folder,
                                    mdl_diags *diags) {
  mdl_view view;
  if (!mdl_view_begin(&view, spec, diags)) {
    return NULL;
  }
  mdl_buffer text = {.heap = view.context->heap};
  const char *path = folder ? mdl_arena_join(&view.arena, folder, *folder ? "/" : "", "") : NULL;
  mdl_bytes *bytes = (path || !folder) && assets_are_reachable(&view, spec) &&
                             write_checked(&view, to, path, &text)
                         ? mdl_bytes_take(&text)
                         : NULL;
  mdl_buffer_free(&text);
  mdl_view_end(&view, bytes != NULL);
  return bytes;
}
