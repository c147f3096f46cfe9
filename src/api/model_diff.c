// The public face of the physical comparison.
#include <math.h>

#include "api/call.h"
#include "api/diff_home.h"
#include "model/model.h"

mdl_diff *mdl_diff_adopt(mdl_arena *arena, mdl_changes changes) {
  mdl_diff *diff = arena->heap->fault ? NULL : MDL_NEW(arena, mdl_diff, 1);
  if (!diff) {
    mdl_arena_free(arena);
    return NULL;
  }
  mdl_heap_copy(&diff->heap, arena->heap);
  diff->arena = *arena;
  diff->changes = changes;
  return diff;
}

bool mdl_check_tolerance(mdl_diags *diags, double tolerance) {
  return (isfinite(tolerance) && tolerance >= 0) ||
         mdl_report(diags, MDL_E_USAGE, (mdl_loc){0},
                    "the tolerance is %s, but must be finite and not negative",
                    mdl_show(tolerance).text);
}

mdl_diff *mdl_model_diff(const mdl_model *old_model, const mdl_model *new_model, double tolerance,
                         const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_arena arena = {.heap = &call.heap};
  mdl_changes changes = {0};
  mdl_diff *diff = NULL;
  if (mdl_check_tolerance(call.context.diags, tolerance) &&
      mdl_find_changes(old_model, new_model, tolerance, &arena, &changes)) {
    diff = mdl_diff_adopt(&arena, changes);
  } else {
    mdl_arena_free(&arena);
  }
  mdl_call_end(&call, diff != NULL);
  return diff;
}

size_t mdl_diff_count(const mdl_diff *diff) { return diff->changes.count; }

const mdl_change *mdl_diff_get(const mdl_diff *diff, size_t index) {
  return index < diff->changes.count ? &diff->changes.items[index] : NULL;
}

void mdl_diff_free(mdl_diff *diff) {
  if (diff) {
    mdl_free_own_arena(diff->arena, &diff->heap);
  }
}
