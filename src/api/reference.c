// The grammar as documents.
#include "libmodel/reference.h"

#include "api/bytes.h"
#include "api/call.h"
#include "reference/reference.h"

static mdl_bytes *emit(void (*write)(mdl_buffer *, const mdl_outline *), const mdl_options *options,
                       mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_arena arena = {.heap = &call.heap};
  mdl_buffer text = {.heap = &call.heap};
  mdl_outline outline;
  const mdl_release release = mdl_release_of(&call.context);
  const bool ok = mdl_release_check_text(call.context.diags, release) &&
                  mdl_outline_init(&outline, &arena, release);
  if (ok) {
    write(&text, &outline);
  }
  mdl_bytes *bytes = !ok || call.heap.fault ? NULL : mdl_bytes_take(&text);
  mdl_buffer_free(&text);
  mdl_arena_free(&arena);
  mdl_call_end(&call, bytes != NULL);
  return bytes;
}

mdl_bytes *mdl_schema_xsd(const mdl_options *options, mdl_diags *diags) {
  return emit(mdl_write_xsd, options, diags);
}

mdl_bytes *mdl_schema_markdown(const mdl_options *options, mdl_diags *diags) {
  return emit(mdl_write_markdown, options, diags);
}

mdl_bytes *mdl_releases_markdown(const mdl_options *options, mdl_diags *diags) {
  return emit(mdl_write_releases, options, diags);
}
