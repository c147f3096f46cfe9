// The public face of the search for penetrating geoms.
#include <math.h>

#include "api/call.h"
#include "base/number.h"
#include "check/collision/collision.h"
#include "model/model.h"

// Lives in its own arena.
struct mdl_penetrations {
  mdl_heap heap;
  mdl_arena arena;
  mdl_penetration_list pairs;
};

static bool check_request(mdl_diags *diags, const mdl_model *model, int32_t key, const double *qpos,
                          double min_depth) {
  if (key < MDL_REFERENCE_POSE || key >= model->nkey) {
    return mdl_report(diags, MDL_E_USAGE, (mdl_loc){0}, "the model has no keyframe %ld", (long)key);
  }
  for (int64_t i = 0; qpos && i < model->nq; i++) {
    if (!isfinite(qpos[i])) {
      return mdl_report(diags, MDL_E_USAGE, (mdl_loc){0}, "qpos[%ld] is %s, but must be finite",
                        (long)i, mdl_show(qpos[i]).text);
    }
  }
  return min_depth >= 0 ||
         mdl_report(diags, MDL_E_USAGE, (mdl_loc){0},
                    "the least depth is %s, but must be 0 or more", mdl_show(min_depth).text);
}

static mdl_penetrations *find(mdl_heap *heap, const mdl_model *model, int32_t key,
                              const double *qpos, double min_depth) {
  mdl_arena arena = {.heap = heap};
  mdl_penetrations *list = MDL_NEW(&arena, mdl_penetrations, 1);
  const mdl_collision_query query = {model, key, qpos, min_depth, SIZE_MAX};
  if (!list || !mdl_find_penetrations(&query, &arena, &list->pairs)) {
    mdl_arena_free(&arena);
    return NULL;
  }
  mdl_heap_copy(&list->heap, heap);
  list->arena = arena;
  return list;
}

mdl_penetrations *mdl_model_penetrations(const mdl_model *model, int32_t key, const double *qpos,
                                         double min_depth, const mdl_options *options,
                                         mdl_diags *diags) {
  mdl_call call;
  if (!mdl_call_begin(&call, options, diags)) {
    return NULL;
  }
  mdl_penetrations *list = check_request(call.context.diags, model, key, qpos, min_depth)
                               ? find(&call.heap, model, key, qpos, min_depth)
                               : NULL;
  mdl_call_end(&call, list != NULL);
  return list;
}

size_t mdl_penetrations_count(const mdl_penetrations *list) { return list->pairs.count; }

const mdl_penetration *mdl_penetrations_get(const mdl_penetrations *list, size_t index) {
  return index < list->pairs.count ? &list->pairs.items[index] : NULL;
}

void mdl_penetrations_free(mdl_penetrations *list) {
  if (list) {
    mdl_free_own_arena(list->arena, &list->heap);
  }
}
