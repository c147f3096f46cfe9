// Upgrading old MJCF.
#include "libmodel/upgrade.h"

#include "api/bytes.h"
#include "api/call.h"
#include "upgrade/upgrade.h"

static mdl_bytes *upgrade(const char *path, const void *data, size_t size,
                          const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_buffer text = {.heap = call.context.heap};
  mdl_bytes *bytes =
      mdl_upgrade_text(&call.context, path, data, size, &text) ? mdl_bytes_take(&text) : NULL;
  mdl_buffer_free(&text);
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}

mdl_bytes *mdl_upgrade(const char *path, const mdl_options *options, mdl_diags *diags) {
  return upgrade(path, NULL, 0, options, diags);
}

mdl_bytes *mdl_upgrade_memory(const void *data, size_t size, const char *path,
                              const mdl_options *options, mdl_diags *diags) {
  return upgrade(path ? path : "", data ? data : "", size, options, diags);
}

bool mdl_upgrade_in_place(const char *path, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  return mdl_call_begin(&call, options, diags) &&
         mdl_call_end(&call, mdl_upgrade_files(&call.context, path));
}
