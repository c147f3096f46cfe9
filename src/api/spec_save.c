// Saving a spec as canonical XML.
#include <sys/stat.h>

#include "api/bytes.h"
#include "api/spec_home.h"
#include "base/file.h"
#include "base/output.h"
#include "base/path.h"
#include "compile/compile.h"
#include "libmodel/spec.h"
#include "write/write.h"

static bool write_checked(const mdl_context *context, const mdl_spec *spec, const char *folder,
                          mdl_buffer *out) {
  mdl_arena arena = {.heap = context->heap};
  const char *home =
      folder ? mdl_file_identity(context, &arena, *folder ? folder : ".") : spec->folder;
  const bool ok = home && mdl_compile_check(context, spec) && mdl_write(context, spec, home, out);
  mdl_arena_free(&arena);
  return ok;
}

// What goes down a pipe or to a device lies in no folder, like standard output.
static bool is_stream(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

bool mdl_spec_save(const mdl_spec *spec, const char *path, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin_on(&call, spec, diags)) {
    return false;
  }
  const mdl_context *context = &call.context;
  mdl_arena arena = {.heap = context->heap};
  mdl_buffer text = {.heap = context->heap};
  const char *folder = is_stream(path) ? spec->folder : mdl_path_folder(&arena, path);
  const bool ok = folder && write_checked(context, spec, folder, &text) &&
                  mdl_output_write(context, path, &(mdl_piece){text.data, text.size}, 1);
  mdl_buffer_free(&text);
  mdl_arena_free(&arena);
  return mdl_call_end(&call, ok);
}

mdl_bytes *mdl_spec_save_memory(const mdl_spec *spec, const char *folder, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin_on(&call, spec, diags)) {
    return NULL;
  }
  mdl_buffer text = {.heap = call.context.heap};
  mdl_bytes *bytes =
      write_checked(&call.context, spec, folder, &text) ? mdl_bytes_take(&text) : NULL;
  mdl_buffer_free(&text);
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}
