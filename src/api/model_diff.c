// The public face of the physical comparison.
#include <math.h>

#include "api/call.h"
#include "libmodel/diff.h"
#include "model/diff/diff.h"
#include "model/model.h"

// Lives in its own arena.
struct mdl_diff {
  mdl_heap heap;
  mdl_arena arena;
  mdl_changes changes;
};

static mdl_diff *make_diff(mdl_heap *heap, const mdl_model *old_model, const mdl_model *new_model,
                           double tolerance) {
  mdl_arena arena = {.heap = heap};
  mdl_diff *diff = MDL_NEW(&arena, mdl_diff, 1);
  if (!diff || !mdl_find_changes(old_model, new_model, tolerance, &arena, &diff->changes)) {
    mdl_arena_free(&arena);
    return NULL;
  }
  mdl_heap_copy(&diff->heap, heap);
  diff->arena = arena;
  return diff;
}

mdl_diff *mdl_model_diff(const mdl_model *old_model, const mdl_model *new_model, double tolerance,
                         const mdl_options *options, mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_diff *diff = NULL;
  if (isfinite(tolerance) && tolerance >= 0) {
    diff = make_diff(&call.heap, old_model, new_model, tolerance);
  } else {
    mdl_report(call.context.diags, MDL_E_USAGE, (mdl_loc){0},
               "the tolerance is %s, but must be finite and not negative",
               mdl_show(tolerance).text);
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
