// What one file becomes in another release.
#include "api/call.h"
#include "api/diff_home.h"
#include "api/move_load.h"
#include "libmodel/move.h"

static mdl_diff *compare(const mdl_inquiry *inquiry, mdl_heap *heap) {
  mdl_arena arena = {.heap = heap};
  mdl_changes changes = {0};
  if (mdl_find_changes(inquiry->before, inquiry->after, inquiry->tolerance, &arena, &changes) &&
      mdl_find_causes(inquiry, &arena, &changes) &&
      mdl_add_engine_changes(inquiry, &arena, &changes)) {
    return mdl_diff_adopt(&arena, changes);
  }
  mdl_arena_free(&arena);
  return NULL;
}

mdl_diff *mdl_release_diff(const char *path, const void *data, size_t size, mdl_release from,
                           double tolerance, const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  const mdl_context *context = &call.context;
  mdl_subject_file file = {context, path, data, size,
                           mdl_heap_array(context->heap, 1, sizeof(mdl_usage))};
  mdl_loaded before = {0};
  mdl_loaded after = {0};
  mdl_diff *diff = NULL;
  if (file.usage && mdl_check_tolerance(context->diags, tolerance) &&
      mdl_release_check_text(context->diags, from) &&
      mdl_build_as(&file, from, &before, context->diags) &&
      mdl_build_as(&file, mdl_release_of(context), &after, context->diags)) {
    const mdl_inquiry inquiry = mdl_inquire(&file, &before, &after, tolerance);
    diff = compare(&inquiry, context->heap);
  }
  mdl_loaded_free(&before);
  mdl_loaded_free(&after);
  mdl_heap_free(context->heap, file.usage);
  mdl_call_end(&call, diff != NULL);
  return diff;
}
